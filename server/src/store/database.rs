//! Opening the database, and bringing it up to date.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::Duration,
};

use minoduel_shared::protocol::channel::PrivateKey;
use minoduel_words::say;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, TransactionBehavior};

use super::{error::OpenError, files, host_key, identity, players, rating, upgrade_key};

pub(super) const FILE: &str = "minoduel.sqlite";
/// The database's version is how many of these it has had. A released one is never changed.
const MIGRATIONS: [&str; 6] = [
    include_str!("1.sql"),
    include_str!("2.sql"),
    include_str!("3.sql"),
    include_str!("4.sql"),
    include_str!("5.sql"),
    include_str!("6.sql"),
];
pub(super) const KEYLESS_VERSIONS: RangeInclusive<usize> = 1..=4;
/// The first in which a rated match has the ratings that it left.
const RATING_HISTORY_VERSION: u32 = 6;
/// "MDUL".
const APPLICATION_ID: i32 = 0x4d44_554c;
/// A small cache, and no temporary files, for which a container may have no folder. What is deleted is wiped.
const SETTINGS: &str =
    "PRAGMA cache_size = -512; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON";
/// How long to wait for another program's lock, unless the caller will try again anyway.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);

pub fn path(folder: &Path) -> PathBuf {
    folder.join(FILE)
}

/// Takes away what others may do with a database that is there, and with its log.
#[cfg(unix)]
fn keep_to_owner(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    for ending in ["sqlite", "sqlite-wal", "sqlite-shm"] {
        let file = path.with_extension(ending);
        let mode = std::fs::metadata(&file).map_or(0, |it| it.permissions().mode());
        if mode & 0o077 != 0 {
            match std::fs::set_permissions(&file, PermissionsExt::from_mode(mode & 0o700)) {
                // Only its owner can, and some file systems have no modes. It is of use all the same.
                Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
                    tracing::warn!(
                        "cannot keep other users from reading {}: {error}",
                        file.display()
                    );
                }
                outcome => outcome?,
            }
        }
    }
    Ok(())
}

/// On Windows a file is as private as its folder, and a user's data folder is their own.
#[cfg(not(unix))]
fn keep_to_owner(_: &Path) -> std::io::Result<()> {
    Ok(())
}

/// Opens a folder's database to write, and makes or upgrades it if need be.
pub(super) fn open(folder: &Path) -> Result<Connection, OpenError> {
    let path = &path(folder);
    let failed = |error| OpenError::of_database(path, &error);
    let unusable = |error| OpenError::unusable(path, error);
    match path.metadata() {
        // SQLite would take it for a new one, though a server has run here.
        Ok(file) if file.len() == 0 && host_key::exists(folder) => {
            return Err(OpenError::Damaged(path.clone()));
        }
        Ok(_) => {}
        // SQLite would make it for everyone to read. The files that it makes beside it are like this one.
        Err(_) => drop(files::open_to_append(path).map_err(unusable)?),
    }
    let mut connection = connect(path).map_err(failed)?;
    if connection.is_readonly(MAIN_DB).map_err(failed)? {
        return Err(OpenError::unusable(path, say!(data_read_only)));
    }
    // Nothing is written until the file is known to be ours, and no newer than we are.
    version(&connection, path)?;
    keep_to_owner(path).map_err(unusable)?;
    // What is said to be recorded must outlast a power cut. On macOS that takes `fullfsync`.
    let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; \
                    PRAGMA journal_size_limit = 8388608";
    connection.execute_batch(&format!("{settings}; {SETTINGS}")).map_err(failed)?;
    upgrade(&mut connection, path, folder)?;
    check_log_is_writable(&connection).map_err(failed)?;
    Ok(connection)
}

/// SQLite opens a write-ahead log that it can only read without a word.
fn check_log_is_writable(connection: &Connection) -> rusqlite::Result<()> {
    connection.busy_timeout(Duration::ZERO)?;
    match connection.execute_batch("BEGIN IMMEDIATE; ROLLBACK") {
        // Another program's lock will pass.
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) => Err(error),
        _ => connection.busy_timeout(LOCK_TIMEOUT),
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(LOCK_TIMEOUT)?;
    Ok(connection)
}

/// Opens a database that is there already, and changes nothing in it.
pub(super) fn open_existing(path: &Path) -> Result<Connection, OpenError> {
    let failed = |error| OpenError::of_database(path, &error);
    let connection = connect(path).map_err(failed)?;
    version(&connection, path)?;
    connection.execute_batch(SETTINGS).map_err(failed)?;
    Ok(connection)
}

/// It is 0 for a database with nothing in it.
pub(super) fn version(connection: &Connection, path: &Path) -> Result<usize, OpenError> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    let header = connection.query_row(query, [], |row| row.try_into());
    match header.map_err(|error| OpenError::of_database(path, &error))? {
        (APPLICATION_ID, version, _) if version as usize > MIGRATIONS.len() => {
            Err(OpenError::Newer(path.to_owned(), version))
        }
        (APPLICATION_ID, version, _) | (0, version @ 0u32, 0u32) => Ok(version as usize),
        _ => Err(OpenError::Foreign(path.to_owned())),
    }
}

/// Whether opening it to write would upgrade it.
pub(super) fn is_outdated(connection: &Connection, path: &Path) -> Result<bool, OpenError> {
    Ok(version(connection, path)? < MIGRATIONS.len())
}

/// Upgrades the database at `path`, which is that of `folder` or a copy. One that is up to date may be locked.
pub(super) fn upgrade(
    connection: &mut Connection,
    path: &Path,
    folder: &Path,
) -> Result<(), OpenError> {
    let failed = |error| OpenError::of_database(path, &error);
    let version = version(connection, path)?;
    if version == MIGRATIONS.len() {
        return Ok(());
    }
    let key = if KEYLESS_VERSIONS.contains(&version) {
        let id = identity::id(connection).map_err(failed)?;
        upgrade_key::read_or_create(folder, id)?
    } else {
        PrivateKey(rand::random())
    };
    migrate(connection, key).map_err(failed)
}

/// Whether it has every table and column of a database of its version.
pub(super) fn has_all_columns(connection: &Connection, version: usize) -> rusqlite::Result<bool> {
    let columns = |database: &Connection| -> rusqlite::Result<Vec<(String, String)>> {
        let query = "SELECT tables.name, columns.name FROM sqlite_schema tables, \
                     pragma_table_info(tables.name) columns WHERE tables.type = 'table'";
        database.prepare(query)?.query_map([], |row| row.try_into())?.collect()
    };
    let model = Connection::open_in_memory()?;
    MIGRATIONS.iter().take(version).try_for_each(|migration| model.execute_batch(migration))?;
    let found = columns(connection)?;
    Ok(columns(&model)?.iter().all(|column| found.contains(column)))
}

/// `key` is for a database that has none yet.
fn migrate(connection: &mut Connection, key: PrivateKey) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    for (version, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    players::add_missing_keys(&transaction)?;
    if version < RATING_HISTORY_VERSION {
        rating::fill_history(&transaction)?;
    }
    let keys =
        "UPDATE server SET private_key = coalesce(private_key, ?), api_key = coalesce(api_key, ?)";
    transaction.execute(keys, (key.0, rand::random::<[u8; 16]>()))?;
    transaction.commit()
}
