//! How well and how fast the bot plays.

use std::{fmt, str::FromStr};

/// From 1, which a first-time player beats, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a bot's level is a whole number from 1 to 10")]
pub struct NoSuchLevel;

/// For each level: hundredths of a piece a second, the search's budget in positions, and the
/// percentage of pieces that are put in a worse place than the best that it found.
const LEVELS: [(u32, u32, u32); 10] = [
    (35, 1, 25),
    (50, 1, 15),
    (70, 100, 10),
    (90, 300, 6),
    (115, 800, 4),
    (140, 2_000, 2),
    (170, 4_000, 1),
    (210, 8_000, 0),
    (260, 16_000, 0),
    (330, 40_000, 0),
];

impl Level {
    pub const DEFAULT: Self = Self(5);

    /// What a menu offers first, since it cannot know who is asking.
    pub const GENTLE: Self = Self(3);

    /// The next level up or down, if there is one.
    pub fn step(self, up: bool) -> Self {
        Self::try_from(if up { self.0 + 1 } else { self.0 - 1 }).unwrap_or(self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=LEVELS.len() as u8).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn pieces_per_second(self) -> f64 {
        f64::from(self.row().0) / 100.0
    }

    pub fn budget(self) -> u32 {
        self.row().1
    }

    pub(super) fn slip_percent(self) -> u32 {
        self.row().2
    }

    fn row(self) -> (u32, u32, u32) {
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
