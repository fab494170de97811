//! Saving a battle as it is played, and taking it up again after a crash.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{BattleReferee, referee::Phase};
use crate::{
    Time,
    battle::{BattleSeries, BattleSettings, BattleVerdict},
    engine::TICK,
    lockstep::{
        allowance::{Account, Allowances},
        referee::DamagedProgress,
    },
    protocol::RoundId,
    replay::BattleRecording,
    timing::Timing,
};

/// Far above what any player averages. Clients that fill every tick must not swell the saves that
/// everyone's matches share.
const MAX_BYTES_PER_TICK: usize = 4;
const SPARE_BYTES: usize = 100_000;

/// How far a battle has come. Saved rooms hold it, so a change needs a new version of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BattleProgress {
    /// A part of its recording.
    log: Vec<u8>,
    /// Of the round after that.
    checksum: u64,
    allowances: Vec<Duration>,
}

impl BattleProgress {
    /// Adds the progress that was taken next.
    pub fn append(&mut self, later: Self) {
        self.log.extend(later.log);
        (self.checksum, self.allowances) = (later.checksum, later.allowances);
    }
}

impl BattleReferee {
    /// The progress after the `saved` bytes of the recording, which it then counts in. `None` if
    /// there is none, or too much.
    pub fn progress(&self, saved: &mut usize) -> Option<BattleProgress> {
        let (log, battle) = (self.recording.log(), self.series.battle());
        let played = self.series.players().map(|it| self.series.standing(it).ticks as usize);
        let max_bytes =
            SPARE_BYTES * self.series.round() as usize + MAX_BYTES_PER_TICK * played.sum::<usize>();
        let new = log.get(*saved..).filter(|new| !new.is_empty() && log.len() <= max_bytes)?;
        *saved = log.len();
        Some(BattleProgress {
            log: new.to_vec(),
            checksum: battle.checksum(),
            allowances: battle.all_seats().map(|seat| self.allowances.left(seat)).collect(),
        })
    }

    /// The referee after all the `progress` of its battle, paused as for an outage.
    pub fn restore(
        now: Time,
        settings: BattleSettings,
        seeds: (u64, RoundId),
        progress: BattleProgress,
        allowance: Duration,
        timing: &Timing,
    ) -> Result<Self, DamagedProgress> {
        let recording = BattleRecording::from_log(progress.log);
        let series = recording.play(settings).map_err(|_| DamagedProgress)?;
        let battle = series.battle();
        if (battle.checksum(), battle.wells().len())
            != (progress.checksum, progress.allowances.len())
        {
            return Err(DamagedProgress);
        }
        let clock_before =
            TICK * battle.all_seats().map(|seat| battle.clock(seat)).max().unwrap_or(0);
        let mut referee = Self::around(now, series, seeds, allowance, timing);
        let accounts = progress.allowances.into_iter().map(|left| Account::new(left, None));
        referee.allowances = Allowances::new(accounts.collect());
        (referee.recording, referee.clock_before) = (recording, clock_before);
        referee.pause(now);
        referee.follow_outcome();
        Ok(referee)
    }

    /// The referee of a battle whose end is known from its replay.
    pub fn restore_ended(
        series: BattleSeries,
        seeds: (u64, RoundId),
        verdict: BattleVerdict,
        timing: &Timing,
    ) -> Self {
        let mut referee = Self::around(Time::ZERO, series, seeds, Duration::ZERO, timing);
        referee.phase = Phase::Over(verdict);
        referee
    }

    fn around(
        now: Time,
        series: BattleSeries,
        (room_seed, first_round): (u64, RoundId),
        allowance: Duration,
        timing: &Timing,
    ) -> Self {
        let round = RoundId(first_round.0.wrapping_add(series.round() - 1));
        let lineup: Vec<_> =
            series.battle().all_seats().map(|it| series.entrant(it).clone()).collect();
        let mut referee =
            Self::new(now, *series.settings(), (room_seed, round), &lineup, allowance, timing);
        referee.series = series;
        referee
    }
}
