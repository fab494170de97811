//! What the server says.

use serde::{Deserialize, Serialize};

use super::{
    Fields, Line, Name, Sentence, Text,
    ids::{MatchId, Millis, RoundId, ServerId},
    play::{Frames, Halt, MatchResult},
    records::{MatchRow, Page, PlayerRow, Rating, ReplayChunk},
    snapshot::Snapshot,
};
use crate::codec::{self, CodecError};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumCount)]
pub enum ServerMessage {
    /// The answer to `Hello`.
    Welcome(Welcome),
    Pong {
        stamp: u32,
    },
    /// Something to show the person.
    Notice(Notice),
    /// A request was not carried out. The connection stays.
    Refused(Notice),
    /// The last message on this connection. Connecting again would not help.
    Closed(Notice),
    Rooms(RoomList),
    /// The client is now in this room, under this name.
    Entered {
        room: Name,
        name: Name,
    },
    /// A spectator has nothing to watch yet, and will be entered when there is something.
    Waiting,
    /// The client has been put out of its room.
    Left(Notice),
    Room(Box<RoomState>),
    /// Every room was full, so a new one was made. This other one has a queue to join.
    QueueOffer(RoomSummary),
    /// The round trip of each seat.
    Pings([Option<Millis>; 2]),
    Chat {
        from: Name,
        text: Line,
    },
    /// The whole state of a match, as it begins or for someone who needs it.
    Snapshot(Box<Snapshot>),
    /// The match's next round, followed by the `Halt` of its countdown.
    NextRound {
        round: RoundId,
        seed: u64,
    },
    Frames(Frames),
    Halt(Halt),
    Result(MatchResult),
    /// The answer to `Claim`, or to a first `Enter` under a name that someone owns.
    Identity(Identity),
    /// Each seat's rating before and after, following the result of a rated match.
    Rated {
        id: MatchId,
        ratings: [[Rating; 2]; 2],
    },
    Players(Page<PlayerRow>),
    Matches(Page<MatchRow>),
    ReplayChunk(ReplayChunk),
}

impl ServerMessage {
    /// Reads a message, or gives `None` for one from a later release, which is to be skipped.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, CodecError> {
        codec::decode_known(bytes)
    }
}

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomList {
    pub total: u32,
    /// Everyone connected to the server who is in a room.
    pub people: u32,
    pub rooms: Vec<RoomSummary>,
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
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
