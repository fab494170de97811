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
    protocol::{ClientMessage, Refusal, ServerMessage, channel::Channel},
};
use parking_lot::Mutex;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{WebSocketStream, tungstenite::Message};
use tracing::debug;

use super::{
    ClientInfo,
    handshake::shake_hands,
    limits::{CLOSE_TIMEOUT, Disconnect, SocketLimits, Stream, close_frame, close_with, payload},
};
use crate::{
    connection::{Connection, QueryTask, supervise},
    outbox::{DirectWriter, Item, Outbox},
    state::ServerState,
};

enum Event {
    /// With the length of its frame. A frame that only keeps the WebSocket alive has no message.
    Received(usize, Option<Vec<u8>>),
    Overflowed,
}

struct Socket {
    /// Not boxed: under load, each further allocation that a message touches is a cache miss.
    stream: WebSocketStream<TcpStream>,
    /// A message is sealed only as it goes into the stream, after which nothing can drop it.
    channel: Channel,
    unflushed: bool,
    /// The connection's own task.
    task: Waker,
}

/// Shared with the outbox, as its direct writer. The connection takes the socket out to close it.
type SharedSocket = Mutex<Option<Socket>>;

pub(super) async fn serve(server: Arc<ServerState>, client: ClientInfo, stream: Stream) {
    let mut limits = SocketLimits::new(&client, &server.settings.timing);
    // Boxed, as is the end, so that every connection's task does not have to hold room for it.
    let Some(socket) = Box::pin(open(&server, &client, stream, &mut limits)).await else { return };
    let outbox = server.new_outbox();
    outbox.set_direct_writer(Arc::downgrade(&socket) as _);
    let ended = supervise(&server, async |connection| {
        run_connection(&server, &client, &mut limits, &socket, &outbox, connection).await
    });
    let Err(end) = ended.await.unwrap_or(Err(Refusal::Fault.into()));
    Box::pin(async {
        let Some(Socket { stream, mut channel, .. }) = socket.lock().take() else { return };
        let last =
            |why: &Refusal| seal(&mut channel, &codec::encode(&ServerMessage::Closed(why.clone())));
        close(&server, &client, Box::new(stream), end, last).await;
    })
    .await;
}

/// Shakes hands, or closes the stream.
async fn open(
    server: &ServerState,
    client: &ClientInfo,
    mut stream: Stream,
    limits: &mut SocketLimits,
) -> Option<Arc<SharedSocket>> {
    match shake_hands(server, &mut stream, limits).await {
        Ok(channel) => {
            let task = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
            let socket = Socket { stream: *stream, channel, unflushed: true, task };
            Some(Arc::new(Mutex::new(Some(socket))))
        }
        Err(end) => {
            close(server, client, stream, end, close_frame).await;
            None
        }
    }
}

/// `last` makes the frame that tells the client why.
async fn close(
    server: &ServerState,
    client: &ClientInfo,
    mut stream: Stream,
    end: Disconnect,
    last: impl FnOnce(&Refusal) -> Message,
) {
    let last = match end {
        Disconnect::Gone => return,
        Disconnect::Closed => None,
        Disconnect::Refused(why) => {
            server.metrics.refused(clock::now(), client.origin.address, &why);
            Some(last(&why))
        }
    };
    // The client may not be listening.
    let _ = timeout(CLOSE_TIMEOUT, close_with(&mut stream, last)).await;
}

fn seal(channel: &mut Channel, message: &[u8]) -> Message {
    Message::Binary(channel.seal(message).into())
}

async fn run_connection(
    server: &Arc<ServerState>,
    client: &ClientInfo,
    limits: &mut SocketLimits,
    socket: &SharedSocket,
    outbox: &Outbox,
    connection: &mut Option<Connection>,
) -> Result<std::convert::Infallible, Disconnect> {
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
            (Some(Event::Received(length, message)), connection) => {
                limits.count(now, length)?;
                let message = message.map(|bytes| ClientMessage::decode(&bytes)).transpose();
                match (message.map_err(Refusal::malformed)?, &mut *connection) {
                    (Some(message), Some(connection)) => {
                        if let Some(query) = connection.handle(now, message)? {
                            let spawn = || QueryTask::spawn(server.clone(), outbox.clone());
                            queries.get_or_insert_with(spawn).add(query);
                        }
                    }
                    (Some(ClientMessage::Hello(hello)), None) => {
                        debug!("{}: hello from {:?}", client.origin.address, hello.who);
                        let opening = Connection::open(
                            now,
                            server.clone(),
                            client.origin,
                            *hello,
                            outbox.clone(),
                        );
                        *connection = Some(Box::pin(opening).await?);
                        limits.greeted(clock::now());
                    }
                    (Some(_), None) => return Err(Refusal::malformed("hello comes first").into()),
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

impl DirectWriter for SharedSocket {
    fn take(&self, message: &Bytes) -> bool {
        // The connection's task holds the lock from taking a message until it has written it.
        let Some(mut socket) = self.try_lock() else { return false };
        let Some(Socket { stream, channel, unflushed: unflushed @ false, task }) = &mut *socket
        else {
            return false;
        };
        // After an error nothing more can be read in order, and that task ends the connection.
        if stream.start_send_unpin(seal(channel, message)).is_err() {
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
        let (length, sealed) = (frame.len(), payload(frame)?);
        let message = sealed.map(|sealed| self.channel.open(&sealed)).transpose();
        Poll::Ready(Ok(Event::Received(length, message.or(Err(Refusal::Damaged))?)))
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
                Item::Message(bytes) => {
                    self.stream.start_send_unpin(seal(&mut self.channel, &bytes))?
                }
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
