//! Counts connections against their limits.

use std::{collections::HashMap, net::IpAddr, sync::Arc};

use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;

use crate::refusal::Refusal;

#[derive(Debug)]
pub struct ConnectionLimiter {
    max: u32,
    max_per_address: u32,
    open: Gauge,
    by_address: Mutex<HashMap<IpAddr, u32>>,
}

/// Counts as one connection until it is dropped.
#[derive(Debug)]
pub struct Permit {
    limiter: Arc<ConnectionLimiter>,
    pub address: IpAddr,
}

impl ConnectionLimiter {
    pub fn new(max: u32, max_per_address: u32, open: Gauge) -> Arc<Self> {
        Arc::new(Self { max, max_per_address, open, by_address: Mutex::default() })
    }

    /// Loopback has no limit of its own, since everyone behind a reverse proxy comes from there.
    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<Permit, Refusal> {
        let address = address.to_canonical();
        let mut by_address = self.by_address.lock();
        if self.open.get() >= i64::from(self.max) {
            return Err(Refusal::ServerFull(self.max));
        }
        let from_there = by_address.entry(address).or_default();
        if *from_there >= self.max_per_address && !address.is_loopback() {
            return Err(Refusal::AddressFull(self.max_per_address));
        }
        *from_there += 1;
        self.open.inc();
        Ok(Permit { limiter: self.clone(), address })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut by_address = self.limiter.by_address.lock();
        if let Some(count @ 2..) = by_address.remove(&self.address) {
            by_address.insert(self.address, count - 1);
        }
        self.limiter.open.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_has_a_limit_unless_it_is_loopback() {
        let limiter = ConnectionLimiter::new(6, 2, Gauge::default());
        let admit = |address: &str| limiter.admit(address.parse().unwrap());
        let first = admit("192.0.2.1").unwrap();
        let _second = admit("::ffff:192.0.2.1").unwrap();
        assert_eq!(admit("192.0.2.1").unwrap_err(), Refusal::AddressFull(2));
        drop(first);
        let _rest =
            ["192.0.2.1", "192.0.2.2", "::1", "::1", "::1"].map(|from| admit(from).unwrap());
        assert_eq!(admit("127.0.0.1").unwrap_err(), Refusal::ServerFull(6));
    }
}
