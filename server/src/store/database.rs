//! Opening the database, and bringing it up to date.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::Duration,
};

use minoduel_shared::protocol::{ServerId, Token, channel::PrivateKey};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::{players, upgrade_key};

/// The database's version is how many of these it has had. A released one is never changed.
const MIGRATIONS: [&str; 5] = [
    include_str!("1.sql"),
    include_str!("2.sql"),
    include_str!("3.sql"),
    include_str!("4.sql"),
    include_str!("5.sql"),
];
const KEYLESS_VERSIONS: RangeInclusive<usize> = 1..=4;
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

pub type ServerIdentity = (ServerId, PrivateKey);

/// SQLite would make the file for everyone to read. Those that it makes beside it are like this one.
fn create_for_owner(path: &Path) -> std::io::Result<()> {
    // Closing a file that is there would undo the locks of this program's other connections.
    if path.exists() {
        return Ok(());
    }
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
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

pub(super) fn api_key(database: &Connection) -> rusqlite::Result<Token> {
    database
        .prepare_cached("SELECT api_key FROM server")?
        .query_row([], |row| row.get(0))
        .map(Token)
}

/// Opens the database to write, and makes or migrates it if need be.
pub(super) fn open(
    path: &Path,
    lock_timeout: Duration,
) -> Result<(Connection, ServerIdentity), OpenError> {
    let failed = |error| OpenError::new(path, &error);
    let unwritable =
        |error: std::io::Error| OpenError::Unwritable(path.to_owned(), error.to_string());
    path.parent().map(std::fs::create_dir_all).transpose().map_err(unwritable)?;
    create_for_owner(path).map_err(unwritable)?;
    let mut connection = Connection::open(path).map_err(failed)?;
    connection.busy_timeout(lock_timeout).map_err(failed)?;
    // Nothing is written until the file is known to be ours, and no newer than we are.
    let version = version(&connection, path)?;
    keep_to_owner(path).map_err(unwritable)?;
    // What is said to be recorded must outlast a power cut. On macOS that takes `fullfsync`.
    let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; \
                    PRAGMA journal_size_limit = 8388608; PRAGMA secure_delete = ON";
    connection.execute_batch(&format!("{settings}; {MEMORY_SETTINGS}")).map_err(failed)?;
    // One that is up to date opens even while it is locked.
    if version < MIGRATIONS.len() {
        let key = if KEYLESS_VERSIONS.contains(&version) {
            let id = connection.query_row("SELECT id FROM server", [], id_in).map_err(failed)?;
            upgrade_key::read_or_create(path, id).map_err(unwritable)?
        } else {
            rand::random()
        };
        migrate(&mut connection, key).map_err(failed)?;
    }
    let read = |row: &rusqlite::Row| Ok((id_in(row)?, PrivateKey(row.get(1)?)));
    let identity = connection.query_row("SELECT id, private_key FROM server", [], read);
    Ok((connection, identity.map_err(failed)?))
}

fn id_in(row: &rusqlite::Row) -> rusqlite::Result<ServerId> {
    Ok(ServerId(row.get::<_, i64>("id")? as u64))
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

/// `key` is for a database that has none yet.
fn migrate(connection: &mut Connection, key: [u8; 32]) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: u32 = transaction.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    for (version, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    players::add_missing_keys(&transaction)?;
    let keys =
        "UPDATE server SET private_key = coalesce(private_key, ?), api_key = coalesce(api_key, ?)";
    transaction.execute(keys, (key, rand::random::<[u8; 16]>()))?;
    transaction.commit()
}
