//! The floor: passes each message to the other of a pair, and does nothing else. It has the
//! server's runtime and buffers, and one task for each pair, so nothing is handed between tasks.
//!
//! The two encrypt for each other, so it gets what the server does, and has no key.

use futures::{SinkExt, StreamExt};
use minoduel_shared::protocol::{MAX_CLIENT_BYTES, ServerInfo, Text, channel::PrivateKey};
use minoduel_tests::real::{AcceptVersion, AsyncSocket};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::{WebSocketStream, accept_hdr_async_with_config, tungstenite::Message};

use super::client::Client;

/// Two clients of the relay at this address. The second takes the server's part in their handshake.
pub async fn pair(address: &str) -> [Client; 2] {
    let one = AsyncSocket::websocket(address, false).await;
    let mut two = AsyncSocket::websocket(address, false).await;
    let answer = async {
        let info = ServerInfo { id: None, name: Text::lossy("relay"), has_password: false };
        let first = two.next().await.unwrap().unwrap().into_data();
        let (channel, answer) = PrivateKey(rand::random()).accept(&first, &info).unwrap();
        two.send(Message::binary(answer)).await.unwrap();
        AsyncSocket::new(two, channel)
    };
    let ((one, ..), two) = tokio::join!(AsyncSocket::handshake(one), answer);
    [one, two].map(Client)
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
    accept_hdr_async_with_config(stream, AcceptVersion, config).await.unwrap()
}
