//! The WebSocket handshake.

use std::sync::Arc;

use axum::{
    Extension,
    body::Body,
    extract::{Query, Request, State},
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures::FutureExt;
use hyper_util::rt::TokioIo;
use minoduel_platform::websocket;
use minoduel_shared::protocol::{
    self, Anonymous, MAX_CLIENT_BYTES, OLDEST_VERSION, VERSION, VERSIONS_HEADER,
};
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{handshake::server::create_response_with_body, protocol::Role},
};

use super::{
    ClientInfo,
    socket::{self, Terms},
};
use crate::state::ServerState;

#[derive(Deserialize)]
pub(super) struct SocketQuery {
    anonymous: Option<Anonymous>,
}

/// `/ws`, where the protocol's version is agreed.
pub(super) async fn game(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,
    Query(query): Query<SocketQuery>,
    request: Request,
) -> Response {
    let offered = request.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL).into_iter();
    let offered = offered.filter_map(|value| value.to_str().ok()).flat_map(protocol::versions_in);
    let offered: Vec<_> = offered.collect();
    let agreed = offered.iter().copied().filter(|it| (OLDEST_VERSION..=VERSION).contains(it)).max();
    if agreed.is_some() || is_from_another_site(request.headers()) {
        let terms = Terms { version: agreed.unwrap_or(VERSION), anonymous: query.anonymous };
        let chosen = [(VERSIONS_HEADER, protocol::subprotocol(terms.version))];
        return (chosen, upgrade(server, client, terms, request)).into_response();
    }
    let ours = protocol::subprotocols().collect::<Vec<_>>().join(", ");
    let older = if offered.iter().any(|&version| version > VERSION) { "server" } else { "client" };
    let text = format!("this WebSocket speaks {ours}; upgrade the {older}\n");
    (StatusCode::UPGRADE_REQUIRED, [(VERSIONS_HEADER, ours)], text).into_response()
}

/// Answers the handshake, and serves the WebSocket in a task of its own.
fn upgrade(
    server: Arc<ServerState>,
    client: ClientInfo,
    terms: Terms,
    mut request: Request,
) -> Response {
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        return (StatusCode::BAD_REQUEST, "this is a WebSocket\n").into_response();
    };
    if is_from_another_site(request.headers()) {
        return (StatusCode::FORBIDDEN, "pages of other sites may not connect\n").into_response();
    }
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        // Taking the bare stream back frees the buffers that HTTP used.
        let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let (stream, early) = (parts.io.into_inner(), parts.read_buf.to_vec());
        let config = Some(websocket::config(MAX_CLIENT_BYTES));
        let websocket = WebSocketStream::from_partially_read(stream, early, Role::Server, config);
        let (stream, open) = (Box::new(websocket.await), server.metrics.sockets.clone());
        open.inc();
        Some(tokio::spawn(socket::serve(server, client, terms, stream).map(move |()| open.dec())))
    });
    response
}

/// A browser lets any page open a WebSocket to any address on the LAN, and says whose page it is.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_some_and(|origin| {
        let site = origin.split_once("://").map(|(_, site)| site);
        site.zip(text(header::HOST)).is_none_or(|(site, host)| !site.eq_ignore_ascii_case(host))
    })
}
