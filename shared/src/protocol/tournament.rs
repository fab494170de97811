//! A tournament as those who follow it are told of it.

use serde::{Deserialize, Serialize};

use super::{MatchId, Millis, Name, RoomSetup};

/// Its names are those of the command line and of the JSON output.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    Single,
    Double,
    RoundRobin,
    Swiss,
}

impl Format {
    pub fn is_elimination(self) -> bool {
        matches!(self, Self::Single | Self::Double)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    SignUp,
    Running,
    Paused,
    Finished,
    /// It was ended before it had a champion.
    Closed,
}

impl Stage {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Closed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentSummary {
    pub name: Name,
    pub format: Format,
    pub state: Stage,
    pub entrants: u32,
    pub organiser: Name,
    pub champion: Option<Name>,
    /// These two are in seconds since 1970. The date is that of its start, once it has had one.
    pub created: u64,
    pub date: u64,
    pub season: Option<Name>,
}

/// What one client is to a tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentRole {
    /// Its name among the entrants or the applicants.
    pub entrant: Option<Name>,
    /// Whether that entrant may have a match left, and whether one is called or on.
    pub is_in: bool,
    pub is_called: bool,
    pub is_organiser: bool,
    pub must_check_in: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentState {
    pub summary: TournamentSummary,
    pub setup: RoomSetup,
    /// The best first, or before the start in the order of the list. Elsewhere a player is an index here.
    pub standings: Vec<Standing>,
    /// Latecomers who wait for the organiser to let them in.
    pub applicants: Vec<Name>,
    /// Of a large round robin, only those about the present one.
    pub rounds: Vec<TournamentRound>,
    pub calls: Vec<Call>,
    /// It does until it is over, and after that if a withdrawal is what ended it.
    pub takes_withdrawals: bool,
    /// Whether it ended under release 8948b01, where every walkover counted and seeds broke ties.
    pub has_old_ranking: bool,
    /// They can do all that the organiser can, but give that role away.
    pub co_organisers: Vec<Name>,
    pub pools: Vec<Pool>,
}

/// A round robin whose best go on to the bracket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    /// The best first. They are as they were when the pools ended.
    pub standings: Vec<Standing>,
    /// How many of the first go on, as things stand.
    pub advancing: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: Name,
    pub place: u32,
    pub seed: u32,
    /// These four leave out play-offs, and results that do not count.
    pub wins: u32,
    pub losses: u32,
    pub byes: u32,
    /// Won and lost.
    pub rounds: [u32; 2],
    /// In a round robin the wins over those who are level, and in a Swiss the opponents' points.
    /// It is counted in halves.
    pub tie_break_halves: u32,
    /// The wins in each play-off that they have been in.
    pub play_offs: Vec<u32>,
    pub status: EntrantStatus,
    pub absence: Option<Absence>,
    pub is_here: bool,
    pub must_check_in: bool,
}

impl Standing {
    pub fn tie_break(&self) -> f64 {
        f64::from(self.tie_break_halves) / 2.0
    }

    pub fn round_difference(&self) -> i64 {
        i64::from(self.rounds[0]) - i64::from(self.rounds[1])
    }
}

/// Why someone is placed below all who took part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    /// They came to no match, and have none left.
    NeverCame,
    /// They forfeited more than half of their matches in a round robin.
    Dropout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntrantStatus {
    In,
    /// They have no match left.
    Out,
    Withdrawn,
}

/// A part of a bracket. A round robin or a Swiss has only `Main` and `PlayOff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// A round of all the pools.
    Pool,
    Main,
    Losers,
    ThirdPlace,
    Final,
    Reset,
    /// Between those who are level for the title.
    PlayOff,
}

impl Part {
    /// Whether it is an elimination's final, or that played again.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Final | Self::Reset)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentRound {
    pub part: Part,
    /// Within its part, from 1.
    pub number: u32,
    pub matches: Vec<TournamentMatch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentMatch {
    /// From 1. Byes have numbers too, and a latecomer changes none.
    pub number: u32,
    pub slots: [MatchSlot; 2],
    pub result: Option<SlotResult>,
}

impl TournamentMatch {
    /// Whether it has two sides, and so is no bye.
    pub fn is_held(&self) -> bool {
        !self.slots.contains(&MatchSlot::Nobody)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchSlot {
    Player(u16),
    WinnerOf(u32),
    LoserOf(u32),
    /// A match with such a slot is not played.
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotResult {
    /// Its slot, 0 or 1. With none, both have forfeited.
    pub winner: Option<u8>,
    /// By slot.
    pub score: [u32; 2],
    pub decision: Decision,
    /// Whether the standings count it.
    pub counts: bool,
}

impl SlotResult {
    /// How it was decided, as JSON and CSV name it.
    pub fn code(&self) -> &'static str {
        match self.decision {
            _ if self.winner.is_none() => "double_forfeit",
            Decision::Played(_) => "played",
            Decision::Walkover | Decision::Withdrawal => "walkover",
            Decision::Awarded => "awarded",
        }
    }
}

/// How a match was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Played(MatchId),
    /// Whoever lost did not come.
    Walkover,
    Awarded,
    /// Whoever lost had withdrawn.
    Withdrawal,
}

impl Decision {
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::Walkover | Self::Withdrawal)
    }
}

/// A match whose players have been called to a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// It differs each time that a match is called.
    pub id: u32,
    pub number: u32,
    pub players: [u16; 2],
    pub room: Name,
    pub ready: [bool; 2],
    pub phase: CallPhase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CallPhase {
    /// With the time until a walkover.
    Called(Millis),
    /// Neither came in time, and both forfeit unless the organiser steps in.
    Missed,
    Playing,
}

/// A picture of a duel that is being played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveDuel {
    pub room: Name,
    pub players: [LivePlayer; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LivePlayer {
    pub name: Name,
    pub score: u32,
    /// Rows of ten from the bottom, with the falling piece: a piece's letter, `#` for garbage, or `.`.
    pub cells: Vec<u8>,
    /// Lines of garbage, both waiting and in flight.
    pub threat: u32,
    pub is_in_danger: bool,
}
