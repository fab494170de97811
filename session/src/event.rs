//! What a session tells whoever runs it.

use minoduel_shared::{
    lockstep::Report,
    protocol::{
        ExportRequest, JoinRequest, Line, LiveDuel, MatchId, Name, Notice, Rating, Refusal, Reply,
        Request, RequestId, RoomSummary, TournamentState,
    },
};

use super::{Accepted, SecretsQuery};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The server has answered for the first time.
    Connected,
    /// The connection is down, and the session is trying again. It comes once for each outage.
    ConnectionLost {
        reason: String,
    },
    Reconnected,
    /// The session is over, since trying again would not help.
    Failed {
        reason: String,
    },
    /// It follows `Failed`. See [`Session::set_password`](super::Session::set_password).
    PasswordNeeded,
    /// It follows `Failed`. See [`Session::accept_key`](super::Session::accept_key).
    KeyChanged,

    /// The session waits for [`Session::give_secrets`](super::Session::give_secrets).
    SecretsNeeded(SecretsQuery),
    SecretsAccepted(Box<Accepted>),
    /// The person plays as a guest, for this reason.
    TokenUnsaved(String),
    WrongHostKey,
    CodeAccepted,
    /// The session connects again as whoever it was before.
    CodeRefused,
    /// The [identity](super::Session::identity) is new.
    Identified,
    /// This client's own rename has been granted.
    Renamed(Name),
    /// The player has this name, though the client has asked for another.
    KnownAs(Name),

    /// It comes for each request but those that have an event of their own, and those for a place.
    Answer {
        id: RequestId,
        request: Box<Request>,
        answer: Result<Reply, Refusal>,
    },
    /// The connection went first, so the request may or may not have been carried out.
    Unanswered {
        id: RequestId,
        request: Box<Request>,
    },

    Entered {
        room: Name,
        name: Name,
    },
    /// A spectator has nothing to watch yet.
    NothingToWatch,
    /// The request has been given up, and the session is in the lobby.
    EntryRefused {
        request: JoinRequest,
        why: Refusal,
    },
    /// The server has put the client out of its room.
    Removed(Refusal),
    /// Every room was full, so the client has a new one. This other one has a queue to join.
    QueueOffered(RoomSummary),
    /// The room's state or its pings are new.
    RoomChanged,
    /// The client has this place in the queue now, from 1.
    Queued(usize),
    /// The client is back in its room, and further from a seat than it was.
    PlaceLost,
    /// The client is back in its room, and the bot that had a seat is not.
    BotGone,
    /// The client has a seat, and another is free.
    AwaitingOpponent,
    /// Others have begun to wait for the client to say ready.
    YourTurn,

    Chat {
        from: Name,
        text: Line,
    },
    Notice(Notice),

    /// It comes once for each match that is seen to its end.
    MatchEnded {
        id: MatchId,
        report: Box<Report>,
        played: bool,
    },
    /// The client came back to its room, and the server no longer knew the match.
    MatchGone {
        played: bool,
    },
    /// Each seat's rating before and after.
    Rated {
        id: MatchId,
        ratings: [[Rating; 2]; 2],
    },

    TournamentChanged {
        before: Option<Box<TournamentState>>,
    },
    /// The one that was to be followed.
    NoSuchTournament(Name),
    LiveDuels(Vec<LiveDuel>),
    /// A whole export, or why there is none.
    Export(ExportRequest, Result<String, String>),
    /// A whole replay, or `None` if the server does not have it.
    Replay {
        id: MatchId,
        bytes: Option<Vec<u8>>,
    },
}
