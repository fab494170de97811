//! Whether a file is a whole backup that this release can use.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use minoduel_shared::protocol::Token;
use minoduel_words::say;
use rusqlite::Connection;

use super::seal;
use crate::store::{database, error::OpenError};

/// How an SQLite file starts, and where it says whether it has a write-ahead log.
const MAGIC: &[u8] = b"SQLite format 3\0";
const WRITE_VERSION_AT: usize = 18;
const WITHOUT_LOG: u8 = 1;
const WITH_LOG: u8 = 2;

/// Why a file cannot be restored.
#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error("{}", say!(backup_unreadable, why = .0))]
    Unreadable(io::Error),
    #[error("{}", say!(backup_not_a_file))]
    NotAFile,
    #[error("{}", say!(backup_empty))]
    Empty,
    #[error("{}", say!(backup_foreign))]
    Foreign,
    #[error(
        "{}", say!(backup_has_log))]
    HasLog,
    #[error("{}", say!(stored_newer, version = .0))]
    Newer(u32),
    #[error("{}", say!(backup_damaged))]
    Damaged,
    #[error(transparent)]
    Other(OpenError),
}

// With `#[from]` the cause would be printed twice.
impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl From<OpenError> for Flaw {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Newer(_, version) => Self::Newer(version),
            OpenError::Foreign(_) => Self::Foreign,
            OpenError::Damaged(_) => Self::Damaged,
            other => Self::Other(other),
        }
    }
}

/// A backup that has passed.
pub(super) struct Checked {
    pub database: Connection,
    /// It is from before servers had keys and names, and backups the host's key.
    pub is_keyless: bool,
    pub host_key: Option<Token>,
}

/// What can be told without SQLite, which might write to the file or beside it.
pub(super) fn check_outside(file: &Path) -> Result<(), Flaw> {
    if !file.metadata()?.is_file() {
        return Err(Flaw::NotAFile);
    }
    let mut head = Vec::new();
    File::open(file)?.take(WRITE_VERSION_AT as u64 + 1).read_to_end(&mut head)?;
    let mut log = file.as_os_str().to_owned();
    log.push("-wal");
    let has_log = Path::new(&log).metadata().is_ok_and(|log| log.len() > 0);
    match head.get(WRITE_VERSION_AT) {
        None if head.is_empty() => Err(Flaw::Empty),
        _ if !head.starts_with(MAGIC) && !MAGIC.starts_with(&head) => Err(Flaw::Foreign),
        Some(&WITH_LOG) if has_log => Err(Flaw::HasLog),
        Some(&(WITH_LOG | WITHOUT_LOG)) => Ok(()),
        _ => Err(Flaw::Damaged),
    }
}

/// Opens a copy of the backup, and reads all of it.
pub(super) fn check_inside(copy: &Path) -> Result<Checked, Flaw> {
    let failed = |error| OpenError::of_database(copy, &error);
    let database = database::open_existing(copy)?;
    let version = database::version(&database, copy)?;
    if version == 0 {
        return Err(Flaw::Foreign);
    }
    let query = "SELECT integrity_check = 'ok', page_count * page_size \
                 FROM pragma_integrity_check(1), pragma_page_count, pragma_page_size";
    let (is_sound, bytes): (bool, i64) =
        database.query_row(query, [], |row| row.try_into()).map_err(failed)?;
    if !is_sound
        || copy.metadata()?.len() < bytes as u64
        || !database::has_all_columns(&database, version).map_err(failed)?
    {
        return Err(Flaw::Damaged);
    }
    let is_keyless = database::KEYLESS_VERSIONS.contains(&version);
    let seal = if is_keyless { None } else { seal::read(&database).map_err(failed)? };
    if seal.as_ref().is_some_and(|seal| !seal.is_intact) {
        return Err(Flaw::Damaged);
    }
    Ok(Checked { database, is_keyless, host_key: seal.and_then(|seal| seal.host_key) })
}
