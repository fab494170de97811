//! The WebSocket handshake.

use std::sync::Arc;

use axum::{
    Extension,
    body::Body,
    extract::{Request, State},
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures::FutureExt;
use hyper_util::rt::TokioIo;
use minoduel_platform::{clock, public_url::PublicUrl, websocket};
use minoduel_shared::protocol::{self, MAX_CLIENT_BYTES, SUBPROTOCOL, VERSION, VERSIONS_HEADER};

use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{handshake::server::create_response_with_body, protocol::Role},
};

use super::{ClientInfo, socket};
use crate::state::ServerState;

/// `/ws`, where the protocol's version is agreed.
pub(super) async fn game(
    State(server): State<Arc<ServerState>>,
    Extension(client): Extension<ClientInfo>,

    request: Request,
) -> Response {
    let offered = request.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL).into_iter();
    let offered = offered.filter_map(|value| value.to_str().ok()).flat_map(protocol::versions_in);
    let offered: Vec<_> = offered.collect();
    let ours = [(VERSIONS_HEADER, SUBPROTOCOL)];
    if is_from_another_site(request.headers(), server.settings.public_url.as_ref()) {
        let text = "pages of other sites may not connect\n";
        return (StatusCode::FORBIDDEN, ours, text).into_response();
    }
    if offered.contains(&VERSION) {
        return (ours, upgrade(server, client, request)).into_response();
    }
    let older = if offered.iter().any(|&version| version > VERSION) { "server" } else { "client" };
    let text = format!("this WebSocket speaks {SUBPROTOCOL}; upgrade the {older}\n");
    (StatusCode::UPGRADE_REQUIRED, ours, text).into_response()
}

/// Answers the handshake, and serves the WebSocket in a task of its own.
fn upgrade(server: Arc<ServerState>, client: ClientInfo, mut request: Request) -> Response {
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        return (StatusCode::BAD_REQUEST, "this is a WebSocket\n").into_response();
    };
    let (now, from) = (clock::now(), client.origin.address);
    let allowed = server.handshakes.lock().spend(now, from);
    if let Err(why) = allowed {
        server.metrics.refused(now, from, &why);
        let plain = [(header::CONTENT_TYPE, "text/plain")];
        return (StatusCode::SERVICE_UNAVAILABLE, plain, format!("{why}\n")).into_response();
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
        Some(tokio::spawn(socket::serve(server, client, stream).map(move |()| open.dec())))
    });
    response
}

/// A browser lets any page open a WebSocket to any address on the LAN, and says whose page it is.
/// A proxy may have replaced the `Host` that the page asked for.
fn is_from_another_site(headers: &HeaderMap, public_url: Option<&PublicUrl>) -> bool {
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_some_and(|origin| {
        let site = origin.split_once("://").map(|(_, site)| site);
        let is_asked_for = site
            .zip(text(header::HOST))
            .is_some_and(|(site, host)| site.eq_ignore_ascii_case(host));
        !is_asked_for && !public_url.is_some_and(|url| url.has_origin(origin))
    })
}
