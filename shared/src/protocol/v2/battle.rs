//! What is said of a battle as it is played, and its whole state. Seats and teams count from 0.

use serde::{Deserialize, Serialize};

use crate::{
    fields::Fields,
    protocol::v1::{
        Input, Reason,
        ids::{MatchId, Millis, RoundId},
        snapshot::WellState,
    },
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targeting {
    Even,
    Random,
    Payback,
    Knockout,
    Seat(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatEvent {
    Target(Targeting),
    Lost(u32),
    Left,
    TimedOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    ToppedOut,
    Left,
    TimedOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Seat(u8),
    Team(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleVerdict {
    pub winner: Option<Side>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: Name,
    pub team: Option<u8>,
    pub handicap: Fields,
}

/// The round clock stands, and players take no keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleHalt {
    pub round: RoundId,
    /// Play starts or goes on after this long. Without one, it waits out an outage.
    pub countdown: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleResult {
    pub id: MatchId,
    pub verdict: BattleVerdict,
    /// Of the last round's final state.
    pub checksum: u64,
    /// Whether the server has stored the match for good.
    pub recorded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleSnapshot {
    pub id: MatchId,
    pub round: RoundId,
    pub series: BattleSeriesState,
    pub halt: Option<BattleHalt>,
    pub result: Option<BattleResult>,
    /// For a player: their seat, and their own inputs that the server holds unconfirmed.
    pub seat: Option<(u8, Vec<Input>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleSeriesState {
    pub rules: Fields,
    /// The room's `first_to` and `teams`.
    pub options: Fields,
    pub team_wins: [u32; 4],
    pub draws_in_a_row: u32,
    pub earlier_rounds: u32,
    pub earlier_ticks: u32,
    /// By seat, and then those who are not in this round.
    pub players: Vec<StandingState>,
    pub frames: u32,
    pub target_generator: u64,
    pub seats: Vec<BattleSeatState>,
}

/// Only `wins` counts the present round in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingState {
    pub entrant: Entrant,
    pub wins: u32,
    pub knockouts: u32,
    pub ticks: u32,
    pub totals: [u32; 9],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleSeatState {
    pub tick: u32,
    pub well: WellState,
    /// Due tick, lines and sender of each attack in flight toward it, oldest first.
    pub flights: Vec<(u32, u32, u8)>,
    /// Sender and lines of each pending attack, oldest first.
    pub senders: Vec<(u8, u32)>,
    pub targeting: Targeting,
    pub lost_ticks: u32,
    pub lines_aimed_at: u32,
    pub last_target: Option<u8>,
    pub last_attacker: Option<u8>,
    pub last_hit_by: Option<u8>,
    /// With the frame in which it went out.
    pub out: Option<(Cause, u32)>,
}
