//! Why a data folder or a database cannot be used.

use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another server is running on {}; join it, stop it, or give this one a folder of its own with --data or MINODUEL_DATA", .0.display())]
    InUse(PathBuf),
    #[error("cannot lock {} ({}), so a second server could damage it; use a folder on a local disk with --data", .0.display(), .1)]
    NoLocks(PathBuf, std::io::Error),
    #[error("{} is from a newer minoduel (version {}); upgrade the server, or use another folder with --data", .0.display(), .1)]
    Newer(PathBuf, u32),
    #[error("{} is not a minoduel database; put a backup in its place with `minoduel-server restore`, or move it away to start afresh", .0.display())]
    Foreign(PathBuf),
    #[error("{} is damaged; put a backup in its place with `minoduel-server restore`, or move it away to start afresh", .0.display())]
    Damaged(PathBuf),
    #[error("{} is damaged; put a copy of it back, or delete it to give the server a new key", .0.display())]
    DamagedKey(PathBuf),
    #[error("{} is locked by another program; close that program and try again", .0.display())]
    Locked(PathBuf),
    #[error("cannot use {}: {}; let this user read and write the data folder and all in it, on a disk with free space, or use another folder with --data", .0.display(), .1)]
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
            Some(_) => Self::unusable(path, cause(path, error)),
        }
    }

    pub(super) fn unusable(path: &Path, cause: impl ToString) -> Self {
        Self::Unusable(path.to_owned(), cause.to_string())
    }
}

/// The words of `error` without the database's path, so that anyone may be told them.
pub(super) fn cause(path: &Path, error: &impl ToString) -> String {
    error.to_string().replace(&*path.to_string_lossy(), "its file")
}
