//! A client's WebSocket: reads its messages, and writes its outbox.

use std::{
    future::poll_fn,
    pin::pin,
    sync::Arc,
    task::{Context, Poll, Waker, ready},
};

use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use minoduel_platform::clock;
use minoduel_shared::{
    codec,
    protocol::{Anonymous, ClientMessage, ServerMessage},
};
use parking_lot::Mutex;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{WebSocketStream, tungstenite::Message};
use tracing::debug;

use super::{
    ClientInfo,
    limits::{CLOSE_TIMEOUT, Disconnect, SocketLimits, Stream, close_with},
};
use crate::{
    connection::{Connection, QueryTask, supervise},
    outbox::{DirectWriter, Item, Outbox},
    refusal::Refusal,
    state::ServerState,
};

/// What the handshake has settled.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub version: u32,
    pub anonymous: Option<Anonymous>,
}

enum Event {
    Received(Message),
    Overflowed,
}

struct Socket {
    /// Not boxed: under load, each further allocation that a message touches is a cache miss.
    stream: WebSocketStream<TcpStream>,
    unflushed: bool,
    /// The connection's own task.
    task: Waker,
}

/// Shared with the outbox, as its direct writer. The connection takes the socket out to close it.
type SharedSocket = Mutex<Option<Socket>>;

pub(super) async fn serve(
    server: Arc<ServerState>,
    client: ClientInfo,
    terms: Terms,
    stream: Stream,
) {
    let task = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
    // The braces move the box, which would otherwise stay allocated until the connection ends.
    let stream = *{ stream };
    let socket = Arc::new(Mutex::new(Some(Socket { stream, unflushed: false, task })));
    let outbox = server.new_outbox();
    outbox.set_direct_writer(Arc::downgrade(&socket) as _);
    let ended = supervise(&server, async |connection| {
        run_connection(&server, &client, terms, &socket, &outbox, connection).await
    });
    let Err(end) = ended.await.unwrap_or(Err(Refusal::Fault.into()));
    let socket = socket.lock().take().map(|socket| Box::new(socket.stream));
    let last = match end {
        Disconnect::Gone => return,
        Disconnect::Closed => None,
        Disconnect::Refused(why) => {
            server.metrics.refused(clock::now(), client.origin.address, &why);
            let last =
                if why.is_passing() { ServerMessage::Refused } else { ServerMessage::Closed };
            Some(Message::Binary(codec::encode(&last(why.notice())).into()))
        }
    };
    if let Some(mut stream) = socket {
        // The client may not be listening.
        let _ = Box::pin(timeout(CLOSE_TIMEOUT, close_with(&mut stream, last))).await;
    }
}

async fn run_connection(
    server: &Arc<ServerState>,
    client: &ClientInfo,
    terms: Terms,
    socket: &SharedSocket,
    outbox: &Outbox,
    connection: &mut Option<Connection>,
) -> Result<std::convert::Infallible, Disconnect> {
    let mut limits = SocketLimits::new(client, &server.settings.timing);
    let mut queries = None;
    let mut timer = pin!(tokio::time::sleep_until(clock::instant(limits.deadline())));
    loop {
        let event = tokio::select! {
            biased;
            event = poll_fn(|cx| socket.lock().as_mut().ok_or(Disconnect::Gone)?.poll_event(outbox, cx)) => Some(event?),
            () = &mut timer => None,
        };
        let (now, rang) = (clock::now(), event.is_none());
        match (event, &mut *connection) {
            (Some(Event::Received(frame)), connection) => {
                limits.count(now, frame.len())?;
                match (decode(frame, outbox)?, &mut *connection) {
                    (Some(message), Some(connection)) => {
                        if let Some(query) = connection.handle(now, message).await? {
                            let spawn = || {
                                QueryTask::spawn(
                                    server.clone(),
                                    client.origin.address,
                                    outbox.clone(),
                                )
                            };
                            if let Err(why) = queries.get_or_insert_with(spawn).add(query) {
                                outbox.refuse(&why);
                            }
                        }
                    }
                    (Some(ClientMessage::Hello(hello)), None) => {
                        debug!("{}: hello from {}", client.origin.address, hello.name);
                        *connection = Some(
                            Connection::new(server.clone(), client.origin, hello, outbox.clone())
                                .with_version(terms.version)
                                .with_anonymity(terms.anonymous),
                        );
                        limits.greeted(now);
                    }
                    (Some(_), None) => return Err(Refusal::Unexpected("hello comes first").into()),
                    (None, _) => {}
                }
            }
            (Some(Event::Overflowed), Some(connection)) => connection.refresh(now),
            (None, Some(connection)) if now < limits.deadline() => connection.advance(now),
            _ => limits.check(now, &server.pulse)?,
        }
        // Each message puts the deadline off. An early timer is cheaper than moving it each time.
        let wanted_at = connection.as_ref().and_then(Connection::deadline);
        let due = clock::instant(wanted_at.into_iter().fold(limits.deadline(), Ord::min));
        if rang || due < timer.deadline() {
            timer.as_mut().reset(due);
        }
    }
}

fn decode(frame: Message, outbox: &Outbox) -> Result<Option<ClientMessage>, Disconnect> {
    match frame {
        Message::Binary(bytes) => {
            let message = ClientMessage::decode(&bytes).map_err(Refusal::Malformed)?;
            if message.is_none() {
                outbox.refuse(&Refusal::UnknownRequest);
            }
            Ok(message)
        }
        Message::Text(_) => Err(Refusal::Unexpected("messages are binary, not text").into()),
        Message::Close(_) => Err(Disconnect::Closed),
        _ => Ok(None),
    }
}

impl DirectWriter for SharedSocket {
    fn take(&self, message: &Bytes) -> bool {
        // The connection's task holds the lock from taking a message until it has written it.
        let Some(mut socket) = self.try_lock() else { return false };
        let Some(Socket { stream, unflushed: unflushed @ false, task }) = &mut *socket else {
            return false;
        };
        if stream.start_send_unpin(Message::Binary(message.clone())).is_err() {
            return false;
        }
        // What is left over, and any error, is for that task to deal with.
        if !matches!(stream.poll_flush_unpin(&mut Context::from_waker(task)), Poll::Ready(Ok(()))) {
            *unflushed = true;
            task.wake_by_ref();
        }
        true
    }
}

impl Socket {
    /// Writes as much as the client takes, and reads on even while it takes nothing.
    fn poll_event(
        &mut self,
        outbox: &Outbox,
        cx: &mut Context<'_>,
    ) -> Poll<Result<Event, Disconnect>> {
        if let Poll::Ready(event) = self.poll_write(outbox, cx) {
            return Poll::Ready(event);
        }
        let frame = ready!(self.stream.poll_next_unpin(cx)).ok_or(Disconnect::Gone)??;
        Poll::Ready(Ok(Event::Received(frame)))
    }

    fn poll_write(
        &mut self,
        outbox: &Outbox,
        cx: &mut Context<'_>,
    ) -> Poll<Result<Event, Disconnect>> {
        if self.unflushed {
            ready!(self.stream.poll_flush_unpin(cx))?;
            self.unflushed = false;
        }
        while let Poll::Ready(item) = outbox.poll_next(cx) {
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
}
