//! All that a server knows of one player's past.

use serde::{Deserialize, Serialize};

use super::{Name, PlayerRow};
use crate::{
    engine::TICKS_PER_SECOND,
    versus::{Seat, Series},
};

/// But for `rated`, it has only the matches that are in the history of whoever has asked. Times are in
/// seconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerProfile {
    pub name: Name,
    /// Their row of the leaderboard, once they have played a rated match.
    pub rated: Option<PlayerRow>,
    pub duels: WinsAndLosses,
    /// After each rated match, the earliest first. Of very many it has an even choice.
    pub ratings: Vec<(u64, u32)>,
    /// Of each duel, the earliest first. Of very many, those that follow each other are added up.
    pub figures: Vec<(u64, Figures)>,
    /// The sum of their last [`Self::RECENT_DUELS`].
    pub recent: Figures,
    /// The latest first.
    pub tournaments: Vec<TournamentPlace>,
    /// Whom they have met most comes first.
    pub opponents: Vec<(Name, WinsAndLosses)>,
}

impl PlayerProfile {
    pub const RECENT_DUELS: usize = 20;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinsAndLosses {
    pub wins: u32,
    pub losses: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentPlace {
    pub name: Name,
    pub place: u32,
    pub entrants: u32,
    pub date: u64,
    pub season: Option<Name>,
}

/// The counts that APM, PPS and VS are worked out from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Figures {
    pub pieces: u32,
    pub attack: u32,
    pub garbage_cleared: u32,
    pub ticks: u32,
}

impl Figures {
    /// By seat.
    pub fn of_duel(series: &Series) -> [Self; 2] {
        Seat::BOTH.map(|seat| series.totals(seat)).map(|totals| Self {
            pieces: totals.pieces,
            attack: totals.sent,
            garbage_cleared: totals.garbage_cleared,
            ticks: series.ticks(),
        })
    }

    /// APM, PPS and VS, unless nothing has been played.
    pub fn rates(self) -> Option<[f64; 3]> {
        let seconds = f64::from(self.ticks.max(TICKS_PER_SECOND)) / f64::from(TICKS_PER_SECOND);
        let [pieces, attack, dug] = [self.pieces, self.attack, self.garbage_cleared].map(f64::from);
        let counts = [attack * 60.0, pieces, (attack + dug) * 100.0];
        (self.pieces > 0).then(|| counts.map(|count| (count / seconds * 100.0).round() / 100.0))
    }
}

impl std::iter::Sum for Figures {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, more| Self {
            pieces: sum.pieces.saturating_add(more.pieces),
            attack: sum.attack.saturating_add(more.attack),
            garbage_cleared: sum.garbage_cleared.saturating_add(more.garbage_cleared),
            ticks: sum.ticks.saturating_add(more.ticks),
        })
    }
}
