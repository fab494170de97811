//! What a host does to the database by hand, whether or not a server is running.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use minoduel_shared::protocol::{Name, ServerKey, Token, channel::PrivateKey};

use super::{database, players, saves};

fn existing(folder: &Path) -> anyhow::Result<PathBuf> {
    let path = super::path(folder);
    ensure!(path.exists(), "there is no {}; give the server's folder with --data", path.display());
    Ok(path)
}

/// Lets a name be claimed afresh.
pub fn free_name(folder: &Path, name: &Name) -> anyhow::Result<()> {
    let (database, _) = database::open(&existing(folder)?, database::LOCK_TIMEOUT)?;
    ensure!(players::free(&database, name)?, "nobody owns the name {name}; check its spelling");
    Ok(())
}

/// The key that reads `/api`. If it `is_new`, the earlier one stops working.
pub fn api_key(folder: &Path, is_new: bool) -> anyhow::Result<Token> {
    let (database, _) = database::open(&existing(folder)?, database::LOCK_TIMEOUT)?;
    if is_new {
        database.execute("UPDATE server SET api_key = ?", [rand::random::<[u8; 16]>()])?;
    }
    Ok(database::api_key(&database)?)
}

/// The key that the server of this folder is known by.
pub fn server_key(folder: &Path) -> anyhow::Result<ServerKey> {
    let database = database::open_existing(&existing(folder)?)?;
    let key = database.query_row("SELECT private_key FROM server", [], |row| row.get(0))?;
    Ok(PrivateKey(key).public())
}

/// Copies the database, as it is at one moment, to a new file. Gives how many matches it has.
/// The open rooms are left out, or restoring it would reopen matches that have long been decided.
pub fn back_up(folder: &Path, to: &Path) -> anyhow::Result<u32> {
    let database = database::open_existing(&existing(folder)?)?;
    ensure!(!to.exists(), "{} is there already; give a new name for the backup", to.display());
    let copy = || {
        // It gets its name only once it is whole.
        let to = std::path::absolute(to)?;
        let file = tempfile::NamedTempFile::new_in(to.parent().unwrap_or(&to))
            .map_err(|error| std::io::Error::from(error.kind()))?;
        let name = file.path().to_str().context("its path is not Unicode")?;
        database.execute("VACUUM INTO ?", [name])?;
        let copy = rusqlite::Connection::open(name)?;
        copy.execute_batch("PRAGMA secure_delete = ON")?;
        saves::clear(&copy)?;
        let matches = copy.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))?;
        drop(copy);
        file.as_file().sync_all()?;
        file.persist_noclobber(&to)?;
        anyhow::Ok(matches)
    };
    copy().with_context(|| format!("cannot write {}", to.display()))
}
