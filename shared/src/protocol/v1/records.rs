//! What a server remembers: ratings, matches and their replays.

use serde::{Deserialize, Serialize};

use super::{Name, Verdict, ids::MatchId};

/// A Glicko-2 rating, rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub value: u32,
    pub deviation: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page<Row> {
    pub offset: u32,
    pub total: u32,
    pub rows: Vec<Row>,
}

/// The counts are of rated matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerRow {
    pub name: Name,
    pub rating: Rating,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRow {
    pub id: MatchId,
    /// In seconds since 1970.
    pub ended: u64,
    pub names: [Name; 2],
    pub verdict: Verdict,
    pub score: [u32; 2],
    pub ticks: u32,
    pub rules: Name,
    pub rated: bool,
    pub has_replay: bool,
}

/// Part of a replay file. A `total` of 0 says that the server does not have it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayChunk {
    pub id: MatchId,
    pub offset: u32,
    pub total: u32,
    pub bytes: Vec<u8>,
}
