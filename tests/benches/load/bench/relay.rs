//! The floor: decrypts each message, encrypts it for the other of a pair, and does nothing else. It
//! has the server's runtime, buffers and cipher, and one task for each pair, so nothing is handed
//! between tasks.

use futures::{SinkExt, StreamExt};
use minoduel_shared::protocol::{MAX_CLIENT_BYTES, ServerInfo, Text, channel::PrivateKey};
use minoduel_tests::real::{AcceptVersion, AsyncSocket};
use tokio::net::TcpListener;
use tokio_tungstenite::{accept_hdr_async_with_config, tungstenite::Message};

use super::client::Client;

/// Two clients of the relay at this address.
pub async fn pair(address: &str) -> [Client; 2] {
    [Client::connect(address, false).await, Client::connect(address, false).await]
}

/// Pairs connections in the order in which they come.
#[tokio::main]
pub async fn run() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("minoduel join {}", listener.local_addr().unwrap());
    let key = PrivateKey(rand::random());
    loop {
        let (mut one, mut two) = (accept(&listener, key).await, accept(&listener, key).await);
        tokio::spawn(async move {
            loop {
                tokio::select! {
                    Some(message) = one.receive() => two.send(&message).await?,
                    Some(message) = two.receive() => one.send(&message).await?,
                    else => return Some(()),
                }
            }
        });
    }
}

async fn accept(listener: &TcpListener, key: PrivateKey) -> AsyncSocket {
    let stream = listener.accept().await.unwrap().0;
    stream.set_nodelay(true).unwrap();
    let config = Some(minoduel_platform::websocket::config(MAX_CLIENT_BYTES));
    let mut websocket = accept_hdr_async_with_config(stream, AcceptVersion, config).await.unwrap();
    let info = ServerInfo { id: None, name: Text::lossy("relay"), has_password: false };
    let first = websocket.next().await.unwrap().unwrap().into_data();
    let (channel, answer) = key.accept(&first, &info).unwrap();
    websocket.send(Message::binary(answer)).await.unwrap();
    AsyncSocket::new(websocket, channel)
}
