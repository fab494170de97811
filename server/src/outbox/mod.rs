//! The bounded queue between whoever has something to say to a client and its socket.
//!
//! Pushing never waits. A client that falls too far behind loses its queue, and when it reads
//! again it is brought up to date afresh, so it never slows anyone else.

mod feed;

use std::{
    collections::VecDeque,
    sync::{Arc, Weak},
    task::{Context, Poll, Waker},
};

use bytes::Bytes;
use futures::task::AtomicWaker;
use minoduel_shared::{codec, protocol::ServerMessage};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;

pub use self::feed::Feed;
use self::feed::Subscription;
use crate::refusal::Refusal;

/// Names one connection. A client that connects again has a higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConnId(pub u64);

/// About six seconds of frames.
const MAX_MESSAGES: usize = 128;
const MAX_BYTES: usize = 64 * 1024;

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
    messages: VecDeque<Bytes>,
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
        match (self.flow, message.filter(|_| has_room)) {
            (Flow::Open, Some(message)) => {
                self.bytes += weight(&message);
                self.messages.push_back(message);
            }
            (Flow::Open, None) => {
                (self.messages, self.bytes, self.flow) = (VecDeque::new(), 0, Flow::Overflowed);
                self.overflows.inc();
            }
            (Flow::Overflowed | Flow::Refreshing, _) => {}
        }
    }

    fn pop(&mut self) -> Option<Bytes> {
        self.messages.pop_front().inspect(|message| self.bytes -= weight(message))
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

    /// Says that a request was not carried out.
    pub fn refuse(&self, why: &Refusal) {
        self.send(&ServerMessage::Refused(why.notice()));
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
        let direct = queue.direct.as_ref().filter(|_| is_alone).and_then(Weak::upgrade);
        if direct.is_some_and(|direct| direct.take(&queue.messages[0])) {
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
