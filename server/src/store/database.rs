//! Opening the database, and bringing it up to date.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use minoduel_shared::protocol::ServerId;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

/// The database's version is how many of these it has had. A released one is never changed.
const MIGRATIONS: [&str; 1] = [include_str!("1.sql")];
/// "MDUL".
const APPLICATION_ID: i32 = 0x4d44_554c;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{} is from a newer minoduel (version {}); upgrade the server, or use another folder with --data", .0.display(), .1)]
    Newer(PathBuf, u32),
    #[error("{} is not a minoduel database, or is damaged; restore it, or move it away to start afresh", .0.display())]
    Foreign(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, String),
}

pub(super) struct Database {
    pub connection: Connection,
    pub id: ServerId,
    /// The most that replays may take.
    pub replay_bytes: u64,
}

impl Database {
    pub fn open(path: &Path, replay_bytes: u64) -> Result<Self, OpenError> {
        let failed = |error: rusqlite::Error| match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                OpenError::Foreign(path.to_owned())
            }
            _ => OpenError::Unwritable(
                path.to_owned(),
                error.to_string().replace(&*path.to_string_lossy(), "its file"),
            ),
        };
        let made = path.parent().map(std::fs::create_dir_all).transpose();
        made.map_err(|error| OpenError::Unwritable(path.to_owned(), error.to_string()))?;
        let mut connection = Connection::open(path).map_err(failed)?;
        connection.busy_timeout(Duration::from_secs(3)).map_err(failed)?;

        // Nothing is written until the file is known to be ours, and no newer than we are.
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                     FROM pragma_application_id, pragma_user_version";
        match connection.query_row(query, [], |row| row.try_into()).map_err(failed)? {
            (APPLICATION_ID, version, _) if version as usize > MIGRATIONS.len() => {
                return Err(OpenError::Newer(path.to_owned(), version));
            }
            (APPLICATION_ID, _, _) | (0, 0u32, 0u32) => {}
            _ => return Err(OpenError::Foreign(path.to_owned())),
        }
        let id = migrate(&mut connection).map_err(failed)?;
        Ok(Self { connection, id, replay_bytes })
    }
}

fn migrate(connection: &mut Connection) -> rusqlite::Result<ServerId> {
    // A match that is said to be recorded must outlast a power cut, not only a crash.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -512",
    )?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    for (version, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    let id: i64 = transaction.query_row("SELECT id FROM server", [], |row| row.get(0))?;
    transaction.commit()?;
    Ok(ServerId(id as u64))
}
