//! The list of rooms, and which one a newcomer goes to. Match traffic never touches it.

mod finder;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Weak},
};

use minoduel_shared::protocol::{Hello, JoinRequest, Name, Role, RoomList, RoomSummary, Token};
use parking_lot::Mutex;
use rand::{RngExt, rngs::StdRng};
use tokio::sync::mpsc;

pub(crate) use finder::{Client, RoomFinder};

use crate::{
    ops::{metrics::Metrics, settings::Settings},
    refusal::Refusal,
    room::{
        Directory, Interest, Listing, Room, RoomHandle, RoomId, RoomLimits, RoomServices, RoomTask,
    },
};

/// Rooms in one page of the list. A page of the longest names still fits an outbox.
const PAGE: usize = 100;

struct ListedRoom {
    handle: RoomHandle,
    listing: Listing,
    /// Whose [`RoomAssignment`] is for a seat here, so that two cannot be sent to one seat.
    arriving: Vec<Weak<Token>>,
}

impl ListedRoom {
    fn free_seats(&self) -> usize {
        // For a moment a newcomer is listed and still holds the reservation, and must not count twice.
        let holders = self.arriving.iter().filter_map(Weak::upgrade);
        let unlisted = holders.filter(|token| !self.listing.tokens.contains(token)).count();
        self.listing.free_seats.saturating_sub(unlisted)
    }

    fn assignment(&mut self, token: Token, role: Role) -> RoomAssignment {
        let reservation = (role == Role::Play).then(|| Arc::new(token));
        self.arriving.retain(|holder| holder.strong_count() > 0);
        self.arriving.extend(reservation.as_ref().map(Arc::downgrade));
        RoomAssignment { room: self.handle.clone(), reservation, offer: None }
    }
}

/// Where to go.
pub(crate) struct RoomAssignment {
    pub room: RoomHandle,
    /// To be kept until the room has listed the newcomer.
    pub reservation: Option<Arc<Token>>,
    /// A full room whose queue a person might rather join.
    pub offer: Option<RoomSummary>,
}

struct Rooms {
    oldest_first: BTreeMap<RoomId, ListedRoom>,
    by_name: HashMap<Name, RoomId>,
    /// The rooms with players in them, the best to watch first.
    by_interest: BTreeSet<(Reverse<Interest>, RoomId)>,
    made: u64,
    stopping: bool,
    /// Seeds each room's own generator.
    random: StdRng,
}

pub struct Lobby {
    rooms: Mutex<Rooms>,
    max_rooms: u32,
    limits: Arc<RoomLimits>,
    services: RoomServices,
}

impl Lobby {
    pub(crate) fn new(
        settings: &Settings,
        metrics: Arc<Metrics>,
        tasks: mpsc::UnboundedSender<RoomTask>,
        random: StdRng,
    ) -> Arc<Self> {
        let Settings { max_rooms, lag_allowance, max_spectators, timing, .. } = *settings;
        let (oldest_first, by_name, by_interest) = Default::default();
        Arc::new_cyclic(|lobby: &Weak<Self>| Self {
            rooms: Mutex::new(Rooms {
                oldest_first,
                by_name,
                by_interest,
                made: 0,
                stopping: false,
                random,
            }),
            max_rooms,
            limits: Arc::new(RoomLimits { lag_allowance, spectators: max_spectators, timing }),
            services: RoomServices { directory: lobby.clone(), metrics, tasks },
        })
    }

