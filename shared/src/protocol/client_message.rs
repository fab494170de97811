//! What a client says. The list only grows at its end.

use serde::{Deserialize, Serialize};

use super::{
    Credentials, Fields, Hello, HostAction, Inputs, JoinRequest, Line, MatchId, Millis, Name,
    OrganiserAction, Role, RoomSetup, RoundId, Token, TournamentRequest, v1::Seat, v2,
};
use crate::codec::{self, CodecError};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumCount)]
pub enum ClientMessage {
    /// The first message on every connection.
    Hello(Hello),
    /// Asks for a `Pong` with the same stamp, and reports the round trip measured so far.
    Ping {
        stamp: u32,
        round_trip: Option<Millis>,
    },
    /// Asks for the page of the room list that starts here.
    ListRooms {
        offset: u32,
    },
    Enter(JoinRequest),
    /// Leaves the room on purpose, which forfeits a match in play.
    Leave,
    /// Accepts this revision of the room's terms, or with `None` takes that back.
    Ready(Option<u32>),
    Inputs(Inputs),
    Resign(MatchId),
    /// Asks for a snapshot, because this copy of the duel differs from the server's.
    Resync,
    Chat(Line),
    /// Joins the queue for a seat, or gives up a seat or a place in the queue.
    TakeRole(Role),
    /// The owner changes the room's options or rules.
    Configure(RoomSetup),
    /// The owner sets the handicap of whoever has this seat.
    SetHandicap {
        seat: Seat,
        handicap: Fields,
    },
    /// The owner adds one of the server's bots.
    AddBot {
        level: u8,
    },
    /// The owner sends someone out of the room.
    Remove(Name),
    /// Proves that one owns the name in `Hello`, or if it is free, makes it this token's. The
    /// client draws the token and keeps it first, so no lost answer can leave a name to nobody.
    Claim(Token),
    /// Asks for a page of the leaderboard.
    ListPlayers {
        offset: u32,
    },
    /// Asks for a page of the matches played, latest first.
    ListMatches {
        offset: u32,
    },
    FetchReplay {
        id: MatchId,
        offset: u32,
    },

    // From here on they are protocol 2's.
    Target(v2::Targeting),
    /// Goes out of this round of a battle, and keeps the seat.
    GiveUp(MatchId, RoundId),
    /// Picks one's own team, or the owner anyone's. `None` leaves it to the server.
    PickTeam {
        name: Name,
        team: Option<u8>,
    },
    /// The owner sets the handicap of someone who has a seat.
    SetHandicapOf {
        name: Name,
        handicap: Fields,
    },
    /// The owner gives every free seat to one of the server's bots.
    FillWithBots {
        level: u8,
    },
    /// The owner cuts short a round in which only bots are left.
    EndRound(RoundId),
    /// It follows the welcome, before any other request, and comes again if they change.
    Credentials(Credentials),
    Tournament(TournamentRequest),
    Host(HostAction),
    /// The owner gives the room to someone in it.
    HandOver(Name),
    /// Leaves the room for that of whoever waits with the nearest rating, or else for a new one.
    NextOpponent,
    /// Asks who has won the most matches tonight.
    ListWins,
}

/// More than any set of rules has. Each takes time to read, in a room that may be playing.
const MAX_FIELDS: usize = 64;

impl ClientMessage {
    /// Reads a message and holds it to its limits. Gives `None` for one from a later release.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, CodecError> {
        let Some(mut message) = codec::decode_known::<Self>(bytes)? else { return Ok(None) };
        let count =
            |setup: &RoomSetup| setup.options.len() + setup.rules.as_ref().map_or(0, Vec::len);
        let (text, fields) = match &mut message {
            Self::Hello(Hello { name, .. }) | Self::Remove(name) | Self::PickTeam { name, .. } => {
                (name.check(), 0)
            }
            Self::Chat(line) => (line.check(), 0),
            Self::Enter(JoinRequest { room, password, setup, .. }) => (
                room.iter_mut()
                    .try_for_each(Name::check)
                    .and(password.iter_mut().try_for_each(Line::check)),
                count(setup),
            ),
            Self::Configure(setup) => (Ok(()), count(setup)),
            Self::SetHandicap { handicap, .. } => (Ok(()), handicap.len()),
            Self::SetHandicapOf { name, handicap } => (name.check(), handicap.len()),
            Self::Credentials(Credentials { password: Some(line), .. })
            | Self::Host(HostAction::Announce(line)) => (line.check(), 0),
            Self::Tournament(TournamentRequest::Create { name, setup }) => {
                (name.check(), count(setup))
            }
            Self::Host(HostAction::Impose(_, name))
            | Self::Tournament(TournamentRequest::Organise {
                action: OrganiserAction::Add(name),
                ..
            }) => (name.check(), 0),
            _ => (Ok(()), 0),
        };
        match text {
            Err(error) => Err(CodecError::Invalid(error.to_string())),
            Ok(()) if fields > MAX_FIELDS => {
                Err(CodecError::Invalid(format!("more than the limit of {MAX_FIELDS} settings")))
            }
            Ok(()) => Ok(Some(message)),
        }
    }
}
