//! Making a backup, whether or not a server is running.

use std::path::Path;

use anyhow::{Context, ensure};
use minoduel_shared::protocol::Token;
use rusqlite::Connection;

use super::{seal, swap::existing_database};
use crate::store::{
    batch::{self, Batch},
    database, files, host_key, record, saves,
    unstored::{self, BatchFile},
};

/// Writes all that a folder has at one moment to a new file. Gives how many matches that is.
pub fn back_up(folder: &Path, to: &Path) -> anyhow::Result<u32> {
    let database = database::open_existing(&existing_database(folder)?)?;
    ensure!(!to.exists(), "{} is there already; give a new name for the backup", to.display());
    let host_key = if host_key::exists(folder) { Some(host_key::read(folder)?.0) } else { None };
    // A file goes only once the database has its batch, so in this order nothing is missed.
    let waiting = unstored::read_all(folder)?;
    let write = || {
        // It gets its name only once it is whole.
        let to = std::path::absolute(to)?;
        let parent = to.parent().unwrap_or(&to);
        let file = files::temporary_in(parent)?;
        database
            .execute("VACUUM INTO ?", [file.path().to_str().context("its path is not Unicode")?])?;
        let mut copy = database::open_existing(file.path())?;
        database::upgrade(&mut copy, file.path(), folder)?;
        let matches = complete(copy, &waiting, host_key)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(&to)?;
        files::sync_names(parent);
        anyhow::Ok(matches)
    };
    write().with_context(|| format!("cannot write {}", to.display()))
}

/// Adds what is not in the server's database to a copy of it.
fn complete(
    mut copy: Connection,
    waiting: &[(BatchFile, Batch)],
    host_key: Option<Token>,
) -> rusqlite::Result<u32> {
    let transaction = copy.transaction()?;
    let last_batch = batch::last_written(&transaction)?;
    for (_, batch) in waiting.iter().filter(|(file, _)| !file.is_stored(last_batch)) {
        batch.write(&transaction, u64::MAX)?;
    }
    // Restoring open rooms would reopen matches that have been decided since.
    saves::clear(&transaction)?;
    seal::add(&transaction, host_key)?;
    let matches = record::count(&transaction)?;
    transaction.commit().map(|()| matches)
}
