//! Keeps each room told how its result stands with the store.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use minoduel_shared::{Time, protocol::MatchId};
use tracing::{info, warn};

use crate::{
    room::{Command, FinishedMatch, Recorded, RoomHandle},
    store::{Store, Stored},
};

pub struct PendingResults {
    store: Arc<Store>,
    /// How long a room's result waits for the store.
    timeout: Duration,
    rooms: HashMap<MatchId, (RoomHandle, Time)>,
    /// Those whose room is still waiting, by when it stops.
    awaited: BTreeSet<(Time, MatchId)>,
}

impl PendingResults {
    pub fn new(store: Arc<Store>, timeout: Duration) -> Self {
        Self { store, timeout, rooms: HashMap::new(), awaited: BTreeSet::new() }
    }

    pub fn add(&mut self, now: Time, unix_seconds: u64, room: RoomHandle, finished: FinishedMatch) {
        let record = finished.into_record(unix_seconds);
        let id = record.row.id;
        if !self.store.record(record) {
            return room.tell(now, Command::Recorded(id, Recorded::No));
        }
        // A store that has been failing for a while is not worth the whole wait.
        let due = self.store.failing_since().unwrap_or(now) + self.timeout;
        self.rooms.insert(id, (room, due));
        self.awaited.insert((due, id));
    }

    pub fn stored(&mut self, now: Time, Stored { id, ratings }: Stored) {
        let Some((room, due)) = self.rooms.remove(&id) else { return };
        if !self.awaited.remove(&(due, id)) {
            info!("match {id} is recorded now");
        }
        room.tell(now, Command::Recorded(id, Recorded::Yes(ratings.map(Box::new))));
    }

    pub fn deadline(&self) -> Option<Time> {
        self.awaited.first().map(|&(due, _)| due)
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        while let Some(&(due, id)) = self.awaited.first().filter(|&&(due, _)| due <= now) {
            self.awaited.remove(&(due, id));
            let why = self.store.excuse();
            warn!("match {id} is not recorded yet: {why}");
            if let Some((room, _)) = self.rooms.get(&id) {
                room.tell(now, Command::Recorded(id, Recorded::NotYet(Box::new(why))));
            }
        }
    }
}
