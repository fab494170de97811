//! Results that the database would not take, each in a file until it does, so that they outlast the
//! server.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use minoduel_shared::{codec, protocol::MatchId, replay::Replay};
use tracing::warn;

use super::Record;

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
        file.write_all(&codec::encode(record))?;
        file.as_file().sync_all()?;
        file.persist(self.path(record.row.id()))?;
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
        records.sort_by_key(|record| record.row.ended());
        records
    }
}

fn read(path: &Path) -> anyhow::Result<Record> {
    Ok(codec::decode_within::<{ 2 * Replay::MAX_BYTES }, _>(&std::fs::read(path)?)?)
}
