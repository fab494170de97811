//! Letting someone into a room, or back to the place that they hold.

use minoduel_shared::{
    Time,
    protocol::{Name, Notice, Refusal, Role, Token},
};
use rand::RngExt;

use super::{
    common::Common,
    format::Format,
    interface::{Arrival, Delivery},
    member_id::MemberId,
    roster::Member,
    state,
};
use crate::identity::Profile;

pub(super) fn enter(
    now: Time,
    room: &mut Common,
    format: &mut Format,
    arrival: &Arrival,
) -> Result<(), Refusal> {
    if let Some(why) = &room.access.closed {
        return Err(why.clone());
    }
    room.send_held_frames();
    keep_from_another_player(now, room, &arrival.profile);
    let known = find(now, room, format, arrival);
    let is_back_from_crash = known.is_some_and(|id| room.roster[id].address.is_none());
    let id = match known {
        Some(id) => reconnect(room, id, arrival).map(|()| id)?,
        None => add(now, room, format, arrival)?,
    };
    let request = &arrival.request;
    let placed = format.place(now, room, id, request.role);
    room.changed();
    room.hear(now, id);
    state::catch_up(now, room, format, id);
    if let Err(refusal) = placed {
        room.notify(id, Notice::OnlyWatching(refusal));
    }
    if is_back_from_crash && room.is_in_round() {
        room.notify(id, Notice::Restored);
    }
    if !request.is_for_existing
        && let Some(notice) = room.settings.overrides(&request.setup)
    {
        room.notify(id, notice);
    }
    if request.password.is_some() && !room.access.is_locked() {
        room.notify(id, Notice::NotLocked);
    }
    Ok(())
}

/// A client that has switched player, or whose token has lost its name, is not the member that it
/// was. That place waits for the name's owner.
fn keep_from_another_player(now: Time, room: &mut Common, who: &Profile) {
    let Some(id) = room.roster.by_client(who.client) else { return };
    let Member { player, owns_name, conn, .. } = room.roster[id];
    if owns_name && player != who.id && who.is_checked() {
        room.roster.set_client(id, Token(room.random.random()).into());
        if let Some(conn) = conn {
            room.publisher.deliver(Delivery::Close(conn, Refusal::Replaced));
            room.disconnect(now, conn);
        }
    }
}

/// The member that an arrival is already, or whose seat is kept for them.
fn find(now: Time, room: &mut Common, format: &Format, arrival: &Arrival) -> Option<MemberId> {
    let known = room.roster.find(arrival, &room.seating);
    let Some(kept) = format.seat_kept_for(room, arrival) else { return known };
    // Whoever has watched here must not be left behind as the same client.
    if let Some(watcher) = known.filter(|&id| !room.seating.is_kept_for(id)) {
        room.remove(now, watcher, None);
    }
    if room.active.is_none() {
        let member = &mut room.roster[kept];
        (member.owns_name, member.bot) = (arrival.profile.owns_name(), arrival.profile.is_bot);
    }
    Some(kept)
}

fn reconnect(room: &mut Common, id: MemberId, arrival: &Arrival) -> Result<(), Refusal> {
    // It was held up on its way in, and the client has given it up for another.
    if room.roster[id].conn > Some(arrival.conn) {
        return Err(Refusal::Replaced);
    }
    if let Some(old) = room.roster.reconnect(id, arrival).filter(|&old| old != arrival.conn) {
        room.publisher.deliver(Delivery::Close(old, Refusal::Replaced));
    }
    Ok(())
}

fn add(
    now: Time,
    room: &mut Common,
    format: &mut Format,
    arrival: &Arrival,
) -> Result<MemberId, Refusal> {
    room.access.check(now, arrival)?;
    let (nickname, plays) = (format.admit(room, arrival)?, arrival.request.role == Role::Play);
    if !((plays && room.seating.free() > 0) || room.takes_spectators()) {
        return Err(Refusal::TooManySpectators(room.context.max_spectators));
    }
    // Of a player's two clients, the one that plays is to have their name and their rating.
    let watcher = room.roster.by_player(arrival.profile.id).filter(|&first| {
        let has_played = room.in_play().is_some_and(|it| it.seat_of(first).is_some());
        plays && !room.seating.has_place(first) && !has_played
    });
    if let Some(watcher) = watcher {
        room.roster.make_second(watcher);
        state::catch_up(now, room, format, watcher);
    }
    let name = nickname.or(arrival.profile.name().cloned());
    let id = room.roster.add(now, arrival, &name.unwrap_or_else(|| Name::lossy("viewer")));
    if watcher.is_some() && room.roster.owner == watcher {
        room.roster.owner = Some(id);
    }
    Ok(id)
}
