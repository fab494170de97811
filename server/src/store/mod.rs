//! What the server remembers. One thread writes, one looks players up and one answers queries, so no
//! match waits for a disk and no result for a reader.

mod commands;
mod database;
mod documents;
mod player_requests;
mod players;
mod queries;
mod queue;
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

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock, atomic::AtomicBool},
    time::Duration,
};

use bytes::Bytes;
use minoduel_shared::protocol::{
    MatchId, MatchRow, Name, Page, PlayerRow, Rating, Refusal, Sentence, Token,
};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use serde::Serialize;
use tokio::sync::mpsc;

pub use self::{
    commands::{api_key, back_up, free_name, server_key},
    database::{OpenError, ServerIdentity},
    players::{Found, Owner},
    queries::Viewer,
    ratings::Ratings,
    record::Record,
    saves::Save,
    writer::{FoundResult, Writer},
};
use self::{queue::WriteQueue, reader::Reader, replay_cache::ReplayCache};
use crate::{identity::Address, ops::trouble::Trouble};

/// Nobody is kept waiting longer for a name or a list.
const QUERY_TIMEOUT: Duration = Duration::from_secs(4);
/// Lists and replays get a quarter of a core at most.
const QUERY_REST: u32 = 3;
const STOPPING: &str = "it is stopping";

/// A result is on the disk.
#[derive(Clone, Copy, Debug)]
pub struct Stored {
    pub id: MatchId,
    /// Each seat's rating before and after, if it is rated.
    pub ratings: Option<[[Rating; 2]; 2]>,
}

/// What there is once the database has opened.
struct Readers {
    identity: ServerIdentity,
    players: Reader,
    queries: Reader,
}

pub struct Store {
    is_wanted: bool,
    /// Another server saves its rooms here, so this one cannot.
    is_shared: AtomicBool,
    readers: OnceLock<Readers>,
    queue: WriteQueue,
    stored: mpsc::UnboundedSender<Stored>,
    /// Replays that are about to be asked for, whether or not they could be stored.
    replay_cache: Mutex<ReplayCache>,
    writing: Trouble,
    reading: Arc<Trouble>,
    unstored_results: Gauge,
    pub ratings: Ratings,
}

/// A store, and the parts of it that its server has to run.
pub struct StoreParts {
    pub store: Arc<Store>,
    pub writer: Option<Writer>,
    pub stored: mpsc::UnboundedReceiver<Stored>,
}

pub fn path(folder: &Path) -> PathBuf {
    folder.join("minoduel.sqlite")
}

impl StoreParts {
    /// A store that keeps nothing, and has no complaint about it.
    pub fn none() -> Self {
        Self::new(false)
    }

    /// Fails only if the file is there and must not be touched. If it merely cannot be written,
    /// matches are played all the same, and the writer goes on trying.
    pub fn open(folder: &Path, replay_bytes: u64) -> Result<Self, OpenError> {
        let parts = Self::new(true);
        let writer = Writer::open(parts.store.clone(), folder.to_owned(), replay_bytes)?;
        Ok(Self { writer: Some(writer), ..parts })
    }

    fn new(is_wanted: bool) -> Self {
        let (sender, stored) = mpsc::unbounded_channel();
        let store = Store {
            is_wanted,
            is_shared: AtomicBool::new(false),
            readers: OnceLock::new(),
            queue: WriteQueue::default(),
            stored: sender,
            replay_cache: Mutex::default(),
            writing: Trouble::new("write the records"),
            reading: Arc::new(Trouble::new("read the records")),
            unstored_results: Gauge::default(),
            ratings: Ratings::default(),
        };
        Self { store: Arc::new(store), writer: None, stored }
    }
}

impl Store {
    /// Once the database has opened.
    pub fn identity(&self) -> Option<ServerIdentity> {
        self.readers.get().map(|readers| readers.identity)
    }

    /// Whether the server is meant to keep records.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    /// It is read each time, since the host can replace it while the server runs.
    pub async fn api_key(&self, from: Address) -> Result<Token, Refusal> {
        self.look_up(from, database::api_key).await
    }

    fn start_reading(&self, path: &Path, identity: ServerIdentity) -> Result<(), OpenError> {
        let start = |rest| Reader::start(path, rest, self.reading.clone());
        let readers = Readers { identity, players: start(0)?, queries: start(QUERY_REST)? };
        self.readers.get_or_init(|| readers);
        Ok(())
    }

    /// Hands a result to the writer, which answers with [`Stored`] however long that takes. Returns
    /// false if no records are wanted.
    pub fn record(&self, record: Record) -> bool {
        self.cache_replay(&record);
        self.is_wanted.then(|| self.queue.add_result(record)).is_some()
    }

    /// The same, with a document that is stored together with the result or not at all.
    pub fn record_with(&self, record: Record, key: String, value: &impl Serialize) -> bool {
        self.keep(key, Some(value));
        self.record(record)
    }

    fn cache_replay(&self, record: &Record) {
        if let Some(replay) = &record.replay {
            self.replay_cache.lock().add(record.row.id, Bytes::copy_from_slice(replay));
        }
    }

    /// Replaces a document, or with `None` deletes it.
    pub fn keep(&self, key: String, value: Option<&impl Serialize>) {
        if self.is_wanted {
            let json =
                value.map(|value| serde_json::to_string(value).expect("no map's keys are odd"));
            self.queue.add_document(key, json);
        }
    }

    /// Waits until the documents so far are on the disk, or says why they are not yet.
    pub async fn written(&self) -> Result<(), Sentence> {
        if !self.is_wanted {
            return Ok(());
        }
        self.in_time(async { self.queue.add_receipt().await.or(Err(STOPPING.to_owned())) }).await
    }

    /// Who has won the most since a time in seconds since 1970.
    pub async fn wins(
        &self,
        from: Address,
        since: u64,
        max: u32,
    ) -> Result<Vec<(Name, u32)>, Refusal> {
        self.query(from, move |database| queries::wins(database, since, max)).await
    }

    pub async fn players(
        &self,
        from: Address,
        offset: u32,
        max: u32,
    ) -> Result<Page<PlayerRow>, Refusal> {
        self.query(from, move |database| queries::players(database, offset, max)).await
    }

    /// With the first `max_players` of each match.
    pub async fn history(
        &self,
        from: Address,
        viewer: Viewer,
        offset: u32,
        max: u32,
        max_players: u32,
    ) -> Result<Page<MatchRow>, Refusal> {
        self.query(from, move |database| {
            queries::history(database, viewer, offset, max, max_players)
        })
        .await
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
            None if self.identity().is_none() => Ok(None),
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
        let why = || if self.is_wanted { self.excuse() } else { "it keeps none".to_owned() };
        self.readers.get().ok_or_else(|| Refusal::store(&why()))
    }

    async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, String>>,
    ) -> Result<T, Sentence> {
        let outcome = tokio::time::timeout(QUERY_TIMEOUT, work).await;
        outcome.unwrap_or_else(|_| Err(self.excuse())).map_err(|why| Sentence::lossy(&why))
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
