//! The open rooms, indexed so that no request has to look at them all.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Weak},
};

use minoduel_shared::protocol::{Name, PlayerId};

use crate::{
    identity::{Address, SecretHash},
    limits::Passes,
    room::{Interest, Listing, Occupant, RoomHandle, RoomId},
};

/// Deserted rooms between matches that one address may have made. It is what a club leaves behind
/// when its network drops.
const MAX_IDLE_PER_ADDRESS: usize = 64;

const MAX_PASSES: usize = 256;

type Password = Option<SecretHash>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RoomKind {
    Duels,

    Battles,
}

/// What a room can be looked up by. Within a variant, the better room sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Place(Occupant),
    Player(PlayerId),
    FreeSeat {
        password: Password,
        kind: RoomKind,
        is_deserted: bool,
    },
    Watchable(Password, RoomKind, Option<Reverse<Interest>>),
    /// One person of this rating waits for an opponent.
    Waiting(u32),
    Idle(Address),
    Deserted {
        ticks: u32,
    },
}

pub(super) struct ListedRoom {
    pub handle: RoomHandle,
    pub listing: Listing,
    /// Who made it, unless it was restored.
    pub maker: Option<Address>,
    /// The devices that have given its password.
    pub passes: Passes<MAX_PASSES>,
    /// Who has been sent to a seat here, so that two cannot be sent to one seat.
    arriving: Vec<Weak<Occupant>>,
}

impl ListedRoom {
    pub fn new(handle: RoomHandle, listing: Listing, maker: Option<Address>) -> Self {
        Self { handle, listing, maker, passes: Passes::default(), arriving: Vec::new() }
    }

    /// Counts as taking a seat for as long as it is kept.
    pub fn reserve(&mut self, occupant: Occupant) -> Arc<Occupant> {
        let reservation = Arc::new(occupant);
        self.arriving.retain(|occupant| occupant.strong_count() > 0);
        self.arriving.push(Arc::downgrade(&reservation));
        reservation
    }

    fn has_free_seat(&self) -> bool {
        // For a moment a newcomer is listed and still holds the reservation, and must not count twice.
        let occupants = self.arriving.iter().filter_map(Weak::upgrade);
        self.listing.free_seats
            > occupants.filter(|it| !self.listing.occupants.contains(it)).count()
    }

    pub fn kind(&self) -> RoomKind {
        if self.listing.summary.is_for_battles() { RoomKind::Battles } else { RoomKind::Duels }
    }

    pub fn people(&self) -> u32 {
        self.listing.summary.players.len() as u32 + self.listing.summary.spectators
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        let Listing { password, free_seats, takes_spectators, interest, deserted, .. } =
            self.listing;
        let (is_deserted, kind) = (deserted.is_some(), self.kind());
        let places = self.listing.occupants.iter().copied().map(Key::Place);
        let players = self.listing.players.iter().copied().map(Key::Player);
        let others = [
            (free_seats > 0).then_some(Key::FreeSeat { password, kind, is_deserted }),
            (takes_spectators && interest.has_players).then_some(Key::Watchable(
                password,
                kind,
                Some(Reverse(interest)),
            )),
            self.listing.waiting.map(Key::Waiting),
            if deserted == Some(0) { self.maker.map(Key::Idle) } else { None },
            deserted.map(|ticks| Key::Deserted { ticks }),
        ];
        places.chain(players).chain(others.into_iter().flatten())
    }
}

#[derive(Default)]
pub(super) struct RoomIndex {
    oldest_first: BTreeMap<RoomId, ListedRoom>,
    by_name: HashMap<Name, RoomId>,
    by_key: BTreeSet<(Key, RoomId)>,
    people: u32,
    /// Rises with every change.
    version: u64,
}

impl RoomIndex {
    pub fn insert(&mut self, room: ListedRoom) {
        let id = room.handle.id();

        self.by_key.extend(room.keys().map(|key| (key, id)));
        self.by_name.insert(room.listing.summary.name.clone(), id);
        (self.people, self.version) = (self.people + room.people(), self.version + 1);
        self.oldest_first.insert(id, room);
    }

    pub fn remove(&mut self, id: RoomId) -> Option<ListedRoom> {
        let room = self.oldest_first.remove(&id)?;

        for key in room.keys() {
            self.by_key.remove(&(key, id));
        }
        self.by_name.remove(&room.listing.summary.name);
        (self.people, self.version) = (self.people - room.people(), self.version + 1);
        Some(room)
    }

