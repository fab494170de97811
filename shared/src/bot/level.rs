//! How well and how fast the bot plays.

use std::{fmt, str::FromStr};

use minoduel_words::say;

use super::Weights;

/// From 1, which a first-time player beats, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!(expected_level))]
pub struct NoSuchLevel;

/// For each level: hundredths of a piece a second, the search's budget in positions, how many pieces
/// in a thousand go wrong, and the hundredths of a line a piece that the `training` benchmark measures.
const LEVELS: [(u32, u32, u32, u32); 10] = [
    (30, 0, 350, 2),
    (45, 0, 80, 5),
    (60, 0, 120, 25),
    (80, 120, 80, 38),
    (105, 360, 45, 53),
    (130, 1_000, 20, 70),
    (160, 2_500, 10, 83),
    (200, 8_000, 3, 92),
    (250, 25_000, 0, 93),
    (320, 150_000, 0, 94),
];

impl Level {
    pub const EASIEST: Self = Self(1);
    pub const DEFAULT: Self = Self(5);

    pub const BEST: Self = Self(LEVELS.len() as u8);

    /// What a menu offers first, since it cannot know who is asking.
    pub const EASY: Self = Self(3);

    /// The next level up or down, if there is one.
    pub fn step(self, up: bool) -> Self {
        Self::try_from(if up { self.0 + 1 } else { self.0 - 1 }).unwrap_or(self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::BEST.0).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn pieces_per_second(self) -> f64 {
        f64::from(self.row().0) / 100.0
    }

    /// Against itself, under the `standard` rules.
    pub fn attack_per_minute(self) -> u32 {
        (self.row().0 * self.row().3 * 60 + 5_000) / 10_000
    }

    pub(super) fn budget(self) -> u32 {
        self.row().1
    }

    pub(super) fn mistakes_per_thousand(self) -> u32 {
        self.row().2
    }

    /// A beginner clears what it can and builds nothing. It never holds, tucks or spins.
    pub(super) fn is_beginner(self) -> bool {
        self.0 <= 2
    }

    pub(super) fn weights(self) -> Weights {
        if self.is_beginner() { Weights::for_clearing() } else { Weights::TUNED }
    }

    fn row(self) -> (u32, u32, u32, u32) {
        LEVELS[usize::from(self.0) - 1]
    }
}

impl TryFrom<u8> for Level {
    type Error = NoSuchLevel;

    fn try_from(number: u8) -> Result<Self, NoSuchLevel> {
        Self::all().find(|level| level.0 == number).ok_or(NoSuchLevel)
    }
}

impl FromStr for Level {
    type Err = NoSuchLevel;

    fn from_str(text: &str) -> Result<Self, NoSuchLevel> {
        text.parse::<u8>().map_err(|_| NoSuchLevel)?.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
