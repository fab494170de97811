//! A server's open rooms. Match traffic never touches it.

mod client;
mod finder;
mod index;
mod list;
mod routing;

use std::sync::{Arc, Weak};

use minoduel_shared::{
    Time,
    protocol::{Name, PlayerId, Refusal, RoomSetup},
};
use parking_lot::Mutex;
use rand::{RngExt, rngs::StdRng};
use tokio::sync::mpsc;

use self::index::{ListedRoom, RoomIndex};
pub use self::list::SharedList;
pub(crate) use self::{client::Client, finder::RoomFinder};
use crate::{
    identity::{Address, Salt},
    limits::Guesses,
    ops::{metrics::Metrics, pulse::Pulse, settings::Settings},
    room::{
        Booking, Command, Directory, Listing, Room, RoomContext, RoomHandle, RoomId, RoomServices,
        RoomTask, SavedRoom,
    },
    store::{FoundResult, Ratings},
};

struct Rooms {
    index: RoomIndex,
    list: Arc<SharedList>,
    /// A request that names no room tries its password on them all.
    guesses: Guesses<(Address, Option<Name>)>,
    made: u64,
    stopping: bool,
    /// Seeds each room's own generator.
    random: StdRng,
}

pub struct Lobby {
    rooms: Mutex<Rooms>,
    max_rooms: u32,
    salt: Mutex<Salt>,
    context: Arc<RoomContext>,
    services: RoomServices,
}

impl Lobby {
    pub(crate) fn new(
        settings: &Settings,
        metrics: Arc<Metrics>,
        pulse: Arc<Pulse>,
        tasks: mpsc::UnboundedSender<RoomTask>,
        ratings: Ratings,
        random: StdRng,
    ) -> Arc<Self> {
        let Settings { max_rooms, lag_allowance, max_spectators, timing, .. } = *settings;
        let context =
            RoomContext { ratings, ..RoomContext::new(lag_allowance, max_spectators, timing) };
        Arc::new_cyclic(|lobby: &Weak<Self>| Self {
            rooms: Mutex::new(Rooms {
                index: RoomIndex::default(),
                list: Arc::default(),
                guesses: Guesses::new(),
                made: 0,
                stopping: false,
                random,
            }),
            max_rooms,
            salt: Mutex::new(Salt(rand::random())),
            context: Arc::new(context),
            services: RoomServices { directory: lobby.clone(), metrics, pulse, tasks },
        })
    }

    /// Opens a room for a tournament's match, under the `wanted` name if that is free.
    pub(crate) fn open_booked(
        &self,
        now: Time,
        wanted: Name,
        setup: &RoomSetup,
        booking: Booking,
        players: [Name; 2],
    ) -> Result<(RoomHandle, Name), Refusal> {
        let mut rooms = self.rooms.lock();
        if rooms.stopping || rooms.index.len() >= self.max_rooms as usize {
            // There may then be space at the next try.
            let deserted = rooms
                .index
                .most_deserted()
                .and_then(|id| Some(rooms.index.get(id)?.handle.clone()));
            drop(rooms);
            deserted.inspect(|room| room.tell(now, Command::CloseIfDeserted));
            return Err(Refusal::TooManyRooms(self.max_rooms));
        }
        let name = if rooms.index.named(&wanted).is_some() { rooms.unused_name() } else { wanted };
        let mut room =
            Room::new(name.clone(), None, setup, self.context.clone(), rooms.random.random())?;
        room.book(now, booking, players);
        Ok((self.open(now, &mut rooms, room, None), name))
    }

    fn open(&self, now: Time, rooms: &mut Rooms, room: Room, maker: Option<Address>) -> RoomHandle {
        rooms.made += 1;
        let listing = room.listing();
        let handle = RoomHandle::open(now, self.services.clone(), RoomId(rooms.made), room);
        rooms.index.insert(ListedRoom::new(handle.clone(), listing, maker));
        handle
    }

    /// Brings a room back as [`Room::restore`] does, without opening it.
    pub(crate) fn rebuild(
        &self,
        now: Time,
        saved: SavedRoom,
        stored: Option<FoundResult>,
    ) -> anyhow::Result<Room> {
        let entropy = self.rooms.lock().random.random();
        Room::restore(now, saved, stored, self.context.clone(), entropy)
    }

    /// Opens a rebuilt room. It is for the start, when no other can have its name.
    pub(crate) fn reopen(&self, now: Time, room: Room) {
        let handle = self.open(now, &mut self.rooms.lock(), room, None);
        handle.wake(now);
    }

    /// Looks at what is listed of a room, unless it has closed.
    pub(crate) fn listed<T>(&self, id: RoomId, look: impl FnOnce(&Listing) -> T) -> Option<T> {
        self.rooms.lock().index.get(id).map(|room| look(&room.listing))
    }

    pub(crate) fn named(&self, name: &Name) -> Option<RoomHandle> {
        let index = &self.rooms.lock().index;
        Some(index.get(index.named(name)?)?.handle.clone())
    }

    /// Those in which a player has a place, or which they own.
    pub(crate) fn rooms_of(&self, player: PlayerId) -> Vec<RoomHandle> {
        self.rooms.lock().index.rooms_of(player).map(|room| room.handle.clone()).collect()
    }

    pub(crate) fn salt(&self) -> Salt {
        *self.salt.lock()
    }

    /// For the start, so that the rooms that come back still take their passwords.
    pub(crate) fn set_salt(&self, salt: Salt) {
        *self.salt.lock() = salt;
    }

    pub(crate) fn live_duels(&self, max: usize) -> Vec<RoomHandle> {
        let mut rooms: Vec<_> =
            self.rooms.lock().index.live_duels().take(max).map(|it| it.handle.clone()).collect();
        rooms.sort_by_key(RoomHandle::id);
        rooms
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.rooms.lock().stopping
    }

    pub(crate) fn maker(&self, id: RoomId) -> Option<Address> {
        self.rooms.lock().index.get(id)?.maker
    }

    pub fn list(&self, now: Time) -> Arc<SharedList> {
        let Rooms { index, list, .. } = &mut *self.rooms.lock();
        if list.is_outdated(now, index) {
            *list = Arc::new(SharedList::new(now, index));
        }
        list.clone()
    }

    pub(crate) fn handles(&self) -> Vec<RoomHandle> {
        self.rooms.lock().index.iter().map(|room| room.handle.clone()).collect()
    }

    /// Makes no more rooms, and has those that there are start no more matches.
    pub fn stop(&self, now: Time) {
        self.rooms.lock().stopping = true;
        self.handles().iter().for_each(|room| room.tell(now, Command::Drain));
    }
}

impl Directory for Lobby {
    fn update(&self, id: RoomId, listing: Listing) {
        self.rooms.lock().index.update(id, listing);
    }

    fn remove(&self, id: RoomId) {
        self.rooms.lock().index.remove(id);
    }
}

impl Rooms {
    /// Low numbers read best, but they may all have been taken on purpose.
    fn unused_name(&mut self) -> Name {
        let (stem, low) = (Name::lossy("room"), self.index.len() as u64 + 1);
        let random = std::iter::repeat_with(|| self.random.random_range(low..low + 1_000_000));
        let mut names = (low..low + 10).chain(random).map(|number| stem.numbered(number));
        names.find(|name| self.index.named(name).is_none()).unwrap_or(stem.clone())
    }
}

#[cfg(test)]
mod tests;
