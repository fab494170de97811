//! The bounded queue between whoever has something to say to a client and its socket.
//!
//! Pushing never waits. A client that falls too far behind loses its queue, and when it reads
//! again it is brought up to date afresh, so it never slows anyone else.

use std::{
    collections::VecDeque,
    sync::{Arc, Weak},
    task::{Context, Poll},
};

use bytes::Bytes;
use futures::task::AtomicWaker;
use minoduel_shared::{codec, protocol::ServerMessage};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;

use crate::refusal::Refusal;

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

    /// Like [`Outbox::push`], but with nothing queued it writes to the socket itself.
    pub fn deliver(&self, message: &Bytes) {
        let queue = self.0.0.lock();
        let is_clear =
            queue.messages.is_empty() && queue.flow == Flow::Open && queue.closed.is_none();
        let direct = queue.direct.as_ref().filter(|_| is_clear).and_then(Weak::upgrade);
        if !direct.is_some_and(|direct| direct.take(message)) {
            drop(queue);
            self.push(message.clone());
        }
    }

    pub fn push(&self, message: Bytes) {
        self.update(|queue| match queue.flow {
            Flow::Open if queue.messages.len() < MAX_MESSAGES && queue.bytes < MAX_BYTES => {
                queue.bytes += message.len();
                queue.messages.push_back(message);
            }
            Flow::Open => {
                (queue.messages, queue.bytes, queue.flow) = (VecDeque::new(), 0, Flow::Overflowed);
                queue.overflows.inc();
            }
            Flow::Overflowed | Flow::Refreshing => {}
        });
    }

    pub fn reopen(&self) {
        self.update(|queue| queue.flow = Flow::Open);
    }

    /// Ends the connection, after what is already queued.
    pub fn close(&self, why: Refusal) {
        self.update(|queue| queue.closed = queue.closed.take().or(Some(why)));
    }

    fn update(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.0.0.lock());
        self.0.1.wake();
    }

    pub fn poll_next(&self, cx: &Context<'_>) -> Poll<Item> {
        self.0.1.register(cx.waker());
        let mut queue = self.0.0.lock();
        if let Some(message) = queue.messages.pop_front() {
            queue.bytes -= message.len();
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
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;

    impl DirectWriter for Mutex<Vec<Bytes>> {
        fn take(&self, message: &Bytes) -> bool {
            self.lock().push(message.clone());
            true
        }
    }

    #[test]
    fn a_direct_write_never_overtakes_the_queue_or_follows_a_gap() {
        let (outbox, cx) = (Outbox::new(Counter::default()), Context::from_waker(Waker::noop()));
        let taken = Arc::new(Mutex::new(Vec::new()));
        outbox.set_direct_writer(Arc::downgrade(&taken) as _);
        outbox.deliver(&"first".into());
        outbox.push("second".into());
        outbox.deliver(&"third".into());
        for queued in ["second", "third"] {
            assert_eq!(outbox.poll_next(&cx), Poll::Ready(Item::Message(queued.into())));
        }
        outbox.deliver(&"fourth".into());
        (0..=MAX_MESSAGES).for_each(|_| outbox.push("lost".into()));
        outbox.deliver(&"after the gap".into());
        assert_eq!(*taken.lock(), ["first", "fourth"]);
    }

    #[test]
    fn an_overflow_is_told_once_and_nothing_follows_the_gap_until_it_reopens() {
        let (outbox, cx) = (Outbox::new(Counter::default()), Context::from_waker(Waker::noop()));
        let push = |text: &'static str| outbox.push(text.into());
        (0..=MAX_MESSAGES).for_each(|_| push("old"));
        assert_eq!(outbox.poll_next(&cx), Poll::Ready(Item::Overflowed));
        push("after the gap");
        assert_eq!(outbox.poll_next(&cx), Poll::Pending);
        outbox.reopen();
        push("fresh");
        assert_eq!(outbox.poll_next(&cx), Poll::Ready(Item::Message("fresh".into())));
    }
}
