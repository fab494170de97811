//! The limits that every WebSocket is held to, and how one ends.

use std::time::Duration;

use bytes::Bytes;
use futures::SinkExt;
use minoduel_shared::{Time, protocol::Refusal, timing::Timing};
use tokio::{io::AsyncReadExt, net::TcpStream};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        error::ProtocolError,
        protocol::{CloseFrame, frame::coding::CloseCode},
    },
};

use super::ClientInfo;
use crate::{limits::RateLimiter, ops::pulse::Pulse};

const MESSAGES_PER_SECOND: u32 = 200;
/// Eight times what a player sends who fills every tick. Decoding costs by the byte.
const KIB_PER_SECOND: u32 = 32;
/// How long a client has to take its last message.
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub type Stream = Box<WebSocketStream<TcpStream>>;

pub struct SocketLimits {
    rate: RateLimiter,
    volume: RateLimiter,
    hello_timeout: Duration,
    silence_timeout: Duration,
    heard_by: Time,
    is_greeted: bool,
}

impl SocketLimits {
    pub fn new(client: &ClientInfo, timing: &Timing) -> Self {
        let Timing { hello_timeout, silence_timeout, .. } = *timing;
        let rate = RateLimiter::new(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
        let volume = RateLimiter::new(1024 * KIB_PER_SECOND, 2 * 1024 * KIB_PER_SECOND);
        Self {
            rate,
            volume,
            hello_timeout,
            silence_timeout,
            heard_by: client.hello_by,
            is_greeted: false,
        }
    }

    /// Counts a frame of any kind.
    pub fn count(&mut self, now: Time, bytes: usize) -> Result<(), Refusal> {
        if self.is_greeted {
            self.greeted(now);
        }
        if !self.volume.spend_many(now, bytes as u32) {
            return Err(Refusal::TooManyBytes(KIB_PER_SECOND));
        }
        self.rate.spend(now).then_some(()).ok_or(Refusal::TooFast(MESSAGES_PER_SECOND))
    }

    pub fn greeted(&mut self, now: Time) {
        (self.is_greeted, self.heard_by) = (true, now + self.silence_timeout);
    }

    /// When to call [`SocketLimits::check`].
    pub fn deadline(&self) -> Time {
        self.heard_by
    }

    pub fn check(&mut self, now: Time, pulse: &Pulse) -> Result<(), Refusal> {
        // A server that has stood still has not been listening.
        if now >= self.heard_by && pulse.has_stalled(now.saturating_sub(self.hello_timeout), now) {
            self.heard_by = now + self.hello_timeout;
        }
        match self.is_greeted {
            _ if now < self.heard_by => Ok(()),
            true => Err(Refusal::Silence(self.silence_timeout.as_secs())),
            false => Err(Refusal::NoHello(self.hello_timeout.as_secs())),
        }
    }
}

/// The bytes of a binary frame. `None` for one that only keeps the WebSocket alive.
pub fn payload(frame: Message) -> Result<Option<Bytes>, Disconnect> {
    match frame {
        Message::Binary(bytes) => Ok(Some(bytes)),
        Message::Text(_) => Err(Refusal::malformed("messages are binary, not text").into()),
        Message::Close(_) => Err(Disconnect::Closed),
        _ => Ok(None),
    }
}

/// A close frame that gives the cause, for a client that has no way to read a message yet.
pub fn close_frame(why: &Refusal) -> Message {
    const MAX_REASON_BYTES: usize = 123;
    let reason = why.to_string();
    let reason = reason[..reason.floor_char_boundary(MAX_REASON_BYTES)].into();
    Message::Close(Some(CloseFrame { code: CloseCode::Policy, reason }))
}

/// Sends a last message, and closes.
pub async fn close_with(stream: &mut Stream, last: Option<Message>) -> Result<(), Error> {
    let Some(last) = last else {
        // The client has closed, and the answer to that is waiting to be written.
        return stream.flush().await;
    };
    if last.is_close() {
        stream.send(last).await?;
    } else {
        stream.feed(last).await?;
        stream.as_mut().close(None).await?;
    }
    // Closing with bytes unread would reset the connection, and the reason might be lost.
    while stream.get_mut().read(&mut [0; 512]).await? > 0 {}
    Ok(())
}

/// Why a connection ends.
pub enum Disconnect {
    Gone,
    /// The client has sent a close frame.
    Closed,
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
            Error::Protocol(_) | Error::Utf8(_) => Refusal::malformed("it is not WebSocket").into(),
            _ => Self::Gone,
        }
    }
}
