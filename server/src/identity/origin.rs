//! Where a client is, as far as limits and fair play are concerned.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
};

use serde::{Deserialize, Serialize};

/// What limits are kept for: an IPv4 address, or an IPv6 network, since one machine may use any
/// address in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address(IpAddr);

impl Address {
    pub fn ip(self) -> IpAddr {
        self.0
    }

    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }
}

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V6(address) if !address.is_loopback() => {
                Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into())
            }
            address => Self(address),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_network = self.0.is_ipv6() && !self.is_loopback();
        write!(f, "{}{}", self.0, if is_network { "/64" } else { "" })
    }
}

/// How much can fail between a client and the server, from the least. Saved rooms hold it, so its
/// variants never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Distance {
    SameProgram,
    SameMachine,
    Network,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub address: Address,
    pub distance: Distance,
}

impl Origin {
    pub const SAME_PROGRAM: Self =
        Self { address: Address(IpAddr::V4(Ipv4Addr::LOCALHOST)), distance: Distance::SameProgram };

    /// A client at `from` that has reached this machine's address `to`.
    pub fn new(from: IpAddr, to: IpAddr) -> Self {
        let is_here = from.to_canonical().is_loopback() || from.to_canonical() == to.to_canonical();
        let distance = if is_here { Distance::SameMachine } else { Distance::Network };
        Self { address: from.into(), distance }
    }
}
