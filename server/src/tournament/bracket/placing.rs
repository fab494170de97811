//! One entrant's row in the standings.

use minoduel_shared::protocol::{Absence, EntrantStatus};

use super::matches::EntrantId;

/// What a format ranks its entrants by, the weightiest first. More is better.
pub(super) type Merit = [i64; 3];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placing {
    pub entrant: EntrantId,
    pub place: u32,
    pub seed: u32,
    /// These four leave out play-offs, and results that do not count.
    pub wins: u32,
    pub losses: u32,
    pub byes: u32,
    /// Won and lost.
    pub rounds: [u32; 2],
    /// In a round robin the wins over those who are level, and in a Swiss the opponents' points.
    pub tie_break_halves: u32,
    /// The wins in each play-off that they have been in.
    pub play_offs: Vec<u32>,
    pub status: EntrantStatus,
    pub absence: Option<Absence>,
}

impl Placing {
    pub fn new(entrant: EntrantId, place: u32, seed: u32) -> Self {
        Self {
            entrant,
            place,
            seed,
            wins: 0,
            losses: 0,
            byes: 0,
            rounds: [0; 2],
            tie_break_halves: 0,
            play_offs: Vec::new(),
            status: EntrantStatus::In,
            absence: None,
        }
    }

    /// In a Swiss a bye is no win, but is worth as much. A round robin has no byes.
    pub(super) fn points(&self) -> u32 {
        self.wins + self.byes
    }

    /// That of a round robin or a Swiss.
    pub(super) fn merit_by_points(&self) -> Merit {
        let [won, lost] = self.rounds.map(i64::from);
        [self.points().into(), self.tie_break_halves.into(), won - lost]
    }
}
