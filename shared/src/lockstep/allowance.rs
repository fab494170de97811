//! Who pays for the time that a seat is missing.
//!
//! A missing seat may not be at fault: the server, or the whole network, may be down. So its time is
//! first only owed. It is charged when someone else in the room is heard again soon enough to show
//! that the way to the server was open, and forgiven otherwise.

use std::time::Duration;

use crate::Time;

/// Clients ping once a second, so this much silence is two pings lost.
const MAX_SILENCE: Duration = Duration::from_secs(2);
/// After an outage, the time that everyone has to follow the first who is back.
pub const OUTAGE_GRACE: Duration = Duration::from_secs(15);

/// How long a match waits while nobody is charged for it: time to restart a machine or a router.
pub const MAX_OUTAGE: Duration = Duration::from_secs(600);

/// One seat's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Account {
    left: Duration,
    owed: Duration,
    heard_at: Option<Time>,
}

impl Account {
    /// With no `heard_at`, it begins in an outage.
    pub fn new(left: Duration, heard_at: Option<Time>) -> Self {
        Self { left, owed: Duration::ZERO, heard_at }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Allowances<Accounts> {
    accounts: Accounts,
    spectator_heard_at: Option<Time>,
    free_until: Time,
}

fn is_recent(heard_at: Option<Time>, now: Time) -> bool {
    heard_at.is_some_and(|at| now <= at + MAX_SILENCE)
}

impl<Accounts: AsRef<[Account]> + AsMut<[Account]>> Allowances<Accounts> {
    pub fn new(accounts: Accounts) -> Self {
        Self { accounts, spectator_heard_at: None, free_until: Time::ZERO }
    }

    /// A seat was missing from `since` to `until`.
    pub fn owe(&mut self, seat: usize, since: Time, until: Time) {
        self.accounts.as_mut()[seat].owed += until.saturating_sub(since.max(self.free_until));
    }

    /// Whether nobody at all has been heard lately.
    pub fn is_outage(&self, now: Time) -> bool {
        self.heard_lately(now).next().is_none()
    }

    fn heard_lately(&self, now: Time) -> impl Iterator<Item = Option<Time>> {
        let seats = self.accounts.as_ref().iter().map(|account| account.heard_at);
        seats.chain([self.spectator_heard_at]).filter(move |&at| is_recent(at, now))
    }

    pub fn is_heard(&self, seat: usize, now: Time) -> bool {
        is_recent(self.accounts.as_ref()[seat].heard_at, now)
    }

    /// An outage has ended.
    pub fn forgive(&mut self, now: Time) {
        self.accounts.as_mut().iter_mut().for_each(|account| account.owed = Duration::ZERO);
        self.free_until = now + OUTAGE_GRACE;
    }

    /// A seat has been heard, or with `None` a spectator. Returns whether anyone was charged.
    pub fn hear(&mut self, now: Time, from: Option<usize>) -> bool {
        let (heard, mut has_charged) = (self.heard_lately(now).take(2).count(), false);
        for (seat, account) in self.accounts.as_mut().iter_mut().enumerate() {
            if Some(seat) == from {
                account.heard_at = Some(now);
            } else if !account.owed.is_zero() {
                let owed = std::mem::take(&mut account.owed).min(account.left);
                if heard > usize::from(is_recent(account.heard_at, now)) {
                    account.left -= owed;
                    has_charged |= !owed.is_zero();
                }
            }
        }
        if from.is_none() {
            self.spectator_heard_at = Some(now);
        }
        has_charged
    }

    /// What a seat has left for certain.
    pub fn left(&self, seat: usize) -> Duration {
        self.accounts.as_ref()[seat].left
    }

    /// How much longer a seat can be missing, if what it owes is charged.
    pub fn time_left(&self, seat: usize, now: Time) -> Duration {
        let Account { left, owed, .. } = self.accounts.as_ref()[seat];
        left.saturating_sub(owed) + self.free_until.saturating_sub(now)
    }
}
