//! The key that a database from before servers had keys is given.
//!
//! It is also kept in a file beside the database. Clients send their tokens to no other key, so a
//! backup from before the upgrade has to get the same one when it is restored.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use minoduel_shared::protocol::ServerId;

use crate::versioned;

const VERSION: u8 = 1;

pub(super) fn read_or_create(database: &Path, id: ServerId) -> io::Result<[u8; 32]> {
    let name = format!("upgrade-key-{id}");
    let path = database.with_file_name(&name);
    if !path.exists() {
        let mut file = tempfile::NamedTempFile::new_in(database.with_file_name("."))?;
        file.write_all(&versioned::encode(VERSION, &rand::random::<[u8; 32]>()))?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(&path) {
            // Another program was quicker.
            Err(refused) if refused.error.kind() == ErrorKind::AlreadyExists => {}
            outcome => _ = outcome?,
        }
    }
    match versioned::split(&fs::read(&path)?) {
        (VERSION, key) if let Ok(key) = key.try_into() => Ok(key),
        _ => Err(io::Error::other(format!("{name} beside it is damaged; restore or delete that"))),
    }
}