    pub fn update(&mut self, id: RoomId, listing: Listing) {
        if let Some(room) = self.remove(id) {
            self.insert(ListedRoom { listing, ..room });
        }
    }

    pub fn get(&self, id: RoomId) -> Option<&ListedRoom> {
        self.oldest_first.get(&id)
    }

    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut ListedRoom> {
        self.oldest_first.get_mut(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &ListedRoom> {
        self.oldest_first.values()
    }

    pub fn len(&self) -> usize {
        self.oldest_first.len()
    }

    pub fn people(&self) -> u32 {
        self.people
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn named(&self, name: &Name) -> Option<RoomId> {
        self.by_name.get(name).copied()
    }

    fn between(&self, first: Key, last: Key) -> impl DoubleEndedIterator<Item = RoomId> {
        self.by_key.range((first, RoomId(0))..=(last, RoomId(u64::MAX))).map(|&(_, id)| id)
    }

    /// The rooms in which `occupant` has a place.
    pub fn places_of(&self, occupant: Occupant) -> impl Iterator<Item = RoomId> {
        self.between(Key::Place(occupant), Key::Place(occupant))
    }

    /// The rooms in which a player has a place, or which they own.
    pub fn rooms_of(&self, player: PlayerId) -> impl Iterator<Item = &ListedRoom> {
        self.between(Key::Player(player), Key::Player(player)).filter_map(|id| self.get(id))
    }

    /// The oldest room with a free seat, and with somebody there if that can be had. Of two such, the
    /// one of the earlier kind.
    pub fn with_free_seat(&self, password: Password, kinds: &[RoomKind]) -> Option<RoomId> {
        let oldest = kinds.iter().filter_map(|&kind| {
            let [first, last] =
                [false, true].map(|is_deserted| Key::FreeSeat { password, kind, is_deserted });
            self.between(first, last)
                .filter_map(|id| self.get(id))
                .find(|room| room.has_free_seat())
        });
        oldest.min_by_key(|room| room.listing.deserted.is_some()).map(|room| room.handle.id())
    }

    pub fn best_to_watch(&self, password: Password, kinds: &[RoomKind]) -> Option<RoomId> {
        let best = kinds.iter().filter_map(|&kind| self.watchable(password, kind).next());
        best.min_by_key(|room| Reverse(room.listing.interest)).map(|room| room.handle.id())
    }

    /// The rooms in which someone waits for an opponent, the nearest in rating first, of those
    /// among the `count` nearest on either side.
    pub fn waiting_near(&self, rating: u32, count: usize) -> Vec<&ListedRoom> {
        let below = self.between(Key::Waiting(0), Key::Waiting(rating)).rev().take(count);
        let above = self
            .between(Key::Waiting(rating.saturating_add(1)), Key::Waiting(u32::MAX))
            .take(count);
        let mut rooms: Vec<_> = below
            .chain(above)
            .filter_map(|id| self.get(id))
            .filter(|it| it.has_free_seat())
            .collect();
        rooms.sort_by_key(|room| {
            (room.listing.waiting.map(|it| it.abs_diff(rating)), room.handle.id())
        });
        rooms
    }

    /// The duels that are on in rooms with no password, those with people first.
    pub fn live_duels(&self) -> impl Iterator<Item = &ListedRoom> {
        let kinds = |has_people| {
            let rooms = self
                .watchable(None, RoomKind::Duels)
                .take_while(|it| it.listing.interest.is_playing);
            rooms.filter(move |it| (it.listing.interest.people > 0) == has_people)
        };
        kinds(true).chain(kinds(false))
    }

    fn watchable(&self, password: Password, kind: RoomKind) -> impl Iterator<Item = &ListedRoom> {
        let [first, last] =
            [None, Some(Reverse(Interest::default()))].map(|it| Key::Watchable(password, kind, it));
        self.between(first, last).filter_map(|id| self.get(id))
    }

    /// The deserted room in which the least play would be lost.
    pub fn most_deserted(&self) -> Option<RoomId> {
        self.between(Key::Deserted { ticks: 0 }, Key::Deserted { ticks: u32::MAX }).next()
    }

    /// A deserted room to close so that `maker` can have a new one: their own oldest if they have
    /// left many, or else, if the server `is_full`, the most deserted.
    pub fn expendable(&self, maker: Address, is_full: bool) -> Option<RoomId> {
        let own = || self.between(Key::Idle(maker), Key::Idle(maker));
        match own().nth(MAX_IDLE_PER_ADDRESS - 1) {
            Some(_) => own().next(),
            None => {
                if is_full {
                    self.most_deserted()
                } else {
                    None
                }
            }
        }
    }
}
