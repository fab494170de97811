//! What the server says. The list only grows at its end.

use serde::{Deserialize, Serialize};

use super::{
    BattleHalt, BattleResult, BattleSnapshot, DuelRoomState, DuelRoomSummary, ExportChunk, Frames,
    Halt, HistoryRow, Identity, Line, LiveDuel, MatchId, MatchResult, MatchRow, Millis, Name,
    Notice, Page, Person, PlayerRow, Preview, Rating, ReplayChunk, RoomList, RoomState,
    RoomSummary, RoundId, Sentence, Snapshot, TournamentRole, TournamentState, TournamentSummary,
    Welcome, v2::ConfirmedFrame,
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
    Rooms(RoomList<DuelRoomSummary>),
    /// The client is now in this room, under this name.
    Entered {
        room: Name,
        name: Name,
    },
    /// A spectator has nothing to watch yet, and will be entered when there is something.
    Waiting,
    /// The client has been put out of its room.
    Left(Notice),
    Room(Box<DuelRoomState>),
    /// Every room was full, so a new one was made. This other one has a queue to join.
    QueueOffer(DuelRoomSummary),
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

    // From here on they are protocol 2's.
    /// In place of `Rooms`, with the battles too.
    AllRooms(RoomList<RoomSummary>),
    /// In place of `Matches`, with the battles too.
    History(Page<HistoryRow>),
    BattleRoom(Box<RoomState>),
    BattlePings(Vec<Option<Millis>>),
    /// The whole state of a battle, as each round begins or for someone who needs it.
    BattleSnapshot(Box<BattleSnapshot>),
    BattleFrame(ConfirmedFrame),
    BattleHalt(BattleHalt),
    BattleResult(BattleResult),
    /// The answer to `Credentials`, unless the connection is closed for them.
    Admitted {
        is_host: bool,
        /// For a client on loopback: the address by which others reach the server, and its page.
        address: Option<[Line; 2]>,
        /// For the host, who needs none to come in, but does to invite others.
        password: Option<Line>,
    },
    Tournaments(Page<(TournamentSummary, TournamentRole)>),
    /// It comes before each `Tournament`, with the name in the `Follow` that this answers, and how
    /// long ago its times were taken.
    TournamentRole {
        followed: Option<Name>,
        role: TournamentRole,
        age: Millis,
    },
    /// `None` if there is none to follow.
    Tournament(Option<Box<TournamentState>>),
    LiveDuels(Vec<LiveDuel>),
    Preview(Preview),
    /// What an organiser or the host asked for has been done, and stored.
    Done(Sentence),
    Export(ExportChunk),
    People(Vec<Person>),
    /// The most first.
    Wins(Vec<(Name, u32)>),
}

impl ServerMessage {
    /// Reads a message, or gives `None` for one from a later release, which is to be skipped.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, CodecError> {
        codec::decode_known(bytes)
    }
}
