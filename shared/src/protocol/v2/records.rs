//! A history that has battles in it.

use serde::{Deserialize, Serialize};

use crate::{
    protocol::v1::{Reason, ids::MatchId, records::MatchRow},
    text::Name,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HistoryRow {
    Duel(MatchRow),
    Battle(BattleRow),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleRow {
    pub id: MatchId,
    /// In seconds since 1970.
    pub ended: u64,
    /// A player's name, or a team's.
    pub winner: Option<Name>,
    pub reason: Reason,
    /// 0 if it had none.
    pub teams: u32,
    pub player_count: u32,
    /// The best first. A list of rows may have only the first few.
    pub players: Vec<BattlePlayerRow>,
    pub ticks: u32,
    pub rules: Name,
    pub has_replay: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattlePlayerRow {
    pub name: Name,
    pub team: Option<Name>,
    pub place: u32,
    /// Rounds won, alone or by the team.
    pub score: u32,
    pub knockouts: u32,
}

impl HistoryRow {
    pub fn id(&self) -> MatchId {
        match self {
            Self::Duel(row) => row.id,
            Self::Battle(row) => row.id,
        }
    }

    pub fn ended(&self) -> u64 {
        match self {
            Self::Duel(row) => row.ended,
            Self::Battle(row) => row.ended,
        }
    }
}
