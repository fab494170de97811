//! One WebSocket to a server.

use std::{io::ErrorKind, time::Duration};

use futures::{SinkExt, StreamExt};
use minoduel_platform::websocket;
use minoduel_shared::{
    codec::{self, CodecError},
    protocol::{
        self, ClientMessage, Hello, MAX_SERVER_BYTES, Name, Notice, RoomList, Sentence,
        ServerMessage, Token, VERSION, VERSIONS_HEADER, Welcome,
    },
};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{
        ClientRequestBuilder, Error, Message,
        http::{Response, StatusCode},
    },
};

use super::Address;

/// The server answers a ping every second, so this much silence is a dead link.
pub(super) const NETWORK_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, thiserror::Error)]
pub enum LinkError {
    #[error(
        "nothing is listening at {0}; check the address, or start a server there with `minoduel host`"
    )]
    Refused(Address),
    #[error(
        "{0} does not answer; check the address, and that the host's firewall lets the port through"
    )]
    Silent(Address),
    #[error("cannot reach {0} ({1}); check the address and your network")]
    Unreachable(Address, Sentence),
    #[error("what answers at {0} is not a minoduel server ({1}); check the address and the port")]
    Stranger(Address, Sentence),
    #[error("no secure connection to {0} ({1}); check its certificate, or use ws://")]
    Tls(Address, Sentence),
    #[error("{address} speaks protocol v{theirs} and this client v{VERSION}; {}",
        if *theirs > VERSION { "upgrade minoduel here" } else { "ask its host to upgrade the server" })]
    Version { address: Address, theirs: u32 },
    #[error("{0}")]
    Busy(Sentence),
    #[error("the connection was lost; check your network, and that the server is running")]
    Lost,
    #[error("{}", .0.text)]
    Closed(Notice),
    #[error("the server sent a message that cannot be read: {0}; tell its host")]
    Unreadable(CodecError),
}

impl LinkError {
    /// Whether connecting again would only give the same.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Version { .. } | Self::Closed(_) | Self::Unreadable(_))
    }

    fn of_handshake(address: Address, error: Error) -> Self {
        let cause = |error: &dyn ToString| Sentence::lossy(&error.to_string());
        match error {
            Error::Io(error) => match error.kind() {
                ErrorKind::ConnectionRefused => Self::Refused(address),
                ErrorKind::InvalidData => Self::Tls(address, cause(&error)),
                _ => Self::Unreachable(address, cause(&error)),
            },
            Error::Tls(_) | Error::Url(_) => Self::Tls(address, cause(&error)),
            Error::Http(response) => Self::of_response(address, &response),
            other => Self::Stranger(address, cause(&other)),
        }
    }

    fn of_response(address: Address, response: &Response<Option<Vec<u8>>>) -> Self {
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        let theirs = header(VERSIONS_HEADER).and_then(|list| protocol::versions_in(list).max());
        let body =
            response.body().as_deref().filter(|_| header("content-type") == Some("text/plain"));
        match (response.status(), theirs, body) {
            (StatusCode::UPGRADE_REQUIRED, Some(theirs), _) => Self::Version { address, theirs },
            (StatusCode::SERVICE_UNAVAILABLE, _, Some(body)) => {
                Self::Busy(Sentence::lossy(&String::from_utf8_lossy(body)))
            }
            (status, ..) => Self::Stranger(address, Sentence::lossy(&format!("HTTP {status}"))),
        }
    }
}

pub struct Connection {
    address: Address,
    stream: Box<WebSocketStream<MaybeTlsStream<TcpStream>>>,
}

impl Connection {
    pub async fn open(address: &Address) -> Result<Self, LinkError> {
        let connect = async {
            let request = ClientRequestBuilder::new(address.url().parse()?);
            let request = request.with_sub_protocol(protocol::subprotocol());
            connect_async_with_config(request, Some(websocket::config(MAX_SERVER_BYTES)), true)
                .await
        };
        match timeout(NETWORK_TIMEOUT, connect).await {
            Ok(Ok((stream, _))) => Ok(Self { address: address.clone(), stream: Box::new(stream) }),
            Ok(Err(error)) => Err(LinkError::of_handshake(address.clone(), error)),
            Err(_) => Err(LinkError::Silent(address.clone())),
        }
    }

    pub fn address(&self) -> &Address {
        &self.address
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

    /// The next message that this version knows.
    pub async fn receive(&mut self) -> Result<ServerMessage, LinkError> {
        loop {
            match self.stream.next().await {
                Some(Ok(Message::Binary(bytes))) => {
                    match ServerMessage::decode(&bytes).map_err(LinkError::Unreadable)? {
                        Some(ServerMessage::Closed(why)) => return Err(LinkError::Closed(why)),
                        Some(message) => return Ok(message),
                        None => {}
                    }
                }
                Some(Err(Error::Capacity(_))) => {
                    return Err(LinkError::Unreadable(CodecError::Oversized));
                }
                None | Some(Err(_) | Ok(Message::Close(_))) => return Err(LinkError::Lost),
                Some(Ok(_)) => {}
            }
        }
    }

    /// Sends a request, and waits for the message that `answer` picks.
    async fn ask<T>(
        &mut self,
        request: ClientMessage,
        answer: impl Fn(ServerMessage) -> Option<T>,
    ) -> Result<T, LinkError> {
        self.send(&[request]).await?;
        let waiting = async {
            loop {
                match self.receive().await? {
                    ServerMessage::Refused(why) => return Err(LinkError::Busy(why.text)),
                    message => match answer(message) {
                        Some(answer) => return Ok(answer),
                        None => continue,
                    },
                }
            }
        };
        let answered = timeout(NETWORK_TIMEOUT, waiting).await;
        answered.unwrap_or_else(|_| Err(LinkError::Silent(self.address.clone())))
    }

    /// Says hello as someone who only asks questions.
    pub async fn greet(&mut self) -> Result<Welcome, LinkError> {
        let hello = Hello { name: Name::lossy("visitor"), token: Token(rand::random()), bot: true };
        let welcome = |message| match message {
            ServerMessage::Welcome(welcome) => Some(welcome),
            _ => None,
        };
        self.ask(ClientMessage::Hello(hello), welcome).await
    }

    pub async fn rooms(&mut self, offset: u32) -> Result<RoomList, LinkError> {
        let page = |message| match message {
            ServerMessage::Rooms(page) => Some(page),
            _ => None,
        };
        self.ask(ClientMessage::ListRooms { offset }, page).await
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
