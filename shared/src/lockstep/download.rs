//! A replay on its way from the server, one chunk at a time.

use std::time::Duration;

use crate::{
    Time,
    protocol::{ClientMessage, MatchId, ReplayChunk},
    replay::Replay,
};

/// Keeps well under the server's limit on requests.
const BETWEEN_CHUNKS: Duration = Duration::from_millis(125);
/// An answer can be lost with a connection, refused, or dropped from a queue that overflowed.
const RETRY: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct Download {
    pub id: MatchId,
    bytes: Vec<u8>,
    asked_at: Option<Time>,
    is_awaited: bool,
    is_done: bool,
}

impl Download {
    pub fn new(id: MatchId) -> Self {
        Self { id, bytes: Vec::new(), asked_at: None, is_awaited: false, is_done: false }
    }

    pub fn deadline(&self) -> Option<Time> {
        let wait = if self.is_awaited { RETRY } else { BETWEEN_CHUNKS };
        (!self.is_done).then(|| self.asked_at.map_or(Time::ZERO, |at| at + wait))
    }

    pub fn poll(&mut self, now: Time) -> Option<ClientMessage> {
        self.deadline().filter(|&due| due <= now)?;
        (self.asked_at, self.is_awaited) = (Some(now), true);
        Some(ClientMessage::FetchReplay { id: self.id, offset: self.bytes.len() as u32 })
    }

    pub fn ask_again(&mut self) {
        self.is_awaited = false;
    }

    pub fn receive(&mut self, chunk: &ReplayChunk) {
        if chunk.id == self.id && chunk.offset as usize == self.bytes.len() && !self.is_done {
            self.bytes.extend(&chunk.bytes);
            self.is_awaited = false;
            if chunk.bytes.is_empty() || chunk.total as usize > Replay::MAX_BYTES {
                self.bytes.clear();
            }
            self.is_done = self.bytes.is_empty() || self.bytes.len() >= chunk.total as usize;
        }
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn finish(self) -> (MatchId, Option<Vec<u8>>) {
        (self.id, Some(self.bytes).filter(|bytes| !bytes.is_empty()))
    }
}
