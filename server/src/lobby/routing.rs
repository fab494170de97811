//! Which room a newcomer goes to.

use std::sync::Arc;

use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{JoinRequest, Name, Role, RoomOptions, RoomSummary},
};
use parking_lot::MutexGuard;
use rand::RngExt;

use super::{
    Client, Lobby, Rooms,
    index::{ListedRoom, RoomKind},
};
use crate::{
    refusal::Refusal,
    room::{Command, Holder, Room, RoomHandle, RoomId},
    secret::{GUESSES_PER_SECOND, SecretHash},
};

/// How many of those who wait are looked at, on either side of a rating.
const OPPONENTS_CONSIDERED: usize = 8;

/// Where to go.
pub(crate) struct RoomAssignment {
    pub room: RoomHandle,
    /// To be kept until the room has listed the newcomer.
    pub reservation: Option<Arc<Holder>>,
    /// A full room whose queue a person might rather join.
    pub offer: Option<RoomSummary>,
}

impl Lobby {
    /// Whether the token has a seat or a place in a queue.
    pub(crate) fn holds_place(&self, token: SecretHash) -> bool {
        self.rooms.lock().index.places_of(Holder::Token(token)).next().is_some()
    }

    /// Whether `request` leads to a place that the token holds.
    pub(super) fn leads_back(&self, token: SecretHash, request: &JoinRequest) -> bool {
        let index = &self.rooms.lock().index;
        index.places_of(Holder::Token(token)).any(|id| match &request.room {
            Some(name) => index.named(name) == Some(id),
            None => request.role == Role::Play,
        })
    }

    /// Holds the passwords from one address to their limit.
    pub(super) fn check_guess(
        &self,
        now: Time,
        client: &Client,
        request: &JoinRequest,
    ) -> Result<(), Refusal> {
        let password = request.password.as_ref().map(SecretHash::from);
        if password.is_none() || self.leads_back(client.token, request) {
            return Ok(());
        }
        let rooms = &mut *self.rooms.lock();
        let is_wrong = match rooms.find(client, request).and_then(|id| rooms.index.get(id)) {
            Some(room) => room.listing.password.is_some() && room.listing.password != password,
            None => request.room.is_none(),
        };
        let guesses = rooms.guesses.of(now, (client.origin.address, request.room.clone()));
        let is_allowed = guesses.allows_guess(now, !is_wrong);
        is_allowed.then_some(()).ok_or(Refusal::TooManyGuesses(GUESSES_PER_SECOND))
    }

    /// The room for this request, made if need be. A spectator gets `None` until there is one.
    pub(super) fn route(
        &self,
        now: Time,
        client: &Client,
        request: &JoinRequest,
    ) -> Result<Option<RoomAssignment>, Refusal> {
        let mut rooms = self.rooms.lock();
        if let Some(id) = rooms.find(client, request) {
            return Ok(rooms.assign(id, client, request.role));
        }
        if request.is_for_existing() {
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
        met: Option<&[Name; 2]>,
    ) -> Result<RoomAssignment, Refusal> {
        let (rating, mut rooms) = (self.context.ratings.of(client.player), self.rooms.lock());
        let is_known = |room: &ListedRoom| {
            room.listing
                .summary
                .players
                .iter()
                .any(|name| met.is_some_and(|met| met.contains(name)))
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
            (client.origin.address, rooms.index.len() >= self.max_rooms as usize);
        let expendable = rooms.index.expendable(maker, is_full);
        if is_full && expendable.is_none() {
            return Err(Refusal::TooManyRooms(self.max_rooms));
        }
        let password = request.password.as_ref().map(SecretHash::from);
        let wants_offer = request.room.is_none() && !client.hello.bot;
        let is_alike = |room: &&ListedRoom| {
            room.listing.password == password
                && room.kind() != RoomKind::Battles
                && room.listing.version_needed <= client.version
                && !room.listing.is_booked
        };
        let full = wants_offer.then(|| rooms.index.iter().find(is_alike));
        let offer = full.flatten().map(|room| RoomSummary::clone(&room.listing.summary));

        let name = request.room.clone().unwrap_or_else(|| rooms.unused_name());
        let room =
            Room::new(name, password, &request.setup, self.context.clone(), rooms.random.random())?;
        if client.version < room.version_needed() {
            return Err(Refusal::Upgrade);
        }
        let offer = offer.filter(|_| !room.is_for_battles());
        let id = self.open(now, &mut rooms, room, Some(maker)).id();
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
fn wanted_kinds(client: &Client, request: &JoinRequest) -> &'static [RoomKind] {
    let wishes = &request.setup.options;
    let is_for_battles = RoomOptions::from_fields(wishes).is_ok_and(|it| it.is_for_battles());
    match wishes.iter().any(|(name, _)| name == "seats") {
        _ if !client.knows_battles() => &[RoomKind::Duels],
        true if is_for_battles => &[RoomKind::Battles],
        true => &[RoomKind::Duels, RoomKind::NewerDuels],
        false => &[RoomKind::Duels, RoomKind::NewerDuels, RoomKind::Battles],
    }
}

impl Rooms {
    pub(super) fn find(&self, client: &Client, request: &JoinRequest) -> Option<RoomId> {
        let password = request.password.as_ref().map(SecretHash::from);
        match (&request.room, request.role) {
            (Some(name), _) => self.index.named(name),
            (None, Role::Play) => {
                let holders = [Holder::Token(client.token)]
                    .into_iter()
                    .chain(client.player.map(Holder::Absent));
                let can_follow = |&id: &RoomId| {
                    self.index.get(id).is_some_and(|it| it.listing.version_needed <= client.version)
                };
                let own = holders.flat_map(|holder| self.index.places_of(holder)).find(can_follow);
                own.or_else(|| self.index.with_free_seat(password, wanted_kinds(client, request)))
            }
            (None, Role::Watch) => {
                self.index.best_to_watch(password, wanted_kinds(client, request))
            }
        }
    }

    fn assign(&mut self, id: RoomId, client: &Client, role: Role) -> Option<RoomAssignment> {
        let room = self.index.get_mut(id)?;
        let reservation = (role == Role::Play).then(|| room.reserve(Holder::Token(client.token)));
        Some(RoomAssignment { room: room.handle.clone(), reservation, offer: None })
    }
}
