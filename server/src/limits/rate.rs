//! A limit on how often something may happen.

use std::{collections::HashMap, hash::Hash, time::Duration};

use minoduel_shared::Time;

/// A token bucket, kept as the moment at which it will be full again. Each connection has several,
/// so it is small.
#[derive(Clone, Copy, Debug)]
pub struct RateLimiter {
    cost_nanos: u32,
    burst: u32,
    full_at: Time,
}

impl RateLimiter {
    pub fn new(per_second: u32, burst: u32) -> Self {
        Self { cost_nanos: 1_000_000_000 / per_second, burst, full_at: Time::ZERO }
    }

    fn cost(&self, count: u32) -> Duration {
        Duration::from_nanos(u64::from(self.cost_nanos) * u64::from(count))
    }

    /// Spends one, if there is one left.
    pub fn spend(&mut self, now: Time) -> bool {
        self.spend_many(now, 1)
    }

    pub fn spend_many(&mut self, now: Time, count: u32) -> bool {
        let allowed = self.has(now, count);
        if allowed {
            self.full_at = self.full_at.max(now) + self.cost(count);
        }
        allowed
    }

    pub fn has(&self, now: Time, count: u32) -> bool {
        self.full_at.max(now) + self.cost(count) <= now + self.cost(self.burst)
    }

    /// When there is one to spend.
    pub fn next_at(&self) -> Time {
        (self.full_at + self.cost(1)).saturating_sub(self.cost(self.burst))
    }
}

/// So many keys at once are beyond what a limit for each can stop.
const MAX_KEYS: usize = 1 << 16;

/// A limit for each key, such as an address, which outlives any connection.
#[derive(Debug)]
pub struct KeyedLimiter<K> {
    fresh: RateLimiter,
    limiters: HashMap<K, RateLimiter>,
}

impl<K: Eq + Hash> KeyedLimiter<K> {
    pub fn new(per_second: u32, burst: u32) -> Self {
        Self { fresh: RateLimiter::new(per_second, burst), limiters: HashMap::new() }
    }

    pub fn of(&mut self, now: Time, key: K) -> &mut RateLimiter {
        if self.limiters.len() == self.limiters.capacity() {
            self.limiters.retain(|_, limiter| limiter.full_at > now);
            if self.limiters.len() >= MAX_KEYS {
                self.limiters.clear();
            }
            // The next sweep is then as many new keys away as this one has kept.
            self.limiters.reserve(self.limiters.len());
        }
        self.limiters.entry(key).or_insert(self.fresh)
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
        assert_eq!(budget.next_at(), Duration::from_millis(9100));
    }

    #[test]
    fn a_key_is_remembered_only_until_its_limit_has_recovered() {
        let mut limiter = KeyedLimiter::new(1, 1);
        for second in 0..10_000 {
            let now = Duration::from_secs(second);
            assert_eq!(
                [0, 0, second + 1].map(|key| limiter.of(now, key).spend(now)),
                [true, false, true]
            );
        }
        assert!(limiter.limiters.len() < 20);
    }
}
