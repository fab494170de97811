//! Results that the database would not take, each in a file until it does, so that they outlast the
//! server.

mod v1;
mod v2;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use minoduel_shared::{codec, protocol::MatchId, replay::Replay};
use tracing::warn;

use super::Record;
use crate::versioned;

const EXTENSION: &str = "result";

pub(super) struct Unstored(PathBuf);

impl Unstored {
    pub fn new(data_folder: &Path) -> Self {
        Self(data_folder.join("unstored"))
    }

    fn path(&self, id: MatchId) -> PathBuf {
        self.0.join(format!("{id}.{EXTENSION}"))
    }

    pub fn keep(&self, record: &Record) -> io::Result<()> {
        std::fs::create_dir_all(&self.0)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        file.write_all(&versioned::encode(v2::VERSION, &v2::Result::from(record)))?;
        file.as_file().sync_all()?;
        file.persist(self.path(record.row.id))?;
        Ok(())
    }

    pub fn discard(&self, id: MatchId) {
        // One that is left behind is found to be stored already.
        let _ = std::fs::remove_file(self.path(id));
    }

    pub fn reload(&self, id: MatchId) -> Option<Record> {
        read(&self.path(id)).ok()
    }

    /// In the order in which their matches ended. A file that cannot be read is left where it is.
    pub fn load(&self) -> Vec<Record> {
        let paths =
            std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|file| file.path());
        let mut records: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
            .filter_map(|path| {
                read(&path).inspect_err(|why| warn!("cannot read {}: {why}", path.display())).ok()
            })
            .collect();
        records.sort_by_key(|record| record.row.ended);
        records
    }
}

fn read(path: &Path) -> anyhow::Result<Record> {
    const LIMIT: usize = 2 * Replay::MAX_BYTES;
    match versioned::split(&std::fs::read(path)?) {
        (1, bytes) => codec::decode_within::<LIMIT, v1::Result>(bytes)?.read(),
        (v2::VERSION, bytes) => codec::decode_within::<LIMIT, v2::Result>(bytes)?.read(),
        (newer, _) => Err(versioned::unknown(newer)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_from_a_later_release_is_named_as_such() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, versioned::encode(v2::VERSION + 1, &"anything")).unwrap();
        let error = read(file.path()).unwrap_err().to_string();
        assert!(error.contains("newer minoduel (version 3)"), "{error}");
    }
}
