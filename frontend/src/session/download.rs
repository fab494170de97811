//! Replays on their way from the server, one chunk at a time.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    protocol::{ClientMessage, MatchId, ReplayChunk},
    replay::Replay,
};

use super::Event;

/// Keeps well under the server's limit on requests.
const CHUNK_INTERVAL: Duration = Duration::from_millis(125);
/// An answer can be lost with a connection, refused, or dropped from a queue that overflowed.
const CHUNK_TIMEOUT: Duration = Duration::from_secs(3);
/// More wait only if the server has stopped answering.
const MAX_DOWNLOADS: usize = 4;

/// They are fetched one after another.
#[derive(Debug, Default)]
pub(super) struct Downloads {
    wanted: VecDeque<MatchId>,
    /// What has come of the first.
    bytes: Vec<u8>,
    asked_at: Option<Time>,
    is_awaited: bool,
}

impl Downloads {
    pub fn add(&mut self, id: MatchId) {
        if self.wanted.len() < MAX_DOWNLOADS && !self.wanted.contains(&id) {
            self.wanted.push_back(id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn deadline(&self) -> Option<Time> {
        let wait = if self.is_awaited { CHUNK_TIMEOUT } else { CHUNK_INTERVAL };
        (!self.is_empty()).then(|| self.asked_at.map_or(Time::ZERO, |at| at + wait))
    }

    pub fn poll(&mut self, now: Time) -> Option<ClientMessage> {
        self.deadline().filter(|&due| due <= now)?;
        (self.asked_at, self.is_awaited) = (Some(now), true);
        let (&id, offset) = (self.wanted.front()?, self.bytes.len() as u32);
        Some(ClientMessage::FetchReplay { id, offset })
    }

    /// The connection is new, so no answer is on its way.
    pub fn ask_again(&mut self) {
        self.is_awaited = false;
    }

    /// Gives [`Event::Replay`] if the chunk ends one.
    pub fn receive(&mut self, chunk: ReplayChunk) -> Option<Event> {
        if self.wanted.front() != Some(&chunk.id) || chunk.offset as usize != self.bytes.len() {
            return None;
        }
        self.is_awaited = false;
        let is_missing = chunk.bytes.is_empty() || chunk.total as usize > Replay::MAX_BYTES;
        self.bytes.extend(chunk.bytes);
        (is_missing || self.bytes.len() >= chunk.total as usize).then(|| {
            self.wanted.pop_front();
            self.asked_at = None;
            let bytes = std::mem::take(&mut self.bytes);
            Event::Replay { id: chunk.id, bytes: (!is_missing).then_some(bytes) }
        })
    }
}
