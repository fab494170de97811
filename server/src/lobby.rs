//! The list of rooms, and which one a newcomer goes to. Match traffic never touches it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Weak},
};

use minoduel_shared::protocol::{Hello, JoinRequest, Name, Role, RoomList, RoomSummary, Token};
use parking_lot::Mutex;

use crate::{
    refusal::Refusal,
    room::{Limits, Listing, Room, runner::RoomHandle},
    state::ServerState,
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
        // For a moment a newcomer is listed and still holds the ticket, and must not count twice.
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
pub struct RoomAssignment {
    pub room: RoomHandle,
    /// To be kept until the room has listed the newcomer.
    pub reservation: Option<Arc<Token>>,
    /// A full room whose queue a person might rather join.
    pub offer: Option<RoomSummary>,
}

#[derive(Default)]
struct Rooms {
    oldest_first: BTreeMap<u64, ListedRoom>,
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
        server: &Arc<ServerState>,
        hello: &Hello,
        entry: &JoinRequest,
    ) -> Result<Option<RoomAssignment>, Refusal> {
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
        let found = found.map(|room| room.handle.id());
        if found.is_some() || entry.role == Role::Watch {
            let room = found.and_then(|id| rooms.oldest_first.get_mut(&id));
            return Ok(room.map(|room| room.assignment(hello.token, entry.role)));
        }
        let full = admitting().next().filter(|_| entry.room.is_none() && !hello.bot);
        let offer = full.map(|room| room.listing.summary.clone());
        Ok(Some(RoomAssignment { offer, ..rooms.create(server, hello.token, entry)? }))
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

    pub fn list(&self, offset: usize, max: usize) -> RoomList {
        let rooms = self.0.lock();
        let summaries = || rooms.oldest_first.values().map(|room| &room.listing.summary);
        RoomList {
            total: rooms.oldest_first.len() as u32,
            people: summaries().map(|room| room.players.len() as u32 + room.spectators).sum(),
            rooms: summaries().skip(offset).take(max).cloned().collect(),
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
    fn create(
        &mut self,
        server: &Arc<ServerState>,
        token: Token,
        entry: &JoinRequest,
    ) -> Result<RoomAssignment, Refusal> {
        let settings = &server.settings;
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
        let handle = RoomHandle::spawn(server.clone(), self.made, room);
        let mut listed = ListedRoom { handle, listing, arriving: Vec::new() };
        let assignment = listed.assignment(token, Role::Play);
        self.by_name.insert(name, self.made);
        self.oldest_first.insert(self.made, listed);
        Ok(assignment)
    }

    fn unused_name(&self) -> Name {
        let stem = Name::lossy("room");
        let mut names = (self.oldest_first.len() as u64 + 1..).map(|number| stem.numbered(number));
        names.find(|name| !self.by_name.contains_key(name)).unwrap_or(stem.clone())
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::{connection::Connection, room::MemberKind, settings::Settings, store::Store};

    #[tokio::test]
    async fn a_newcomer_takes_up_one_seat_at_every_step_of_coming_in() {
        let server = ServerState::new(Settings::parse_from(["test"]), Store::none());
        let hello = |id| Hello { name: Name::lossy("ann"), token: Token([id; 16]), bot: false };
        let entry = JoinRequest::new(None, Role::Play);
        let route = |id| server.lobby.route(&server, &hello(id), &entry).unwrap().unwrap();
        let first = route(1);
        let has_one_seat_left = || {
            let (second, third) = (route(2), route(3));
            second.room.id() == first.room.id() && third.room.id() != first.room.id()
        };
        assert!(has_one_seat_left(), "on the way");
        let mut connection = Connection::new(server.clone(), hello(1), server.new_outbox());
        connection.join(first.room.clone(), MemberKind::Visitor, entry.clone()).unwrap();
        assert!(has_one_seat_left(), "seated, and still holding the ticket");
        drop(first.reservation);
        assert!(has_one_seat_left(), "seated");
    }
}
