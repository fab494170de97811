//! The address that a TV shows, for those who would like to play.

use std::net::{IpAddr, SocketAddr};

use axum::http::Uri;
use minoduel_platform::{addresses, qr};
use serde_json::{Value, json};

/// A longer address makes a code too fine to scan across a room, and costs more to work out.
const MAX_BYTES: usize = 100;

/// For a page that was opened at `url`, by a browser at `from`.
pub fn invitation(url: String, from: IpAddr, listen: SocketAddr) -> Value {
    // A TV is often the host's second screen, and nobody else can open its `localhost`.
    let for_others = (from.is_loopback() && names_loopback(&url))
        .then(|| addresses::join_addresses(listen).first().map(|best| addresses::page_url(best)));
    let url = for_others.flatten().unwrap_or(url);
    let code = if url.len() <= MAX_BYTES { qr::modules(&url) } else { Vec::new() };
    json!({ "type": "invitation", "url": url, "code": code })
}

fn names_loopback(url: &str) -> bool {
    let uri = url.parse::<Uri>().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(url: &str, from: &str) -> Value {
        invitation(url.to_owned(), from.parse().unwrap(), "192.0.2.7:7770".parse().unwrap())
    }

    #[test]
    fn only_a_browser_on_the_servers_machine_is_given_another_address() {
        for url in ["http://localhost:7770/", "http://127.0.0.1:7770/", "http://[::1]:7770/"] {
            assert_eq!(shown(url, "127.0.0.1")["url"], "http://192.0.2.7:7770/");
            assert_eq!(shown(url, "198.51.100.1")["url"], url);
        }
        for url in ["https://example.org/duel/", "not an address"] {
            assert_eq!(shown(url, "127.0.0.1")["url"], url);
        }
    }

    #[test]
    fn a_code_is_square_and_a_long_address_has_none() {
        let code: Vec<String> =
            serde_json::from_value(shown("http://example.org/", "::1")["code"].take()).unwrap();
        assert!(code.len() >= 21 && code.iter().all(|row| row.chars().count() == code.len()));
        assert_eq!(shown(&"x".repeat(MAX_BYTES + 1), "::1")["code"], json!([]));
    }
}
