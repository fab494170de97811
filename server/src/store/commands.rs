//! What a host does to the database by hand, whether or not a server is running.

use std::path::Path;

use anyhow::ensure;
use minoduel_shared::protocol::{Name, ServerKey, Token};
use minoduel_words::say;
use rusqlite::Connection;

use super::{backup::existing_database, database, identity, lock::FolderLock, players};

fn open(folder: &Path) -> anyhow::Result<Connection> {
    let path = existing_database(folder)?;
    // An upgrade must not change the tables under an earlier release's server.
    let is_outdated = database::is_outdated(&database::open_existing(&path)?, &path)?;
    let _lock = if is_outdated { Some(FolderLock::take(folder)?) } else { None };
    Ok(database::open(folder)?)
}

/// Lets a name be claimed afresh.
pub fn free_name(folder: &Path, name: &Name) -> anyhow::Result<()> {
    ensure!(players::free(&open(folder)?, name)?, say!(refusal_no_owner_of_name, name));
    Ok(())
}

/// The key that reads `/api`. If it `is_new`, the earlier one stops working.
pub fn api_key(folder: &Path, is_new: bool) -> anyhow::Result<Token> {
    let database = open(folder)?;
    if is_new {
        identity::set_api_key(&database, Token(rand::random()))?;
    }
    Ok(identity::api_key(&database)?)
}

/// The key that the server of this folder is known by.
pub fn server_key(folder: &Path) -> anyhow::Result<ServerKey> {
    let database = database::open_existing(&existing_database(folder)?)?;
    Ok(identity::read(&database)?.key.public())
}
