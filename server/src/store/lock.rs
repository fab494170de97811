//! A data folder has one server, or one restore, at a time.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

use super::{error::OpenError, files};

const FILE: &str = "minoduel.lock";

/// The system lets go of it when its program ends, in whatever way.
pub(super) struct FolderLock(File);

impl FolderLock {
    /// Makes the folder if need be. It fails for one that cannot be written.
    pub fn take(folder: &Path) -> Result<Self, OpenError> {
        let writable = fs::create_dir_all(folder).and_then(|()| files::temporary_in(folder));
        writable.map_err(|error| OpenError::unusable(folder, error))?;
        let path = folder.join(FILE);
        let unusable = |error| OpenError::unusable(&path, error);
        let file = files::open_to_append(&path).map_err(unusable)?;
        files::give_to_owner_of(folder, &path);
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse(folder.to_owned())),
            Err(TryLockError::Error(error)) => Err(OpenError::NoLocks(folder.to_owned(), error)),
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // Closing the file is not enough while a child that is just starting shares it.
        let _ = self.0.unlock();
    }
}
