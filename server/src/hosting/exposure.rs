//! Tells the host, once, that a server with no password has been reached from the internet.

use std::{
    net::IpAddr,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

use minoduel_shared::protocol::Notice;
use tracing::warn;

use crate::{identity::Address, people::People};

#[derive(Default)]
pub struct Exposure {
    is_logged: AtomicBool,
    is_told: AtomicBool,
}

impl Exposure {
    /// A client at `from` has reached a server with no password, at this machine's address `to`.
    pub fn note(&self, from: IpAddr, to: IpAddr, people: &People) {
        if is_outside(from, to) && !self.is_logged.swap(true, SeqCst) {
            warn!(
                "this server has no password, and {} has reached it from the internet. To keep \
                 strangers out, restart it with --password or MINODUEL_PASSWORD",
                from.to_canonical()
            );
            self.tell_hosts(people);
        }
    }

    /// If no host is connected, the news waits for the first who comes. A TV is for the whole room.
    pub fn tell_hosts(&self, people: &People) {
        if !self.is_logged.load(SeqCst) {
            return;
        }
        let mut hosts = people.connected();
        hosts.retain(|(it, _)| it.is_host && !it.is_tv);
        if !hosts.is_empty() && !self.is_told.swap(true, SeqCst) {
            hosts.iter().for_each(|(_, outbox)| outbox.notify(Notice::OpenToInternet));
        }
    }
}

fn is_outside(from: IpAddr, to: IpAddr) -> bool {
    let is_private = match from.to_canonical() {
        IpAddr::V4(ip) => {
            // 100.64.0.0/10, which Tailscale uses.
            let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
            ip.is_loopback() || ip.is_private() || ip.is_link_local() || is_shared
        }
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    // With IPv6, the devices on a LAN have public addresses in one /64.
    !is_private && Address::from(from) != Address::from(to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_networks_and_the_servers_own_are_not_outside() {
        let check = |to: &str, clients: &str, expected| {
            for from in clients.split_whitespace() {
                assert_eq!(
                    is_outside(from.parse().unwrap(), to.parse().unwrap()),
                    expected,
                    "{from}"
                );
            }
        };
        check(
            "192.0.2.1",
            "127.0.0.2 10.1.2.3 172.31.0.1 192.168.1.5 169.254.0.9 192.0.2.1",
            false,
        );
        check("192.0.2.1", "100.64.0.0 100.127.255.255 ::ffff:10.1.2.3", false);
        check(
            "192.0.2.1",
            "100.63.255.255 100.128.0.0 172.32.0.1 192.0.2.2 ::ffff:192.0.2.2",
            true,
        );
        check("2001:db8::1", "::1 fe80::1 fc00::1 fd7a:115c:a1e0::1 2001:db8::2", false);
        check("2001:db8::1", "2001:db8:0:1::1", true);
    }
}
