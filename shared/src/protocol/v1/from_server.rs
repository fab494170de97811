//! The parts of the server's messages that are not about a match or its records.

use serde::{Deserialize, Serialize};

use super::{
    Fields, Line, Name, Sentence, Text,
    ids::{Millis, ServerId},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// `None` if the server keeps no records.
    pub id: Option<ServerId>,
    pub name: Text<40>,
    pub greeting: Option<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The name that the client goes by on this connection.
    pub name: Name,
    /// Why the client plays as a guest, if it does.
    pub guest: Option<Notice>,
}

/// A sentence for the person, with a code for programs. New codes may appear.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub code: Text<32>,
    pub text: Sentence,
}

/// A page of the room list, oldest room first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomList<Room> {
    pub total: u32,
    /// Everyone connected to the server who is in a room.
    pub people: u32,
    pub rooms: Vec<Room>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DuelRoomSummary {
    pub name: Name,
    pub players: Vec<Name>,
    pub playing: bool,
    pub queue: u32,
    pub spectators: u32,
    /// A preset's name, with `*` after it if the rules differ from it.
    pub rules: Name,
    pub first_to: u32,
    pub locked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DuelRoomState {
    /// Rises whenever the options, rules or handicaps change.
    pub revision: u32,
    pub options: Fields,
    pub rules: Fields,
    pub locked: bool,
    pub owner: Option<Name>,
    pub playing: bool,
    pub seats: [Option<SeatState>; 2],
    pub queue: Vec<Name>,
    /// The first few of those who only watch.
    pub watchers: Vec<Name>,
    /// Everyone without a seat.
    pub spectators: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatState {
    pub name: Name,
    pub bot: bool,
    pub connected: bool,
    pub ready: bool,
    /// The time left to get ready, while others wait for the seat.
    pub ready_within: Option<Millis>,
    /// Matches won in this room.
    pub wins: u32,
    pub handicap: Fields,
}
