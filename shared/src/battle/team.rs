//! Who is on whose side.

use strum::{IntoStaticStr, VariantArray};

use crate::{engine::Handicap, text::Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
pub enum Team {
    Red,
    Blue,
    Green,
    Yellow,
}

impl Team {
    pub fn numbered(number: u8) -> Option<Self> {
        Self::VARIANTS.get(usize::from(number)).copied()
    }
}

/// How many teams a room has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Teams {
    #[default]
    #[strum(serialize = "none")]
    None = 0,
    #[strum(serialize = "2")]
    Two = 2,
    #[strum(serialize = "3")]
    Three = 3,
    #[strum(serialize = "4")]
    Four = 4,
}

impl Teams {
    pub fn all(self) -> &'static [Team] {
        &Team::VARIANTS[..self as usize]
    }
}

/// Someone in a round's lineup. They are known from round to round by their name, which their
/// room keeps for them alone until the match is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub name: Name,
    pub team: Option<Team>,
    pub handicap: Handicap,
}

/// What wins or loses a round as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Seat(usize),
    Team(Team),
}
