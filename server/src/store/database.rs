//! Opening the database, and bringing it up to date.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use minoduel_shared::protocol::ServerId;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::names;

/// The database's version is how many of these it has had. A released one is never changed.
const MIGRATIONS: [&str; 4] =
    [include_str!("1.sql"), include_str!("2.sql"), include_str!("3.sql"), include_str!("4.sql")];
/// "MDUL".
const APPLICATION_ID: i32 = 0x4d44_554c;
/// A small cache, and no temporary files, for which a container may have no folder.
const MEMORY_SETTINGS: &str = "PRAGMA cache_size = -512; PRAGMA temp_store = MEMORY";
/// How long to wait for another program's lock, unless the caller will try again anyway.
pub(super) const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{} is from a newer minoduel (version {}); upgrade the server, or use another folder with --data", .0.display(), .1)]
    Newer(PathBuf, u32),
    #[error("{} is not a minoduel database, or is damaged; restore it, or move it away to start afresh", .0.display())]
    Foreign(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, String),
}

impl OpenError {
    fn new(path: &Path, error: &rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Foreign(path.to_owned())
            }
            _ => Self::Unwritable(path.to_owned(), cause(path, error)),
        }
    }

    /// What anyone may be told, which has no path in it.
    pub(super) fn cause(&self) -> &str {
        match self {
            Self::Newer(..) => "its database is from a newer minoduel",
            Self::Foreign(_) => "its database is damaged",
            Self::Unwritable(_, why) => why,
        }
    }
}

/// The words of `error`, without the database's path.
pub(super) fn cause(path: &Path, error: &rusqlite::Error) -> String {
    error.to_string().replace(&*path.to_string_lossy(), "its file")
}

/// Opens the database to write, and makes or migrates it if need be.
pub(super) fn open(
    path: &Path,
    lock_timeout: Duration,
) -> Result<(Connection, ServerId), OpenError> {
    let failed = |error| OpenError::new(path, &error);
    let made = path.parent().map(std::fs::create_dir_all).transpose();
    made.map_err(|error| OpenError::Unwritable(path.to_owned(), error.to_string()))?;
    let mut connection = Connection::open(path).map_err(failed)?;
    connection.busy_timeout(lock_timeout).map_err(failed)?;
    // Nothing is written until the file is known to be ours, and no newer than we are.
    let version = version(&connection, path)?;
    // What is said to be recorded must outlast a power cut. On macOS that takes `fullfsync`.
    let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; \
                    PRAGMA journal_size_limit = 8388608";
    connection.execute_batch(&format!("{settings}; {MEMORY_SETTINGS}")).map_err(failed)?;
    // One that is up to date opens even while it is locked.
    if version < MIGRATIONS.len() {
        migrate(&mut connection).map_err(failed)?;
    }
    let id: i64 =
        connection.query_row("SELECT id FROM server", [], |row| row.get(0)).map_err(failed)?;
    Ok((connection, ServerId(id as u64)))
}

/// Opens a database that is there already, and changes nothing in it.
pub(super) fn open_existing(path: &Path) -> Result<Connection, OpenError> {
    let failed = |error| OpenError::new(path, &error);
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let connection = Connection::open_with_flags(path, flags).map_err(failed)?;
    connection.busy_timeout(LOCK_TIMEOUT).map_err(failed)?;
    version(&connection, path)?;
    connection.execute_batch(MEMORY_SETTINGS).map_err(failed)?;
    Ok(connection)
}

fn version(connection: &Connection, path: &Path) -> Result<usize, OpenError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    let header = connection.query_row(query, [], |row| row.try_into());
    match header.map_err(|error| OpenError::new(path, &error))? {
        (APPLICATION_ID, version, _) if version as usize > MIGRATIONS.len() => {
            Err(OpenError::Newer(path.to_owned(), version))
        }
        (APPLICATION_ID, version, _) | (0, version @ 0u32, 0u32) => Ok(version as usize),
        _ => Err(OpenError::Foreign(path.to_owned())),
    }
}

fn migrate(connection: &mut Connection) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    for (version, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    names::add_missing_keys(&transaction)?;
    transaction.commit()
}
