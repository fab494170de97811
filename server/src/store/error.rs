//! Why a data folder or a database cannot be used.

use std::path::{Path, PathBuf};

use minoduel_shared::protocol::StoreFault;
use minoduel_words::say;
use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{}", say!(data_in_use, folder = .0.display()))]
    InUse(PathBuf),
    #[error("{}", say!(data_no_locks, file = .0.display(), why = .1))]
    NoLocks(PathBuf, std::io::Error),
    #[error("{}", say!(data_newer, file = .0.display(), version = .1))]
    Newer(PathBuf, u32),
    #[error("{}", say!(data_foreign, file = .0.display()))]
    Foreign(PathBuf),
    #[error("{}", say!(data_damaged, file = .0.display()))]
    Damaged(PathBuf),
    #[error("{}", say!(data_key_damaged, file = .0.display()))]
    DamagedKey(PathBuf),
    #[error("{}", say!(data_locked, file = .0.display()))]
    Locked(PathBuf),
    #[error("{}", say!(data_unusable, file = .0.display(), why = .1))]
    Unusable(PathBuf, String),
}

impl OpenError {
    pub(super) fn of_database(path: &Path, error: &rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign(path.to_owned()),
            Some(ErrorCode::DatabaseBusy) => Self::Locked(path.to_owned()),
            // With no code, a table or a row is not as it was written.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
                Self::Damaged(path.to_owned())
            }
            Some(_) => Self::unusable(path, fault(path, error)),
        }
    }

    pub(super) fn unusable(path: &Path, cause: impl ToString) -> Self {
        Self::Unusable(path.to_owned(), cause.to_string())
    }
}

/// The words of `error` without the database's path, so that anyone may be told them.
pub(super) fn fault(path: &Path, error: &impl ToString) -> StoreFault {
    StoreFault::system(&error.to_string().replace(&*path.to_string_lossy(), "its file"))
}
