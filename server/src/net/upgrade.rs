//! The WebSocket handshake at `/ws`.

use std::sync::Arc;

use axum::{
    Extension,
    body::Body,
    extract::{Request, State},
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use hyper_util::rt::TokioIo;
use minoduel_shared::protocol::{self, MOST_CLIENT_BYTES, VERSION, VERSIONS_HEADER};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{handshake::server::create_response_with_body, protocol::Role},
};

use super::{accept::Caller, socket};
use crate::hub::Hub;

pub(super) async fn websocket(
    State(hub): State<Arc<Hub>>,
    Extension(caller): Extension<Arc<Caller>>,
    mut request: Request,
) -> Response {
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        let text = "this is a WebSocket; connect with `minoduel join`\n";
        return (StatusCode::BAD_REQUEST, text).into_response();
    };
    if is_from_another_site(request.headers()) {
        return (StatusCode::FORBIDDEN, "pages of other sites may not connect\n").into_response();
    }
    let ours = [(VERSIONS_HEADER, protocol::subprotocol())];
    let offered = request.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL).into_iter();
    let offered = offered.filter_map(|value| value.to_str().ok()).flat_map(protocol::versions_in);
    let offered: Vec<_> = offered.collect();
    if !offered.contains(&VERSION) {
        let older =
            if offered.iter().any(|&version| version > VERSION) { "server" } else { "client" };
        let text = format!("this server speaks {}; upgrade the {older}\n", protocol::subprotocol());
        return (StatusCode::UPGRADE_REQUIRED, ours, text).into_response();
    }

    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        // Taking the bare stream back frees the buffers that HTTP used.
        let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let (stream, early) = (parts.io.into_inner(), parts.read_buf.to_vec());
        let config = Some(socket::websocket_config(MOST_CLIENT_BYTES));
        let websocket = WebSocketStream::from_partially_read(stream, early, Role::Server, config);
        Some(tokio::spawn(socket::serve(hub, caller, Box::new(websocket.await))))
    });
    (ours, response).into_response()
}

/// A browser lets any page open a WebSocket to any address on the LAN, and says whose page it is.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_some_and(|origin| {
        let site = origin.split_once("://").map(|(_, site)| site);
        site.zip(text(header::HOST)).is_none_or(|(site, host)| !site.eq_ignore_ascii_case(host))
    })
}
