//! The floor: passes each message to the other of a pair, and does nothing else. It has the
//! server's runtime and buffers, and one task for each pair, so nothing is handed between tasks.

use futures::{SinkExt, StreamExt};
use minoduel_shared::protocol::{self, MAX_CLIENT_BYTES, VERSIONS_HEADER};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, accept_hdr_async_with_config,
    tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response},
};

struct Agree;

impl Callback for Agree {
    fn on_request(self, _: &Request, mut response: Response) -> Result<Response, ErrorResponse> {
        response.headers_mut().insert(
            VERSIONS_HEADER,
            protocol::subprotocol(protocol::OLDEST_VERSION).parse().unwrap(),
        );
        Ok(response)
    }
}

/// Pairs connections in the order in which they come.
#[tokio::main]
pub async fn run() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("minoduel join {}", listener.local_addr().unwrap());
    loop {
        let (mut one, mut two) = (accept(&listener).await, accept(&listener).await);
        tokio::spawn(async move {
            loop {
                tokio::select! {
                    Some(Ok(message)) = one.next() => two.send(message).await.ok()?,
                    Some(Ok(message)) = two.next() => one.send(message).await.ok()?,
                    else => return Some(()),
                }
            }
        });
    }
}

async fn accept(listener: &TcpListener) -> WebSocketStream<TcpStream> {
    let stream = listener.accept().await.unwrap().0;
    stream.set_nodelay(true).unwrap();
    let config = Some(minoduel_platform::websocket::config(MAX_CLIENT_BYTES));
    accept_hdr_async_with_config(stream, Agree, config).await.unwrap()
}
