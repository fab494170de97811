//! What the server remembers. One thread writes, one looks players up and one answers queries, so no
//! match waits for a disk and no result for a reader.

pub mod host_key;

mod backup;
mod batch;
mod commands;
mod database;
mod documents;
mod error;
mod figures;
mod files;
mod identity;
mod leaderboard;
mod lock;
mod person;
mod player_requests;
mod players;
mod profile;
mod queries;
mod query_requests;
mod queue;
mod rating;
mod ratings;
mod reader;
mod reason;
mod record;
mod replay_cache;
mod saves;
mod status;
mod unstored;
mod upgrade_key;
mod writer;

use std::{path::Path, sync::Arc, time::Duration};

use bytes::Bytes;
use minoduel_shared::protocol::{
    MatchId, Refusal, ServerId, StoreFault, Text, Token, channel::PrivateKey,
};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use serde::Serialize;
use tokio::sync::mpsc;

use self::{
    batch::Change, identity::Identity, lock::FolderLock, queue::WriteQueue, reader::Reader,
    replay_cache::ReplayCache, unstored::Unstored,
};
use crate::{identity::Address, ops::trouble::Trouble};

pub use self::{
    backup::{BackedUp, Restored, back_up, restore},
    batch::Stored,
    commands::{api_key, free_name, server_key},
    database::path,
    documents::Documents,
    error::OpenError,
    person::{Person, Viewer},
    players::{Found, Owner},
    queries::Search,
    ratings::Ratings,
    record::Record,
    saves::Save,
    writer::{FoundResult, Writer},
};
/// Nobody is kept waiting longer for a name or a list.
const QUERY_TIMEOUT: Duration = Duration::from_secs(4);
/// Lists and replays get a quarter of a core at most.
const QUERY_REST: u32 = 3;

struct Readers {
    players: Reader,
    queries: Reader,
}

pub struct Store {
    identity: Identity,
    /// A store that keeps nothing has none.
    readers: Option<Readers>,
    queue: WriteQueue,
    stored: mpsc::UnboundedSender<Stored>,
    /// Replays that are about to be asked for, whether or not they could be stored.
    replay_cache: Mutex<ReplayCache>,
    writing: Trouble<StoreFault>,
    reading: Arc<Trouble<StoreFault>>,
    unstored_results: Gauge,
    pub ratings: Ratings,
}

/// A store, and the parts of it that its server has to run.
pub struct StoreParts {
    pub store: Arc<Store>,
    pub writer: Option<Writer>,
    pub stored: mpsc::UnboundedReceiver<Stored>,
}

impl StoreParts {
    /// A store that keeps nothing, and has no complaint about it.
    pub fn none() -> Self {
        let (store, stored) = Store::new(Identity::random());
        Self { store: Arc::new(store), writer: None, stored }
    }

    /// Fails unless this is the folder's only server, and can write there and read all that is stored.
    /// Another program may have the database locked for writing.
    pub fn open(folder: &Path, replay_bytes: u64) -> anyhow::Result<Self> {
        let lock = FolderLock::take(folder)?;
        backup::finish_restore(folder)?;
        let (connection, path) = (database::open(folder)?, path(folder));
        backup::unseal(&connection, folder)?;
        let failed = |error| OpenError::of_database(&path, &error);
        let (mut store, stored) = Store::new(identity::read(&connection).map_err(failed)?);
        store.ratings.load(&connection).map_err(failed)?;
        let reader = |rest| Reader::start(&path, rest, store.reading.clone());
        store.readers = Some(Readers { players: reader(0)?, queries: reader(QUERY_REST)? });

        let last_batch = batch::last_written(&connection).map_err(failed)?;
        let (unstored, waiting) = Unstored::open(folder, last_batch)?;
        for change in waiting.changes() {
            match change {
                Change::Result(record) => store.cache_replay(record),
                Change::Name(name) => store.identity.name = Some(Text::lossy(name)),
                _ => {}
            }
        }
        let store = Arc::new(store);
        let writer = Writer::new(store.clone(), path, connection, unstored, replay_bytes, lock);
        Ok(Self { store, writer: Some(writer), stored })
    }
}

impl Store {
    fn new(identity: Identity) -> (Self, mpsc::UnboundedReceiver<Stored>) {
        let (sender, stored) = mpsc::unbounded_channel();
        let store = Self {
            identity,
            readers: None,
            queue: WriteQueue::default(),
            stored: sender,
            replay_cache: Mutex::default(),
            writing: Trouble::new("write the records"),
            reading: Arc::new(Trouble::new("read the records")),
            unstored_results: Gauge::default(),
            ratings: Ratings::default(),
        };
        (store, stored)
    }

