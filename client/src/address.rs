//! The ways of writing where a server is.

use std::{
    fmt,
    net::{Ipv6Addr, SocketAddr},
    str::FromStr,
};

use minoduel_shared::protocol::DEFAULT_PORT;
use minoduel_words::say;
use url::{Host, ParseError, Url};

/// The scheme of an address that is given with none. It has no default port, so any that is given is kept.
const BARE: &str = "minoduel";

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
    #[error("{}", say!(address_scheme))]
    Scheme,
    #[error("{}", say!(address_port))]
    Port,
    #[error("{}", say!(address_missing))]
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
        let has_scheme = text.contains("://");
        let url = match text.parse::<Ipv6Addr>() {
            Ok(ip) => format!("{BARE}://[{ip}]"),
            Err(_) if has_scheme => text.to_owned(),
            Err(_) => format!("{BARE}://{text}"),
        };
        let url = Url::parse(&url).map_err(|why| match why {
            ParseError::InvalidPort => AddressError::Port,
            _ => AddressError::Host,
        })?;
        let secure = match url.scheme() {
            "wss" | "https" => true,
            "ws" | "http" => false,
            _ if has_scheme => return Err(AddressError::Scheme),
            _ => false,
        };
        if !url.username().is_empty() || url.password().is_some() {
            return Err(AddressError::Host);
        }
        // The host of a bare address has not been checked, or put in lower case.
        let host = url.host_str().and_then(|host| Host::parse(host).ok());
        let path = url.path().trim_end_matches('/');
        Ok(Self {
            secure,
            host: host.ok_or(AddressError::Host)?.to_string(),
            port: match url.port_or_known_default() {
                Some(0) => return Err(AddressError::Port),
                port => port.unwrap_or(DEFAULT_PORT),
            },
            prefix: path.strip_suffix("/ws").unwrap_or(path).to_owned(),
        })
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
