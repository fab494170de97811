//! The limits that every WebSocket is held to, and how one ends.

use std::time::Duration;

use futures::SinkExt;
use minoduel_shared::{Time, protocol::MAX_SERVER_BYTES};
use tokio::{io::AsyncReadExt, net::TcpStream};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, error::ProtocolError, protocol::WebSocketConfig},
};
use tracing::info;

use super::accept::{ClientInfo, HELLO_TIMEOUT};
use crate::{rate_limiter::RateLimiter, refusal::Refusal, state::ServerState};

const MESSAGES_PER_SECOND: u32 = 200;
const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a client has to take its last message.
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub type Stream = Box<WebSocketStream<TcpStream>>;

pub struct SocketLimits {
    rate: RateLimiter,
    heard_by: Time,
    is_greeted: bool,
}

impl SocketLimits {
    pub fn new(client: &ClientInfo) -> Self {
        let rate = RateLimiter::new(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
        Self { rate, heard_by: client.hello_by, is_greeted: false }
    }

    /// Counts a frame of any kind.
    pub fn count(&mut self, now: Time) -> Result<(), Refusal> {
        if self.is_greeted {
            self.greeted(now);
        }
        self.rate.spend(now).then_some(()).ok_or(Refusal::TooFast(MESSAGES_PER_SECOND))
    }

    pub fn greeted(&mut self, now: Time) {
        (self.is_greeted, self.heard_by) = (true, now + SILENCE_TIMEOUT);
    }

    /// When to call [`SocketLimits::check`].
    pub fn deadline(&self) -> Time {
        self.heard_by
    }

    pub fn check(&self, now: Time) -> Result<(), Refusal> {
        match self.is_greeted {
            _ if now < self.heard_by => Ok(()),
            true => Err(Refusal::Silence(SILENCE_TIMEOUT.as_secs())),
            false => Err(Refusal::NoHello(HELLO_TIMEOUT.as_secs())),
        }
    }
}

/// Sends a last message, and closes.
pub async fn close_with(stream: &mut Stream, last: Message) -> Result<(), Error> {
    stream.feed(last).await?;
    stream.as_mut().close(None).await?;
    // Closing with bytes unread would reset the connection, and the reason might be lost.
    while stream.get_mut().read(&mut [0; 512]).await? > 0 {}
    Ok(())
}

/// Small buffers: the defaults take 130 KiB a connection, and zero most of that on each read.
/// The largest message takes 64 reads or more, and a batch of inputs takes one.
pub fn websocket_config(max_incoming_bytes: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size((max_incoming_bytes / 64).min(1024))
        .write_buffer_size(1024)
        .max_write_buffer_size(2 * MAX_SERVER_BYTES)
        .max_message_size(Some(max_incoming_bytes))
        .max_frame_size(Some(max_incoming_bytes))
}

/// Why a connection ends.
pub enum Disconnect {
    Gone,
    Refused(Refusal),
}

impl From<Refusal> for Disconnect {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Error> for Disconnect {
    fn from(error: Error) -> Self {
        match error {
            Error::Capacity(_) => Refusal::TooLarge.into(),
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Self::Gone,
            Error::Protocol(_) | Error::Utf8(_) => {
                Refusal::Unexpected("it is not WebSocket").into()
            }
            _ => Self::Gone,
        }
    }
}

impl Disconnect {
    /// Logs and counts a refusal, and gives it.
    pub fn report(self, server: &ServerState, client: &ClientInfo) -> Option<Refusal> {
        let Self::Refused(refusal) = self else { return None };
        info!("{}: {}", client.permit.address, refusal.notice().text);
        server.metrics.refusals.get_or_create(&[("code", refusal.code())]).inc();
        Some(refusal)
    }
}
