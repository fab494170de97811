//! What is said of a match as it is played.

use serde::{Deserialize, Serialize};

use super::{
    Input, Verdict,
    ids::{MatchId, Millis, RoundId},
};

/// A run of confirmed ticks.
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

/// The round clock stands, and players take no keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Halt {
    pub round: RoundId,
    pub cause: HaltCause,
    /// What each seat has left of its lag allowance.
    pub allowance: [Millis; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HaltCause {
    /// Play starts or goes on after this long.
    Countdown(Millis),
    /// Play waits for the next input of these seats.
    Pause([bool; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub id: MatchId,
    pub verdict: Verdict,
    pub score: [u32; 2],
    /// Of the last round's final state.
    pub checksum: u64,
    /// Whether the server has stored the match for good.
    pub recorded: bool,
}
