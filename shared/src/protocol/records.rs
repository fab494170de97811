//! What a server remembers: ratings, matches and their replays.

use serde::{Deserialize, Serialize};

use super::{MatchId, Name, wire::Reason};

/// A Glicko-2 rating, rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub value: u32,
    pub deviation: u32,
}

impl Rating {
    /// Lichess draws the line here too.
    const MAX_SETTLED_DEVIATION: u32 = 110;

    /// Whether it is only a guess, for want of matches lately.
    pub fn is_provisional(self) -> bool {
        self.deviation > Self::MAX_SETTLED_DEVIATION
    }
}

/// Which matches of the history are wanted. With both names, it is the duels between those two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchFilter {
    pub player: Option<Name>,
    pub against: Option<Name>,
    pub tournament: Option<Name>,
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
    /// A page of rows has only the first three of its players.
    pub result: MatchResult,
    pub rules: Name,
    pub rated: bool,
    pub has_replay: bool,
    /// It was played in a locked room, so only its players and the host have it in their history.
    pub is_unlisted: bool,
}

/// How a match came out, whatever its kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub is_battle: bool,
    /// A player's name, or a team's.
    pub winner: Option<Name>,
    pub reason: Reason,
    pub player_count: u32,
    /// A duel's by seat, and a battle's the best first.
    pub players: Vec<PlayerResult>,
    pub ticks: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerResult {
    pub name: Name,
    pub team: Option<Name>,
    pub place: u32,
    /// Rounds won, alone or by the team.
    pub score: u32,
    pub knockouts: u32,
}

/// Part of a replay file. A `total` of 0 says that the server does not have it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayChunk {
    pub id: MatchId,
    pub offset: u32,
    pub total: u32,
    pub bytes: Vec<u8>,
}
