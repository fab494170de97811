//! Writing files that outlast a power cut, and that only the server's user can read.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// A file that only its owner can read, and that is deleted unless it is given a name.
pub(super) fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Its made-up name would mean nothing in a message.
    NamedTempFile::new_in(folder).map_err(|error| error.kind().into())
}

/// The file has all of `bytes`, or is as it was.
pub(super) fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let mut file = temporary_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    give_to_owner_of(folder, file.path());
    file.persist(folder.join(name))?;
    sync_names(folder);
    Ok(())
}

/// Makes an empty file if there is none.
pub(super) fn open_to_append(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true).open(path)
}

/// Puts the names in a folder on the disk.
pub(super) fn sync_names(folder: &Path) {
    // Windows and some file systems cannot, and there is no other way to ask them.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// What root makes in the folder of a service has to be the service's, which could not open it otherwise.
#[cfg(unix)]
pub(super) fn give_to_owner_of(folder: &Path, path: &Path) {
    use std::os::unix::fs::{MetadataExt, lchown};
    const ROOT: u32 = 0;
    if let (Ok(owner), Ok(made)) = (folder.metadata(), path.symlink_metadata())
        && owner.uid() != ROOT
        && made.uid() == ROOT
    {
        // Root in a container may not be allowed to, and is then the server's user itself.
        let _ = lchown(path, Some(owner.uid()), Some(owner.gid()));
    }
}

/// On Windows a file has the rights of its folder.
#[cfg(not(unix))]
pub(super) fn give_to_owner_of(_: &Path, _: &Path) {}
