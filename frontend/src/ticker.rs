//! The clock of a game that has no server.

use std::time::Duration;

use minoduel_shared::{Time, engine::TICK};

/// After a longer stall of this process, the time is given back to the player.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

/// Stopped until it is started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ticker {
    due: Option<Time>,
}

impl Ticker {
    pub fn starting(at: Time) -> Self {
        Self { due: Some(at + TICK) }
    }

    /// Takes one tick, if one is due.
    pub fn take(&mut self, now: Time) -> bool {
        let due = self.due.filter(|&due| due <= now);
        self.due = due.map(|due| due.max(now.saturating_sub(MAX_CATCH_UP)) + TICK).or(self.due);
        due.is_some()
    }

    pub fn deadline(&self) -> Option<Time> {
        self.due
    }
}
