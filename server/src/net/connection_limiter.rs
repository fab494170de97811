//! Counts connections against their limits.

use std::{collections::HashMap, sync::Arc};

use minoduel_shared::protocol::Refusal;
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;

use crate::identity::Address;

#[derive(Debug)]
pub struct ConnectionLimiter {
    max: u32,
    max_per_address: u32,
    open: Gauge,
    by_address: Mutex<HashMap<Address, u32>>,
}

/// Counts among all connections until it is dropped.
#[derive(Debug)]
pub struct Permit(Gauge);

/// Counts among an address's connections until it is dropped.
#[derive(Debug)]
pub struct AddressPermit {
    limiter: Arc<ConnectionLimiter>,
    address: Address,
}

impl ConnectionLimiter {
    pub fn new(max: u32, max_per_address: u32, open: Gauge) -> Arc<Self> {
        Arc::new(Self { max, max_per_address, open, by_address: Mutex::default() })
    }

    pub fn admit(&self) -> Result<Permit, Refusal> {
        let (before, permit) = (self.open.inc(), Permit(self.open.clone()));
        (before < i64::from(self.max)).then_some(permit).ok_or(Refusal::ServerFull(self.max))
    }

    /// Loopback has no limit of its own, since everyone behind a proxy that is not trusted comes
    /// from there.
    pub fn admit_from(self: &Arc<Self>, address: Address) -> Result<AddressPermit, Refusal> {
        let mut by_address = self.by_address.lock();
        let from_there = by_address.entry(address).or_default();
        if *from_there >= self.max_per_address && !address.is_loopback() {
            return Err(Refusal::AddressFull(self.max_per_address));
        }
        *from_there += 1;
        Ok(AddressPermit { limiter: self.clone(), address })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        let mut by_address = self.limiter.by_address.lock();
        if let Some(count @ 2..) = by_address.remove(&self.address) {
            by_address.insert(self.address, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn one_address_or_ipv6_network_has_a_limit_unless_it_is_loopback() {
        let limiter = ConnectionLimiter::new(6, 2, Gauge::default());
        let admit = |address: &str| limiter.admit_from(address.parse::<IpAddr>().unwrap().into());
        let first = admit("192.0.2.1").unwrap();
        let _others =
            ["::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2"].map(|it| admit(it).unwrap());
        for full in ["192.0.2.1", "2001:db8::3"] {
            assert_eq!(admit(full).unwrap_err(), Refusal::AddressFull(2));
        }
        drop(first);
        let _rest =
            ["192.0.2.1", "2001:db8:0:1::1", "::1", "::1", "::1"].map(|it| admit(it).unwrap());
    }
}
