//! What is said of a match as it is played.

use serde::{Deserialize, Serialize};

use super::{
    BattleSeriesState, MatchId, Millis, Name, PlayerId, RoundId, SeriesState,
    wire::{Input, Verdict},
};
use crate::battle::BattleFrame;

/// A match's whole state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub id: MatchId,
    /// By seat, and then those who played only in earlier rounds.
    pub players: Vec<PlayerId>,
    pub round: RoundId,
    pub state: MatchState,
    pub halt: Option<Halt>,
    pub end: Option<MatchEnd>,
    /// For a player: their seat, and their own inputs that the server holds unconfirmed.
    pub seat: Option<(u8, Vec<Input>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchState {
    /// With its players' names as they were when it began.
    Duel([Name; 2], Box<SeriesState>),
    Battle(BattleSeriesState),
}

/// A run of a player's closed ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub round: RoundId,
    pub first_tick: u32,
    pub ticks: Vec<Input>,
}

/// A run of a duel's confirmed ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frames {
    pub round: RoundId,
    pub first_tick: u32,
    /// The round clock as this was sent.
    pub clock: Millis,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub inputs: [Input; 2],
    /// Lines that took flight toward each seat, if any did.
    pub relayed: Option<[u32; 2]>,
    /// The duel's checksum after this tick: once a second, and after the round's last tick.
    pub checksum: Option<u64>,
}

/// A battle's frame as it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConfirmedFrame {
    pub round: RoundId,
    /// In its round, from 0.
    pub number: u32,
    /// The round clock as this was sent.
    pub clock: Millis,
    pub frame: BattleFrame,
    /// The battle's checksum after it: once a second, and after the round's last frame.
    pub checksum: Option<u64>,
}

/// The round clock stands, and players take no keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Halt {
    pub round: RoundId,
    /// Play starts or goes on after this long. Without one, it is paused.
    pub countdown: Option<Millis>,
    /// The seats that a pause waits for, each with what is left of its lag allowance. A battle
    /// pauses only for an outage, and names none.
    pub awaited: Vec<(u8, Millis)>,
}

/// The referee's last word. With the match's final state it gives the [result](super::MatchResult).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchEnd {
    pub id: MatchId,
    pub verdict: Verdict,
    /// Of the last round's final state.
    pub checksum: u64,
    /// Whether the server has stored the match for good.
    pub recorded: bool,
}
