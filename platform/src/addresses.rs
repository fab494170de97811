//! The address that a server listens on, and those by which others reach it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use minoduel_shared::protocol::DEFAULT_PORT;
use minoduel_words::say;

/// Reads an IP address, a port or both.
pub fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim().to_lowercase().replace("localhost", "127.0.0.1");
    let address = |ip: IpAddr| SocketAddr::new(ip, DEFAULT_PORT);
    let port = |port: u16| SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), port);
    text.parse()
        .or_else(|_| text.trim_matches(['[', ']']).parse().map(address))
        .or_else(|_| text.strip_prefix(':').unwrap_or(&text).parse().map(port))
        .map_err(|_| say!(listen_address_wrong).to_owned())
}

/// A link-local IPv6 address is no use without naming an interface.
pub(crate) fn is_dialable(ip: IpAddr) -> bool {
    !ip.is_loopback() && !matches!(ip, IpAddr::V6(v6) if v6.is_unicast_link_local())
}

/// Home and office networks first, then what containers and VPNs tend to use, then IPv6.
pub(crate) fn best_first(mut ips: Vec<IpAddr>) -> Vec<IpAddr> {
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

/// The best of the [`join_addresses`], unless the server is for this machine alone.
pub fn for_others(listen: SocketAddr) -> Option<String> {
    (!listen.ip().is_loopback()).then(|| join_addresses(listen))?.into_iter().next()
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
    fn an_address_to_listen_on_may_leave_out_either_half() {
        for (text, address) in [
            ("127.0.0.1", "127.0.0.1:7770"),
            ("localhost:80", "127.0.0.1:80"),
            ("7000", "0.0.0.0:7000"),
            (":7000", "0.0.0.0:7000"),
            ("[::1]", "[::1]:7770"),
            ("::", "[::]:7770"),
        ] {
            assert_eq!(listen_address(text).unwrap().to_string(), address);
        }
        assert!(listen_address("127.0.0.1:99999").is_err());
    }

    #[test]
    fn the_default_port_is_left_out() {
        assert_eq!(join_addresses("127.0.0.1:7770".parse().unwrap()), ["127.0.0.1"]);
        assert_eq!(join_addresses("[::1]:80".parse().unwrap()), ["[::1]:80"]);
    }
}
