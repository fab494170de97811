//! The address by which a server is reached from outside, if its host has given one.

use std::{fmt, str::FromStr};

use minoduel_words::say;
use url::{Host, Url};

/// It leaves room in a QR code for a place and a password, and fits a `Line`.
const MAX_LENGTH: usize = 150;

/// The address of the server's page. It ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(Url);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PublicUrlError {
    #[error("{}", say!(public_url_wrong))]
    NoUrl,
    #[error("{}", say!(address_port))]
    Port,
    #[error("{}", say!(public_url_unspecified))]
    Unspecified,
    #[error("{}", say!(public_url_extras))]
    Extras,
    #[error("{}", say!(public_url_socket))]
    Socket,
    #[error("{}", say!(public_url_too_long, max = MAX_LENGTH))]
    TooLong,
}

impl PublicUrl {
    /// What to give to `minoduel join`.
    pub fn join_address(&self) -> &str {
        self.0.as_str().trim_end_matches('/')
    }

    /// Whether a browser sends this `Origin` header from the page.
    pub fn has_origin(&self, origin: &str) -> bool {
        self.0.origin().ascii_serialization().eq_ignore_ascii_case(origin)
    }
}

impl FromStr for PublicUrl {
    type Err = PublicUrlError;

    fn from_str(text: &str) -> Result<Self, PublicUrlError> {
        let (scheme, rest) = text.trim().split_once("://").ok_or(PublicUrlError::NoUrl)?;
        let scheme = match &*scheme.to_lowercase() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            _ => return Err(PublicUrlError::NoUrl),
        };
        let mut url = Url::parse(&format!("{scheme}://{rest}")).map_err(|why| match why {
            url::ParseError::InvalidPort => PublicUrlError::Port,
            _ => PublicUrlError::NoUrl,
        })?;
        url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        let is_unspecified = match url.host() {
            Some(Host::Ipv4(ip)) => ip.is_unspecified(),
            Some(Host::Ipv6(ip)) => ip.is_unspecified(),
            _ => false,
        };
        let has_login = !url.username().is_empty() || url.password().is_some();
        if url.port() == Some(0) {
            Err(PublicUrlError::Port)
        } else if is_unspecified {
            Err(PublicUrlError::Unspecified)
        } else if has_login || url.query().is_some() || url.fragment().is_some() {
            Err(PublicUrlError::Extras)
        } else if url.path().ends_with("/ws/") {
            Err(PublicUrlError::Socket)
        } else if url.as_str().len() > MAX_LENGTH {
            Err(PublicUrlError::TooLong)
        } else {
            Ok(Self(url))
        }
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_address_of_the_page() {
        for (text, page) in [
            ("https://games.example.org", "https://games.example.org/"),
            (" WSS://Games.Example.org:443/ ", "https://games.example.org/"),
            ("ws://203.0.113.5:7770", "http://203.0.113.5:7770/"),
            ("http://[2001:db8::1]:7770", "http://[2001:db8::1]:7770/"),
            ("https://example.org:8443/club/blocks//", "https://example.org:8443/club/blocks/"),
            ("https://bücher.example/a b", "https://xn--bcher-kva.example/a%20b/"),
        ] {
            let url: PublicUrl = text.parse().unwrap();
            assert_eq!([url.to_string(), format!("{}/", url.join_address())], [page, page]);
        }
    }

    #[test]
    fn what_is_wrong_is_named() {
        use PublicUrlError::*;
        for (text, error) in [
            ("", NoUrl),
            ("example.org:7770", NoUrl),
            ("ftp://example.org", NoUrl),
            ("https://", NoUrl),
            ("https://a b", NoUrl),
            ("http://example.org:0", Port),
            ("http://example.org:77700", Port),
            ("http://0.0.0.0:7770", Unspecified),
            ("http://[::]:7770", Unspecified),
            ("https://ann:sesame@example.org", Extras),
            ("https://example.org/?a", Extras),
            ("https://example.org/#server=sesame", Extras),
            ("wss://example.org/ws", Socket),
            (&format!("https://example.org/{}", "é".repeat(30)), TooLong),
        ] {
            assert_eq!(text.parse::<PublicUrl>(), Err(error), "{text}");
        }
    }
}
