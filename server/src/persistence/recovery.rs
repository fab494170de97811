//! What becomes of the rooms that a stop or a crash has left in the store.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use minoduel_shared::{Time, lockstep::MAX_OUTAGE};

use tracing::info;

use super::{results::store_result, save_format};
use crate::{
    identity::Salt,
    room::{Room, RoomId, SavedRoom},
    state::ServerState,
    store::{Save, Writer},
    tournament::EndedMatch,
};

/// Rooms in which nothing happens are saved this often, which dates a crash.
pub(super) const IDLE_INTERVAL: Duration = Duration::from_secs(10);
/// A room's changes, the earliest first, each with the salt of its save.
type Changes = Vec<(Option<Salt>, Vec<u8>)>;

/// Opens the saved rooms again if they are recent. Otherwise it stores their matches as called off.
/// Gives the matches of booked rooms whose results are stored already.
pub(super) fn recover(
    now: Time,
    unix_seconds: u64,
    server: &ServerState,
    writer: &Writer,
    saves: &[Save],
) -> Vec<EndedMatch> {
    let saved_at = saves.last().map_or(unix_seconds, |save| save.saved_at);
    let is_recent = unix_seconds <= saved_at.saturating_add((MAX_OUTAGE + IDLE_INTERVAL).as_secs());
    let rooms = by_room(now, saves, server);
    let salt = rooms.iter().flatten().find_map(|&(salt, _)| salt);
    if let Some(salt) = salt
        && is_recent
    {
        server.lobby.set_salt(salt);
    }
    let mut ended = Vec::new();
    for changes in rooms {
        // A panic here would come again at every start.
        let rebuilt =
            catch_unwind(AssertUnwindSafe(|| rebuild(now, server, writer, &changes, &mut ended)));
        match rebuilt.unwrap_or(Err(anyhow::anyhow!("it causes a panic"))) {
            Ok(room) if is_recent => {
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
    ended
}

/// The changes of each room that was open, the oldest room first.
fn by_room(now: Time, saves: &[Save], server: &ServerState) -> Vec<Changes> {
    let mut rooms = BTreeMap::<RoomId, Changes>::new();
    for save in saves {
        let (salt, changes) = match save_format::decode(&save.bytes) {
            Ok(save) => save,
            Err(why) => {
                let line = format!(
                    "a save could not be read, so rooms came back as they were before it: {why}"
                );
                server.metrics.incident(now, &server.metrics.damaged_saves, line);
                break;
            }
        };
        for (id, changed) in changes {
            match changed {
                Some(changed) => rooms.entry(id).or_default().push((salt, changed)),
                None => _ = rooms.remove(&id),
            }
        }
    }
    rooms.into_values().collect()
}

fn rebuild(
    now: Time,
    server: &ServerState,
    writer: &Writer,
    changes: &Changes,
    ended: &mut Vec<EndedMatch>,
) -> anyhow::Result<Room> {
    let mut saved = SavedRoom::default();
    for (salt, bytes) in changes {
        saved.append(save_format::decode_room(bytes, *salt, server.lobby.salt())?);
    }
    let stored = saved.match_id().map_or(Ok(None), |id| writer.find_result(id))?;
    let replay = saved.match_id().zip(stored.as_ref().and_then(|it| it.replay.clone()));
    let room = server.lobby.rebuild(now, saved, stored)?;
    if let (Some((id, replay)), Some(booking)) = (replay, room.booking()) {
        ended.push(EndedMatch { id, replay, booking: Some(booking.clone()) });
    }
    Ok(room)
}

fn call_off(now: Time, ended: u64, server: &ServerState, mut room: Room) {
    if let Some(finished) = room.call_off(now) {
        let id = store_result(server, *finished, ended);
        info!("room {}: match {id} is too old to go on", room.name());
    }
}
