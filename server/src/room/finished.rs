//! A match that is over, with all that its record needs but the date.

use std::fmt;

use minoduel_shared::protocol::{Figures, MatchId, MatchResult, MatchRow, Name, PlayerId};

use super::booking::Booking;
use crate::store::Record;

/// Writes a replay, given when its match ended. It gives none that would be too large.
pub(super) type ReplayWriter = Box<dyn FnOnce(u64) -> Option<Vec<u8>> + Send>;

pub struct FinishedMatch {
    pub(super) id: MatchId,
    pub result: MatchResult,
    /// In the order of the result's.
    pub(super) players: Vec<PlayerId>,
    pub(super) rules: Name,
    pub(super) is_rated: bool,
    pub(super) is_unlisted: bool,
    /// If it is a tournament's.
    pub booking: Option<Booking>,
    pub(super) replay: ReplayWriter,
    pub(super) figures: Option<[Figures; 2]>,
}

impl FinishedMatch {
    /// It writes the replay, so it is not for under the room's lock.
    pub fn into_record(self, ended: u64) -> Record {
        let Self {
            id, result, players, rules, is_rated: rated, is_unlisted, replay, figures, ..
        } = self;
        let replay = replay(ended);
        let has_replay = replay.is_some();
        let row = MatchRow { id, ended, result, rules, rated, has_replay, is_unlisted };
        Record { row, players: players.into_iter().map(Some).collect(), replay, figures }
    }
}

impl fmt::Debug for FinishedMatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FinishedMatch").field("result", &self.result).finish_non_exhaustive()
    }
}
