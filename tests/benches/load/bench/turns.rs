//! Lets several programs take turns at one load.
//!
//! A shared machine's speed drifts by a third within a minute, and it cannot carry two full loads at
//! once. So all programs keep their connections, and each gets its traffic for half a second in turn.

use std::time::Duration;

use minoduel_shared::{engine::TICK, lockstep::BATCH_TICKS};
use tokio::time::Instant;

pub const BATCH: Duration = TICK.saturating_mul(BATCH_TICKS);
/// A turn is as long as the time between two of the server's saves, so each has one.
pub const BATCHES_PER_TURN: u32 = 10;
pub const TURN: Duration = BATCH.saturating_mul(BATCHES_PER_TURN);

/// When one program has its turns.
#[derive(Clone, Copy)]
pub struct Turns {
    first: Instant,
    /// From the start of one to the start of the next.
    every: Duration,
}

impl Turns {
    /// For each of so many programs. With more than four, a duel would wait long enough to pause.
    pub fn of(programs: u32) -> impl Iterator<Item = Self> {
        assert!(programs <= 4);
        let now = Instant::now();
        (0..programs).map(move |index| Self { first: now + TURN * index, every: TURN * programs })
    }

    /// Those that start after `time`.
    pub fn after(self, time: Instant) -> Self {
        let past = (time - self.first).div_duration_f64(self.every).ceil() as u32;
        Self { first: self.start(past), ..self }
    }

    pub fn delayed(self, by: Duration) -> Self {
        Self { first: self.first + by, ..self }
    }

    /// Of the turn with this number, from 0.
    pub fn start(self, turn: u32) -> Instant {
        self.first + self.every * turn
    }

    /// When the batch with this number, from 0, is sent.
    pub fn due(self, batch: u32) -> Instant {
        self.start(batch / BATCHES_PER_TURN) + BATCH * (batch % BATCHES_PER_TURN)
    }
}
