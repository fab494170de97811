//! Who pays for the time that a match stands still.
//!
//! A missing seat may not be at fault: the server, or the whole network, may be down. So its time is
//! first only owed. It is charged when someone else in the room is heard again soon enough to show
//! that the way to the server was open, and forgiven otherwise.

use std::time::Duration;

use crate::{Time, versus::Seat};

/// Clients ping once a second, so this much silence is two pings lost.
const MAX_SILENCE: Duration = Duration::from_secs(2);
/// After an outage, the time that everyone has to follow the first who is back.
pub const OUTAGE_GRACE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowances {
    left: [Duration; 2],
    owed: [Duration; 2],
    seat_heard_at: [Option<Time>; 2],
    spectator_heard_at: Option<Time>,
    free_until: Time,
}

fn is_recent(heard_at: Option<Time>, now: Time) -> bool {
    heard_at.is_some_and(|at| now <= at + MAX_SILENCE)
}

impl Allowances {
    /// With no `heard_at`, it begins in an outage.
    pub fn new(left: [Duration; 2], heard_at: Option<Time>) -> Self {
        Self {
            left,
            owed: [Duration::ZERO; 2],
            seat_heard_at: [heard_at; 2],
            spectator_heard_at: None,
            free_until: Time::ZERO,
        }
    }

    /// These seats held up the match from `since` to `until`.
    pub fn owe(&mut self, seats: [bool; 2], since: Time, until: Time) {
        for seat in Seat::BOTH.into_iter().filter(|&seat| seats[seat]) {
            self.owed[seat] += until.saturating_sub(since.max(self.free_until));
        }
    }

    /// Whether nobody at all has been heard lately.
    pub fn is_outage(&self, now: Time) -> bool {
        !is_recent(self.spectator_heard_at, now)
            && !Seat::BOTH.into_iter().any(|seat| self.is_heard(seat, now))
    }

    pub fn is_heard(&self, seat: Seat, now: Time) -> bool {
        is_recent(self.seat_heard_at[seat], now)
    }

    /// An outage has ended.
    pub fn forgive(&mut self, now: Time) {
        (self.owed, self.free_until) = ([Duration::ZERO; 2], now + OUTAGE_GRACE);
    }

    /// A seat has been heard, or with `None` a spectator. Returns whether anyone was charged.
    pub fn hear(&mut self, now: Time, from: Option<Seat>) -> bool {
        let before = self.left;
        for seat in Seat::BOTH.into_iter().filter(|&seat| Some(seat) != from) {
            let owed = std::mem::take(&mut self.owed[seat]);
            if self.is_heard(seat.other(), now) || is_recent(self.spectator_heard_at, now) {
                self.left[seat] = self.left[seat].saturating_sub(owed);
            }
        }
        match from {
            Some(seat) => self.seat_heard_at[seat] = Some(now),
            None => self.spectator_heard_at = Some(now),
        }
        self.left != before
    }

    /// What is left for certain.
    pub fn left(&self) -> [Duration; 2] {
        self.left
    }

    /// How much longer a seat can hold up the match, if what it owes is charged.
    pub fn time_left(&self, seat: Seat, now: Time) -> Duration {
        self.left[seat].saturating_sub(self.owed[seat]) + self.free_until.saturating_sub(now)
    }
}
