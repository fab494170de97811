//! Who a request is from, also through a reverse proxy.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::http::HeaderMap;
use ipnet::IpNet;
use minoduel_shared::Time;

use super::connection_limiter::{AddressPermit, Permit};
use crate::identity::Origin;

/// What a request knows of its connection, which counts against the limits while this lasts.
#[derive(Clone, Debug)]
pub struct ClientInfo {
    pub origin: Origin,
    pub hello_by: Time,
    /// A trusted proxy has no permit for an address. Each of its requests gets one for its client's.
    pub(super) permits: (Arc<Permit>, Option<Arc<AddressPermit>>),
}

pub(super) fn is_trusted(address: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|network| network.contains(&address.to_canonical()))
}

/// Each proxy adds the address that it saw to the end of the header, so the last one that is not a
/// trusted proxy's is the client's. Anything before that, the client may have made up.
pub(super) fn forwarded_for(proxy: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut client = proxy;
    for hop in hops.map_while(|hop| parse_hop(str::from_utf8(hop).ok()?.trim())) {
        if is_trusted(client, proxies) {
            client = hop;
        }
    }
    client
}

/// Some proxies add the port.
fn parse_hop(text: &str) -> Option<IpAddr> {
    text.parse().or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_trusted_proxies_say_is_believed() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (lines, client) in [
            (&[][..], "10.0.0.1"),
            (&["192.0.2.1"], "192.0.2.1"),
            (&["203.0.113.9, 192.0.2.1,10.0.0.2"], "192.0.2.1"),
            (&["10.0.0.3", "192.0.2.1:4711"], "192.0.2.1"),
            (&["nonsense, [2001:db8::1]:80"], "2001:db8::1"),
            (&["192.0.2.1, nonsense"], "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            lines
                .iter()
                .for_each(|line| _ = headers.append("x-forwarded-for", line.parse().unwrap()));
            let found = forwarded_for([10, 0, 0, 1].into(), &headers, &proxies);
            assert_eq!(found.to_string(), client, "{lines:?}");
        }
    }
}
