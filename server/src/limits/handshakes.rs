//! How many handshakes the server will work out.

use minoduel_shared::{Time, protocol::Refusal};

use super::{KeyedLimiter, RateLimiter};
use crate::identity::Address;

/// One takes about 0.2 ms, and any stranger can ask for it. So an address gets a twentieth of a core,
/// and all together a fifth. The bursts let everyone back in at once after an outage.
const PER_SECOND_FROM_ADDRESS: u32 = 200;
const BURST_FROM_ADDRESS: u32 = 2048;
const PER_SECOND: u32 = 1000;
const BURST: u32 = 10_000;
/// An address has this many however busy the others keep the server, so that a player whose link has
/// dropped gets back in.
const RESERVED_PER_SECOND: u32 = 1;
const RESERVED_BURST: u32 = 4;

pub struct HandshakeLimiter {
    by_address: KeyedLimiter<Address>,
    reserved: KeyedLimiter<Address>,
    all: RateLimiter,
}

impl Default for HandshakeLimiter {
    fn default() -> Self {
        let by_address = KeyedLimiter::new(PER_SECOND_FROM_ADDRESS, BURST_FROM_ADDRESS);
        let reserved = KeyedLimiter::new(RESERVED_PER_SECOND, RESERVED_BURST);
        Self { by_address, reserved, all: RateLimiter::new(PER_SECOND, BURST) }
    }
}

impl HandshakeLimiter {
    pub fn spend(&mut self, now: Time, from: Address) -> Result<(), Refusal> {
        if !self.by_address.of(now, from).spend(now) {
            Err(Refusal::TooManyHandshakes(PER_SECOND_FROM_ADDRESS))
        } else if !(self.all.spend(now) || self.reserved.of(now, from).spend(now)) {
            Err(Refusal::TooManyHandshakes(PER_SECOND))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    /// How many of a flood from 192.0.2.`host` are allowed.
    fn flood(limiter: &mut HandshakeLimiter, seconds: u64, host: u8) -> usize {
        let (now, from) = (Time::from_secs(seconds), IpAddr::from([192, 0, 2, host]).into());
        (0..5000).filter(|_| limiter.spend(now, from).is_ok()).count()
    }

    #[test]
    fn one_address_is_held_to_its_rate_and_takes_nothing_from_another() {
        let mut limiter = HandshakeLimiter::default();
        let floods = [(0, 1), (0, 2), (1, 1)];
        assert_eq!(floods.map(|(at, host)| flood(&mut limiter, at, host)), [2048, 2048, 200]);
    }

    #[test]
    fn many_addresses_are_held_to_the_rate_of_all_and_another_still_gets_a_few() {
        let mut limiter = HandshakeLimiter::default();
        let allowed: usize = (0..5).map(|host| flood(&mut limiter, 0, host)).sum();
        assert_eq!((allowed, flood(&mut limiter, 0, 99)), (10_000 + 4, 4));
    }
}
