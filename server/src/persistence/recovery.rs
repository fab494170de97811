//! What becomes of the rooms that a crash has left in the store.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use minoduel_shared::{
    Time,
    codec::{self, CodecError},
    lockstep::MAX_OUTAGE,
};
use serde::de::DeserializeOwned;
use tracing::info;

use crate::{
    hosting::Sanctions,
    room::{Room, RoomId, SavedRoom},
    state::ServerState,
    store::{Save, Writer},
};

/// Rooms in which nothing happens are saved this often, which dates a crash.
pub(super) const IDLE_INTERVAL: Duration = Duration::from_secs(10);
/// SQLite's own limit on a row.
const MAX_SAVE_BYTES: usize = 1_000_000_000;

/// One save: each room that has changed, as an encoded [`SavedRoom`], or with `None` closed.
pub(super) type SavedRooms = Vec<(RoomId, Option<Vec<u8>>)>;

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
    for changes in by_room(now, &saves, server) {
        // A panic here would come again at every start.
        let rebuilt = catch_unwind(AssertUnwindSafe(|| rebuild(now, server, writer, &changes)));
        match rebuilt.unwrap_or(Err(anyhow::anyhow!("it causes a panic"))) {
            Ok(room) if may_reopen && is_recent => {
                info!("room {}: restored", room.name());
                server.metrics.matches_restored.inc_by(room.is_playing().into());
                server.lobby.reopen(now, room);
            }
            Ok(room) => call_off(now, saved_at, server, room),
            Err(why) => {
                let line = format!("a saved room could not be restored: {why:#}");
                server.metrics.incident(now, &server.metrics.damaged_saves, line);
            }
        }
    }
}

/// Brings back the tournaments and the host's sanctions, once the rooms are back.
pub(super) fn recover_documents(now: Time, server: &ServerState, writer: &mut Writer) {
    let Some(documents) = writer.take_documents() else { return };
    let mut tournaments = server.tournaments.registry.lock();
    for (key, json) in documents {
        let restored = match key.starts_with(Sanctions::KEY_PREFIX) {
            true => server.moderator.sanctions.restore(&json).map_err(Into::into),
            false => tournaments.restore(&key, &json),
        };
        if let Err(why) = restored {
            let line = format!("the stored {key} could not be read: {why:#}");
            server.metrics.incident(now, &server.metrics.damaged_saves, line);
        }
    }
    tournaments.adopt_rooms(now);
    server.tournaments.wake();
}

/// The changes of each room that was open, the oldest room first.
fn by_room(now: Time, saves: &[Save], server: &ServerState) -> impl Iterator<Item = Vec<Vec<u8>>> {
    let mut rooms = BTreeMap::<RoomId, Vec<Vec<u8>>>::new();
    for save in saves {
        let Ok(changes) = decode::<SavedRooms>(&save.bytes) else {
            let line = "a save was damaged, so rooms came back as they were before it".to_owned();
            server.metrics.incident(now, &server.metrics.damaged_saves, line);
            break;
        };
        for (id, changed) in changes {
            match changed {
                Some(changed) => rooms.entry(id).or_default().push(changed),
                None => _ = rooms.remove(&id),
            }
        }
    }
    rooms.into_values()
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    codec::decode_within::<MAX_SAVE_BYTES, T>(bytes)
}

fn rebuild(
    now: Time,
    server: &ServerState,
    writer: &Writer,
    changes: &[Vec<u8>],
) -> anyhow::Result<Room> {
    let mut saved = SavedRoom::default();
    changes.iter().try_for_each(|bytes| decode(bytes).map(|changed| saved.append(changed)))?;
    let stored = saved.match_id().map_or(Ok(None), |id| writer.find_result(id))?;
    server.lobby.rebuild(now, saved, stored)
}

fn call_off(now: Time, ended: u64, server: &ServerState, mut room: Room) {
    if let Some(finished) = room.call_off(now) {
        let record = finished.into_record(ended);
        info!("room {}: match {} is too old to go on", room.name(), record.row.id());
        server.store.record(record);
    }
}
