//! The list of rooms, and which one a newcomer goes to. Match traffic never touches it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use minoduel_shared::protocol::{Entry, Hello, Name, Role, RoomList, RoomSummary};
use parking_lot::Mutex;

use crate::{
    hub::Hub,
    refusal::Refusal,
    room::{Limits, Listing, Room, shell::RoomHandle},
};

/// Rooms in one page of the list. A page of the longest names still fits an outbox.
const PAGE: usize = 100;

struct Listed {
    handle: RoomHandle,
    listing: Listing,
    /// Each [`Ticket`] on its way to a seat holds a clone, so two cannot be sent to one seat.
    arriving: Arc<()>,
}

impl Listed {
    fn free_seats(&self) -> usize {
        let taken = self.listing.summary.players.len() + Arc::strong_count(&self.arriving) - 1;
        2usize.saturating_sub(taken)
    }

    fn ticket(&self, role: Role) -> Ticket {
        let reservation = (role == Role::Play).then(|| self.arriving.clone());
        Ticket { room: self.handle.clone(), reservation, offer: None }
    }
}

/// Where to go.
pub struct Ticket {
    pub room: RoomHandle,
    /// To be kept until the room has listed the newcomer.
    pub reservation: Option<Arc<()>>,
    /// A full room whose queue a person might rather join.
    pub offer: Option<RoomSummary>,
}

#[derive(Default)]
struct Rooms {
    oldest_first: BTreeMap<u64, Listed>,
    by_name: HashMap<Name, u64>,
    made: u64,
    stopping: bool,
}

#[derive(Default)]
pub struct Lobby(Mutex<Rooms>);

impl Lobby {
    /// The room for this entry, made if need be. A spectator gets `None` until there is one.
    pub fn route(
        &self,
        hub: &Arc<Hub>,
        hello: &Hello,
        entry: &Entry,
    ) -> Result<Option<Ticket>, Refusal> {
        let mut rooms = self.0.lock();
        let all = || rooms.oldest_first.values();
        let admitting = || all().filter(|room| room.listing.password == entry.password);
        let found = match (&entry.room, entry.role) {
            (Some(name), _) => rooms.by_name.get(name).and_then(|id| rooms.oldest_first.get(id)),
            (None, Role::Play) => all()
                .find(|room| room.listing.tokens.contains(&hello.token))
                .or_else(|| admitting().find(|room| room.free_seats() > 0)),
            (None, Role::Watch) => admitting()
                .find(|room| room.listing.summary.playing)
                .or_else(|| admitting().find(|room| !room.listing.summary.players.is_empty())),
        };
        if found.is_some() || entry.role == Role::Watch {
            return Ok(found.map(|room| room.ticket(entry.role)));
        }
        let full = admitting().next().filter(|_| entry.room.is_none() && !hello.bot);
        let offer = full.map(|room| room.listing.summary.clone());
        Ok(Some(Ticket { offer, ..rooms.create(hub, entry)? }))
    }

    pub fn publish(&self, id: u64, listing: Listing) {
        if let Some(room) = self.0.lock().oldest_first.get_mut(&id) {
            room.listing = listing;
        }
    }

    pub fn remove(&self, id: u64) {
        let mut rooms = self.0.lock();
        if let Some(room) = rooms.oldest_first.remove(&id) {
            rooms.by_name.remove(&room.listing.summary.name);
        }
    }

    pub fn summary(&self, id: u64) -> Option<RoomSummary> {
        self.0.lock().oldest_first.get(&id).map(|room| room.listing.summary.clone())
    }

    pub fn page(&self, offset: u32) -> RoomList {
        self.list(offset as usize, PAGE)
    }

    pub fn list(&self, offset: usize, most: usize) -> RoomList {
        let rooms = self.0.lock();
        let summaries = || rooms.oldest_first.values().map(|room| &room.listing.summary);
        RoomList {
            total: rooms.oldest_first.len() as u32,
            people: summaries().map(|room| room.players.len() as u32 + room.spectators).sum(),
            rooms: summaries().skip(offset).take(most).cloned().collect(),
        }
    }

    /// Makes no more rooms, and gives those that there are.
    pub fn stop(&self) -> Vec<RoomHandle> {
        let mut rooms = self.0.lock();
        rooms.stopping = true;
        rooms.oldest_first.values().map(|room| room.handle.clone()).collect()
    }
}

impl Rooms {
    fn create(&mut self, hub: &Arc<Hub>, entry: &Entry) -> Result<Ticket, Refusal> {
        let settings = &hub.settings;
        if self.stopping {
            return Err(Refusal::Stopping);
        }
        if self.oldest_first.len() >= settings.max_rooms as usize {
            return Err(Refusal::TooManyRooms(settings.max_rooms));
        }
        let name = entry.room.clone().unwrap_or_else(|| self.unused_name());
        let limits =
            Limits { lag_allowance: settings.lag_allowance, spectators: settings.max_spectators };
        let room = Room::new(name.clone(), entry, limits, rand::random())?;

        self.made += 1;
        let listing = room.listing();
        let handle = RoomHandle::spawn(hub.clone(), self.made, room);
        let listed = Listed { handle, listing, arriving: Arc::default() };
        let ticket = listed.ticket(Role::Play);
        self.by_name.insert(name, self.made);
        self.oldest_first.insert(self.made, listed);
        Ok(ticket)
    }

    fn unused_name(&self) -> Name {
        let stem = Name::lossy("room");
        let mut names = (self.oldest_first.len() as u64 + 1..).map(|number| stem.numbered(number));
        names.find(|name| !self.by_name.contains_key(name)).unwrap_or(stem.clone())
    }
}
