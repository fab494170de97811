//! One WebSocket to a server.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use minoduel_platform::websocket;
use minoduel_shared::{
    codec,
    protocol::{self, ClientMessage, MAX_SERVER_BYTES, OLDEST_VERSION, VERSIONS_HEADER},
};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Bytes, ClientRequestBuilder, Error, Message},
};

use super::{Address, LinkError};

/// For connecting, for sending, and for an answer.
pub(super) const NETWORK_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Socket {
    address: Address,
    /// Of the protocol, as agreed.
    pub version: u32,
    stream: Box<WebSocketStream<MaybeTlsStream<TcpStream>>>,
}

impl Socket {
    pub async fn open(address: &Address) -> Result<Self, LinkError> {
        let connect = async {
            let request = ClientRequestBuilder::new(address.url().parse()?);
            let request =
                protocol::subprotocols().fold(request, ClientRequestBuilder::with_sub_protocol);
            connect_async_with_config(request, Some(websocket::config(MAX_SERVER_BYTES)), true)
                .await
        };
        match timeout(NETWORK_TIMEOUT, connect).await {
            Ok(Ok((stream, response))) => {
                let agreed =
                    response.headers().get(VERSIONS_HEADER).and_then(|it| it.to_str().ok());
                let version = agreed
                    .and_then(|it| protocol::versions_in(it).next())
                    .unwrap_or(OLDEST_VERSION);
                Ok(Self { address: address.clone(), version, stream: Box::new(stream) })
            }
            Ok(Err(error)) => Err(LinkError::of_handshake(address.clone(), error)),
            Err(_) => Err(LinkError::Silent(address.clone())),
        }
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Only such a server gets a key that the person has not sent it by name.
    pub fn is_loopback(&self) -> bool {
        self.stream.get_ref().get_ref().peer_addr().is_ok_and(|peer| peer.ip().is_loopback())
    }

    pub async fn send(&mut self, messages: &[ClientMessage]) -> Result<(), LinkError> {
        let sending = async {
            for message in messages {
                self.stream.feed(Message::Binary(codec::encode(message).into())).await?;
            }
            self.stream.flush().await
        };
        timeout(NETWORK_TIMEOUT, sending).await.ok().and_then(Result::ok).ok_or(LinkError::Lost)
    }

    /// The next binary frame.
    pub async fn receive(&mut self) -> Result<Bytes, LinkError> {
        loop {
            match self.stream.next().await {
                Some(Ok(Message::Binary(bytes))) => return Ok(bytes),
                Some(Err(Error::Capacity(_))) => return Err(LinkError::TooLarge),
                None | Some(Err(_) | Ok(Message::Close(_))) => return Err(LinkError::Lost),
                Some(Ok(_)) => {}
            }
        }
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
