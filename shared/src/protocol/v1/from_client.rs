//! The parts of a client's messages.

use serde::{Deserialize, Serialize};

use super::{
    Fields, Input, Line, Name,
    ids::{RoundId, Token},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub name: Name,
    /// Chosen by the client. A later connection with the same token takes this one's place.
    pub token: Token,
    pub bot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Play,
    Watch,
}

/// A request to be in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JoinRequest {
    /// Without one, a player gets any free seat and a spectator follows whichever match is on.
    pub room: Option<Name>,
    pub role: Role,
    pub password: Option<Line>,
    /// Used if this creates the room.
    pub setup: RoomSetup,
}

impl JoinRequest {
    /// A request with no password and no wishes for the room.
    pub fn new(room: Option<Name>, role: Role) -> Self {
        Self { room, role, password: None, setup: RoomSetup::default() }
    }
}

/// Wishes for a room. What they leave out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSetup {
    pub options: Fields,
    /// Whole rules, as their differences from `standard`.
    pub rules: Option<Fields>,
}

/// A run of closed ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub round: RoundId,
    pub first_tick: u32,
    pub ticks: Vec<Input>,
}
