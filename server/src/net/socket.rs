//! One WebSocket: reads a client's messages within their limits, and writes its outbox.

use std::{
    future::poll_fn,
    pin::pin,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use futures::{SinkExt, StreamExt};
use minoduel_shared::{
    codec,
    protocol::{ClientMessage, MOST_SERVER_BYTES, ServerMessage},
};
use tokio::{io::AsyncReadExt, net::TcpStream, time::timeout};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, error::ProtocolError, protocol::WebSocketConfig},
};
use tracing::{debug, info};

use super::accept::{Caller, HELLO_WITHIN};
use crate::{
    budget::Budget,
    clock,
    hub::Hub,
    outbox::{Item, Outbox},
    peer::Peer,
    refusal::Refusal,
};

const MESSAGES_PER_SECOND: u32 = 200;
const MOST_SILENCE: Duration = Duration::from_secs(10);
/// How long a client has to take its last message.
const FAREWELL: Duration = Duration::from_secs(1);

/// Small buffers: the defaults take 130 KiB a connection, and zero most of that on each read.
pub fn websocket_config(most_incoming_bytes: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(1024)
        .write_buffer_size(1024)
        .max_write_buffer_size(2 * MOST_SERVER_BYTES)
        .max_message_size(Some(most_incoming_bytes))
        .max_frame_size(Some(most_incoming_bytes))
}

/// Why a connection ends.
enum End {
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

enum Event {
    Received(Message),
    Overflowed,
}

struct Socket {
    stream: Box<WebSocketStream<TcpStream>>,
    outbox: Outbox,
    unflushed: bool,
}

pub(super) async fn serve(
    hub: Arc<Hub>,
    caller: Arc<Caller>,
    stream: Box<WebSocketStream<TcpStream>>,
) {
    let mut socket = Socket { stream, outbox: hub.new_outbox(), unflushed: false };
    let mut peer = None;
    let Err(end) = converse(&hub, &caller, &mut socket, &mut peer).await;
    if let Some(peer) = peer {
        Box::pin(peer.disconnect()).await;
    }
    if let End::Refused(refusal) = end {
        info!("{}: {}", caller.permit.address, refusal.notice().text);
        hub.metrics.refusals.get_or_create(&[("code", refusal.code())]).inc();
        let _or_not_listening = Box::pin(timeout(FAREWELL, socket.farewell(&refusal))).await;
    }
}

async fn converse(
    hub: &Arc<Hub>,
    caller: &Caller,
    socket: &mut Socket,
    peer: &mut Option<Peer>,
) -> Result<std::convert::Infallible, End> {
    let mut budget = Budget::new(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
    let mut heard_by = caller.hello_by;
    let mut alarm = pin!(tokio::time::sleep_until(clock::instant(heard_by)));
    loop {
        let event = tokio::select! {
            biased;
            event = poll_fn(|cx| socket.poll_event(cx)) => Some(event?),
            () = &mut alarm => None,
        };
        let now = clock::now();
        let rang = event.is_none();
        match (event, &mut *peer) {
            (Some(Event::Received(_)), _) if !budget.spend(now) => {
                return Err(Refusal::TooFast(MESSAGES_PER_SECOND).into());
            }
            (Some(Event::Received(frame)), peer) => {
                match (decode(frame, &socket.outbox)?, &mut *peer) {
                    (Some(message), Some(peer)) => peer.handle(now, message).await?,
                    (Some(ClientMessage::Hello(hello)), None) => {
                        debug!("{}: hello from {}", caller.permit.address, hello.name);
                        *peer = Some(Peer::new(hub.clone(), hello, socket.outbox.clone()));
                    }
                    (Some(_), None) => return Err(Refusal::Unexpected("hello comes first").into()),
                    (None, _) => {}
                }
                heard_by = if peer.is_some() { now + MOST_SILENCE } else { heard_by };
            }
            (Some(Event::Overflowed), Some(peer)) => Box::pin(peer.refresh()).await,
            (None, None) => return Err(Refusal::NoHello(HELLO_WITHIN.as_secs()).into()),
            (None, _) if now >= heard_by => {
                return Err(Refusal::Silence(MOST_SILENCE.as_secs()).into());
            }
            (None, Some(peer)) => Box::pin(peer.seek(now)).await,
            (Some(Event::Overflowed), None) => {}
        }
        // Each message puts the deadline off. An early alarm is cheaper than moving it each time.
        let seek_at = peer.as_ref().and_then(Peer::deadline);
        let due = clock::instant(seek_at.map_or(heard_by, |at| at.min(heard_by)));
        if rang || due < alarm.deadline() {
            alarm.as_mut().reset(due);
        }
    }
}

fn decode(frame: Message, outbox: &Outbox) -> Result<Option<ClientMessage>, End> {
    match frame {
        Message::Binary(bytes) => {
            let message = ClientMessage::decode(&bytes).map_err(Refusal::Malformed)?;
            if message.is_none() {
                outbox.send(&ServerMessage::Refused(Refusal::UnknownRequest.notice()));
            }
            Ok(message)
        }
        Message::Text(_) => Err(Refusal::Unexpected("messages are binary, not text").into()),
        Message::Close(_) => Err(End::Gone),
        _ => Ok(None),
    }
}

impl Socket {
    /// Writes as much as the client takes, and reads on even while it takes nothing.
    fn poll_event(&mut self, cx: &mut Context<'_>) -> Poll<Result<Event, End>> {
        if let Poll::Ready(event) = self.poll_write(cx) {
            return Poll::Ready(event);
        }
        let frame = ready!(self.stream.poll_next_unpin(cx)).ok_or(End::Gone)??;
        Poll::Ready(Ok(Event::Received(frame)))
    }

    fn poll_write(&mut self, cx: &mut Context<'_>) -> Poll<Result<Event, End>> {
        if self.unflushed {
            ready!(self.stream.poll_flush_unpin(cx))?;
            self.unflushed = false;
        }
        while let Poll::Ready(item) = self.outbox.poll_next(cx) {
            match item {
                Item::Message(bytes) => self.stream.start_send_unpin(Message::Binary(bytes))?,
                Item::Overflowed => return Poll::Ready(Ok(Event::Overflowed)),
                Item::Closed(why) => return Poll::Ready(Err(why.into())),
            }
            self.unflushed = true;
            ready!(self.stream.poll_ready_unpin(cx))?;
        }
        if self.unflushed {
            ready!(self.stream.poll_flush_unpin(cx))?;
            self.unflushed = false;
        }
        Poll::Pending
    }

    async fn farewell(&mut self, why: &Refusal) -> Result<(), Error> {
        let last = match why {
            // The link was at fault, so the client should try again.
            Refusal::Silence(_) | Refusal::NoHello(_) => ServerMessage::Refused(why.notice()),
            _ => ServerMessage::Closed(why.notice()),
        };
        self.stream.feed(Message::Binary(codec::encode(&last).into())).await?;
        self.stream.as_mut().close(None).await?;
        // Closing with bytes unread would reset the connection, and the reason might be lost.
        while self.stream.get_mut().read(&mut [0; 512]).await? > 0 {}
        Ok(())
    }
}
