//! One encrypted WebSocket to a server.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use minoduel_platform::websocket;
use minoduel_shared::{
    codec,
    protocol::{
        ClientMessage, MAX_SERVER_BYTES, SUBPROTOCOL, Sentence, ServerInfo, ServerKey,
        channel::{Channel, Handshake},
    },
};
use tokio::{
    net::TcpStream,
    time::{Instant, timeout},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Bytes, ClientRequestBuilder, Error, Message},
};

use super::LinkError;
use crate::address::Address;

/// For connecting, for sending, and for an answer.
pub(super) const NETWORK_TIMEOUT: Duration = Duration::from_secs(5);

type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Socket {
    address: Address,
    /// The handshake has proved that the server has this key.
    pub key: ServerKey,
    pub info: ServerInfo,
    /// Of the handshake.
    pub round_trip: Duration,
    stream: Box<Stream>,
    channel: Box<Channel>,
}

impl Socket {
    /// Connects and shakes hands. The server then waits a few seconds for a hello.
    pub async fn open(address: &Address) -> Result<Self, LinkError> {
        let opened = timeout(NETWORK_TIMEOUT, Self::shake_hands(address)).await;
        opened.unwrap_or_else(|_| Err(LinkError::Silent(address.clone())))
    }

    async fn shake_hands(address: &Address) -> Result<Self, LinkError> {
        let stream = connect(address).await;
        let mut stream =
            stream.map_err(|error| LinkError::of_connecting(address.clone(), error))?;
        let (handshake, frame) = Handshake::start();
        let sent = Instant::now();
        stream.send(Message::Binary(frame.into())).await.or(Err(LinkError::Lost))?;
        let answer = next_frame(&mut stream).await?;
        let round_trip = sent.elapsed();
        let (channel, key, info) = handshake.finish(&answer).map_err(LinkError::Damaged)?;
        let channel = Box::new(channel);
        Ok(Self { address: address.clone(), key, info, round_trip, stream, channel })
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Only such a server gets a host's key that the person has not sent it by name.
    pub fn is_loopback(&self) -> bool {
        self.stream.get_ref().get_ref().peer_addr().is_ok_and(|peer| peer.ip().is_loopback())
    }

    /// After an error the socket is of no more use.
    pub async fn send(&mut self, messages: &[ClientMessage]) -> Result<(), LinkError> {
        let sending = async {
            for message in messages {
                let frame = self.channel.seal(&codec::encode(message));
                self.stream.feed(Message::Binary(frame.into())).await?;
            }
            self.stream.flush().await
        };
        timeout(NETWORK_TIMEOUT, sending).await.ok().and_then(Result::ok).ok_or(LinkError::Lost)
    }

    /// The next message, decrypted. Nothing is lost if the wait is given up.
    pub async fn receive(&mut self) -> Result<Vec<u8>, LinkError> {
        let frame = next_frame(&mut self.stream).await?;
        self.channel.open(&frame).map_err(LinkError::Damaged)
    }

    /// Closes, and waits a moment for the server to have read everything.
    pub async fn close(mut self) {
        let closing = async {
            self.stream.as_mut().close(None).await.ok()?;
            while self.stream.next().await?.is_ok() {}
            Some(())
        };
        // The connection may be lost already.
        let _ = timeout(Duration::from_millis(500), closing).await;
    }
}

async fn connect(address: &Address) -> Result<Box<Stream>, Error> {
    let request = ClientRequestBuilder::new(address.url().parse()?).with_sub_protocol(SUBPROTOCOL);
    let config = Some(websocket::config(MAX_SERVER_BYTES));
    let (stream, _) = connect_async_with_config(request, config, true).await?;
    Ok(Box::new(stream))
}

async fn next_frame(stream: &mut Stream) -> Result<Bytes, LinkError> {
    loop {
        match stream.next().await {
            Some(Ok(Message::Binary(bytes))) => return Ok(bytes),
            Some(Ok(Message::Close(Some(close)))) if !close.reason.is_empty() => {
                return Err(LinkError::Stated(Sentence::lossy(&close.reason)));
            }
            Some(Err(Error::Capacity(_))) => return Err(LinkError::TooLarge),
            None | Some(Err(_) | Ok(Message::Close(_))) => return Err(LinkError::Lost),
            Some(Ok(_)) => {}
        }
    }
}
