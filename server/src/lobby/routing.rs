//! Which room a newcomer goes to.

use std::sync::Arc;

use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{JoinRequest, Notice, PlayerId, Refusal, Role, RoomOptions, RoomSummary},
};
use parking_lot::MutexGuard;
use rand::RngExt;

use super::{
    Client, Lobby, Rooms,
    index::{ListedRoom, RoomKind},
};
use crate::{
    identity::SecretHash,
    room::{Command, Occupant, Room, RoomHandle, RoomId},
};

/// How many of those who wait are looked at, on either side of a rating.
const OPPONENTS_CONSIDERED: usize = 8;

/// Where to go.
pub(crate) struct RoomAssignment {
    pub room: RoomHandle,
    /// To be kept until the room has listed the newcomer.
    pub reservation: Option<Arc<Occupant>>,
    /// A full room whose queue a person might rather join.
    pub offer: Option<RoomSummary>,
}

impl Lobby {
    /// Whether a client has a seat or a place in a queue.
    pub(crate) fn holds_place(&self, client: SecretHash) -> bool {
        self.rooms.lock().index.places_of(Occupant::Client(client)).next().is_some()
    }

    /// Whether `request` leads to a place that a client holds.
    pub(super) fn leads_back(&self, client: SecretHash, request: &JoinRequest) -> bool {
        let index = &self.rooms.lock().index;
        index.places_of(Occupant::Client(client)).any(|id| match &request.room {
            Some(name) => index.named(name) == Some(id),
            None => request.role == Role::Play,
        })
    }

    pub(super) fn password_of(&self, request: &JoinRequest) -> Option<SecretHash> {
        request.password.as_ref().map(|password| self.salt().hash(password))
    }

    /// Holds the passwords from one address to their limit.
    pub(super) fn check_guess(
        &self,
        now: Time,
        client: &Client,
        request: &JoinRequest,
    ) -> Result<(), Refusal> {
        let (password, pass) = (self.password_of(request), client.profile.device.short());
        if password.is_none() {
            return Ok(());
        }
        let is_return = self.leads_back(client.profile.client, request);
        let rooms = &mut *self.rooms.lock();
        let found = rooms.find(client, request, password).and_then(|id| rooms.index.get_mut(id));
        let lock = found.as_ref().map(|room| room.listing.password);
        let is_wrong =
            lock.map_or(request.room.is_none(), |lock| lock.is_some() && lock != password);
        let opened = found.filter(|room| room.listing.password == password);
        if opened.as_ref().is_some_and(|room| room.passes.has(pass)) {
            return Ok(());
        }
        if !is_return {
            let key = (client.profile.origin.address, request.room.clone());
            rooms.guesses.count(now, key, !is_wrong)?;
        }
        if let Some(room) = opened {
            room.passes.add(pass);
        }
        Ok(())
    }

    /// The room for this request, made if need be. A spectator gets `None` until there is one.
    pub(super) fn route(
        &self,
        now: Time,
        client: &Client,
        request: &JoinRequest,
    ) -> Result<Option<RoomAssignment>, Refusal> {
        let (password, mut rooms) = (self.password_of(request), self.rooms.lock());
        if let Some(id) = rooms.find(client, request, password) {
            return Ok(rooms.assign(id, client, request.role));
        }
        if request.is_for_existing {
            return Err(Refusal::MatchOver);
        }
        if request.role == Role::Watch {
            return Ok(None);
        }
        self.make_room(now, rooms, client, request)
    }

    /// Not the room that the client has `left`, and if there is a choice not one whom it has just `met`.
    pub(super) fn find_opponent(
        &self,
        now: Time,
        client: &Client,
        left: Option<RoomId>,
        met: Option<[PlayerId; 2]>,
    ) -> Result<RoomAssignment, Refusal> {
        let (rating, mut rooms) =
            (self.context.ratings.of(Some(client.profile.id)), self.rooms.lock());
        let is_known = |room: &ListedRoom| {
            met.iter().flatten().any(|player| room.listing.players.contains(player))
        };
        let others = rooms
            .index
            .waiting_near(rating, OPPONENTS_CONSIDERED)
            .into_iter()
            .filter(|room| Some(room.handle.id()) != left);
        let assignment = match others.min_by_key(|room| is_known(room)).map(|room| room.handle.id())
        {
            Some(id) => rooms.assign(id, client, Role::Play),
            None => self.make_room(now, rooms, client, &JoinRequest::new(None, Role::Play))?,
        };
        assignment.ok_or(Refusal::RoomClosed)
    }

