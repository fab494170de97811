//! Saves the open rooms twice a second, all in one row.
//!
//! A row holds only what has changed. Once those rows outweigh the last whole one, a whole one takes
//! their place, so the table stays in proportion to what is being played.

use std::{collections::HashSet, sync::Arc, time::Duration};

use minoduel_shared::{Time, codec};

use super::{
    recovery::{self, IDLE_INTERVAL},
    save_format::{self, SavedRooms},
};
use crate::{
    room::RoomId,
    state::ServerState,
    store::{Save, Writer},
};

/// With the time that a write takes and the ticks that a player is ahead, a crash undoes less than
/// two seconds.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);
/// Changes are not worth replacing until they come to this.
const MIN_CHANGE_BYTES: usize = 64 * 1024;
/// What SQLite spends on a row beyond its bytes, about.
const ROW_BYTES: usize = 16;

pub struct Saver {
    server: Arc<ServerState>,
    pub writer: Writer,
    due: Time,
    saved_at: Time,
    saved_rooms: HashSet<RoomId>,
    /// How many more bytes of changes may follow the last whole save. None may before the first.
    change_bytes_left: Option<usize>,
}

impl Saver {
    /// Brings back the rooms of the last run, so it comes before any client is answered.
    pub fn start(
        now: Time,
        unix_seconds: u64,
        server: Arc<ServerState>,
        mut writer: Writer,
    ) -> Self {
        recovery::recover(now, unix_seconds, &server, &mut writer, true);
        recovery::recover_documents(now, unix_seconds, &server, &mut writer);
        Self {
            server,
            writer,
            due: now,
            saved_at: now,
            saved_rooms: HashSet::new(),
            change_bytes_left: None,
        }
    }

    /// When to call [`Saver::write`], if nothing comes for the store before.
    pub fn deadline(&self) -> Time {
        self.due
    }

    /// Saves if it is time, and writes all that waits for the store. Returns whether it could.
    pub fn write(&mut self, now: Time, unix_seconds: u64) -> bool {
        // If the database has opened only now, those who played have been told that they lost their rooms.
        recovery::recover(now, unix_seconds, &self.server, &mut self.writer, false);
        recovery::recover_documents(now, unix_seconds, &self.server, &mut self.writer);
        if now >= self.due {
            // Every match is then saved before its first tick.
            self.due = now + SAVE_INTERVAL.min(self.server.settings.timing.countdown / 2);
            if self.writer.takes_a_save() {
                self.save(now, unix_seconds);
            }
        }
        self.writer.write(now)
    }

    fn save(&mut self, now: Time, saved_at: u64) {
        let rooms = self.server.lobby.handles();
        let is_whole =
            self.change_bytes_left.is_none() || (rooms.is_empty() && !self.saved_rooms.is_empty());
        let (mut changes, mut open) = (SavedRooms::new(), HashSet::with_capacity(rooms.len()));
        for room in rooms {
            if let Some(changed) = room.take_changes(is_whole) {
                open.insert(room.id());
                changes.extend(changed.map(|changed| (room.id(), Some(codec::encode(&changed)))));
            }
        }
        changes.extend(self.saved_rooms.difference(&open).map(|&closed| (closed, None)));
        self.saved_rooms = open;
        let is_stale = !self.saved_rooms.is_empty() && now >= self.saved_at + IDLE_INTERVAL;
        if is_whole && changes.is_empty() {
            self.change_bytes_left = Some(MIN_CHANGE_BYTES);
            self.writer.clear_saves();
        } else if is_whole || is_stale || !changes.is_empty() {
            let bytes = save_format::encode(self.server.lobby.salt(), &changes);
            self.change_bytes_left = match self.change_bytes_left.filter(|_| !is_whole) {
                Some(left) => left.checked_sub(bytes.len() + ROW_BYTES),
                None => Some(bytes.len().max(MIN_CHANGE_BYTES)),
            };
            self.saved_at = now;
            self.writer.add_save(Save { saved_at, bytes }, is_whole);
        }
    }

    /// The server has stopped in good order, so no room is to come back.
    pub fn finish(mut self, now: Time) {
        self.writer.clear_saves();
        self.writer.write(now);
        self.writer.close();
    }
}
