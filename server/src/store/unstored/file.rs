//! One file of `unstored/`: its name, and what is in it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use minoduel_shared::codec;

use super::{v1, v2};
use crate::{
    store::{
        batch::{Batch, Change},
        files,
    },
    versioned,
};

const PREFIX: &str = "batch-";
/// A host can tell by it whether a result is waiting.
const WITH_RESULT: &str = "result";
const WITHOUT_RESULT: &str = "changes";
/// SQLite's own limit on a row.
const MAX_BYTES: usize = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::store) struct BatchFile {
    /// A file of version 1 has none. It has one result, which does no harm if it is stored twice.
    pub number: Option<u64>,
    pub path: PathBuf,
}

impl BatchFile {
    /// `None` for a file of some other kind.
    pub fn at(path: PathBuf) -> Option<Self> {
        let (stem, extension) = path.file_name()?.to_str()?.split_once('.')?;
        let number = match (stem.strip_prefix(PREFIX), extension) {
            // The database has to hold it.
            (Some(number), WITH_RESULT | WITHOUT_RESULT) => {
                Some(number.parse::<i64>().ok()?.try_into().ok()?)
            }
            (None, WITH_RESULT) => None,
            _ => return None,
        };
        Some(Self { number, path })
    }

    pub fn write(folder: &Path, number: u64, batch: &Batch) -> io::Result<Self> {
        let extension = if batch.results().next().is_some() { WITH_RESULT } else { WITHOUT_RESULT };
        let name = format!("{PREFIX}{number:010}.{extension}");
        let changes: Vec<_> = batch.changes().map(v2::Change::from).collect();
        files::write(folder, &name, &versioned::encode(v2::VERSION, &changes))?;
        Ok(Self { number: Some(number), path: folder.join(name) })
    }

    /// Whether a database that has come as far as `last_batch` is known to have it.
    pub fn is_stored(&self, last_batch: u64) -> bool {
        self.number.is_some_and(|number| number <= last_batch)
    }

    /// `None` if it has gone.
    pub fn read(&self) -> anyhow::Result<Option<Batch>> {
        match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => decode(&bytes?).map(Some),
        }
    }

    pub fn delete(&self) {
        // One that is left behind is found to be stored already, or is replaced by a later one.
        let _ = fs::remove_file(&self.path);
    }
}

fn decode(bytes: &[u8]) -> anyhow::Result<Batch> {
    match versioned::split(bytes) {
        (1, bytes) => {
            let result = codec::decode_within::<MAX_BYTES, v1::Result>(bytes)?;
            Ok(Batch::from_iter([Change::Result(result.read()?)]))
        }
        (v2::VERSION, bytes) => {
            let changes = codec::decode_within::<MAX_BYTES, Vec<v2::Change>>(bytes)?;
            changes.into_iter().map(v2::Change::read).collect()
        }
        (newer, _) => Err(versioned::Newer(newer).into()),
    }
}