    /// Whether the server is meant to keep records.
    pub fn is_wanted(&self) -> bool {
        self.readers.is_some()
    }

    /// A server that keeps no records has none.
    pub fn server_id(&self) -> Option<ServerId> {
        self.is_wanted().then_some(self.identity.id)
    }

    pub fn private_key(&self) -> PrivateKey {
        self.identity.key
    }

    /// What the server was called when it last ran.
    pub fn last_name(&self) -> Option<&Text<40>> {
        self.identity.name.as_ref()
    }

    pub fn remember_name(&self, name: &Text<40>) {
        if self.last_name() != Some(name) {
            self.change([Change::Name(name.to_string())]);
        }
    }

    /// It is read each time, since the host can replace it while the server runs.
    pub async fn api_key(&self, from: Address) -> Result<Token, Refusal> {
        self.look_up(from, identity::api_key).await
    }

    /// The one way to the disk. These are stored together or not at all, and after all earlier ones.
    fn change(&self, changes: impl IntoIterator<Item = Change>) {
        if self.is_wanted() {
            self.queue.add_changes(changes);
        }
    }

    /// Hands a result to the writer, which answers with [`Stored`] however long that takes.
    pub fn record(&self, record: Record) {
        self.cache_replay(&record);
        self.change([Change::Result(record)]);
    }

    /// The same, with a document that is stored together with the result or not at all.
    pub fn record_with(&self, record: Record, key: String, value: &impl Serialize) {
        self.cache_replay(&record);
        self.change([Change::Result(record), Change::document(key, Some(value))]);
    }

    fn cache_replay(&self, record: &Record) {
        if let Some(replay) = &record.replay {
            self.replay_cache.lock().add(record.row.id, Bytes::copy_from_slice(replay));
        }
    }

    /// Replaces a document, or with `None` deletes it.
    pub fn keep(&self, key: String, value: Option<&impl Serialize>) {
        self.change([Change::document(key, value)]);
    }

    /// Adds a save that follows on from the one before.
    pub fn add_save(&self, save: Save) {
        self.change([Change::Save(save)]);
    }

    /// Puts this save, or none, in the place of all before it.
    pub fn replace_saves(&self, save: Option<Save>) {
        self.change([Change::ClearSaves].into_iter().chain(save.map(Change::Save)));
    }

    /// Waits until the changes so far would outlast a crash, or says why they would not yet.
    pub async fn written(&self) -> Result<(), StoreFault> {
        if !self.is_wanted() {
            return Ok(());
        }
        self.in_time(async { self.queue.add_receipt().await.or(Err(StoreFault::Stopping)) }).await
    }

    /// Up to `max` bytes of a replay and its whole length, if it is kept.
    pub async fn replay(
        &self,
        from: Address,
        id: MatchId,
        offset: u32,
        max: u32,
    ) -> Result<Option<(Bytes, u32)>, Refusal> {
        let cached = self.replay_cache.lock().get(id);
        match cached {
            Some(whole) => {
                let end = whole.len().min((offset as usize).saturating_add(max as usize));
                Ok(Some((whole.slice(end.min(offset as usize)..end), whole.len() as u32)))
            }
            None if !self.is_wanted() => Ok(None),
            None => {
                self.query(from, move |database| queries::replay(database, id, offset, max)).await
            }
        }
    }

    async fn query<T: Send + 'static>(
        &self,
        from: Address,
        query: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.in_time(self.readers()?.queries.read(from, query)).await.map_err(Refusal::Store)
    }

    /// For what takes only an index, and must not wait behind the lists.
    async fn look_up<T: Send + 'static>(
        &self,
        from: Address,
        query: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.in_time(self.readers()?.players.read(from, query)).await.map_err(Refusal::Store)
    }

    fn readers(&self) -> Result<&Readers, Refusal> {
        self.readers.as_ref().ok_or(Refusal::Store(StoreFault::NoRecords))
    }

    async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, StoreFault>>,
    ) -> Result<T, StoreFault> {
        let outcome = tokio::time::timeout(QUERY_TIMEOUT, work).await;
        outcome.unwrap_or_else(|_| Err(self.excuse()))
    }

    /// Blocks until there is something to write, but no longer than `timeout`. Returns false after
    /// [`Store::close`].
    pub fn wait_for_writes(&self, timeout: Duration) -> bool {
        self.queue.wait(timeout)
    }

    pub fn close(&self) {
        self.queue.close();
    }
}

#[cfg(test)]
mod tests;
