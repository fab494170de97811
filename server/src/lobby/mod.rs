//! Which room a newcomer goes to. Match traffic never touches it.

mod finder;
mod index;
mod list;

use std::sync::{Arc, Weak};

use minoduel_shared::{
    Time,
    fields::HasFields,
    protocol::{JoinRequest, Name, Role, RoomOptions, RoomSetup, RoomSummary},
};
use parking_lot::{Mutex, MutexGuard};
use rand::{RngExt, rngs::StdRng};
use tokio::sync::mpsc;

pub(crate) use self::finder::{Client, RoomFinder};
use self::index::{ListedRoom, RoomIndex, RoomKind};
pub use self::list::SharedList;
use crate::{
    ops::{metrics::Metrics, pulse::Pulse, settings::Settings},
    origin::Address,
    rate_limiter::KeyedLimiter,
    refusal::Refusal,
    room::{
        Booking, Command, Directory, Holder, Listing, Room, RoomContext, RoomHandle, RoomId,
        RoomServices, RoomTask, SavedRoom,
    },
    secret::{GUESS_BURST, GUESSES_PER_SECOND, SecretHash},
    store::{FoundResult, Ratings},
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

struct Rooms {
    index: RoomIndex,
    list: Arc<SharedList>,
    /// A request that names no room tries its password on them all.
    guesses: KeyedLimiter<(Address, Option<Name>)>,
    made: u64,
    stopping: bool,
    /// Seeds each room's own generator.
    random: StdRng,
}

pub struct Lobby {
    rooms: Mutex<Rooms>,
    max_rooms: u32,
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
        let Settings { max_rooms, lag_allowance, max_spectators, busy_matches, timing, .. } =
            *settings;
        let context = RoomContext {
            busy_matches,
            ratings,
            matches_running: metrics.matches_running.clone(),
            ..RoomContext::new(lag_allowance, max_spectators, timing)
        };
        Arc::new_cyclic(|lobby: &Weak<Self>| Self {
            rooms: Mutex::new(Rooms {
                index: RoomIndex::default(),
                list: Arc::default(),
                guesses: KeyedLimiter::new(GUESSES_PER_SECOND, GUESS_BURST),
                made: 0,
                stopping: false,
                random,
            }),
            max_rooms,
            context: Arc::new(context),
            services: RoomServices { directory: lobby.clone(), metrics, pulse, tasks },
        })
    }

    /// Whether the token has a seat or a place in a queue.
    pub(crate) fn holds_place(&self, token: SecretHash) -> bool {
        self.rooms.lock().index.places_of(Holder::Token(token)).next().is_some()
    }

    /// Whether `request` leads to a place that the token holds.
    fn leads_back(&self, token: SecretHash, request: &JoinRequest) -> bool {
        let index = &self.rooms.lock().index;
        index.places_of(Holder::Token(token)).any(|id| match &request.room {
            Some(name) => index.named(name) == Some(id),
            None => request.role == Role::Play,
        })
    }

    /// Holds the passwords from one address to their limit.
    fn check_guess(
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
    fn route(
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
    fn find_opponent(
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
                && room.kind() == RoomKind::Duels
                && !room.listing.is_booked
        };
        let full = wants_offer.then(|| rooms.index.iter().find(is_alike));
        let offer = full.flatten().map(|room| RoomSummary::clone(&room.listing.summary));

        let name = request.room.clone().unwrap_or_else(|| rooms.unused_name());
        let room =
            Room::new(name, password, &request.setup, self.context.clone(), rooms.random.random())?;
        if room.is_for_battles() && !client.knows_battles() {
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

    /// Makes no more rooms, and tells those that there are.
    pub fn stop(&self, now: Time, command: &Command) {
        self.rooms.lock().stopping = true;
        self.handles().iter().for_each(|room| room.tell(now, command.clone()));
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

/// The kinds of room that will do for a request that names none.
fn wanted_kinds(client: &Client, request: &JoinRequest) -> &'static [RoomKind] {
    let wishes = &request.setup.options;
    let is_for_battles = RoomOptions::from_fields(wishes).is_ok_and(|it| it.is_for_battles());
    match wishes.iter().any(|(name, _)| name == "seats") {
        _ if !client.knows_battles() => &[RoomKind::Duels],
        true if is_for_battles => &[RoomKind::Battles],
        true => &[RoomKind::Duels],
        false => &[RoomKind::Duels, RoomKind::Battles],
    }
}

impl Rooms {
    fn find(&self, client: &Client, request: &JoinRequest) -> Option<RoomId> {
        let password = request.password.as_ref().map(SecretHash::from);
        match (&request.room, request.role) {
            (Some(name), _) => self.index.named(name),
            (None, Role::Play) => {
                let holders = [Holder::Token(client.token)]
                    .into_iter()
                    .chain(client.player.map(Holder::Absent));
                let can_follow = |&id: &RoomId| {
                    client.knows_battles()
                        || self.index.get(id).is_some_and(|it| it.kind() == RoomKind::Duels)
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
