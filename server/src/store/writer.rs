//! The one connection that writes. It keeps whatever it cannot write, and tries again.

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use minoduel_shared::{
    Time,
    protocol::{MatchId, Name, PlayerId},
};
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;
use tracing::{error, info, warn};

use super::{
    OpenError, Record, Save, Store, Stored, database, documents, players, queries,
    queue::{PlayerChange, Writes},
    record, saves,
    unstored::Unstored,
};

/// Long enough for another program's ordinary transaction.
const LOCK_TIMEOUT: Duration = Duration::from_millis(250);
/// What the replays of results that wait in memory may take. Beyond it they are only in files.
const MAX_WAITING_REPLAY_BYTES: usize = 128 << 20;

/// Only a store that has been failing for long has as many.
const MAX_WAITING_PLAYER_CHANGES: usize = 100_000;

struct WaitingResult {
    record: Record,
    is_in_file: bool,
}

/// A match that has ended.
pub struct FoundResult {
    pub replay: Option<Vec<u8>>,
    /// Otherwise it is still waiting for the database.
    pub is_recorded: bool,
}

pub struct Writer {
    store: Arc<Store>,
    folder: PathBuf,
    /// The most that replays may take.
    replay_bytes: u64,
    pub lock_timeout: Duration,
    connection: Option<Connection>,
    /// Of the servers that share a folder, only the one that has this locked saves its rooms.
    lock_file: Option<File>,
    /// The saves of the last run, until they are taken.
    earlier_saves: Option<Vec<Save>>,
    /// The same for the documents.
    earlier_documents: Option<Vec<(String, String)>>,
    documents: documents::Changes,
    receipts: Vec<oneshot::Sender<()>>,
    unstored: Unstored,
    results: Vec<WaitingResult>,
    players: Vec<PlayerChange>,
    /// Whether the stored saves are to go, and the one that is to be added then.
    clears_saves: bool,
    save: Option<Save>,
    /// Whether the log may still hold the last run's saves, which version 1 wrote with no salt.
    has_earlier_log: bool,
}

impl Writer {
    /// Fails only if the file is there and must not be touched.
    pub(super) fn open(
        store: Arc<Store>,
        folder: PathBuf,
        replay_bytes: u64,
    ) -> Result<Self, OpenError> {
        let unstored = Unstored::new(&folder);
        let results = unstored.load().into_iter().inspect(|record| store.cache_replay(record));
        let results = results.map(|record| WaitingResult { record, is_in_file: true }).collect();
        let mut writer = Self {
            store,
            folder,
            replay_bytes,
            lock_timeout: LOCK_TIMEOUT,
            connection: None,
            lock_file: None,
            earlier_saves: None,
            earlier_documents: None,
            documents: documents::Changes::new(),
            receipts: Vec::new(),
            unstored,
            results,
            players: Vec::new(),
            clears_saves: false,
            save: None,
            has_earlier_log: true,
        };
        match writer.connect(database::LOCK_TIMEOUT) {
            Err(error @ OpenError::Unwritable(..)) => {
                warn!("{error}; matches are played, and recorded once it can be written");
                writer.store.writing.note(Time::ZERO, &Err::<(), _>(error.cause()));
            }
            connected => connected?,
        }
        Ok(writer)
    }

    fn connect(&mut self, lock_timeout: Duration) -> Result<(), OpenError> {
        let path = super::path(&self.folder);
        let failed = |why: &dyn ToString| OpenError::Unwritable(path.clone(), why.to_string());
        let (connection, identity) = database::open(&path, lock_timeout)?;
        let lock_file = self.lock_folder().map_err(|error| failed(&error))?;
        let saves = lock_file.as_ref().map(|_| saves::read(&connection)).transpose();
        let saves = saves.map_err(|error| failed(&error))?;
        let documents = lock_file.as_ref().map(|_| documents::read(&connection)).transpose();
        self.earlier_documents = documents.map_err(|error| failed(&error))?;
        self.store.ratings.load(&connection).map_err(|error| failed(&error))?;
        self.store.start_reading(&path, identity)?;
        (self.lock_file, self.earlier_saves) = (lock_file, saves);
        self.connection = Some(connection);
        Ok(())
    }

