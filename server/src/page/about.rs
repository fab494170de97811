//! What the page asks before each connection. It changes with the page, and promises nothing.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, header, uri::Authority},
    response::IntoResponse,
};
use minoduel_platform::addresses;
use serde_json::json;

use crate::{identity::Address, net::ClientInfo, state::ServerState};

pub async fn about(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    request: HeaderMap,
) -> impl IntoResponse {
    let host = request.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let public_url = server.settings.public_url.as_ref().map(ToString::to_string);
    let about = json!({
        "version": minoduel_web::VERSION,
        "run": format!("{:x}", server.run),
        "url": public_url.or_else(|| url_for_others(host, client.origin.address, server.settings.listen)),
    });
    ([(header::CACHE_CONTROL, "no-store")], Json(about))
}

/// A TV is often the host's second screen, and nobody else can open its `localhost`.
fn url_for_others(host: &str, from: Address, listen: SocketAddr) -> Option<String> {
    if !from.is_loopback() {
        return None;
    }
    let authority = host.parse::<Authority>().ok()?;
    let host = authority.host().trim_matches(['[', ']']);
    let is_loopback = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    Some(addresses::page_url(&is_loopback.then(|| addresses::for_others(listen))??))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_browser_on_the_servers_machine_is_given_another_address() {
        let url = |host, from: &str| {
            url_for_others(
                host,
                from.parse::<IpAddr>().unwrap().into(),
                "192.0.2.7:7770".parse().unwrap(),
            )
        };
        for host in ["localhost:7770", "127.0.0.1:7770", "[::1]:7770"] {
            assert_eq!(url(host, "127.0.0.1").unwrap(), "http://192.0.2.7:7770/");
            assert_eq!(url(host, "198.51.100.1"), None);
        }
        for host in ["example.org", "not an address"] {
            assert_eq!(url(host, "127.0.0.1"), None);
        }
    }
}
