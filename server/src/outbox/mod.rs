//! The bounded queue between whoever has something to say to a client and its socket.
//!
//! Pushing never waits. A client that falls too far behind loses its queue, and when it reads
//! again it is brought up to date afresh, so it never slows anyone else. Only what cannot be told
//! afresh is kept, such as the answers to its requests.

mod feed;

use std::{
    collections::VecDeque,
    sync::{Arc, Weak},
    task::{Context, Poll, Waker},
};

use bytes::Bytes;
use futures::task::AtomicWaker;
use minoduel_shared::{
    codec,
    protocol::{Notice, Refusal, Reply, RequestId, ServerMessage},
};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;

pub use self::feed::Feed;
use self::feed::Subscription;

/// Names one connection. A client that connects again has a higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConnId(pub u64);

/// About six seconds of frames.
const MAX_MESSAGES: usize = 128;
const MAX_BYTES: usize = 64 * 1024;
/// A client that leaves more than this unread of what is never dropped loses its connection.
const MAX_KEPT_MESSAGES: usize = 512;
const MAX_KEPT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Flow {
    #[default]
    Open,
    Overflowed,
    /// The reader knows of the overflow. Until the refresh, a message would follow a gap.
    Refreshing,
}

#[derive(Default)]
struct Queue {
    /// Each with whether it outlasts an overflow.
    messages: VecDeque<(Bytes, bool)>,
    bytes: usize,
    flow: Flow,
    closed: Option<Refusal>,
    overflows: Counter,
    direct: Option<Weak<dyn DirectWriter>>,
    subscription: Option<Subscription>,
}

/// A large battle's snapshot must leave room for what follows it.
fn weight(message: &Bytes) -> usize {
    message.len().min(MAX_BYTES / 2)
}

impl Queue {
    /// `None` is a message that has been missed.
    fn push(&mut self, message: Option<Bytes>) {
        let has_room = self.messages.len() < MAX_MESSAGES && self.bytes < MAX_BYTES;
        match (self.flow, message) {
            (Flow::Open, Some(message)) if has_room => {
                self.bytes += weight(&message);
                self.messages.push_back((message, false));
            }
            (Flow::Open, _) => {
                self.messages.retain(|&(_, is_kept)| is_kept);
                self.messages.shrink_to_fit();
                self.bytes = self.messages.iter().map(|(message, _)| weight(message)).sum();
                self.flow = Flow::Overflowed;
                self.overflows.inc();
            }
            (Flow::Overflowed | Flow::Refreshing, _) => {}
        }
    }

    fn keep(&mut self, message: Bytes) {
        if self.messages.len() < MAX_KEPT_MESSAGES && self.bytes < MAX_KEPT_BYTES {
            self.bytes += weight(&message);
            self.messages.push_back((message, true));
        } else {
            self.closed.get_or_insert(Refusal::Unread);
        }
    }

    fn pop(&mut self) -> Option<Bytes> {
        let (message, _) = self.messages.pop_front()?;
        self.bytes -= weight(&message);
        if self.messages.is_empty() {
            // Most outboxes are empty nearly always. Under load, fresh memory is also quicker to
            // write than what has since left the cache.
            self.messages = VecDeque::new();
        }
        Some(message)
    }

    fn take_from_feed(&mut self) {
        if let Some(mut subscription) = self.subscription.take() {
            subscription.catch_up(|message| self.push(message));
            self.subscription = Some(subscription);
        }
    }
}

/// A way to the client that saves waking the outbox's reader.
pub trait DirectWriter: Send + Sync {
    /// Takes the message if it can without waiting. It must not while the reader holds an earlier
    /// one that it has not yet written.
    fn take(&self, message: &Bytes) -> bool;
}

#[derive(Clone)]
pub struct Outbox(Arc<(Mutex<Queue>, AtomicWaker)>);

#[derive(Debug, PartialEq, Eq)]
pub enum Item {
    Message(Bytes),
    /// Messages were lost. None come until [`Outbox::reopen`].
    Overflowed,
    Closed(Refusal),
}

impl Outbox {
    pub fn new(overflows: Counter) -> Self {
        Self(Arc::new((Mutex::new(Queue { overflows, ..Queue::default() }), AtomicWaker::new())))
    }

    pub fn send(&self, message: &ServerMessage) {
        self.push(codec::encode(message).into());
    }

    /// For what the client would not be told again after an overflow.
    pub fn send_without_fail(&self, message: &ServerMessage) {
        let message = codec::encode(message).into();
        self.update(|queue| queue.keep(message));
    }

    pub fn answer(&self, id: RequestId, answer: Result<Reply, Refusal>) {
        self.send_without_fail(&ServerMessage::Answer(id, answer));
    }

    pub fn notify(&self, notice: Notice) {
        self.send(&ServerMessage::Notice(notice));
    }

    pub fn set_direct_writer(&self, direct: Weak<dyn DirectWriter>) {
        self.0.0.lock().direct = Some(direct);
    }

    /// Takes what is new in its feed, and then `message`. If that makes one message, it writes to
    /// the socket itself.
    pub fn deliver(&self, message: Option<&Bytes>) {
        let mut queue = self.0.0.lock();
        queue.take_from_feed();
        if let Some(message) = message {
            queue.push(Some(message.clone()));
        }
        let is_alone = queue.messages.len() == 1 && queue.closed.is_none();
        let direct = if is_alone { queue.direct.as_ref().and_then(Weak::upgrade) } else { None };
        if direct.is_some_and(|direct| direct.take(&queue.messages[0].0)) {
            queue.pop();
        } else if !queue.messages.is_empty() || queue.flow == Flow::Overflowed {
            drop(queue);
            self.0.1.wake();
        }
    }

    pub fn push(&self, message: Bytes) {
        self.update(|queue| queue.push(Some(message)));
    }

    pub fn reopen(&self) {
        self.update(|queue| queue.flow = Flow::Open);
    }

    /// Ends the connection, after what is already queued.
    pub fn close(&self, why: Refusal) {
        self.update(|queue| queue.closed = queue.closed.take().or(Some(why)));
    }

    /// Why the connection is to end, if it is.
    pub fn closed(&self) -> Option<Refusal> {
        self.0.0.lock().closed.clone()
    }

    fn update(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.0.0.lock();
        queue.take_from_feed();
        change(&mut queue);
        drop(queue);
        self.0.1.wake();
    }

    pub fn poll_next(&self, cx: &Context<'_>) -> Poll<Item> {
        self.0.1.register(cx.waker());
        let mut queue = self.0.0.lock();
        queue.take_from_feed();
        if let Some(message) = queue.pop() {
            Poll::Ready(Item::Message(message))
        } else if let Some(why) = queue.closed.clone() {
            Poll::Ready(Item::Closed(why))
        } else if queue.flow == Flow::Overflowed {
            queue.flow = Flow::Refreshing;
            Poll::Ready(Item::Overflowed)
        } else {
            Poll::Pending
        }
    }

    /// The next item, for a reader that does not wait.
    pub fn try_next(&self) -> Option<Item> {
        match self.poll_next(&Context::from_waker(Waker::noop())) {
            Poll::Ready(item) => Some(item),
            Poll::Pending => None,
        }
    }
}

#[cfg(test)]
mod tests;
