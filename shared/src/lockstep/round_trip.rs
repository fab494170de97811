//! Measures the round trip to the server.

use std::{collections::VecDeque, time::Duration};

use crate::{Time, protocol::ClientMessage};

/// Pings also keep the connection from counting as silent.
const PING_INTERVAL: Duration = Duration::from_secs(1);
/// The median of this many outlasts the pings that one hiccup holds up.
const SAMPLES: usize = 5;

#[derive(Clone, Debug, Default)]
pub(super) struct RoundTrip {
    samples: VecDeque<Duration>,
    next_ping: Time,
}

/// The stamp is the time in milliseconds, wrapping, so nothing has to be remembered for a ping.
fn stamp(now: Time) -> u32 {
    now.as_millis() as u32
}

impl RoundTrip {
    pub fn poll(&mut self, now: Time) -> Option<ClientMessage> {
        (now >= self.next_ping).then(|| {
            self.next_ping = now + PING_INTERVAL;
            ClientMessage::Ping { stamp: stamp(now), round_trip: self.median().map(Into::into) }
        })
    }

    pub fn deadline(&self) -> Time {
        self.next_ping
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

    pub fn median(&self) -> Option<Duration> {
        let mut sorted: Vec<_> = self.samples.iter().copied().collect();
        sorted.sort_unstable();
        sorted.get(sorted.len().checked_sub(1)? / 2).copied()
    }

    /// About how long a message takes to come from the server.
    pub fn delay(&self) -> Duration {
        // Beyond this the estimate is an outage, not a distance.
        const MAX: Duration = Duration::from_millis(500);
        (self.median().unwrap_or_default() / 2).min(MAX)
    }
}