    /// The room for this request, made if need be. A spectator gets `None` until there is one.
    pub(crate) fn route(
        &self,
        hello: &Hello,
        request: &JoinRequest,
    ) -> Result<Option<RoomAssignment>, Refusal> {
        let mut rooms = self.rooms.lock();
        let all = || rooms.oldest_first.values();
        let admits = |room: &&ListedRoom| room.listing.password == request.password;
        let admitting = || all().filter(admits);
        let found = match (&request.room, request.role) {
            (Some(name), _) => rooms.by_name.get(name).and_then(|id| rooms.oldest_first.get(id)),
            (None, Role::Play) => all()
                .find(|room| room.listing.tokens.contains(&hello.token))
                .or_else(|| admitting().find(|room| room.free_seats() > 0)),
            (None, Role::Watch) => rooms
                .by_interest
                .iter()
                .filter_map(|(_, id)| rooms.oldest_first.get(id))
                .find(|room| admits(room) && room.listing.takes_spectators),
        };
        let found = found.map(|room| room.handle.id());
        if found.is_some() || request.role == Role::Watch {
            let room = found.and_then(|id| rooms.oldest_first.get_mut(&id));
            return Ok(room.map(|room| room.assignment(hello.token, request.role)));
        }
        let full = admitting().next().filter(|_| request.room.is_none() && !hello.bot);
        let offer = full.map(|room| room.listing.summary.clone());
        Ok(Some(RoomAssignment { offer, ..self.create(&mut rooms, hello.token, request)? }))
    }

    fn create(
        &self,
        rooms: &mut Rooms,
        token: Token,
        request: &JoinRequest,
    ) -> Result<RoomAssignment, Refusal> {
        if rooms.stopping {
            return Err(Refusal::Stopping);
        }
        if rooms.oldest_first.len() >= self.max_rooms as usize {
            return Err(Refusal::TooManyRooms(self.max_rooms));
        }
        let name = request.room.clone().unwrap_or_else(|| rooms.unused_name());
        let room = Room::new(name.clone(), request, self.limits.clone(), rooms.random.random())?;

        rooms.made += 1;
        let (id, listing) = (RoomId(rooms.made), room.listing());
        let handle = RoomHandle::open(self.services.clone(), id, room);
        let mut listed = ListedRoom { handle, listing, arriving: Vec::new() };
        let assignment = listed.assignment(token, Role::Play);
        rooms.by_name.insert(name, id);
        rooms.oldest_first.insert(id, listed);
        Ok(assignment)
    }

    fn interest(&self, id: RoomId) -> Interest {
        self.rooms
            .lock()
            .oldest_first
            .get(&id)
            .map(|room| room.listing.interest)
            .unwrap_or_default()
    }

    pub fn page(&self, offset: u32) -> RoomList {
        self.list(offset as usize, PAGE)
    }

    pub fn list(&self, offset: usize, max: usize) -> RoomList {
        let rooms = self.rooms.lock();
        let summaries = || rooms.oldest_first.values().map(|room| &room.listing.summary);
        RoomList {
            total: rooms.oldest_first.len() as u32,
            people: summaries().map(|room| room.players.len() as u32 + room.spectators).sum(),
            rooms: summaries().skip(offset).take(max).cloned().collect(),
        }
    }

    /// Makes no more rooms, and gives those that there are.
    pub(crate) fn stop(&self) -> Vec<RoomHandle> {
        let mut rooms = self.rooms.lock();
        rooms.stopping = true;
        rooms.oldest_first.values().map(|room| room.handle.clone()).collect()
    }
}

impl Directory for Lobby {
    fn update(&self, id: RoomId, listing: Listing) {
        let Rooms { oldest_first, by_interest, .. } = &mut *self.rooms.lock();
        if let Some(room) = oldest_first.get_mut(&id) {
            by_interest.remove(&(Reverse(room.listing.interest), id));
            by_interest
                .extend(listing.interest.has_players.then_some((Reverse(listing.interest), id)));
            room.listing = listing;
        }
    }

    fn remove(&self, id: RoomId) {
        let mut rooms = self.rooms.lock();
        if let Some(room) = rooms.oldest_first.remove(&id) {
            rooms.by_name.remove(&room.listing.summary.name);
            rooms.by_interest.remove(&(Reverse(room.listing.interest), id));
        }
    }
}

impl Rooms {
    fn unused_name(&self) -> Name {
        let stem = Name::lossy("room");
        let mut names = (self.oldest_first.len() as u64 + 1..).map(|number| stem.numbered(number));
        names.find(|name| !self.by_name.contains_key(name)).unwrap_or(stem.clone())
    }
}

#[cfg(test)]
mod tests;
