//! What a client says.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::{
    Hello, HostAction, Inputs, JoinRequest, Line, Millis, Name, OrganiserAction, Request,
    RequestId, RoomRequest, RoomSetup, TextError, TournamentRequest, Who,
};
use crate::{
    battle::Targeting,
    codec::{self, CodecError},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    Request(RequestId, Request),
    /// The first message on every connection.
    Hello(Box<Hello>),
    /// Asks for a `Pong` with the same stamp, and reports the round trip measured so far.
    Ping {
        stamp: u32,
        round_trip: Option<Millis>,
    },
    Inputs(Inputs),
    /// Whom to attack, from a battle's next frame on.
    Target(Targeting),
}

/// More than any set of rules has. Each takes time to read, in a room that may be playing.
const MAX_FIELDS: usize = 64;

impl ClientMessage {
    /// Reads a message and holds it to its limits.
    pub fn decode(bytes: &[u8]) -> Result<Self, CodecError> {
        let mut message =
            codec::decode(bytes).or_else(|error| match codec::decode_front(bytes) {
                Ok(((0u32, id, kind), _)) if is_unknown(kind) => {
                    Ok(Self::Request(id, Request::Unknown))
                }
                _ => Err(error),
            })?;
        let (text, fields) = match &mut message {
            Self::Hello(hello) => (hello.check_text(), 0),
            Self::Request(_, request) => (request.check_text(), request.field_count()),
            Self::Ping { .. } | Self::Inputs(_) | Self::Target(_) => (Ok(()), 0),
        };
        text.map_err(|error| CodecError::Invalid(error.to_string()))?;
        if fields > MAX_FIELDS {
            return Err(CodecError::Invalid(format!(
                "more than the limit of {MAX_FIELDS} settings"
            )));
        }
        Ok(message)
    }
}

fn is_unknown(kind: u32) -> bool {
    // The last variant is `Unknown` itself.
    kind as usize >= Request::COUNT - 1
}

impl Hello {
    fn check_text(&mut self) -> Result<(), TextError> {
        if let Who::Person(name) | Who::Guest(name) | Who::Bot(name) = &mut self.who {
            name.check()?;
        }
        self.password.iter_mut().try_for_each(Line::check)
    }
}

impl Request {
    /// Of the text that the server may keep, or show to others.
    fn check_text(&mut self) -> Result<(), TextError> {
        match self {
            Self::Enter(JoinRequest { room, password, .. }) => {
                room.iter_mut().try_for_each(Name::check)?;
                password.iter_mut().try_for_each(Line::check)
            }
            Self::Room(RoomRequest::Chat(line)) | Self::Host(HostAction::Announce(line)) => {
                line.check()
            }
            Self::Rename(name)
            | Self::Host(HostAction::Impose(_, name))
            | Self::Tournament(
                TournamentRequest::Create { name, .. }
                | TournamentRequest::Organise {
                    action: OrganiserAction::Add(name) | OrganiserAction::GivePlace { to: name, .. },
                    ..
                },
            ) => name.check(),
            _ => Ok(()),
        }
    }

    fn field_count(&self) -> usize {
        match self {
            Self::Enter(JoinRequest { setup, .. })
            | Self::Room(RoomRequest::Configure(setup))
            | Self::Tournament(TournamentRequest::Create { setup, .. }) => {
                let RoomSetup { options, rules } = setup;
                options.len() + rules.as_ref().map_or(0, Vec::len)
            }
            Self::Room(RoomRequest::SetHandicap(_, handicap)) => handicap.len(),
            _ => 0,
        }
    }
}
