//! The one connection that writes. What the database will not take goes to files, and is tried again.

use std::{path::PathBuf, sync::Arc, time::Duration};

use minoduel_shared::{
    Time,
    protocol::{MatchId, Name, PlayerId},
};
use rusqlite::{Connection, Transaction, TransactionBehavior};
use tracing::error;

use super::{
    Record, Store,
    batch::{self, Batch, Change, Stored},
    documents::{self, Documents},
    error::{self, OpenError},
    lock::FolderLock,
    players, queries,
    queue::Writes,
    record,
    saves::{self, Save},
    unstored::Unstored,
};

/// Long enough for another program's ordinary transaction.
const LOCK_TIMEOUT: Duration = Duration::from_millis(250);
/// What replays may take in memory while the disk takes no files either.
const MAX_WAITING_REPLAY_BYTES: usize = 128 << 20;

/// A match that has ended.
pub struct FoundResult {
    pub replay: Option<Vec<u8>>,
    /// Otherwise it is still waiting for the database.
    pub is_recorded: bool,
}

pub struct Writer {
    store: Arc<Store>,
    path: PathBuf,
    connection: Connection,
    pub lock_timeout: Duration,
    /// The most that replays may take.
    replay_bytes: u64,
    unstored: Unstored,
    /// What is neither in the database nor in a file. It comes after all that is.
    waiting: Writes,
    /// Whether the log may still hold the last run's saves, which version 1 wrote with no salt.
    has_earlier_log: bool,
    /// It is the last to be dropped.
    _lock: FolderLock,
}

