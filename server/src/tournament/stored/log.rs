//! The entries of a bracket's log as they are stored. The names here are the format's, so they never
//! change. Version 1 has only results, withdrawals and rounds.

use minoduel_shared::protocol::{Decision, MatchId};
use serde::{Deserialize, Serialize};

use crate::tournament::bracket::{Entry, Outcome};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StoredEntry {
    Result { winner: usize, loser: usize, score: [u32; 2], decision: StoredDecision },
    Withdrawal(usize),
    Round(Vec<(usize, Option<usize>)>),
    DoubleForfeit([usize; 2]),
    PlayOff(Vec<usize>),
    Presence(usize),
    Ready(usize),
    PoolsEnded,
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredDecision {
    Played(u64),
    Walkover,
    Awarded,
}

impl StoredEntry {
    pub fn of(entry: &Entry) -> Self {
        match entry.clone() {
            Entry::Result(Outcome { players, has_winner: false, .. }) => {
                Self::DoubleForfeit(players)
            }
            Entry::Result(Outcome { players: [winner, loser], score, decision, .. }) => {
                let decision = match decision {
                    Decision::Played(id) => StoredDecision::Played(id.0),
                    Decision::Walkover | Decision::Withdrawal => StoredDecision::Walkover,
                    Decision::Awarded => StoredDecision::Awarded,
                };
                Self::Result { winner, loser, score, decision }
            }
            Entry::Withdrawal(id) => Self::Withdrawal(id),
            Entry::Round(pairings) => Self::Round(pairings),
            Entry::PlayOff(level) => Self::PlayOff(level),
            Entry::Presence(id) => Self::Presence(id),
            Entry::Ready(id) => Self::Ready(id),
            Entry::PoolsEnded => Self::PoolsEnded,
        }
    }

    pub fn read(self) -> Entry {
        match self {
            Self::Result { winner, loser, score, decision } => {
                let decision = match decision {
                    StoredDecision::Played(id) => Decision::Played(MatchId(id)),
                    StoredDecision::Walkover => Decision::Walkover,
                    StoredDecision::Awarded => Decision::Awarded,
                };
                Entry::Result(Outcome::win([winner, loser], score, decision))
            }
            Self::DoubleForfeit(players) => Entry::Result(Outcome::double_forfeit(players)),
            Self::Withdrawal(id) => Entry::Withdrawal(id),
            Self::Round(pairings) => Entry::Round(pairings),
            Self::PlayOff(level) => Entry::PlayOff(level),
            Self::Presence(id) => Entry::Presence(id),
            Self::Ready(id) => Entry::Ready(id),
            Self::PoolsEnded => Entry::PoolsEnded,
        }
    }

    /// The entrants whom it names.
    pub fn entrants(&self) -> Vec<usize> {
        match self {
            Self::Result { winner, loser, .. } => vec![*winner, *loser],
            Self::DoubleForfeit(players) => players.to_vec(),
            Self::Withdrawal(id) | Self::Presence(id) | Self::Ready(id) => vec![*id],
            Self::Round(pairings) => {
                pairings.iter().flat_map(|&(one, two)| [Some(one), two]).flatten().collect()
            }
            Self::PlayOff(level) => level.clone(),
            Self::PoolsEnded => Vec::new(),
        }
    }
}
