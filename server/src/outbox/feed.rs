//! Messages for a whole crowd. Adding one costs the same however many follow the feed: each outbox
//! takes what is new whenever it is used, so its messages stay in order.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Bound,
    sync::Arc,
};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{ConnId, MAX_MESSAGES, Outbox};

/// Other tasks run between so many writes, which take a third of a millisecond.
const WRITES_AT_A_TIME: usize = 32;

#[derive(Default)]
struct Latest {
    /// How many messages came before these.
    dropped: u64,
    messages: VecDeque<Bytes>,
}

#[derive(Default)]
pub struct Feed {
    latest: Mutex<Latest>,
    followers: Mutex<BTreeMap<ConnId, Outbox>>,
    news: Notify,
}

/// An outbox's place in a feed.
pub(super) struct Subscription {
    feed: Arc<Feed>,
    next: u64,
}

impl Subscription {
    /// Gives `take` each new message, or `None` if some have been missed.
    pub fn catch_up(&mut self, mut take: impl FnMut(Option<Bytes>)) {
        let latest = self.feed.latest.lock();
        match self.next.checked_sub(latest.dropped) {
            Some(seen) => latest.messages.range(seen as usize..).cloned().map(Some).for_each(take),
            None => take(None),
        }
        self.next = latest.end();
    }
}

impl Latest {
    fn end(&self) -> u64 {
        self.dropped + self.messages.len() as u64
    }
}

impl Feed {
    pub fn publish(&self, message: Bytes) {
        if self.followers.lock().is_empty() {
            return;
        }
        let mut latest = self.latest.lock();
        if latest.messages.len() == MAX_MESSAGES {
            latest.messages.pop_front();
            latest.dropped += 1;
        }
        latest.messages.push_back(message);
        self.news.notify_one();
    }

    /// The outbox gets what is published from now on.
    pub fn subscribe(self: &Arc<Self>, conn: ConnId, outbox: &Outbox) {
        let next = self.latest.lock().end();
        outbox.update(|queue| queue.subscription = Some(Subscription { feed: self.clone(), next }));
        self.followers.lock().insert(conn, outbox.clone());
    }

    /// The outbox keeps what has been published so far.
    pub fn unsubscribe(&self, conn: ConnId) {
        let mut followers = self.followers.lock();
        let outbox = followers.remove(&conn);
        if followers.is_empty() {
            // This frees its last node. Most rooms have no spectators.
            followers.clear();
        }
        drop(followers);
        if let Some(outbox) = outbox {
            outbox.update(|queue| queue.subscription = None);
        }
    }

    /// Gets each message on its way to every follower, for ever.
    pub async fn deliver(&self) {
        loop {
            self.news.notified().await;
            let mut after = Bound::Unbounded;
            loop {
                let some: Vec<_> = (self.followers.lock().range((after, Bound::Unbounded)))
                    .take(WRITES_AT_A_TIME)
                    .map(|(&conn, outbox)| (conn, outbox.clone()))
                    .collect();
                some.iter().for_each(|(_, outbox)| outbox.deliver(None));
                let Some(&(last, _)) = some.get(WRITES_AT_A_TIME - 1) else { break };
                after = Bound::Excluded(last);
                tokio::task::yield_now().await;
            }
        }
    }
}
