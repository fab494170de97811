//! What waits for the writer. Adding to it never waits for a disk.

use std::time::Duration;

use minoduel_shared::Time;
use parking_lot::{Condvar, Mutex};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{Record, documents};

type Work = dyn Fn(&Connection) -> rusqlite::Result<bool> + Send;

/// A change to the players. It may be tried several times, and says whether it could be made.
pub(super) struct PlayerChange {
    pub work: Box<Work>,
    /// Unless nobody waits for it.
    pub answer: Option<oneshot::Sender<bool>>,
}

impl PlayerChange {
    pub fn is_wanted(&self) -> bool {
        self.answer.as_ref().is_none_or(|answer| !answer.is_closed())
    }
}

#[derive(Default)]
pub(super) struct Writes {
    pub results: Vec<Record>,
    pub players: Vec<PlayerChange>,
    pub documents: documents::Changes,
    /// Each is told once all that was asked for before it is written.
    pub receipts: Vec<oneshot::Sender<()>>,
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
    pub fn add_result(&self, record: Record) {
        self.state.lock().writes.results.push(record);
        self.changed.notify_one();
    }

    /// A connection that has given up waiting leaves nothing behind.
    pub fn add_player_change(&self, change: PlayerChange) {
        let players = &mut self.state.lock().writes.players;
        if players.len() == players.capacity() {
            players.retain(PlayerChange::is_wanted);
        }
        players.push(change);
        self.changed.notify_one();
    }

    pub fn add_document(&self, key: String, json: Option<String>) {
        self.state.lock().writes.documents.insert(key, json);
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
        let is_idle = |State { writes, is_closed, .. }: &mut State| {
            let Writes { results, players, documents, receipts } = writes;
            results.is_empty()
                && players.is_empty()
                && documents.is_empty()
                && receipts.is_empty()
                && !*is_closed
        };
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
