//! What becomes of the rooms that a crash has left in the store.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    time::Duration,
};

use minoduel_shared::{Time, codec, lockstep::MAX_OUTAGE};
use tracing::{error, info};

use crate::{
    room::{Command, Output, Room, RoomId, SavedRoom},
    state::ServerState,
    store::{Save, Writer},
};

/// Rooms in which nothing happens are saved this often, which dates a crash.
pub(super) const IDLE_INTERVAL: Duration = Duration::from_secs(10);
/// SQLite's own limit on a row.
const MAX_SAVE_BYTES: usize = 1_000_000_000;

/// One save: each room that has changed, or with `None` closed.
pub(super) type SavedRooms = Vec<(RoomId, Option<SavedRoom>)>;

/// Opens the saved rooms again if it `may_reopen` and they are recent. Otherwise it stores their
/// matches as called off. It does nothing unless the writer has saves of the last run.
pub(super) fn recover(
    now: Time,
    unix_seconds: u64,
    server: &ServerState,
    writer: &mut Writer,
    may_reopen: bool,
) {
    let Some(saves) = writer.take_earlier_saves() else { return };
    let saved_at = saves.last().map_or(unix_seconds, |save| save.saved_at);
    let is_recent = unix_seconds <= saved_at + (MAX_OUTAGE + IDLE_INTERVAL).as_secs();
    for saved in merge(&saves) {
        let id = saved.match_id();
        let stored = id.map_or(Ok(None), |id| writer.find_result(id)).map_err(Into::into);
        match stored.and_then(|stored| server.lobby.rebuild(now, saved, stored)) {
            Ok(room) if may_reopen && is_recent => {
                info!("room {}: restored", room.name());
                server.metrics.matches_restored.inc_by(room.is_playing().into());
                server.lobby.reopen(now, room);
            }
            Ok(room) => call_off(now, saved_at, server, room),
            Err(why) => {
                error!("a saved room cannot be restored, and is dropped: {why:#}");
                server.metrics.rooms_lost.inc();
            }
        }
    }
}

/// Each room that was open, the oldest first.
fn merge(saves: &[Save]) -> impl Iterator<Item = SavedRoom> {
    let mut rooms = BTreeMap::<RoomId, SavedRoom>::new();
    for save in saves {
        let decoded = codec::decode_within::<MAX_SAVE_BYTES, SavedRooms>(&save.bytes);
        let Ok(changes) =
            decoded.inspect_err(|why| error!("a save cannot be read, nor any after it: {why}"))
        else {
            break;
        };
        for (id, changed) in changes {
            match (rooms.entry(id), changed) {
                (Entry::Occupied(room), Some(changed)) => room.into_mut().append(changed),
                (Entry::Vacant(room), Some(changed)) => _ = room.insert(changed),
                (_, None) => _ = rooms.remove(&id),
            }
        }
    }
    rooms.into_values()
}

fn call_off(now: Time, ended: u64, server: &ServerState, mut room: Room) {
    room.handle(now, Command::Abort);
    for output in room.take_outputs() {
        if let Output::Record(finished) = output {
            let record = finished.into_record(ended);
            info!("room {}: match {} is too old to go on", room.name(), record.row.id);
            server.store.record(record);
        }
    }
}
