//! Replays and exports on their way from the server, one chunk at a time.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    protocol::{
        ExportChunk, ExportRequest, MatchId, Refusal, ReplayChunk, Reply, Request, RequestId,
    },
    replay::Replay,
};
use minoduel_words::say;

use super::Event;

/// Keeps well under the server's limit on requests.
const CHUNK_INTERVAL: Duration = Duration::from_millis(125);
/// More wait only if the server has stopped answering.
const MAX_DOWNLOADS: usize = 64;
/// Far more than the export of a round robin of the most entrants.
const MAX_EXPORT_BYTES: usize = 64 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum File {
    Replay(MatchId),
    Export(ExportRequest),
}

/// They are fetched one after another.
#[derive(Debug, Default)]
pub(super) struct Downloads {
    wanted: VecDeque<File>,
    /// What has come of the first, and the digest of those chunks.
    bytes: Vec<u8>,
    digest: u64,
    next_at: Time,
    /// The request for its next chunk, until that is answered.
    pub asked: Option<RequestId>,
}

impl Downloads {
    pub fn add(&mut self, file: File) {
        if self.wanted.len() < MAX_DOWNLOADS && !self.wanted.contains(&file) {
            self.wanted.push_back(file);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn deadline(&self) -> Option<Time> {
        (!self.is_empty() && self.asked.is_none()).then_some(self.next_at)
    }

    pub fn poll(&mut self, now: Time) -> Option<Request> {
        if now < self.deadline()? {
            return None;
        }
        self.next_at = now + CHUNK_INTERVAL;
        let offset = self.bytes.len() as u32;
        Some(match *self.wanted.front()? {
            File::Replay(id) => Request::FetchReplay { id, offset },
            File::Export(ref request) if offset == 0 => Request::Export(request.clone()),
            File::Export(_) => Request::ExportRest { digest: self.digest, offset },
        })
    }

    /// Takes the answer to what was asked. Gives an event if that ends a file.
    pub fn receive(&mut self, answer: Result<Reply, Refusal>) -> Option<Event> {
        self.asked = None;
        let is_whole = match answer {
            Err(Refusal::TooManyRequests(_)) => return None,
            Err(why) => Err(why.to_string()),
            Ok(Reply::Replay(ReplayChunk { total, bytes, .. })) => {
                self.append(&bytes, total as usize, Replay::MAX_BYTES)
            }
            Ok(Reply::Export(ExportChunk { digest, total, bytes })) => {
                self.digest = digest;
                self.append(&bytes, total as usize, MAX_EXPORT_BYTES)
            }
            Ok(_) => Err(say!(download_missing).to_owned()),
        };
        if is_whole == Ok(false) {
            return None;
        }
        let bytes = std::mem::take(&mut self.bytes);
        let file = is_whole.map(|_| bytes);
        self.next_at = Time::ZERO;
        Some(match self.wanted.pop_front()? {
            File::Replay(id) => Event::Replay { id, bytes: file.ok() },
            File::Export(request) => Event::Export(
                request,
                file.and_then(|bytes| {
                    String::from_utf8(bytes).map_err(|_| say!(download_missing).to_owned())
                }),
            ),
        })
    }

    /// Returns whether the file is now whole.
    fn append(&mut self, chunk: &[u8], total: usize, max: usize) -> Result<bool, String> {
        if chunk.is_empty() || total > max {
            return Err(say!(download_missing).to_owned());
        }
        self.bytes.extend(chunk);
        Ok(self.bytes.len() >= total)
    }
}
