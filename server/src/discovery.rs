//! How people find a server: by mDNS, or by the addresses that it prints.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use mdns_sd::{ServiceDaemon, ServiceEvent, ServiceInfo};
use minoduel_shared::protocol::{DEFAULT_PORT, VERSION};

const SERVICE: &str = "_minoduel._tcp.local.";

/// The daemon joins multicast groups as soon as it starts, so none is made unless it is wanted.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        // The daemon may have stopped already.
        let _ = self.0.shutdown();
    }
}

/// Announces a server until it is dropped.
pub(crate) struct Announcement {
    daemon: Daemon,
    full_name: String,
}

impl Announcement {
    pub fn start(name: &str, listen: SocketAddr) -> Result<Self, mdns_sd::Error> {
        let id = format!("minoduel-{:08x}", rand::random::<u32>());
        let (host, version) = (format!("{id}.local."), VERSION.to_string());
        let text = [("name", name), ("protocol", &version)];
        let service = match listen.ip() {
            any if any.is_unspecified() => {
                ServiceInfo::new(SERVICE, &id, &host, (), listen.port(), &text[..])?
                    .enable_addr_auto()
            }
            one => ServiceInfo::new(SERVICE, &id, &host, one, listen.port(), &text[..])?,
        };
        let (daemon, full_name) =
            (Daemon(ServiceDaemon::new()?), service.get_fullname().to_owned());
        daemon.0.register(service)?;
        Ok(Self { daemon, full_name })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // The daemon may have stopped already.
        let _ = self.daemon.0.unregister(&self.full_name);
    }
}

/// Looks for servers on the LAN until it is dropped.
pub struct Browser {
    _daemon: Daemon,
    events: mdns_sd::Receiver<ServiceEvent>,
}

impl Browser {
    /// Gives `None` if `MINODUEL_DISCOVERY` is set to anything but on.
    pub fn start() -> Option<Result<Self, mdns_sd::Error>> {
        let setting = std::env::var("MINODUEL_DISCOVERY").unwrap_or("on".to_owned());
        (minoduel_shared::fields::flag(&setting) == Ok(true)).then(|| {
            let daemon = Daemon(ServiceDaemon::new()?);
            Ok(Self { events: daemon.0.browse(SERVICE)?, _daemon: daemon })
        })
    }

    /// The addresses of the next server that is heard of. It may have been heard of before.
    pub async fn next(&mut self) -> Option<Vec<SocketAddr>> {
        loop {
            if let ServiceEvent::ServiceResolved(service) = self.events.recv_async().await.ok()? {
                let ips = service.addresses.iter().map(mdns_sd::ScopedIp::to_ip_addr);
                let ips = best_first(ips.filter(|ip| is_dialable(*ip)).collect());
                return Some(ips.into_iter().map(|ip| SocketAddr::new(ip, service.port)).collect());
            }
        }
    }
}

/// A link-local IPv6 address is no use without naming an interface.
fn is_dialable(ip: IpAddr) -> bool {
    !ip.is_loopback() && !matches!(ip, IpAddr::V6(v6) if v6.is_unicast_link_local())
}

/// Home and office networks first, then what containers and VPNs tend to use, then IPv6.
fn best_first(mut ips: Vec<IpAddr>) -> Vec<IpAddr> {
    ips.sort_by_key(|ip| match ip {
        IpAddr::V4(v4) if v4.is_private() => {
            ([192, 10, 172].iter().position(|&first| first == v4.octets()[0]), *ip)
        }
        _ => (Some(3), *ip),
    });
    ips
}

/// Where this machine reaches its own server that listens on `listen`.
pub fn from_this_machine(mut listen: SocketAddr) -> SocketAddr {
    if listen.ip().is_unspecified() {
        listen.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    listen
}

/// What to give as `SERVER` to reach a server that listens on `listen`, the likeliest first.
pub fn join_addresses(listen: SocketAddr) -> Vec<String> {
    let mut ips = vec![listen.ip()];
    if listen.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let own = interfaces.filter(if_addrs::Interface::is_oper_up).map(|each| each.ip());
        ips = best_first(
            own.filter(|&ip| is_dialable(ip) && (ip.is_ipv4() || listen.is_ipv6())).collect(),
        );
        ips.push(Ipv4Addr::LOCALHOST.into());
    }
    let text = |ip: IpAddr| match listen.port() {
        DEFAULT_PORT => ip.to_string(),
        port => SocketAddr::new(ip, port).to_string(),
    };
    ips.into_iter().map(text).collect()
}

/// The address of a server's page, from one of its [`join_addresses`].
pub fn page_url(address: &str) -> String {
    let with_port = address.parse().map(|ip| SocketAddr::new(ip, DEFAULT_PORT).to_string());
    format!("http://{}/", with_port.as_deref().unwrap_or(address))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lan_address_comes_before_a_containers() {
        let expected = ["192.168.1.5", "10.8.0.2", "172.17.0.1", "100.64.0.1", "fd00::1"];
        let expected: Vec<IpAddr> = expected.iter().map(|ip| ip.parse().unwrap()).collect();
        assert_eq!(best_first(expected.iter().rev().copied().collect()), expected);
    }

    #[test]
    fn the_default_port_is_left_out() {
        assert_eq!(join_addresses("127.0.0.1:7770".parse().unwrap()), ["127.0.0.1"]);
        assert_eq!(join_addresses("[::1]:80".parse().unwrap()), ["[::1]:80"]);
    }
}
