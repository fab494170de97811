//! What opens a server and its powers, and what its host can do.

use serde::{Deserialize, Serialize};

use crate::{
    protocol::v1::ids::Token,
    text::{Line, Name},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credentials {
    pub password: Option<Line>,
    pub host_key: Option<Token>,
    /// Drawn once for each data folder or browser. The role of organiser is given to it.
    pub device: Option<Token>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sanction {
    /// Out of the server for a few minutes.
    Kick,
    Mute,
    Ban,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostAction {
    Impose(Sanction, Name),
    Lift(Sanction, Name),
    /// Makes the host the owner of the room that they are in.
    TakeRoom,
    CloseRoom(Name),
    Announce(Line),
    ListPeople,
}

/// Someone who is connected, or under a sanction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: Name,
    pub is_here: bool,
    pub sanctions: Vec<Sanction>,
}

impl Sanction {
    /// What someone under it is.
    pub fn participle(self) -> &'static str {
        ["kicked", "muted", "banned"][self as usize]
    }
}
