//! The latest replays, in memory. Everyone in a room asks for theirs as soon as its match ends.

use std::collections::VecDeque;

use bytes::Bytes;
use minoduel_shared::protocol::MatchId;

const MAX_REPLAYS: usize = 512;
/// The latest is kept even if it is larger.
const MAX_BYTES: usize = 4 << 20;

#[derive(Debug, Default)]
pub(super) struct ReplayCache(VecDeque<(MatchId, Bytes)>);

impl ReplayCache {
    pub fn add(&mut self, id: MatchId, replay: Bytes) {
        let mut room = MAX_BYTES.saturating_sub(replay.len());
        let mut fits = |old: &Bytes| room.checked_sub(old.len()).map(|left| room = left).is_some();
        let kept = self.0.iter().take(MAX_REPLAYS - 1).take_while(|(_, old)| fits(old)).count();
        self.0.truncate(kept);
        self.0.push_front((id, replay));
    }

    pub fn get(&self, id: MatchId) -> Option<Bytes> {
        self.0.iter().find(|(each, _)| *each == id).map(|(_, replay)| replay.clone())
    }
}
