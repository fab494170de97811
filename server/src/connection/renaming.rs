//! Gives a player another name, everywhere at once.

use minoduel_shared::{
    Time,
    protocol::{Name, Refusal, StoreFault},
};

use crate::{
    identity::{Claim, Label, NameKey, Profile},
    room::{Command, RoomHandle},
    state::ServerState,
};

/// `room` is the one that they are in, where they may have no place.
pub(super) async fn rename(
    now: Time,
    server: &ServerState,
    who: &Profile,
    room: Option<RoomHandle>,
    name: Name,
) -> Result<(), Refusal> {
    let (store, address, key) = (&server.store, who.origin.address, NameKey::of(&name));
    // A guest's first name is a row for ever, like any other.
    let is_allowed = server.renames.lock().of(now, who.id).spend(now)
        && (who.owns_name() || server.new_names.lock().of(now, address).spend(now));
    if !is_allowed {
        return Err(Refusal::TooManyRequests(ServerState::RENAMES_PER_SECOND));
    }
    if store.find_player(address, who.token, &name).await?.id != who.id {
        // The store could not be asked as they came, or the host has freed their name since.
        return Err(Refusal::Store(StoreFault::UnknownPlayer));
    }
    let is_in_use =
        server.people.is_in_use(&key, who.id) || server.moderator.sanctions.is_on_name(now, &key);
    if is_in_use || !store.take_name(who.id, who.token, &name).await? {
        return Err(Refusal::NameTaken(name));
    }
    store.note_visit(who.id, who.device, address).await;
    // Without them, a place that was kept for this name is found at the next connection.
    let found = store.find_player(address, who.token, &name).await;
    let former_owners = found.map(|found| found.former_owners).unwrap_or_default();
    server.people.rename(who.id, &Label::new(name.clone(), Claim::Owner { former_owners }));
    for room in server.lobby.rooms_of(who.id).into_iter().chain(room) {
        room.tell(now, Command::Rename(who.id, name.clone()));
    }
    let (player, owned) = (who.id, who.label.clone().filter(|_| who.owns_name()).map(|it| it.key));
    server
        .tournaments
        .change(move |registry| registry.rename(now, player, owned.as_ref(), &name))
        .await
}