    fn make_room(
        &self,
        now: Time,
        mut rooms: MutexGuard<Rooms>,
        client: &Client,
        request: &JoinRequest,
    ) -> Result<Option<RoomAssignment>, Refusal> {
        if rooms.stopping {
            return Err(Refusal::Stopping);
        }
        let (maker, is_full) =
            (client.profile.origin.address, rooms.index.len() >= self.max_rooms as usize);
        let expendable = rooms.index.expendable(maker, is_full);
        if is_full && expendable.is_none() {
            return Err(Refusal::TooManyRooms(self.max_rooms));
        }
        let password = self.password_of(request);
        let wants_offer = request.room.is_none() && !client.profile.is_bot;
        let is_alike = |room: &&ListedRoom| {
            room.listing.password == password
                && room.kind() != RoomKind::Battles
                && !room.listing.is_booked
        };
        let full = wants_offer.then(|| rooms.index.iter().find(is_alike));
        let offer = full.flatten().map(|room| RoomSummary::clone(&room.listing.summary));

        let is_unlisted = request.is_unlisted && password.is_some();
        let name = match &request.room {
            Some(_) if client.is_muted && !is_unlisted => {
                client.outbox.notify(Notice::Muted);
                rooms.unused_name()
            }
            Some(name) => name.clone(),
            None => rooms.unused_name(),
        };
        let mut room =
            Room::new(name, password, &request.setup, self.context.clone(), rooms.random.random())?;
        room.set_unlisted(is_unlisted);
        let offer = if !room.is_for_battles() { offer } else { None };
        let id = self.open(now, &mut rooms, room, Some(maker)).id();
        if password.is_some()
            && let Some(room) = rooms.index.get_mut(id)
        {
            room.passes.add(client.profile.device.short());
        }
        let assignment = rooms.assign(id, client, Role::Play);
        let expendable = expendable.and_then(|id| Some(rooms.index.get(id)?.handle.clone()));
        // A room's lock comes before the lobby's.
        drop(rooms);
        if let Some(room) = expendable {
            room.tell(now, Command::CloseIfDeserted);
        }
        Ok(assignment.map(|assignment| RoomAssignment { offer, ..assignment }))
    }
}

/// The kinds of room that will do for a request that names none.
fn wanted_kinds(request: &JoinRequest) -> &'static [RoomKind] {
    let options = &request.setup.options;
    let is_for_battles = RoomOptions::from_fields(options).is_ok_and(|it| it.is_for_battles());
    match options.iter().any(|(name, _)| name == "seats") {
        true if is_for_battles => &[RoomKind::Battles],
        true => &[RoomKind::Duels],
        false => &[RoomKind::Duels, RoomKind::Battles],
    }
}

impl Rooms {
    fn find(
        &self,
        client: &Client,
        request: &JoinRequest,
        password: Option<SecretHash>,
    ) -> Option<RoomId> {
        match (&request.room, request.role) {
            (Some(name), _) => self.index.named(name),
            (None, Role::Play) => {
                let occupants =
                    [Occupant::Client(client.profile.client), Occupant::Absent(client.profile.id)];
                let own = occupants
                    .into_iter()
                    .find_map(|occupant| self.index.places_of(occupant).next());
                own.or_else(|| self.index.with_free_seat(password, wanted_kinds(request)))
            }
            (None, Role::Watch) => self.index.best_to_watch(password, wanted_kinds(request)),
        }
    }

    fn assign(&mut self, id: RoomId, client: &Client, role: Role) -> Option<RoomAssignment> {
        let room = self.index.get_mut(id)?;
        let reservation =
            (role == Role::Play).then(|| room.reserve(Occupant::Client(client.profile.client)));
        Some(RoomAssignment { room: room.handle.clone(), reservation, offer: None })
    }
}
