//! What waits for the writer. Adding to it never waits for a disk.

use std::time::Duration;

use minoduel_shared::Time;
use parking_lot::{Condvar, Mutex};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::batch::{Batch, Change};

type Work = dyn Fn(&Connection) -> rusqlite::Result<bool> + Send;

/// A change that only the database can grant, such as a name that may be taken. It may be tried several
/// times. Nothing is promised before the answer, so it is kept only while someone waits for that.
pub(super) struct Request {
    pub work: Box<Work>,
    pub answer: oneshot::Sender<bool>,
}

#[derive(Default)]
pub(super) struct Writes {
    pub batch: Batch,
    /// They come after the batch.
    pub requests: Vec<Request>,
    /// Each is told once the batch would outlast a crash.
    pub receipts: Vec<oneshot::Sender<()>>,
}

impl Writes {
    fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.requests.is_empty() && self.receipts.is_empty()
    }

    pub fn append(&mut self, later: Self) {
        self.batch.extend(later.batch.into_changes());
        self.requests.extend(later.requests);
        self.receipts.extend(later.receipts);
        self.drop_abandoned();
    }

    /// A connection that has given up waiting leaves nothing behind.
    pub fn drop_abandoned(&mut self) {
        self.requests.retain(|request| !request.answer.is_closed());
        self.receipts.retain(|receipt| !receipt.is_closed());
    }
}

#[derive(Default)]
struct State {
    writes: Writes,
    /// When the writer took its present work.
    busy_since: Option<Time>,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct WriteQueue {
    state: Mutex<State>,
    changed: Condvar,
}

impl WriteQueue {
    /// The writer takes all of them or none.
    pub fn add_changes(&self, changes: impl IntoIterator<Item = Change>) {
        self.state.lock().writes.batch.extend(changes);
        self.changed.notify_one();
    }

    pub fn add_request(&self, request: Request) {
        let writes = &mut self.state.lock().writes;
        if writes.requests.len() == writes.requests.capacity() {
            writes.drop_abandoned();
        }
        writes.requests.push(request);
        self.changed.notify_one();
    }

    pub fn add_receipt(&self) -> oneshot::Receiver<()> {
        let (receipt, written) = oneshot::channel();
        self.state.lock().writes.receipts.push(receipt);
        self.changed.notify_one();
        written
    }

    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.changed.notify_one();
    }

    /// Waits for work, but no longer than `timeout`. Returns false once it is closed.
    pub fn wait(&self, timeout: Duration) -> bool {
        let is_idle = |state: &mut State| state.writes.is_empty() && !state.is_closed;
        let mut state = self.state.lock();
        self.changed.wait_while_for(&mut state, is_idle, timeout);
        !state.is_closed
    }

    pub fn take(&self, now: Time) -> Writes {
        let mut state = self.state.lock();
        state.busy_since = Some(now);
        std::mem::take(&mut state.writes)
    }

    pub fn done(&self) {
        self.state.lock().busy_since = None;
    }

    pub fn busy_since(&self) -> Option<Time> {
        self.state.lock().busy_since
    }
}
