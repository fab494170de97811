//! Everything that the server says no to. The client puts it into words.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{MAX_CLIENT_BYTES, Name, RoomOptions, Sanction, Sentence};
use crate::{bot::Level, engine::FieldError};

/// How long someone who is kicked stays out.
pub const KICK_TIME: Duration = Duration::from_secs(300);

/// A variant's name is its code in the server's metrics.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    thiserror::Error,
    strum::IntoStaticStr,
    strum::EnumCount,
)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    /// Stands for a refusal from a later release.
    #[error("the server said no, for a reason that this version does not know; upgrade minoduel")]
    Unknown,
    #[error("the server is at its limit of {0} connections; try again later")]
    ServerFull(u32),
    #[error("your address is at the limit of {0} connections; close one of them")]
    AddressFull(u32),
    #[error("new connections came faster than the limit of {0} a second; try again in a moment")]
    TooManyHandshakes(u32),
    #[error("no hello came within the limit of {0} s")]
    NoHello(u64),
    #[error("the connection was silent for longer than the limit of {0} s")]
    Silence(u64),
    #[error("a message was larger than the limit of {} KiB", MAX_CLIENT_BYTES / 1024)]
    TooLarge,
    #[error("messages came faster than the limit of {0} a second")]
    TooFast(u32),
    #[error("messages came faster than the limit of {0} KiB a second")]
    #[strum(serialize = "too_fast")]
    TooManyBytes(u32),
    #[error("requests came faster than the limit of {0} a second")]
    TooManyRequests(u32),
    #[error("a message could not be read: {0}")]
    Malformed(Sentence),
    #[error("a message was damaged or repeated on its way to the server")]
    Damaged,
    #[error("the client did not read the answers to its requests")]
    Unread,
    #[error("this client has connected again from somewhere else")]
    Replaced,
    #[error("the server is stopping; ask its host when it will be back")]
    Stopping,
    #[error("the server has stopped; ask its host when it will be back")]
    Stopped,

    #[error("the server is at its limit of {0} rooms; join one of them")]
    TooManyRooms(u32),
    #[error("the room is at its limit of {0} spectators; try another")]
    TooManySpectators(u32),
    #[error("the queue is at its limit of {0} people; you can watch until there is a place")]
    QueueFull(u32),
    #[error("the room needs its password; ask its owner, and give it with --password")]
    Password,
    #[error(
        "wrong passwords came from your address faster than the limit of {0} a second; wait a moment"
    )]
    TooManyGuesses(u32),
    #[error("the room's owner has kicked you; you can come back in {0} s")]
    Barred(u64),
    #[error("the server does not know the setting `{0}`; leave it out, or have the host upgrade")]
    UnknownSetting(Sentence),
    #[error("{0}")]
    BadSetting(Sentence),
    #[error("the connection was ended by a fault in the server")]
    Fault,
    #[error("the room has closed")]
    RoomClosed,
    #[error("the room was closed by a fault in the server; join again")]
    RoomFailed,

    #[error("the rules or options have changed; look at them and say ready again")]
    TermsChanged,
    #[error("only the room's owner can do that")]
    NotOwner,
    #[error("that can be done only between matches, or between a battle's rounds")]
    MatchOn,
    #[error("nobody has that seat")]
    EmptySeat,
    #[error("nobody else here is called {0}")]
    NoSuchPerson(Name),
    #[error("they are no longer in the room")]
    NoSuchMember,
    #[error("the room's owner has kicked you, and you cannot come back for {} minutes", KICK_TIME.as_secs() / 60)]
    Removed,
    #[error("chat is limited to one line from each person a second; wait a moment")]
    ChatTooFast,
    #[error("chat is limited to five lines in a room a second; wait a moment")]
    #[strum(serialize = "chat_too_fast")]
    RoomChatTooFast,
    #[error("a bot's level is from 1 to {}", Level::all().count())]
    NoSuchLevel,
    #[error("the server is at its limit of {0} bots; run `minoduel bot` instead")]
    TooManyBots(u32),
    #[error("the server cannot use its records ({0}); tell its host")]
    Store(Sentence),
    #[error("the server does not know that request; have its host upgrade it")]
    UnknownRequest,
    #[error("the room is at its limit of {0} of the server's bots; kick one first")]
    RoomFullOfBots(u32),
    #[error("that takes a name, and this connection is anonymous")]
    Anonymous,
    #[error("the name {0} is someone else's here; choose another")]
    NameTaken(Name),
    #[error("that code is not right for this server, or has been used; check it, or get a new one")]
    WrongCode,
    #[error("nobody owns the name {0}; check its spelling")]
    NoOwnerOfName(Name),
    #[error("whoever has played a round stays in their team until the battle is over")]
    TeamFixed,
    #[error("the room has no such team")]
    NoSuchTeam,
    #[error("every seat is taken")]
    NoFreeSeat,
    #[error("a round can be cut short only when nobody but bots is left in it")]
    PeopleStillIn,
    #[error("this server has a password; ask its host, and give it with --server-password")]
    ServerPassword,
    #[error("that is not this server's password; ask its host")]
    #[strum(serialize = "server_password")]
    WrongServerPassword,
    #[error(
        "only the host can do that; `minoduel-server host-link` prints the key, for --host-key"
    )]
    NotHost,
    #[error("the host has kicked you; you can come back in {0} s")]
    Kicked(u64),
    #[error("the host has banned you from this server")]
    Banned,
    #[error(
        "someone who shares your network or this device is banned here; ask the host to let you in"
    )]
    KeptOut,
    #[error("the host has muted you")]
    Muted,
    #[error("{0} is not {state}", state = .1.participle())]
    NotSanctioned(Name, Sanction),
    #[error("the server is at its limit of {0} kicks, mutes and bans; lift some")]
    TooManySanctions(u32),
    #[error("there is no room called {0}")]
    NoSuchRoom(Name),
    #[error("enter the room first")]
    NotInRoom,
    #[error("the host has closed the room")]
    ClosedByHost,
    #[error("a tournament's room has no owner")]
    NoOwner,
    #[error("a bot, or someone who only follows matches, cannot own a room")]
    CannotOwn,
    #[error("the seats here are kept for a tournament's match; you can watch")]
    SeatsKept,
    #[error("that match of the tournament is over")]
    MatchOver,
    #[error("there is no tournament called {0}; `minoduel tournament list` shows them")]
    NoSuchTournament(Name),
    #[error("this server has no tournament; `minoduel tournament create` makes one")]
    NoTournament,
    #[error("a tournament called {0} is open; choose another name")]
    TournamentExists(Name),
    #[error("the server is at the limit of {0} open tournaments; finish or close one")]
    TooManyTournaments(u32),
    #[error("your address is at the limit of {0} open tournaments; finish or close one")]
    #[strum(serialize = "too_many_tournaments")]
    TooManyOwnTournaments(u32),
    #[error("the tournament is at its limit of {0} people")]
    TournamentFull(u32),
    #[error("the tournament is over")]
    TournamentOver,
    #[error("that met a fault in the server; tell its host")]
    TournamentFault,
    #[error("only the tournament's organiser, {0}, can do that")]
    NotOrganiser(Name),

    #[error("{0} has to be an entrant or connected, and no bot, to take the role")]
    CannotOrganise(Name),
    #[error("a tournament takes two entrants or more")]
    TooFewEntrants,
    #[error("the tournament has not started")]
    NotStarted,
    #[error("the tournament has started already")]
    AlreadyStarted,
    #[error("you are not in that tournament")]
    NotEntered,
    #[error("no entrant is called {0}")]
    NoSuchEntrant(Name),
    #[error("{0} is in already")]
    AlreadyIn(Name),
    #[error("every match in which {0} could come in has begun; replaying one may make a place")]
    TooLate(Name),
    #[error("there is no match {0}")]
    NoSuchMatch(u32),
    #[error("match {0} does not have two players")]
    NoPlayers(u32),
    #[error("match {0} was decided by a withdrawal; add that player again to undo it")]
    Forfeited(u32),
    #[error("{0} is not in match {1}")]
    NotInMatch(Name, u32),
    #[error("match {0} has not been played yet")]
    NotPlayed(u32),
    #[error("match {0} is not waiting for its players")]
    NotCalled(u32),
    #[error(
        "a score has the winner's rounds first, more than the loser's and at most {}",
        RoomOptions::MAX_FIRST_TO
    )]
    BadScore,
    #[error(
        "several guests are called {0}; the list of people has each with a number, so give that"
    )]
    SeveralCalled(Name),
    #[error("{0} is in it already; choose \"Enter a code\" if that is you, or else \"Rename\"")]
    NamesakeIn(Name),
    #[error(
        "your address has made {0} tournaments today that were never played; try tomorrow, or ask the host to make it"
    )]
    #[strum(serialize = "too_many_tournaments")]
    TooManyTournamentsToday(u32),
    #[error(
        "the server keeps {0} tournaments that were never played; ask the host to delete some, or to make it"
    )]
    #[strum(serialize = "too_many_tournaments")]
    TooManyUnplayedTournaments(u32),
    #[error("the server no longer has that file; export the tournament again")]
    ExportGone,
    #[error(
        "tournaments from your address have over {0} matches that were never played; ask the host to delete some, or to make it"
    )]
    #[strum(serialize = "too_many_tournaments")]
    TooManyUnplayedMatches(u32),
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        self.into()
    }

    /// Whether a connection that this ends may well do better the next time.
    pub fn is_passing(&self) -> bool {
        matches!(
            self,
            Self::Silence(_)
                | Self::NoHello(_)
                | Self::Damaged
                | Self::Unread
                | Self::Fault
                | Self::TooManyGuesses(_)
                | Self::Store(_)
        )
    }

    pub fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(Sentence::lossy(&cause.to_string()))
    }

    pub fn store(cause: &str) -> Self {
        Self::Store(Sentence::lossy(cause))
    }
}

impl From<FieldError> for Refusal {
    fn from(error: FieldError) -> Self {
        match error {
            FieldError::Unknown { name, .. } => Self::UnknownSetting(Sentence::lossy(&name)),
            other => Self::BadSetting(Sentence::lossy(&other.to_string())),
        }
    }
}
