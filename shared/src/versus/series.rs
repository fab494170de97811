//! A match: rounds until someone has won enough of them.

use serde::{Deserialize, Serialize};

use super::{Duel, Outcome, Seat, Step};
use crate::engine::{Handicap, Input, Rules, Totals, Well};

/// This many drawn rounds in a row end a match as a draw.
pub(crate) const MAX_DRAWS: u32 = 3;

/// Why a match ended.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The winner won enough rounds.
    TopOut,
    /// The loser resigned or quit.
    Forfeit,
    /// The loser spent their whole lag allowance.
    Timeout,
    /// Three rounds in a row were drawn.
    Draw,
    /// It ended before it began, both seats timed out together, or the server stopped.
    Aborted,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won, unless it was drawn or aborted.
    pub winner: Option<Seat>,
    /// Why it ended.
    pub reason: Reason,
}

#[doc(hidden)]
impl Verdict {
    pub const ABORTED: Self = Self { winner: None, reason: Reason::Aborted };

    pub fn resigned(loser: Seat) -> Self {
        Self { winner: Some(loser.other()), reason: Reason::Forfeit }
    }
}

/// What a match is played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct MatchSettings {
    pub rules: Rules,
    pub handicaps: [Handicap; 2],
    pub first_to: u32,
}

/// The round in play, or just ended, and what the earlier ones left.
#[derive(Clone, Debug)]
pub struct Series {
    pub(crate) settings: MatchSettings,
    pub(crate) duel: Duel,
    pub(crate) score: [u32; 2],
    pub(crate) draws_in_a_row: u32,
    pub(crate) earlier_rounds: u32,
    pub(crate) earlier_ticks: u32,
    pub(crate) earlier_totals: [Totals; 2],
}

#[doc(hidden)]
impl Series {
    pub fn new(settings: MatchSettings, seed: u64) -> Self {
        Self {
            settings,
            duel: Duel::new(settings.rules, seed, settings.handicaps),
            score: [0; 2],
            draws_in_a_row: 0,
            earlier_rounds: 0,
            earlier_ticks: 0,
            earlier_totals: Default::default(),
        }
    }

    /// Plays one tick of the round, unless it is over.
    pub fn step(&mut self, inputs: &[Input; 2]) -> Step {
        self.step_watched(inputs, |_, _, _| {})
    }

    pub(crate) fn step_watched(
        &mut self,
        inputs: &[Input; 2],
        on_lock: impl FnMut(usize, &Well, u32),
    ) -> Step {
        let was_over = self.duel.outcome().is_some();
        let step = self.duel.step_watched(inputs, on_lock);
        match self.duel.outcome() {
            _ if was_over => {}
            Some(Outcome::Won(seat)) => {
                self.score[seat] = self.score[seat].saturating_add(1);
                self.draws_in_a_row = 0;
            }
            Some(Outcome::Drawn) => self.draws_in_a_row = self.draws_in_a_row.saturating_add(1),
            None => {}
        }
        step
    }

    pub fn next_round(&mut self, seed: u64) {
        self.earlier_rounds = self.round();
        self.earlier_ticks = self.ticks();
        self.earlier_totals = Seat::BOTH.map(|seat| self.totals(seat));
        self.duel = Duel::new(self.settings.rules, seed, self.settings.handicaps);
    }

    /// The verdict that the rounds have reached by themselves.
    pub fn verdict(&self) -> Option<Verdict> {
        match Seat::BOTH.into_iter().find(|&seat| self.score[seat] >= self.settings.first_to) {
            None if self.draws_in_a_row < MAX_DRAWS => None,
            None => Some(Verdict { winner: None, reason: Reason::Draw }),
            winner => Some(Verdict { winner, reason: Reason::TopOut }),
        }
    }

    pub fn settings(&self) -> &MatchSettings {
        &self.settings
    }

    pub fn duel(&self) -> &Duel {
        &self.duel
    }

    pub fn score(&self) -> [u32; 2] {
        self.score
    }

    /// The number of the present round, from 1.
    pub fn round(&self) -> u32 {
        self.earlier_rounds.saturating_add(1)
    }

    /// Ticks played in the whole match.
    pub fn ticks(&self) -> u32 {
        self.earlier_ticks.saturating_add(self.duel.tick())
    }

    /// One seat's counts over the whole match.
    pub fn totals(&self, seat: Seat) -> Totals {
        let mut totals = self.earlier_totals[seat];
        totals.add(self.duel.well(seat).totals());
        totals
    }
}