    /// `None` if another server has it. Where files cannot be locked, it is taken to be free.
    fn lock_folder(&self) -> std::io::Result<Option<File>> {
        let file = File::create(super::path(&self.folder).with_extension("lock"))?;
        Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
    }

    /// Takes over from a server that has stopped. One that has crashed has left saves, and may be back.
    fn try_taking_over(&mut self) {
        let Some(connection) = self.connection.as_ref() else { return };
        if self.lock_file.is_none() && saves::is_empty(connection).unwrap_or(false) {
            self.lock_file = self.lock_folder().unwrap_or_default();
            self.earlier_documents =
                self.lock_file.as_ref().and_then(|_| documents::read(connection).ok());
        }
        let is_shared = self.lock_file.is_none();
        match (self.store.is_shared.swap(is_shared, Ordering::Relaxed), self.store.warning()) {
            (false, Some(warning)) => warn!("{warning}"),
            (true, None) => info!("the data folder is this server's alone now"),
            _ => {}
        }
    }

    pub fn connection(&self) -> Option<&Connection> {
        self.connection.as_ref()
    }

    /// What the last run saved. It is given once, when the database has opened.
    pub fn take_earlier_saves(&mut self) -> Option<Vec<Save>> {
        self.earlier_saves.take()
    }

    pub fn take_documents(&mut self) -> Option<Vec<(String, String)>> {
        self.earlier_documents.take()
    }

    /// For what was stored by name. It blocks.
    pub fn owner_of(&self, name: &Name) -> Option<PlayerId> {
        Some(players::owner_of(self.connection.as_ref()?, name).ok()??.id)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn find_result(&self, id: MatchId) -> rusqlite::Result<Option<FoundResult>> {
        let waiting = self.results.iter().find(|waiting| waiting.record.row.id == id);
        Ok(match (&self.connection, waiting) {
            (Some(database), _) if record::is_stored(database, id)? => {
                let replay = queries::replay(database, id, 0, u32::MAX)?;
                Some(FoundResult {
                    replay: replay.map(|(bytes, _)| bytes.into()),
                    is_recorded: true,
                })
            }
            (_, waiting) => waiting
                .map(|it| FoundResult { replay: it.record.replay.clone(), is_recorded: false }),
        })
    }

    /// Each save follows on from the one before, so none is taken until that is written.
    pub fn takes_a_save(&self) -> bool {
        self.lock_file.is_some() && self.earlier_saves.is_none() && self.save.is_none()
    }

    /// A save that `is_whole` takes the place of all before it.
    pub fn add_save(&mut self, save: Save, is_whole: bool) {
        self.clears_saves |= is_whole;
        self.save = Some(save);
    }

    pub fn clear_saves(&mut self) {
        if self.lock_file.is_some() && self.earlier_saves.is_none() {
            (self.clears_saves, self.save) = (true, None);
        }
    }

    /// Writes all that is waiting. Returns whether it could.
    pub fn write(&mut self, now: Time) -> bool {
        self.try_taking_over();
        let Writes { results, players, documents, receipts } = self.store.queue.take(now);
        self.documents.extend(documents);
        self.receipts.retain(|receipt| !receipt.is_closed());
        self.receipts.extend(receipts);
        self.results
            .extend(results.into_iter().map(|record| WaitingResult { record, is_in_file: false }));
        self.players.extend(players);
        self.players.retain(PlayerChange::is_wanted);
        self.players.truncate(MAX_WAITING_PLAYER_CHANGES);
        let outcome = self.try_writing();
        if outcome.is_err() {
            self.keep_results();
        }
        self.store.queue.done();
        self.store.writing.note(now, &outcome);
        outcome.is_ok()
    }

    /// The save comes last, so that no match leaves the saves before its result is stored.
    fn try_writing(&mut self) -> Result<(), String> {
        if self.connection.is_none() {
            self.connect(self.lock_timeout).map_err(|error| error.cause().to_owned())?;
        }
        // What failed may no longer be wanted, and having nothing to write would prove nothing.
        let tried = self.store.failing_since().map_or(Ok(()), |_| self.transact(|_| Ok(())));
        let written = tried.and_then(|()| self.write_results()).and_then(|()| self.write_players());
        let written =
            written.and_then(|()| self.write_documents()).and_then(|()| self.write_save());
        written.map_err(|error| database::cause(&super::path(&self.folder), &error))
    }

    fn transact<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        let connection = self.connection.as_ref().ok_or(rusqlite::Error::InvalidQuery)?;
        connection.busy_timeout(self.lock_timeout)?;
        let transaction =
            rusqlite::Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
        let done = work(&transaction)?;
        transaction.commit().map(|()| done)
    }

