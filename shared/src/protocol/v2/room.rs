//! A room with any number of seats. One with two is told as in protocol 1.

use serde::{Deserialize, Serialize};

use crate::{
    fields::Fields,
    protocol::v1::{
        from_server::{DuelRoomState, DuelRoomSummary, RoomList, SeatState},
        ids::Millis,
    },
    text::Name,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    /// Rises whenever the options, rules or handicaps change.
    pub revision: u32,
    pub options: Fields,
    pub rules: Fields,
    pub locked: bool,
    pub owner: Option<Name>,
    /// Whether a duel is on, or a round of a battle. Between a battle's rounds it is not.
    pub playing: bool,
    /// When the round starts for those who are ready by then.
    pub starts_in: Option<Millis>,
    pub seats: Vec<Option<SeatState>>,
    /// By seat, if the room has teams.
    pub teams: Vec<Option<TeamPlace>>,
    pub queue: Vec<Name>,
    /// The first few of those who only watch.
    pub watchers: Vec<Name>,
    /// Everyone without a seat.
    pub spectators: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamPlace {
    pub team: u8,
    /// Otherwise the server has chosen, and may choose again.
    pub is_picked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub name: Name,
    pub players: Vec<Name>,
    pub playing: bool,
    pub queue: u32,
    pub spectators: u32,
    /// A preset's name, with `*` after it if the rules differ from it.
    pub rules: Name,
    pub first_to: u32,
    pub locked: bool,
    pub seats: u32,
    /// 0 if it has none.
    pub teams: u32,
}

impl RoomSummary {
    pub fn is_for_battles(&self) -> bool {
        self.seats > 2
    }
}

impl From<DuelRoomState> for RoomState {
    fn from(duel: DuelRoomState) -> Self {
        Self {
            revision: duel.revision,
            options: duel.options,
            rules: duel.rules,
            locked: duel.locked,
            owner: duel.owner,
            playing: duel.playing,
            starts_in: None,
            seats: duel.seats.into(),
            teams: Vec::new(),
            queue: duel.queue,
            watchers: duel.watchers,
            spectators: duel.spectators,
        }
    }
}

impl TryFrom<RoomState> for DuelRoomState {
    /// The same state, if it has more than two seats.
    type Error = Box<RoomState>;

    fn try_from(state: RoomState) -> Result<Self, Self::Error> {
        let [one, two] = &state.seats[..] else { return Err(Box::new(state)) };
        Ok(Self {
            seats: [one.clone(), two.clone()],
            revision: state.revision,
            options: state.options,
            rules: state.rules,
            locked: state.locked,
            owner: state.owner,
            playing: state.playing,
            queue: state.queue,
            watchers: state.watchers,
            spectators: state.spectators,
        })
    }
}

impl From<DuelRoomSummary> for RoomSummary {
    fn from(duel: DuelRoomSummary) -> Self {
        let DuelRoomSummary { name, players, playing, queue, spectators, rules, first_to, locked } =
            duel;
        Self {
            name,
            players,
            playing,
            queue,
            spectators,
            rules,
            first_to,
            locked,
            seats: 2,
            teams: 0,
        }
    }
}

impl From<RoomSummary> for DuelRoomSummary {
    fn from(room: RoomSummary) -> Self {
        let RoomSummary {
            name, players, playing, queue, spectators, rules, first_to, locked, ..
        } = room;
        Self { name, players, playing, queue, spectators, rules, first_to, locked }
    }
}

impl<Room> RoomList<Room> {
    /// The same list, in the other version's terms.
    pub fn convert<Other: From<Room>>(self) -> RoomList<Other> {
        let Self { total, people, rooms } = self;
        RoomList { total, people, rooms: rooms.into_iter().map(Other::from).collect() }
    }
}
