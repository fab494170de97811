//! What a server's host can do.

use serde::{Deserialize, Serialize};

use super::{Line, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sanction {
    /// Out of the server for a few minutes.
    Kick,
    Mute,
    Ban,
}

/// Unless it says otherwise, the reply is `Done`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostAction {
    Impose(Sanction, Name),
    /// Lifting a ban also lets in someone whom the ban on another keeps out.
    Lift(Sanction, Name),
    /// Makes the host the owner of the room that they are in.
    TakeRoom,
    CloseRoom(Name),
    Announce(Line),
    /// The reply is `People`.
    ListPeople,
    /// The reply is `RecoveryCode`.
    Recover(Name),
    /// Whether TVs show the server's password, until the server stops.
    ShowPassword(bool),
}

/// Someone who is connected, under a sanction, or kept out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: Name,
    pub is_here: bool,
    pub sanctions: Vec<Sanction>,
    /// They have tried to come in, and the ban on this other player has kept them out.
    pub kept_out_by: Option<Name>,
}

impl Sanction {
    /// What someone under it is.
    pub fn participle(self) -> &'static str {
        ["kicked", "muted", "banned"][self as usize]
    }
}