impl Writer {
    pub(super) fn new(
        store: Arc<Store>,
        path: PathBuf,
        connection: Connection,
        unstored: Unstored,
        replay_bytes: u64,
        lock: FolderLock,
    ) -> Self {
        Self {
            store,
            path,
            connection,
            lock_timeout: LOCK_TIMEOUT,
            replay_bytes,
            unstored,
            waiting: Writes::default(),
            has_earlier_log: true,
            _lock: lock,
        }
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The documents and the saves, as they are with all that waits in files.
    pub fn read_back(&self) -> anyhow::Result<(Documents, Vec<Save>)> {
        let failed = |error| OpenError::of_database(&self.path, &error);
        let mut documents = documents::read(&self.connection).map_err(failed)?;
        let mut saves = saves::read(&self.connection).map_err(failed)?;
        for file in self.unstored.files() {
            for change in file.read()?.unwrap_or_default().into_changes() {
                match change {
                    Change::Document { key, json: Some(json) } => _ = documents.insert(key, json),
                    Change::Document { key, json: None } => _ = documents.remove(&key),
                    Change::Save(save) => saves.push(save),
                    Change::ClearSaves => saves.clear(),
                    _ => {}
                }
            }
        }
        Ok((documents, saves))
    }

    /// For what was stored by name. It blocks.
    pub fn owner_of(&self, name: &Name) -> Result<Option<PlayerId>, OpenError> {
        let owner = players::owner_of(&self.connection, name);
        Ok(owner.map_err(|error| OpenError::of_database(&self.path, &error))?.map(|it| it.id))
    }

    /// It blocks.
    pub fn name_of(&self, player: PlayerId) -> Option<Name> {
        players::name_of(&self.connection, player).ok()?
    }

    /// Those that an earlier release left waiting, each in a file of its own with no bracket.
    pub fn released_results(&self) -> anyhow::Result<Vec<Record>> {
        let mut results = Vec::new();
        for file in self.unstored.files().filter(|file| file.number.is_none()) {
            results.extend(file.read()?.unwrap_or_default().results().cloned());
        }
        Ok(results)
    }

    pub fn find_result(&self, id: MatchId) -> anyhow::Result<Option<FoundResult>> {
        if record::is_stored(&self.connection, id)? {
            let replay = queries::replay(&self.connection, id, 0, u32::MAX)?;
            let replay = replay.map(|(bytes, _)| bytes.into());
            return Ok(Some(FoundResult { replay, is_recorded: true }));
        }
        let waiting = self.unstored.result(id)?;
        Ok(waiting.map(|record| FoundResult { replay: record.replay, is_recorded: false }))
    }

    /// Writes all that is waiting. Returns whether the database took it.
    pub fn write(&mut self, now: Time) -> bool {
        self.waiting.append(self.store.queue.take(now));
        let outcome = self.write_files().and_then(|()| self.write_waiting());
        if outcome.is_err() {
            self.move_to_file();
        }
        if self.waiting.batch.is_empty() {
            // Whoever asked may have stopped waiting.
            self.waiting.receipts.drain(..).for_each(|receipt| _ = receipt.send(()));
        }
        let results = self.unstored.result_count() + self.waiting.batch.results().count();
        self.store.unstored_results.set(results as i64);
        self.store.queue.done();
        self.store
            .writing
            .note(now, outcome.as_ref().err().map(|why| error::fault(&self.path, why)));
        outcome.is_ok()
    }

    fn begin(&self) -> rusqlite::Result<Transaction<'_>> {
        self.connection.busy_timeout(self.lock_timeout)?;
        Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)
    }

    fn write_files(&mut self) -> anyhow::Result<()> {
        while let Some(file) = { self.unstored.files().next() } {
            let transaction = self.begin()?;
            let batch = file.read()?.unwrap_or_default();
            let stored = batch.write(&transaction, self.replay_bytes)?;
            if let Some(number) = file.number {
                batch::note_written(&transaction, number)?;
            }
            transaction.commit()?;
            self.unstored.delete_oldest();
            self.committed(&batch, stored);
        }
        Ok(())
    }

    fn write_waiting(&mut self) -> anyhow::Result<()> {
        let Writes { batch, requests, .. } = &self.waiting;
        // What failed may no longer be wanted, and only a write shows that the trouble is over.
        if batch.is_empty() && requests.is_empty() && self.store.failing_since().is_none() {
            return Ok(());
        }
        let transaction = self.begin()?;
        let stored = batch.write(&transaction, self.replay_bytes)?;
        let answers = requests.iter().map(|request| (request.work)(&transaction));
        let answers: Vec<_> = answers.collect::<Result<_, _>>()?;
        batch::note_written(&transaction, self.unstored.next_number())?;
        transaction.commit()?;
        self.unstored.skip_number();
        let batch = std::mem::take(&mut self.waiting.batch);
        self.committed(&batch, stored);
        for (request, is_granted) in self.waiting.requests.drain(..).zip(answers) {
            // The change stands even if its client has just gone.
            let _ = request.answer.send(is_granted);
        }
        Ok(())
    }

    fn committed(&mut self, batch: &Batch, stored: Vec<Stored>) {
        for (record, stored) in batch.results().zip(stored) {
            if let Some((players, ratings)) = record.rated_players().zip(stored.ratings) {
                for (player, [_, after]) in players.into_iter().zip(ratings) {
                    self.store.ratings.set(player, after.value);
                }
            }
            // Nobody listens once the server has stopped.
            let _ = self.store.stored.send(stored);
        }
        if self.has_earlier_log && batch.changes().any(|it| matches!(it, Change::ClearSaves)) {
            self.has_earlier_log = false;
            self.empty_log();
        }
    }

    fn move_to_file(&mut self) {
        let batch = &mut self.waiting.batch;
        if batch.is_empty() {
            return;
        }
        match self.unstored.add(batch) {
            Ok(()) => *batch = Batch::default(),
            Err(_) => batch.limit_replays(MAX_WAITING_REPLAY_BYTES),
        }
    }

    /// Moves everything into the main file, so that a copy of that alone is whole.
    pub fn close(self) {
        if !self.waiting.batch.is_empty() {
            error!(
                "the disk takes nothing, so the latest changes are lost: {}",
                self.store.excuse()
            );
        }
        for record in self.waiting.batch.results() {
            error!("the result of match {} is lost: {:?}", record.row.id, record.row);
        }
        self.empty_log();
    }

    fn empty_log(&self) {
        // If this fails, the data is still safe in the write-ahead log.
        let _ = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    }
}
