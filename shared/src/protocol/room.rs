//! A room, with any number of seats.

use serde::{Deserialize, Serialize};

use super::{Fields, Millis, Name, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    /// Rises whenever the options, rules or handicaps change.
    pub revision: u32,
    pub options: Fields,
    pub rules: Fields,
    pub locked: bool,
    /// Whether it is a tournament's, with its seats kept and no owner.
    pub is_booked: bool,
    pub owner: Option<PlayerId>,
    /// Whether a duel is on, or a round of a battle. Between a battle's rounds it is not.
    pub playing: bool,
    /// When the round starts for those who are ready by then.
    pub starts_in: Option<Millis>,
    pub seats: Vec<Option<SeatState>>,
    pub queue: Vec<Member>,
    /// The first few of those who only watch.
    pub watchers: Vec<Member>,
    /// Everyone without a seat.
    pub spectators: u32,
}

/// Someone in a room. No two there have one id or one name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatState {
    pub id: PlayerId,
    pub name: Name,
    pub bot: bool,
    pub connected: bool,
    pub ready: bool,
    /// The time left to get ready, while others wait for the seat.
    pub ready_within: Option<Millis>,
    /// Matches won in this room.
    pub wins: u32,
    pub handicap: Fields,
    /// If the room has teams.
    pub team: Option<TeamPlace>,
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
    /// Its seats are kept for a match of a tournament, so it has no queue.
    #[serde(rename = "booked")]
    pub is_booked: bool,
}

impl RoomSummary {
    pub fn is_for_battles(&self) -> bool {
        self.seats > 2
    }
}

/// A page of the room list, oldest room first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomList {
    pub total: u32,
    /// Everyone connected to the server, but for bots and TVs.
    pub people: u32,
    pub rooms: Vec<RoomSummary>,
}
