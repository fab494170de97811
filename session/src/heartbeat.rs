//! Pings: they measure the round trip, keep the connection open, and show when it is dead.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{Time, protocol::ClientMessage, sorting::sort_by_key};

const PING_INTERVAL: Duration = Duration::from_secs(1);
/// The server answers every ping, so this much silence is a dead link.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(5);
/// A process that was stopped has heard nothing either, but it has not asked this often.
const MIN_UNANSWERED: u32 = 4;
/// The median of this many outlasts the pings that one hiccup holds up.
const SAMPLES: usize = 5;
/// Beyond this an estimate of the delay is an outage, not a distance.
const MAX_DELAY: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub(super) struct Heartbeat {
    samples: VecDeque<Duration>,
    next_ping: Time,
    heard_at: Time,
    /// The pings sent since.
    unanswered: u32,
}

/// The stamp is the time in milliseconds, wrapping, so nothing has to be remembered for a ping.
fn stamp(now: Time) -> u32 {
    now.as_millis() as u32
}

impl Heartbeat {
    pub fn new(now: Time) -> Self {
        Self { samples: VecDeque::new(), next_ping: now, heard_at: now, unanswered: 0 }
    }

    pub fn poll_ping(&mut self, now: Time) -> Option<ClientMessage> {
        (now >= self.next_ping).then(|| {
            (self.next_ping, self.unanswered) = (now + PING_INTERVAL, self.unanswered + 1);
            ClientMessage::Ping { stamp: stamp(now), round_trip: self.round_trip().map(Into::into) }
        })
    }

    /// Something has come from the server.
    pub fn heard(&mut self, now: Time) {
        (self.heard_at, self.unanswered) = (now, 0);
    }

    pub fn pong(&mut self, now: Time, sent: u32) {
        match self.samples.len() {
            // Report the first measurement at once, before the player readies.
            0 => self.next_ping = now,
            SAMPLES => drop(self.samples.pop_front()),
            _ => {}
        }
        self.samples.push_back(Duration::from_millis(stamp(now).wrapping_sub(sent).into()));
    }

    pub fn is_dead(&self, now: Time) -> bool {
        self.dead_at().is_some_and(|at| at <= now)
    }

    pub fn deadline(&self) -> Time {
        self.dead_at().map_or(self.next_ping, |at| at.min(self.next_ping))
    }

    fn dead_at(&self) -> Option<Time> {
        (self.unanswered >= MIN_UNANSWERED).then(|| self.heard_at + SILENCE_TIMEOUT)
    }

    pub fn round_trip(&self) -> Option<Duration> {
        let mut sorted: Vec<_> = self.samples.iter().copied().collect();
        sort_by_key(&mut sorted, |&sample| sample);
        sorted.get(sorted.len().checked_sub(1)? / 2).copied()
    }

    /// About how long a message takes to come from the server.
    pub fn delay(&self) -> Duration {
        (self.round_trip().unwrap_or_default() / 2).min(MAX_DELAY)
    }
}
