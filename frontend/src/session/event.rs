//! What a session tells whoever runs it.

use minoduel_shared::{
    lockstep::Report,
    protocol::{
        ExportChunk, HistoryRow, JoinRequest, Line, LiveDuel, MatchId, Name, Notice, Page, Person,
        PlayerRow, Preview, Rating, RoomList, RoomSummary, Sentence, ServerId, TournamentRole,
        TournamentState, TournamentSummary,
    },
};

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
    /// The session waits for [`Session::claim`](super::Session::claim).
    NameTokenNeeded(ServerId),
    /// The name is settled, with the reason if it is a guest's.
    Identified {
        guest: Option<Sentence>,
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
        why: Notice,
    },
    /// The server has put the client out of its room.
    Removed(Notice),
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
    /// A request other than one to enter a room was not carried out.
    Refused(Notice),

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

    Rooms(RoomList<RoomSummary>),
    Players(Page<PlayerRow>),
    Matches(Page<HistoryRow>),
    /// It follows `Failed`. See [`Session::set_credentials`](super::Session::set_credentials).
    PasswordNeeded,
    WrongHostKey,
    /// The client is on the server's machine, and others reach that, and its page, by these.
    AddressForOthers([Line; 2]),
    Tournaments(Page<(TournamentSummary, TournamentRole)>),
    TournamentChanged {
        before: Option<Box<TournamentState>>,
    },
    /// The one that was to be followed.
    NoSuchTournament(Name),
    LiveDuels(Vec<LiveDuel>),
    Preview(Preview),
    /// What an organiser or the host asked for has been done.
    Done(Sentence),
    Export(ExportChunk),
    People(Vec<Person>),
    Wins(Vec<(Name, u32)>),
    /// A whole replay, or `None` if the server does not have it.
    Replay {
        id: MatchId,
        bytes: Option<Vec<u8>>,
    },
}