    fn write_results(&mut self) -> rusqlite::Result<()> {
        if self.results.is_empty() {
            return Ok(());
        }
        let ratings: Vec<_> = self.transact(|database| {
            let add = |WaitingResult { record, .. }: &WaitingResult| {
                let whole =
                    record.replay.is_none().then(|| self.unstored.reload(record.row.id)).flatten();
                record::add(database, whole.as_ref().unwrap_or(record), self.replay_bytes)
            };
            self.results.iter().map(add).collect()
        })?;
        self.store.unstored_results.set(0);
        for (WaitingResult { record, is_in_file }, ratings) in self.results.drain(..).zip(ratings) {
            if is_in_file {
                self.unstored.discard(record.row.id);
            }
            if let Some((players, ratings)) = record.rated_players().zip(ratings) {
                for (player, [_, after]) in players.into_iter().zip(ratings) {
                    self.store.ratings.set(player, after.value);
                }
            }
            // Nobody listens once the server has stopped.
            let _ = self.store.stored.send(Stored { id: record.row.id, ratings });
        }
        Ok(())
    }

    fn write_players(&mut self) -> rusqlite::Result<()> {
        if self.players.is_empty() {
            return Ok(());
        }
        let outcomes: Vec<_> =
            self.transact(|database| self.players.iter().map(|it| (it.work)(database)).collect())?;
        for (change, is_made) in self.players.drain(..).zip(outcomes) {
            if let Some(answer) = change.answer {
                // The change stands even if its client has gone.
                let _ = answer.send(is_made);
            }
        }
        Ok(())
    }

    fn write_documents(&mut self) -> rusqlite::Result<()> {
        if !self.documents.is_empty() {
            self.transact(|database| documents::write(database, &self.documents))?;
        }
        self.documents.clear();
        for receipt in self.receipts.drain(..) {
            // Whoever asked may have stopped waiting.
            let _ = receipt.send(());
        }
        Ok(())
    }

    fn write_save(&mut self) -> rusqlite::Result<()> {
        if self.clears_saves || self.save.is_some() {
            self.transact(|database| {
                self.clears_saves.then(|| saves::clear(database)).transpose()?;
                self.save.as_ref().map(|save| saves::add(database, save)).transpose()
            })?;
        }
        if self.clears_saves && std::mem::take(&mut self.has_earlier_log) {
            self.empty_log();
        }
        (self.clears_saves, self.save) = (false, None);
        Ok(())
    }

    /// Puts the results that wait into files, as far as the disk takes them.
    fn keep_results(&mut self) {
        self.store.unstored_results.set(self.results.len() as i64);
        for waiting in self.results.iter_mut().filter(|waiting| !waiting.is_in_file) {
            waiting.is_in_file = self.unstored.keep(&waiting.record).is_ok();
            if !waiting.is_in_file {
                break;
            }
        }
        let mut bytes = 0;
        for waiting in &mut self.results {
            bytes += waiting.record.replay.as_ref().map_or(0, Vec::len);
            waiting.record.replay.take_if(|_| bytes > MAX_WAITING_REPLAY_BYTES);
        }
    }

    /// Moves everything into the main file, so that a copy of that alone is whole.
    pub fn close(self) {
        for WaitingResult { record, .. } in self.results.iter().filter(|it| !it.is_in_file) {
            error!("the result of match {} is lost: {:?}", record.row.id, record.row);
        }
        self.empty_log();
    }

    fn empty_log(&self) {
        if let Some(connection) = &self.connection {
            // If this fails, the data is still safe in the write-ahead log.
            let _ = connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        }
    }
}
