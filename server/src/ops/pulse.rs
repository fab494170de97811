//! Tells when the server itself has stood still: suspended, starved of CPU or swapped out.

use std::{
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    time::Duration,
};

use minoduel_shared::Time;

pub const BEAT_INTERVAL: Duration = Duration::from_millis(100);
/// A shorter gap between beats is one that the usual garbage delay hides.
pub const MAX_GAP: Duration = Duration::from_millis(300);

/// Times are in microseconds.
#[derive(Debug, Default)]
pub struct Pulse {
    /// Zero until the first beat.
    next_beat_by: AtomicU64,
    resumed_at: AtomicU64,
}

fn micros(time: Time) -> u64 {
    time.as_micros() as u64
}

impl Pulse {
    /// Call it every [`BEAT_INTERVAL`]. Gives the length of a stall that has just ended.
    pub fn beat(&self, now: Time) -> Option<Duration> {
        let stall = self.present_stall(now);
        if stall.is_some() {
            self.resumed_at.store(micros(now), SeqCst);
        }
        self.next_beat_by.store(micros(now + MAX_GAP), SeqCst);
        stall
    }

    /// Whether a stall has ended after `since`. It knows that even before the next beat.
    pub fn has_stalled(&self, since: Time, now: Time) -> bool {
        (self.present_stall(now).is_some() && now > since)
            || self.resumed_at.load(SeqCst) > micros(since)
    }

    fn present_stall(&self, now: Time) -> Option<Duration> {
        let due = Some(self.next_beat_by.load(SeqCst)).filter(|&due| due > 0)?;
        Some(now.checked_sub(Duration::from_micros(due))? + MAX_GAP)
    }
}
