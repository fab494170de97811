//! Putting restored files in the place of a folder's own, so that an interruption loses nothing.
//!
//! The new files are made in a folder of their own. Renaming that decides the restore: until then
//! nothing has changed, and from then on whoever next locks the data folder finishes it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use minoduel_words::say;

use crate::store::{database, files, host_key, unstored, upgrade_key};

const PREPARING: &str = "restore-preparing";
const DECIDED: &str = "restore-decided";
/// Within those. It is moved out once it has all the old files.
const REPLACED: &str = "replaced";

/// Makes the folder for the new files.
pub(super) fn prepare(folder: &Path) -> io::Result<PathBuf> {
    let preparing = folder.join(PREPARING);
    for new in [&preparing, &preparing.join(REPLACED)] {
        fs::create_dir(new)?;
        files::give_to_owner_of(folder, new);
    }
    Ok(preparing)
}

pub(super) fn decide(folder: &Path) -> io::Result<()> {
    files::sync_names(&folder.join(PREPARING));
    fs::rename(folder.join(PREPARING), folder.join(DECIDED))?;
    files::sync_names(folder);
    Ok(())
}

/// Finishes a restore that is decided, and clears away one that is not. Gives where the old files went,
/// if there were any. The caller has the folder's lock.
pub(in crate::store) fn finish_restore(folder: &Path) -> anyhow::Result<Option<PathBuf>> {
    let (preparing, decided) = (folder.join(PREPARING), folder.join(DECIDED));
    let finish = || {
        if preparing.exists() {
            fs::remove_dir_all(&preparing)?;
        }
        if !decided.exists() {
            return Ok(None);
        }
        let replaced = decided.join(REPLACED);
        let kept = if replaced.exists() { move_old_files(folder, &replaced)? } else { None };
        for entry in fs::read_dir(&decided)? {
            let entry = entry?;
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        files::sync_names(folder);
        fs::remove_dir(&decided)?;
        io::Result::Ok(kept)
    };
    finish().with_context(|| say!(restore_interrupted, folder = folder.display()))
}

fn move_old_files(folder: &Path, replaced: &Path) -> io::Result<Option<PathBuf>> {
    let database = ["", "-wal", "-shm", "-journal"].map(|end| format!("{}{end}", database::FILE));
    for name in database.iter().map(String::as_str).chain([unstored::FOLDER, host_key::FILE]) {
        if folder.join(name).symlink_metadata().is_ok() {
            fs::rename(folder.join(name), replaced.join(name))?;
        }
    }
    files::sync_names(replaced);
    if fs::read_dir(replaced)?.next().is_none() {
        return fs::remove_dir(replaced).map(|()| None);
    }
    upgrade_key::copy_all(folder, replaced)?;
    let mut names = (1..).map(|number| folder.join(format!("{REPLACED}-{number}")));
    let kept = names.find(|name| !name.exists()).expect("numbers do not run out");
    fs::rename(replaced, &kept)?;
    files::sync_names(folder);
    Ok(Some(kept))
}

/// The path of a folder's database, for a command that does not lock the folder.
pub(in crate::store) fn existing_database(folder: &Path) -> anyhow::Result<PathBuf> {
    ensure!(!folder.join(DECIDED).exists(), say!(restore_unfinished, folder = folder.display()));
    let path = database::path(folder);
    ensure!(path.exists(), say!(data_missing, file = path.display()));
    Ok(path)
}
