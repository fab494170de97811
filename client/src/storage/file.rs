//! Files that are never seen half written, and that two clients can share.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use minoduel_words::say;
use serde_json::{Map, Value};

/// The format of every JSON file in the data folder. Within one version, members are only added,
/// and those that a release does not know are kept.
const VERSION: u64 = 1;
const MAX_BYTES: u64 = 1 << 20;
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub type Record = Map<String, Value>;

/// Replaces the file, or the one that it links to, in one step.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = link_target(path)?;
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// Where a chain of links ends, even if nothing is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other(say!(file_links_loop)))
}

pub fn new_record() -> Record {
    Record::from_iter([("version".to_owned(), VERSION.into())])
}

pub fn read_record(file: impl Read) -> anyhow::Result<Record> {
    let record: Record = serde_json::from_reader(io::BufReader::new(file.take(MAX_BYTES)))
        .context(say!(file_damaged))?;
    match record.get("version").and_then(Value::as_u64) {
        Some(VERSION) => Ok(record),
        Some(version) if version > VERSION => {
            bail!(say!(file_newer))
        }
        _ => bail!(say!(file_no_version)),
    }
}

/// A file that is not there reads as an empty record.
pub fn load(path: &Path) -> anyhow::Result<Record> {
    let record = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(new_record()),
        file => file.map_err(Into::into).and_then(read_record),
    };
    record.with_context(|| say!(cannot_use, file = path.display()))
}

/// Waits until no other client is using `path`, and keeps them out until the result is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock().map(|()| lock)
}

/// Reads, changes and writes a record under a lock. A file that cannot be read is left alone.
pub fn update(path: &Path, change: impl FnOnce(&mut Record)) -> anyhow::Result<Record> {
    try_update(path, |record| {
        change(record);
        Ok(record.clone())
    })
}

/// The same for a change that can fail, and then nothing is written.
pub fn try_update<T>(
    path: &Path,
    change: impl FnOnce(&mut Record) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let cannot = || say!(cannot_write, file = path.display());
    let _lock = lock(path).with_context(cannot)?;
    let mut record = load(path)?;
    let outcome = change(&mut record)?;
    let bytes = serde_json::to_vec_pretty(&record)?;
    // It could never be read again.
    ensure!(bytes.len() as u64 <= MAX_BYTES, say!(file_full, file = cannot()));
    write_atomically(path, &bytes).with_context(cannot)?;
    Ok(outcome)
}

/// Lets only its owner read a file. A new one is made so, but a copy of one may not be.
pub fn make_private(path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if let Ok(mode) = fs::metadata(path).map(|it| it.permissions().mode())
            && mode & 0o077 != 0
        {
            // Someone else's file, or one on a read-only disk, is still of use.
            let _ = fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700));
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}
