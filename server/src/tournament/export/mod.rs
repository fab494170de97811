//! A tournament as a file, and the files that have been asked for lately.

mod csv;
mod json;
mod rows;

use std::collections::VecDeque;

use bytes::Bytes;
use minoduel_shared::{Time, protocol::ExportChunk};

use super::{model::Tournament, preview::digest, state};

/// Half of what an outbox holds.
const CHUNK_BYTES: usize = 32 * 1024;
/// The largest is 5 MB.
const MAX_FILES: usize = 16;

#[derive(Clone)]
pub struct File {
    pub bytes: Bytes,
    digest: u64,
}

impl File {
    pub(super) fn chunk(&self, offset: u32) -> ExportChunk {
        let bytes = self.bytes.iter().skip(offset as usize).take(CHUNK_BYTES).copied().collect();
        ExportChunk { digest: self.digest, total: self.bytes.len() as u32, bytes }
    }
}

/// The latest first, each with the id of its tournament and whether it is CSV, until that changes.
#[derive(Default)]
pub(super) struct Exports(VecDeque<(Option<(u64, bool)>, File)>);

impl Exports {
    pub fn of(&mut self, tournament: &Tournament, is_csv: bool) -> File {
        let key = Some((tournament.id, is_csv));
        if let Some((_, file)) = self.0.iter().find(|(known, _)| *known == key) {
            return file.clone();
        }
        let state = state::of(tournament, Time::ZERO, usize::MAX);
        let bytes = if is_csv {
            csv::write(&state)
        } else {
            json::write(&state, &tournament.terms.options)
        };
        let bytes = Bytes::from(bytes.expect("text can be written to memory"));
        let file = File { digest: digest(&bytes), bytes };
        self.0.push_front((key, file.clone()));
        self.0.truncate(MAX_FILES);
        file
    }

    /// A file as it was when its first chunk was sent.
    pub fn with_digest(&self, digest: u64) -> Option<&File> {
        self.0.iter().map(|(_, file)| file).find(|file| file.digest == digest)
    }

    /// The tournament has changed. A file of several chunks stays for whoever is still fetching it.
    pub fn outdate(&mut self, tournament: u64) {
        for (key, _) in &mut self.0 {
            key.take_if(|(id, _)| *id == tournament);
        }
        self.0.retain(|(key, file)| key.is_some() || file.bytes.len() > CHUNK_BYTES);
    }
}
