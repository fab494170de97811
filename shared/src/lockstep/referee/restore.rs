//! Saving a match as it is played, and taking it up again after a crash.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Account, Allowances, Phase, Referee};
use crate::{
    Time,
    engine::TICK,
    protocol::RoundId,
    replay::{Bookmark, Excerpt},
    versus::{Series, Verdict},
};

/// Far above what any two players average. Clients that fill every tick must not swell the saves that
/// everyone's matches share.
const MAX_ACTIONS_PER_TICK: usize = 8;
const SPARE_ACTIONS: usize = 10_000;

/// How far a match has come. Saved rooms hold it, so a change needs a new version of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    inputs: Excerpt,
    /// Of the duel after them.
    checksum: u64,
    allowances: [Duration; 2],
}

impl Progress {
    /// Adds the progress that was taken next.
    pub fn append(&mut self, later: Self) {
        self.inputs.append(later.inputs);
        (self.checksum, self.allowances) = (later.checksum, later.allowances);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its inputs do not play out as they were saved")]
pub struct DamagedProgress;

impl Referee {
    /// The progress since `bookmark`, which it moves on. `None` if it has too many actions.
    pub fn progress(&self, bookmark: &mut Bookmark) -> Option<Progress> {
        let max_actions = SPARE_ACTIONS + MAX_ACTIONS_PER_TICK * self.series.ticks() as usize;
        Some(Progress {
            inputs: self.recording.excerpt(bookmark, max_actions)?,
            checksum: self.series.duel().checksum(),
            allowances: self.allowances(),
        })
    }

    /// Takes a new referee through all the `progress` of its match, and pauses as for an outage.
    pub fn restore(mut self, now: Time, progress: &Progress) -> Result<Self, DamagedProgress> {
        self.at = now;
        let require = |holds: bool| holds.then_some(()).ok_or(DamagedProgress);
        for (number, ticks) in progress.inputs.rounds().enumerate() {
            if number > 0 {
                require(matches!(self.phase, Phase::Intermission { .. }))?;
                self.next_round();
            }
            for inputs in ticks {
                require(self.series.duel().outcome().is_none())?;
                self.step(&inputs.ok_or(DamagedProgress)?);
            }
        }
        require(self.series.duel().checksum() == progress.checksum)?;
        if matches!(self.phase, Phase::Intermission { .. }) {
            self.next_round();
        }
        if self.verdict().is_none() {
            self.pause();
        }
        self.clock = TICK * self.confirmed();
        self.allowances = Allowances::new(progress.allowances.map(|left| Account::new(left, None)));
        self.outgoing.clear();
        Ok(self)
    }

    /// Takes a new referee to the end of its match, which is known from the replay.
    pub fn restore_ended(self, series: Series, verdict: Verdict) -> Self {
        let round = RoundId(self.round.0.wrapping_add(series.round() - 1));
        Self { series, round, phase: Phase::Over(verdict), ..self }
    }
}
