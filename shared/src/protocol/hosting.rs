//! What a server's host can do.

use minoduel_words::say;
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
    /// What TVs show, until the server stops.
    SetTv(TvChoice),
}

/// What the host wants TVs to show. While there is none of it, they choose for themselves.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum TvChoice {
    #[default]
    Auto,
    Matches,
    Bracket,
    Standings,
    WayIn,
}

impl TvChoice {
    pub fn label(self) -> &'static str {
        match self {
            Self::Auto => say!(tv_auto),
            Self::Matches => say!(tv_matches),
            Self::Bracket => say!(tv_bracket),
            Self::Standings => say!(tv_standings),
            Self::WayIn => say!(tv_way_in),
        }
    }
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
        [say!(kicked), say!(muted), say!(banned)][self as usize]
    }
}
