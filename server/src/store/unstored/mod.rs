//! Batches that the database would not take, each in a file until it does, so that they outlast the server.

mod file;
mod v1;
mod v2;

use std::{
    collections::{BTreeSet, HashSet, VecDeque},
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::bail;
use minoduel_shared::protocol::MatchId;
use minoduel_words::say;
use tracing::warn;

use super::{
    batch::{Batch, Change, Subject},
    error::OpenError,
    files,
    record::Record,
};

pub(super) use self::file::BatchFile;
pub(super) const FOLDER: &str = "unstored";

/// What has to be known of a file without reading it.
struct Waiting {
    file: BatchFile,
    results: Vec<MatchId>,
    /// Those of its changes that no later file has replaced. With none left, the file is needless.
    subjects: HashSet<Option<Subject>>,
}

impl Waiting {
    fn new(file: BatchFile, batch: &Batch) -> Self {
        let results = batch.results().map(|record| record.row.id).collect();
        Self { file, results, subjects: batch.changes().map(Change::subject).collect() }
    }
}

pub(super) struct Unstored {
    data_folder: PathBuf,
    /// The oldest first.
    waiting: VecDeque<Waiting>,
    /// That of the latest batch, whether it is in a file or in the database.
    last_number: u64,
}

impl Unstored {
    /// Takes up the files that come after the database's `last_batch`, and gives all that is in them.
    pub fn open(data_folder: &Path, last_batch: u64) -> anyhow::Result<(Self, Batch)> {
        let (mut waiting, mut all, mut last_number) =
            (VecDeque::new(), Batch::default(), last_batch);
        for (file, batch) in read_all(data_folder)? {
            if file.is_stored(last_batch) {
                file.delete();
            } else {
                last_number = file.number.unwrap_or(last_number);
                waiting.push_back(Waiting::new(file, &batch));
                all.extend(batch.into_changes());
            }
        }
        Ok((Self { data_folder: data_folder.to_owned(), waiting, last_number }, all))
    }

    /// For the next batch, wherever it goes.
    pub fn next_number(&self) -> u64 {
        self.last_number + 1
    }

    /// The database has taken the next batch, so it needs no file.
    pub fn skip_number(&mut self) {
        self.last_number += 1;
    }

    /// Writes the next batch to a file, and deletes the files that it makes needless.
    pub fn add(&mut self, batch: &Batch) -> io::Result<()> {
        let folder = self.data_folder.join(FOLDER);
        if !folder.exists() {
            fs::create_dir(&folder)?;
            files::give_to_owner_of(&self.data_folder, &folder);
            files::sync_names(&self.data_folder);
        }
        let file = BatchFile::write(&folder, self.next_number(), batch)?;
        self.last_number += 1;
        let replaced: HashSet<_> = batch.changes().filter_map(Change::replaces).map(Some).collect();
        self.waiting.retain_mut(|earlier| {
            earlier.subjects.retain(|subject| !replaced.contains(subject));
            if earlier.subjects.is_empty() {
                earlier.file.delete();
            }
            !earlier.subjects.is_empty()
        });
        self.waiting.push_back(Waiting::new(file, batch));
        Ok(())
    }

    /// The oldest first.
    pub fn files(&self) -> impl Iterator<Item = &BatchFile> {
        self.waiting.iter().map(|waiting| &waiting.file)
    }

    pub fn delete_oldest(&mut self) {
        if let Some(oldest) = self.waiting.pop_front() {
            oldest.file.delete();
        }
    }

    pub fn result_count(&self) -> usize {
        self.waiting.iter().map(|waiting| waiting.results.len()).sum()
    }

    pub fn result(&self, id: MatchId) -> anyhow::Result<Option<Record>> {
        let Some(waiting) = self.waiting.iter().find(|it| it.results.contains(&id)) else {
            return Ok(None);
        };
        let batch = waiting.file.read()?.unwrap_or_default();
        Ok(batch.results().find(|record| record.row.id == id).cloned())
    }
}

/// Every file with its batch, the oldest first. A server may be running.
pub(super) fn read_all(data_folder: &Path) -> anyhow::Result<Vec<(BatchFile, Batch)>> {
    let folder = data_folder.join(FOLDER);
    let (mut seen, mut batches) = (BTreeSet::new(), Vec::new());
    // A file that goes meanwhile may have been replaced by one that is not in the list.
    loop {
        let listed = list(&folder).map_err(|error| OpenError::unusable(&folder, error))?;
        let new: Vec<_> = listed.into_iter().filter(|file| seen.insert(file.clone())).collect();
        if new.is_empty() {
            break;
        }
        for file in new {
            match file.read() {
                Ok(batch) => batches.extend(batch.map(|batch| (file, batch))),
                // It has no ban or tournament in it.
                Err(why) if file.number.is_none() => {
                    warn!("cannot read {}: {why}", file.path.display());
                }
                Err(why) => bail!(say!(data_changes_unreadable, file = file.path.display(), why)),
            }
        }
    }
    let ended = |batch: &Batch| batch.results().next().map(|record| record.row.ended);
    batches.sort_by_key(|(file, batch)| (file.number, ended(batch)));
    Ok(batches)
}

fn list(folder: &Path) -> io::Result<Vec<BatchFile>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.collect::<io::Result<Vec<_>>>()?,
    };
    Ok(entries.into_iter().filter_map(|entry| BatchFile::at(entry.path())).collect())
}
