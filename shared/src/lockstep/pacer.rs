//! When a player's ticks end.

use std::time::Duration;

use crate::{Time, engine::TICK};

/// A change of speed this small goes unnoticed.
const MAX_CORRECTION: f64 = 0.05;
/// An error is worked off over about this long, so that jitter averages out.
const SETTLING: Duration = Duration::from_secs(1);
/// After a stall of this process, this much is played at once; more would lock pieces unseen.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug)]
pub(super) struct TickPacer {
    due: Time,
    tick: Duration,
}

impl TickPacer {
    pub fn starting(at: Time) -> Self {
        Self { due: at + TICK, tick: TICK }
    }

    /// When the open tick ends.
    pub fn due(&self) -> Time {
        self.due
    }

    pub fn ticked(&mut self, now: Time) {
        self.due = self.due.max(now.saturating_sub(MAX_CATCH_UP)) + self.tick;
    }

    /// Gives up the time for which the open tick was held.
    pub fn release(&mut self, now: Time) {
        self.due = self.due.max(now);
    }

    /// Runs a little faster or slower, so as to come level with the referee's `clock`.
    pub fn steer(&mut self, now: Time, open_tick: u32, clock: Duration) {
        let ends_at = TICK * (open_tick + 1);
        let behind = (clock + self.due).as_secs_f64() - (ends_at + now).as_secs_f64();
        let correction = (behind / SETTLING.as_secs_f64()).clamp(-MAX_CORRECTION, MAX_CORRECTION);
        self.tick = TICK.div_f64(1.0 + correction);
    }
}
