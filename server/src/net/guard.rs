//! The limits that every WebSocket is held to, and how one ends.

use std::time::Duration;

use futures::SinkExt;
use minoduel_shared::{Time, protocol::MOST_SERVER_BYTES};
use tokio::{io::AsyncReadExt, net::TcpStream};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, error::ProtocolError, protocol::WebSocketConfig},
};
use tracing::info;

use super::accept::{Caller, HELLO_WITHIN};
use crate::{budget::Budget, hub::Hub, refusal::Refusal};

const MESSAGES_PER_SECOND: u32 = 200;
const MOST_SILENCE: Duration = Duration::from_secs(10);
/// How long a client has to take its last message.
pub const FAREWELL: Duration = Duration::from_secs(1);

pub type Stream = Box<WebSocketStream<TcpStream>>;

pub struct Guard {
    budget: Budget,
    heard_by: Time,
    is_greeted: bool,
}

impl Guard {
    pub fn new(caller: &Caller) -> Self {
        let budget = Budget::new(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
        Self { budget, heard_by: caller.hello_by, is_greeted: false }
    }

    /// Counts a frame of any kind.
    pub fn count(&mut self, now: Time) -> Result<(), Refusal> {
        if self.is_greeted {
            self.greeted(now);
        }
        self.budget.spend(now).then_some(()).ok_or(Refusal::TooFast(MESSAGES_PER_SECOND))
    }

    pub fn greeted(&mut self, now: Time) {
        (self.is_greeted, self.heard_by) = (true, now + MOST_SILENCE);
    }

    /// When to call [`Guard::check`].
    pub fn deadline(&self) -> Time {
        self.heard_by
    }

    pub fn check(&self, now: Time) -> Result<(), Refusal> {
        match self.is_greeted {
            _ if now < self.heard_by => Ok(()),
            true => Err(Refusal::Silence(MOST_SILENCE.as_secs())),
            false => Err(Refusal::NoHello(HELLO_WITHIN.as_secs())),
        }
    }
}

/// Sends a last message, and closes.
pub async fn farewell(stream: &mut Stream, last: Message) -> Result<(), Error> {
    stream.feed(last).await?;
    stream.as_mut().close(None).await?;
    // Closing with bytes unread would reset the connection, and the reason might be lost.
    while stream.get_mut().read(&mut [0; 512]).await? > 0 {}
    Ok(())
}

/// Small buffers: the defaults take 130 KiB a connection, and zero most of that on each read.
/// The largest message takes 64 reads or more, and a batch of inputs takes one.
pub fn websocket_config(most_incoming_bytes: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size((most_incoming_bytes / 64).min(1024))
        .write_buffer_size(1024)
        .max_write_buffer_size(2 * MOST_SERVER_BYTES)
        .max_message_size(Some(most_incoming_bytes))
        .max_frame_size(Some(most_incoming_bytes))
}

/// Why a connection ends.
pub enum End {
    Gone,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Error> for End {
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

impl End {
    /// Logs and counts a refusal, and gives it.
    pub fn report(self, hub: &Hub, caller: &Caller) -> Option<Refusal> {
        let Self::Refused(refusal) = self else { return None };
        info!("{}: {}", caller.permit.address, refusal.notice().text);
        hub.metrics.refusals.get_or_create(&[("code", refusal.code())]).inc();
        Some(refusal)
    }
}
