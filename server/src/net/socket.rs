//! A client's WebSocket: reads its messages, and writes its outbox.

use std::{
    future::poll_fn,
    pin::pin,
    sync::Arc,
    task::{Context, Poll, Waker, ready},
};

use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use minoduel_shared::{
    codec,
    protocol::{ClientMessage, ServerMessage},
};
use parking_lot::Mutex;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{WebSocketStream, tungstenite::Message};
use tracing::debug;

use super::{Caller, End, FAREWELL, Guard, Stream, farewell};
use crate::{
    clock,
    hub::Hub,
    outbox::{Item, Outbox, Shortcut},
    peer::Peer,
    refusal::Refusal,
};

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

/// Shared with the outbox, as its shortcut. The connection takes the socket out to close it.
type SharedSocket = Mutex<Option<Socket>>;

pub(super) async fn serve(hub: Arc<Hub>, caller: Arc<Caller>, stream: Stream) {
    let task = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
    // The braces move the box, which would otherwise stay allocated until the connection ends.
    let stream = *{ stream };
    let socket = Arc::new(Mutex::new(Some(Socket { stream, unflushed: false, task })));
    let outbox = hub.new_outbox();
    outbox.set_shortcut(Arc::downgrade(&socket) as _);
    let mut peer = None;
    let Err(end) = converse(&hub, &caller, &socket, &outbox, &mut peer).await;
    let socket = socket.lock().take().map(|socket| Box::new(socket.stream));
    if let Some(peer) = peer {
        peer.disconnect();
    }
    if let Some((why, mut stream)) = end.report(&hub, &caller).zip(socket) {
        let last =
            if why.blames_the_link() { ServerMessage::Refused } else { ServerMessage::Closed };
        let last = Message::Binary(codec::encode(&last(why.notice())).into());
        let _or_not_listening = Box::pin(timeout(FAREWELL, farewell(&mut stream, last))).await;
    }
}

async fn converse(
    hub: &Arc<Hub>,
    caller: &Caller,
    socket: &SharedSocket,
    outbox: &Outbox,
    peer: &mut Option<Peer>,
) -> Result<std::convert::Infallible, End> {
    let mut guard = Guard::new(caller);
    let mut alarm = pin!(tokio::time::sleep_until(clock::instant(guard.deadline())));
    loop {
        let event = tokio::select! {
            biased;
            event = poll_fn(|cx| socket.lock().as_mut().ok_or(End::Gone)?.poll_event(outbox, cx)) => Some(event?),
            () = &mut alarm => None,
        };
        let (now, rang) = (clock::now(), event.is_none());
        match (event, &mut *peer) {
            (Some(Event::Received(frame)), peer) => {
                guard.count(now)?;
                match (decode(frame, outbox)?, &mut *peer) {
                    (Some(message), Some(peer)) => peer.handle(now, message).await?,
                    (Some(ClientMessage::Hello(hello)), None) => {
                        debug!("{}: hello from {}", caller.permit.address, hello.name);
                        *peer = Some(Peer::new(hub.clone(), hello, outbox.clone()));
                        guard.greeted(now);
                    }
                    (Some(_), None) => return Err(Refusal::Unexpected("hello comes first").into()),
                    (None, _) => {}
                }
            }
            (Some(Event::Overflowed), Some(peer)) => peer.refresh(),
            (None, Some(peer)) if now < guard.deadline() => peer.seek(now),
            _ => guard.check(now)?,
        }
        // Each message puts the deadline off. An early alarm is cheaper than moving it each time.
        let seek_at = peer.as_ref().and_then(Peer::deadline);
        let due = clock::instant(seek_at.into_iter().fold(guard.deadline(), Ord::min));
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

impl Shortcut for SharedSocket {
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
    fn poll_event(&mut self, outbox: &Outbox, cx: &mut Context<'_>) -> Poll<Result<Event, End>> {
        if let Poll::Ready(event) = self.poll_write(outbox, cx) {
            return Poll::Ready(event);
        }
        let frame = ready!(self.stream.poll_next_unpin(cx)).ok_or(End::Gone)??;
        Poll::Ready(Ok(Event::Received(frame)))
    }

    fn poll_write(&mut self, outbox: &Outbox, cx: &mut Context<'_>) -> Poll<Result<Event, End>> {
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
