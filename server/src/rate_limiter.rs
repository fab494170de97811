//! A limit on how often something may happen.

use std::time::Duration;

use minoduel_shared::Time;

/// A token bucket, kept as the moment at which it will be full again.
#[derive(Clone, Copy, Debug)]
pub struct RateLimiter {
    cost: Duration,
    burst: u32,
    full_at: Time,
}

impl RateLimiter {
    pub fn new(per_second: u32, burst: u32) -> Self {
        Self { cost: Duration::from_secs(1) / per_second, burst, full_at: Time::ZERO }
    }

    /// Spends one, if there is one left.
    pub fn spend(&mut self, now: Time) -> bool {
        let full_at = self.full_at.max(now) + self.cost;
        let allowed = full_at <= now + self.cost * self.burst;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allows_a_burst_and_then_the_rate() {
        let mut budget = RateLimiter::new(10, 3);
        let mut spent = |ms| (0..9).filter(|_| budget.spend(Duration::from_millis(ms))).count();
        assert_eq!([0, 99, 100, 300, 9000].map(&mut spent), [3, 0, 1, 2, 3]);
    }
}
