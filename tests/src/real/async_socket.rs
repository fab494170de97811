//! An encrypted connection for those who have hundreds in one thread.

use std::net::Ipv4Addr;

use futures::{SinkExt, StreamExt};
use minoduel_shared::protocol::{
    MAX_SERVER_BYTES, ServerInfo, ServerKey,
    channel::{Channel, Handshake},
};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{WebSocketStream, client_async_with_config, tungstenite::Message};

use super::socket::upgrade_request;

/// The server limits the handshakes of each address, so they come from so many on loopback.
const ADDRESSES: u8 = if cfg!(target_os = "linux") { 8 } else { 1 };

pub struct AsyncSocket {
    pub websocket: WebSocketStream<TcpStream>,
    pub channel: Channel,
    /// The payloads so far, as they are on the wire.
    pub bytes_sent: usize,
    pub bytes_received: usize,
}

impl AsyncSocket {
    /// For a client that `never_reads`, the kernel holds as little as it can of what is not read.
    pub async fn websocket(address: &str, never_reads: bool) -> WebSocketStream<TcpStream> {
        let socket = TcpSocket::new_v4().unwrap();
        if never_reads {
            socket.set_recv_buffer_size(1).unwrap();
        }
        let own = Ipv4Addr::new(127, 0, 0, rand::random_range(1..=ADDRESSES));
        socket.bind((own, 0).into()).unwrap();
        let stream = socket.connect(address.parse().unwrap()).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let config = Some(minoduel_platform::websocket::config(MAX_SERVER_BYTES));
        client_async_with_config(upgrade_request(address), stream, config).await.unwrap().0
    }

    pub async fn handshake(
        mut websocket: WebSocketStream<TcpStream>,
    ) -> (Self, ServerKey, ServerInfo) {
        let (handshake, first) = Handshake::start();
        websocket.send(Message::binary(first)).await.unwrap();
        let answer = websocket.next().await.unwrap().unwrap().into_data();
        let (channel, key, info) = handshake.finish(&answer).unwrap();
        (Self::new(websocket, channel), key, info)
    }

    pub fn new(websocket: WebSocketStream<TcpStream>, channel: Channel) -> Self {
        Self { websocket, channel, bytes_sent: 0, bytes_received: 0 }
    }

    /// Takes an encoded message. `None` if the connection has ended.
    pub async fn send(&mut self, message: &[u8]) -> Option<()> {
        let frame = self.channel.seal(message);
        self.bytes_sent += frame.len();
        self.websocket.send(Message::binary(frame)).await.ok()
    }

    /// Gives an encoded message, or `None` if the connection has ended. Cancelling it loses none.
    pub async fn receive(&mut self) -> Option<Vec<u8>> {
        let Message::Binary(frame) = self.websocket.next().await?.ok()? else { return None };
        self.bytes_received += frame.len();
        Some(self.channel.open(&frame).unwrap())
    }
}
