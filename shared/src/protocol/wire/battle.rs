//! A battle's whole state. Seats and teams count from 0.

use serde::{Deserialize, Serialize};

use super::{Cause, duel::WellState};
use crate::{
    battle::Targeting,
    protocol::{Fields, Name},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntrantState {
    pub name: Name,
    pub team: Option<u8>,
    pub handicap: Fields,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleSeriesState {
    pub rules: Fields,
    /// The room's `first_to` and `teams`, and the `ranking`.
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
    pub entrant: EntrantState,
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
