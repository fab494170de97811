//! The key that a database from before servers had keys is given.
//!
//! It is also kept in a file of the data folder. Clients send their tokens to no other key, so a backup
//! from before the upgrade has to get the same one, even if the database that had it is lost.

use std::{fs, io, path::Path};

use minoduel_shared::protocol::{ServerId, channel::PrivateKey};

use super::{error::OpenError, files};
use crate::versioned;

const VERSION: u8 = 1;
const PREFIX: &str = "upgrade-key-";

fn file_name(id: ServerId) -> String {
    format!("{PREFIX}{id}")
}

pub(super) fn exists(folder: &Path, id: ServerId) -> bool {
    folder.join(file_name(id)).exists()
}

pub(super) fn write(folder: &Path, id: ServerId, key: PrivateKey) -> io::Result<()> {
    files::write(folder, &file_name(id), &versioned::encode(VERSION, &key.0))
}

pub(super) fn copy_all(folder: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_str().filter(|name| name.starts_with(PREFIX)) {
            files::write(to, name, &fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

pub(super) fn read_or_create(folder: &Path, id: ServerId) -> Result<PrivateKey, OpenError> {
    let path = folder.join(file_name(id));
    let unusable = |error| OpenError::unusable(&path, error);
    if !path.exists() {
        write(folder, id, PrivateKey(rand::random())).map_err(unusable)?;
    }
    match versioned::split(&fs::read(&path).map_err(unusable)?) {
        (VERSION, key) if let Ok(key) = key.try_into() => Ok(PrivateKey(key)),
        _ => Err(OpenError::DamagedKey(path)),
    }
}
