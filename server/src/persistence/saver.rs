//! Saves the open rooms twice a second, all in one row.
//!
//! A row holds only what has changed. Once those rows outweigh the last whole one, a whole one takes
//! their place, so the table stays in proportion to what is being played.

use std::{cell::OnceCell, collections::HashSet, sync::Arc, time::Duration};

use anyhow::bail;
use minoduel_shared::{Time, codec};
use minoduel_words::{Language, say};

use super::{
    documents,
    recovery::{self, IDLE_INTERVAL},
    save_format::{self, SavedRooms},
};
use crate::{
    room::RoomId,
    state::ServerState,
    store::{Save, Writer},
    tournament::EndedMatch,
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
    /// Brings back all that the last run stored, so it comes before any client is answered. If it fails,
    /// nothing has been written.
    pub fn start(
        now: Time,
        unix_seconds: u64,
        server: Arc<ServerState>,
        writer: Writer,
    ) -> anyhow::Result<Self> {
        let (documents, saves) = writer.read_back()?;
        let failure = OnceCell::new();
        let owner_of = |name: &_| writer.owner_of(name).map_err(|why| failure.set(why)).ok()?;
        if let Err(unreadable) =
            documents::restore(now, unix_seconds, &server, documents, &owner_of)
        {
            bail!(say!(document_needed, unreadable, key = unreadable.key));
        }
        // A ban that has not found its player must not be stored that way.
        if let Some(why) = failure.into_inner() {
            bail!(why);
        }
        // This thread may have the host's language, but what goes wrong from here on is only logged.
        let recover = || recovery::recover(now, unix_seconds, &server, &writer, &saves);
        let mut ended = Language::ENGLISH.catalog().during(recover);
        let waiting = writer.released_results()?.into_iter();
        ended.extend(waiting.filter_map(|it| {
            Some(EndedMatch { id: it.row.id, replay: it.replay?, booking: None })
        }));
        server.tournaments.registry.lock().update_names(|player| writer.name_of(player));
        // This also queues the matches that were called off, before the save that no longer has them.
        server.tournaments.registry.lock().resume(now, &ended);
        Ok(Self {
            server,
            writer,
            due: now,
            saved_at: now,
            saved_rooms: HashSet::new(),
            change_bytes_left: None,
        })
    }

    /// When to call [`Saver::write`], if nothing comes for the store before.
    pub fn deadline(&self) -> Time {
        self.due
    }

    /// Saves if it is time, and writes all that waits for the store. Returns whether it could.
    pub fn write(&mut self, now: Time, unix_seconds: u64) -> bool {
        if now >= self.due {
            // Every match is then saved before its first tick.
            self.due = now + SAVE_INTERVAL.min(self.server.settings.timing.countdown / 2);
            self.save(now, unix_seconds);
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
                if let Some(changed) = changed {
                    // A whole save holds every room at once, so none keeps room to spare.
                    let mut bytes = codec::encode(&changed);
                    bytes.shrink_to_fit();
                    changes.push((room.id(), Some(bytes)));
                }
            }
        }
        changes.extend(self.saved_rooms.difference(&open).map(|&closed| (closed, None)));
        self.saved_rooms = open;
        let is_stale = !self.saved_rooms.is_empty() && now >= self.saved_at + IDLE_INTERVAL;
        if is_whole && changes.is_empty() {
            self.change_bytes_left = Some(MIN_CHANGE_BYTES);
            self.server.store.replace_saves(None);
        } else if is_whole || is_stale || !changes.is_empty() {
            let bytes = save_format::encode(self.server.lobby.salt(), &changes);
            self.change_bytes_left = match self.change_bytes_left {
                Some(left) if !is_whole => left.checked_sub(bytes.len() + ROW_BYTES),
                _ => Some(bytes.len().max(MIN_CHANGE_BYTES)),
            };
            self.saved_at = now;
            let save = Save { saved_at, bytes };
            if is_whole {
                self.server.store.replace_saves(Some(save));
            } else {
                self.server.store.add_save(save);
            }
        }
    }

    /// Takes a last save, from which the next start goes on, and writes all that waits.
    pub fn finish(mut self, now: Time, unix_seconds: u64) {
        // A whole one is written even if nothing has changed, and so dates the stop.
        self.change_bytes_left = None;
        self.save(now, unix_seconds);
        self.writer.write(now);
        self.writer.close();
    }
}
