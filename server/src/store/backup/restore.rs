//! Making a data folder what a backup says.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use minoduel_words::say;
use rusqlite::Connection;

use super::{
    check::{self, Checked, Flaw},
    seal, swap,
};
use crate::store::{
    database,
    documents::{self, Documents},
    error::OpenError,
    files, host_key, identity,
    lock::FolderLock,
    record, saves, upgrade_key,
};

#[derive(Debug)]
pub struct Restored {
    pub matches: u32,
    /// The folder that has what was there before, if anything was.
    pub replaced: Option<PathBuf>,
    /// The backup is from before servers had keys, and the folder had none for it.
    pub has_new_key: bool,
}

/// Replaces nothing unless `file` is sound, and `check_documents` finds that a server could start on it.
pub fn restore(
    folder: &Path,
    file: &Path,
    check_documents: impl FnOnce(Documents) -> anyhow::Result<()>,
) -> anyhow::Result<Restored> {
    let refused = || say!(restore_refused, file = file.display());
    check::check_outside(file).with_context(refused)?;
    let _lock = match FolderLock::take(folder) {
        Err(OpenError::InUse(_)) => {
            bail!(say!(restore_server_running, folder = folder.display()))
        }
        lock => lock?,
    };
    swap::finish_restore(folder)?;
    let decided = prepare(folder, file, check_documents).and_then(|restored| {
        swap::decide(folder)?;
        Ok(restored)
    });
    let finished = swap::finish_restore(folder);
    let restored = decided.with_context(refused)?;
    Ok(Restored { replaced: finished?, ..restored })
}

fn prepare(
    folder: &Path,
    file: &Path,
    check_documents: impl FnOnce(Documents) -> anyhow::Result<()>,
) -> anyhow::Result<Restored> {
    let unusable = |error| OpenError::unusable(folder, error);
    let new_folder = swap::prepare(folder).map_err(unusable)?;
    let copy = database::path(&new_folder);
    let mut backup = File::open(file).map_err(Flaw::from)?;
    io::copy(&mut backup, &mut files::open_to_append(&copy).map_err(unusable)?)
        .map_err(unusable)?;

    let Checked { mut database, is_keyless, host_key } = check::check_inside(&copy)?;
    let has_new_key = is_keyless && !upgrade_keyless(&mut database, &copy, folder)?;
    database::upgrade(&mut database, &copy, folder).map_err(Flaw::from)?;
    check_documents(documents::read(&database)?)?;
    // The rooms in a plain copy may be those of a server that was running.
    if !seal::remove(&database)? {
        saves::clear(&database)?;
    }
    let matches = record::count(&database)?;
    database.close().map_err(|(_, error)| error)?;

    files::open_to_append(&copy).and_then(|copy| copy.sync_all()).map_err(unusable)?;
    files::give_to_owner_of(folder, &copy);
    // With a backup that has no host's key, the folder keeps its own.
    if let Some(key) = host_key.or_else(|| Some(host_key::read(folder).ok()?.0)) {
        host_key::write(&new_folder, key)?;
    }
    Ok(Restored { matches, replaced: None, has_new_key })
}

/// A backup that has been copied in by hand becomes the folder's database, and gives it the host's key.
pub(in crate::store) fn unseal(database: &Connection, folder: &Path) -> anyhow::Result<()> {
    let Some(seal) = seal::read(database)? else { return Ok(()) };
    if let Some(key) = seal.host_key {
        host_key::write(folder, key)?;
    }
    Ok(seal::remove(database).map(drop)?)
}

/// Upgrades a backup from before servers had keys. If `folder` is that same server's, the backup gets its
/// keys and its name, so that clients still know it. Returns whether the folder had a key for it.
fn upgrade_keyless(backup: &mut Connection, copy: &Path, folder: &Path) -> anyhow::Result<bool> {
    let id = identity::id(backup).or(Err(Flaw::Damaged))?;
    // The folder's database may be missing or damaged: that is what backups are for.
    let present = database::open_existing(&database::path(folder)).ok();
    let present = present.and_then(|it| identity::read(&it).ok()).filter(|it| it.id == id);
    if let Some(present) = &present {
        upgrade_key::write(folder, id, present.key)?;
    }
    let had_key = upgrade_key::exists(folder, id);
    database::upgrade(backup, copy, folder).map_err(Flaw::from)?;
    if let Some(present) = present {
        identity::set_api_key(backup, present.api_key)?;
        identity::set_name(backup, present.name.as_deref())?;
    }
    Ok(had_key)
}
