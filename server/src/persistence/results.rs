//! Keeps each room told how its result stands with the store.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use minoduel_shared::{Time, protocol::MatchId};
use tracing::{info, warn};

use crate::{
    room::{Command, FinishedMatch, Recorded, RoomHandle},
    state::ServerState,
    store::Stored,
};

/// People are told what they are waiting for after one part in this many of the wait.
const FIRST_WORD_AFTER: u32 = 5;

/// Sends a result on its way to the store. That of a booked match goes through its tournament.
pub(super) fn store_result(server: &ServerState, finished: FinishedMatch, ended: u64) -> MatchId {
    let (booking, record) = (finished.booking.clone(), finished.into_record(ended));
    let id = record.row.id;
    match booking {
        Some(booking) => server.tournaments.record(booking, record),
        None => server.store.record(record),
    }
    id
}

pub struct PendingResults {
    server: Arc<ServerState>,
    /// With when each gets its first word, and when it stops waiting.
    rooms: HashMap<MatchId, (RoomHandle, [Time; 2])>,
    /// Those of these moments that are still to come.
    timers: BTreeSet<(Time, MatchId)>,
}

impl PendingResults {
    pub fn new(server: Arc<ServerState>) -> Self {
        Self { server, rooms: HashMap::new(), timers: BTreeSet::new() }
    }

    pub fn add(&mut self, now: Time, unix_seconds: u64, room: RoomHandle, finished: FinishedMatch) {
        let (id, store) = (store_result(&self.server, finished, unix_seconds), &self.server.store);
        if !store.is_wanted() {
            return room.tell(now, Command::Recorded(id, Recorded::No));
        }
        let timeout = self.server.settings.timing.store_timeout;
        // A store that has been failing for a while is not worth the whole wait.
        let since = store.failing_since().unwrap_or(now);
        let moments = [since + timeout / FIRST_WORD_AFTER, since + timeout];
        self.rooms.insert(id, (room, moments));
        self.timers.extend(moments.map(|at| (at, id)));
    }

    pub fn stored(&mut self, now: Time, Stored { id, ratings }: Stored) {
        let (room, is_late) = match self.rooms.remove(&id) {
            Some((room, moments)) => {
                let [_, was_awaited] = moments.map(|at| self.timers.remove(&(at, id)));
                (Some(room), !was_awaited)
            }
            // It is from before this start, and its room may have come back.
            None => {
                let has_it =
                    |room: &RoomHandle| room.inspect(|room| room.match_id()) == Some(Some(id));
                (self.server.lobby.handles().into_iter().find(has_it), true)
            }
        };
        if is_late {
            info!("match {id} is recorded now");
        }
        if let Some(room) = room {
            room.tell(now, Command::Recorded(id, Recorded::Yes(ratings.map(Box::new))));
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.timers.first().map(|&(due, _)| due)
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        while let Some(&(due, id)) = self.timers.first().filter(|&&(due, _)| due <= now) {
            self.timers.remove(&(due, id));
            let Some((room, [_, last])) = self.rooms.get(&id) else { continue };
            if due < *last {
                room.tell(now, Command::Recorded(id, Recorded::Soon));
            } else {
                let why = self.server.store.excuse();
                warn!("match {id} is not recorded yet: {why}");
                room.tell(now, Command::Recorded(id, Recorded::NotYet(why)));
            }
        }
    }
}
