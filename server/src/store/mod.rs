//! What the server remembers. One thread owns the database, so no match ever waits for a disk.

mod database;
mod names;
mod queries;
mod record;
mod replay_cache;

use std::{
    path::{Path, PathBuf},
    sync::mpsc,
    time::Duration,
};

use bytes::Bytes;
use minoduel_platform::clock;
use minoduel_shared::{
    Time,
    protocol::{MatchId, MatchRow, Name, Page, PlayerRow, Rating, ServerId, Token},
};
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tracing::warn;

pub use database::OpenError;
pub use names::{Claim, PlayerId};
pub use record::Record;

use self::{database::Database, replay_cache::ReplayCache};
use crate::{rate_limiter::RateLimiter, refusal::Refusal};

/// Room for every room to finish a match at once.
const MAX_JOBS: usize = 8192;
/// Nobody is kept waiting longer for an answer, though the work may still be done.
pub(crate) const QUERY_TIMEOUT: Duration = Duration::from_secs(4);

type Job = Box<dyn FnOnce(&mut Database) + Send>;

#[derive(Debug)]
pub struct Store {
    /// Or why there is none. `None` if none was wanted.
    database: Result<(ServerId, mpsc::SyncSender<Job>), Option<String>>,
    /// Replays that are about to be asked for, whether or not they could be stored.
    replay_cache: Mutex<ReplayCache>,
    last_recorded: Mutex<Option<Time>>,
    /// Each new name is a row for ever, so they cannot come at any rate.
    new_names: Mutex<RateLimiter>,
}

pub fn path(folder: &Path) -> PathBuf {
    folder.join("minoduel.sqlite")
}

impl Store {
    /// A store that keeps nothing, and has no complaint about it.
    pub fn none() -> Self {
        Self {
            database: Err(None),
            replay_cache: Mutex::default(),
            last_recorded: Mutex::default(),
            new_names: Mutex::new(RateLimiter::new(10, 500)),
        }
    }

    /// Fails only if the file is there and must not be touched. If it merely cannot be written,
    /// matches are played all the same.
    pub fn open(folder: &Path, replay_bytes: u64) -> Result<Self, OpenError> {
        let database = match Database::open(&path(folder), replay_bytes) {
            Ok(mut database) => {
                let (id, (jobs, inbox)) = (database.id, mpsc::sync_channel::<Job>(MAX_JOBS));
                std::thread::spawn(move || inbox.into_iter().for_each(|job| job(&mut database)));
                Ok((id, jobs))
            }
            Err(OpenError::Unwritable(path, why)) => {
                warn!(
                    "no match will be recorded, because {} cannot be written: {why}",
                    path.display()
                );
                Err(Some(why))
            }
            Err(other) => return Err(other),
        };
        Ok(Self { database, ..Self::none() })
    }

    pub fn id(&self) -> Option<ServerId> {
        self.database.as_ref().ok().map(|&(id, _)| id)
    }

    /// Whether matches are meant to be recorded.
    pub fn is_wanted(&self) -> bool {
        !matches!(self.database, Err(None))
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let failed = |why: &str| Refusal::Store(why.to_owned());
        let (_, jobs) = self
            .database
            .as_ref()
            .map_err(|why| failed(why.as_deref().unwrap_or("it keeps none")))?;
        let (answer, answered) = oneshot::channel();
        let job = move |database: &mut Database| drop(answer.send(work(database)));
        jobs.try_send(Box::new(job)).map_err(|_| failed("it is too busy"))?;
        match tokio::time::timeout(QUERY_TIMEOUT, answered).await {
            Ok(Ok(outcome)) => outcome.map_err(|error| failed(&error.to_string())),
            _ => Err(failed("its disk is too slow")),
        }
    }

    /// Stores a match in one transaction. Gives each seat's rating before and after, if it is rated.
    pub async fn record(&self, record: Record) -> Result<Option<[[Rating; 2]; 2]>, Refusal> {
        if let Some(replay) = &record.replay {
            self.replay_cache.lock().add(record.row.id, replay.clone());
        }
        let recorded = self.run(move |database| database.record(&record)).await;
        *self.last_recorded.lock() = Some(clock::now());
        recorded
    }

    /// When [`Store::record`] last answered.
    pub fn last_recorded(&self) -> Option<Time> {
        *self.last_recorded.lock()
    }

    /// Finds out who may use a name. With `claim`, a free one is given to the asker.
    pub async fn identify(&self, name: Name, claim: Option<Token>) -> Result<Claim, Refusal> {
        let may_register = claim.is_some() && self.new_names.lock().spend(clock::now());
        self.run(move |database| database.identify(&name, claim, may_register)).await
    }

    pub async fn players(&self, offset: u32, max: u32) -> Result<Page<PlayerRow>, Refusal> {
        self.run(move |database| database.players(offset, max)).await
    }

    pub async fn matches(&self, offset: u32, max: u32) -> Result<Page<MatchRow>, Refusal> {
        self.run(move |database| database.matches(offset, max)).await
    }

    /// Moves everything into the main file, so that a copy of that alone is whole.
    pub async fn settle(&self) {
        // If this fails, the data is still safe in the write-ahead log.
        let _ = self
            .run(|database| database.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"))
            .await;
    }

    /// Up to `most` bytes of a replay, and its whole length.
    pub async fn replay(&self, id: MatchId, offset: u32, max: u32) -> Option<(Bytes, u32)> {
        let Some(whole) = self.replay_cache.lock().get(id) else {
            return self.run(move |database| database.replay(id, offset, max)).await.ok()?;
        };
        let end = whole.len().min((offset as usize).saturating_add(max as usize));
        Some((whole.slice(end.min(offset as usize)..end), whole.len() as u32))
    }
}

/// Lets a name be claimed afresh, whether or not a server is running.
pub fn free_name(folder: &Path, name: &Name) -> anyhow::Result<()> {
    let path = path(folder);
    anyhow::ensure!(
        path.exists(),
        "there is no {}; give the server's folder with --data",
        path.display()
    );
    anyhow::ensure!(
        Database::open(&path, u64::MAX)?.free(name)?,
        "nobody owns the name {name}; check its spelling"
    );
    Ok(())
}

#[cfg(test)]
mod tests;
