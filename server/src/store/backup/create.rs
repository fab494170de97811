//! Making a backup, whether or not a server is running.

use std::path::Path;

use anyhow::{Context, ensure};
use minoduel_shared::protocol::Token;
use minoduel_words::say;
use rusqlite::Connection;
use tempfile::NamedTempFile;

use super::{seal, swap::existing_database};
use crate::store::{
    batch::{self, Batch},
    database, files, host_key,
    lock::FolderLock,
    record, saves, unstored,
};

#[derive(Debug)]
pub struct BackedUp {
    pub matches: u32,
    /// The folder's database is an earlier release's, and the backup is not.
    pub is_upgraded: bool,
}

/// Writes all that a folder has at one moment to a new file.
pub fn back_up(folder: &Path, to: &Path) -> anyhow::Result<BackedUp> {
    let path = existing_database(folder)?;
    let database = database::open_existing(&path)?;
    ensure!(!to.exists(), say!(backup_exists, file = to.display()));
    let host_key = if host_key::exists(folder) { Some(host_key::read(folder)?.0) } else { None };
    let is_upgraded = database::is_outdated(&database, &path)?;
    let is_stopped = FolderLock::take(folder).is_ok();
    let write = || {
        // It gets its name only once it is whole.
        let to = std::path::absolute(to)?;
        let parent = to.parent().unwrap_or(&to);
        let (file, copy, waiting) = loop {
            if let Some(copied) = copy(&database, folder, parent)? {
                break copied;
            }
        };
        let matches = complete(copy, &waiting, host_key, is_stopped)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(&to)?;
        files::sync_names(parent);
        anyhow::Ok(BackedUp { matches, is_upgraded })
    };
    write().with_context(|| say!(cannot_write, file = to.display()))
}

/// Copies the database to a new file in `parent`, and gives the batches that it lacks. `None` if the
/// server has stored some of those meanwhile, since a later file may have replaced a part of them.
fn copy(
    database: &Connection,
    folder: &Path,
    parent: &Path,
) -> anyhow::Result<Option<(NamedTempFile, Connection, Vec<Batch>)>> {
    // A database of an earlier release numbers no batches.
    let before = batch::last_written(database).unwrap_or(0);
    let mut waiting = unstored::read_all(folder)?;
    waiting.retain(|(file, _)| !file.is_stored(before));
    let file = files::temporary_in(parent)?;
    database.execute("VACUUM INTO ?", [file.path().to_str().context(say!(path_not_unicode))?])?;
    let mut copy = database::open_existing(file.path())?;
    database::upgrade(&mut copy, file.path(), folder)?;
    if waiting.iter().any(|(file, _)| file.number.is_some())
        && batch::last_written(&copy)? != before
    {
        return Ok(None);
    }
    Ok(Some((file, copy, waiting.into_iter().map(|(_, batch)| batch).collect())))
}

/// Adds what is not in the server's database to a copy of it. Gives how many matches it then has.
fn complete(
    mut copy: Connection,
    waiting: &[Batch],
    host_key: Option<Token>,
    is_stopped: bool,
) -> rusqlite::Result<u32> {
    let transaction = copy.transaction()?;
    for batch in waiting {
        batch.write(&transaction, u64::MAX)?;
    }
    // A running server goes on to decide its matches, which a restore must not open again.
    if !is_stopped {
        saves::clear(&transaction)?;
    }
    seal::add(&transaction, host_key)?;
    let matches = record::count(&transaction)?;
    transaction.commit().map(|()| matches)
}
