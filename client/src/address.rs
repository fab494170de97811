//! The ways of writing where a server is.

use std::{
    fmt,
    net::{Ipv6Addr, SocketAddr},
    str::FromStr,
};

use minoduel_shared::protocol::DEFAULT_PORT;
use tokio_tungstenite::tungstenite::http::uri::{Authority, Uri};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    secure: bool,
    host: String,
    port: u16,
    /// Where a reverse proxy has put the server: empty, or starting with a slash.
    prefix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("a URL must start with ws://, wss://, http:// or https://")]
    Scheme,
    #[error("a port is a number from 1 to 65535")]
    Port,
    #[error("give a host name or address, such as 192.168.1.20 or den.local:7770")]
    Host,
}

impl Address {
    pub fn url(&self) -> String {
        let scheme = if self.secure { "wss" } else { "ws" };
        format!("{scheme}://{}:{}{}/ws", self.host, self.port, self.prefix)
    }

    pub fn page_url(&self) -> String {
        let scheme = if self.secure { "https" } else { "http" };
        format!("{scheme}://{}:{}{}/", self.host, self.port, self.prefix)
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (secure, default_port) = match scheme.to_lowercase().as_str() {
            "" => (false, DEFAULT_PORT),
            "ws" | "http" => (false, 80),
            "wss" | "https" => (true, 443),
            _ => return Err(AddressError::Scheme),
        };
        let rest = rest.split(['?', '#']).next().unwrap_or_default();
        let (place, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let place = place.parse::<Ipv6Addr>().map_or(place.to_lowercase(), |ip| format!("[{ip}]"));
        let (host, port) = match place.rsplit_once(':').filter(|_| !place.ends_with(']')) {
            Some((host, port)) => (host, port.parse().ok().filter(|&port| port > 0)),
            None => (place.as_str(), Some(default_port)),
        };
        let path = path.trim_end_matches('/');
        let address = Self {
            secure,
            host: host.to_owned(),
            port: port.ok_or(AddressError::Port)?,
            prefix: path.strip_suffix("/ws").unwrap_or(path).to_owned(),
        };
        let is_host = host.parse::<Authority>().is_ok_and(|whole| whole.host() == host);
        let valid = is_host && address.url().parse::<Uri>().is_ok();
        valid.then_some(address).ok_or(AddressError::Host)
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let ip = address.ip();
        let host = if ip.is_ipv6() { format!("[{ip}]") } else { ip.to_string() };
        Self { secure: false, host, port: address.port(), prefix: String::new() }
    }
}

impl fmt::Display for Address {
    /// The shortest form that reads back as the same address.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, default_port) = if self.secure { ("wss://", 443) } else { ("", DEFAULT_PORT) };
        let port =
            if self.port == default_port { String::new() } else { format!(":{}", self.port) };
        write!(f, "{scheme}{}{port}{}", self.host, self.prefix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_its_url_and_reads_back() {
        for (text, url) in [
            ("Den.local", "ws://den.local:7770/ws"),
            ("192.0.2.7:81", "ws://192.0.2.7:81/ws"),
            ("::1", "ws://[::1]:7770/ws"),
            ("[::1]", "ws://[::1]:7770/ws"),
            ("[fd00::2]:9", "ws://[fd00::2]:9/ws"),
            ("http://den:7770/#room=a", "ws://den:7770/ws"),
            ("ws://den/ws", "ws://den:80/ws"),
            ("HTTPS://example.org/games/", "wss://example.org:443/games/ws"),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!(address.url(), url);
            assert_eq!(address.to_string().parse(), Ok(address));
        }
    }

    #[test]
    fn what_is_wrong_is_named() {
        use AddressError::*;
        let wrong =
            [("ftp://den", Scheme), ("den:0", Port), ("den:x", Port), ("", Host), ("a b", Host)];
        for (text, error) in wrong.into_iter().chain([("ann@den", Host), (":80", Host)]) {
            assert_eq!(text.parse::<Address>(), Err(error), "{text}");
        }
    }
}
