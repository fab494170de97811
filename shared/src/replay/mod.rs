//! Recorded games: `.mdr` files, as `docs/replays.md` specifies them.
//!
//! ```no_run
//! use minoduel_shared::replay::{Playback, Replay};
//!
//! let replay = Replay::from_bytes(&std::fs::read("duel.mdr")?)?;
//! replay.verify()?;
//! let mut playback = Playback::new(replay);
//! playback.seek(600);
//! println!("{}", playback.wells()[0].board());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod excerpt;
mod playback;
mod recording;
mod v1;

pub use playback::Playback;

#[doc(hidden)]
pub use {
    excerpt::{Bookmark, Excerpt},
    playback::State,
    recording::Recording,
};

use self::v1::{Body, Game};
use crate::{
    engine::{FieldError, Handicap, Rules},
    fields::{HasFields, Slot},
    solo::Mode,
    versus::{MatchSettings, Verdict},
};

/// Why bytes are not a replay that can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not start as a replay does.
    #[error("it is not a minoduel replay")]
    NotAReplay,
    /// It is larger than [`Replay::MAX_BYTES`].
    #[error("it is larger than the limit of 64 MiB")]
    TooLarge,
    /// It has a format, a rule or a mode that this release does not know.
    #[error("it is from a newer minoduel, with {0}; upgrade to play it")]
    Newer(String),
    /// It is shorter than it says.
    #[error("it is cut short; copy it again")]
    Truncated,
    /// Its bytes do not match their own checksum, or make no sense.
    #[error("it is damaged or has been altered: {0}")]
    Damaged(String),
    /// Its inputs do not give the game that it records.
    #[error("it does not play out as recorded: {0}")]
    Mismatch(String),
}

impl From<FieldError> for ReplayError {
    fn from(error: FieldError) -> Self {
        match error {
            FieldError::Unknown { name, .. } => Self::Newer(format!("the rule {name:?}")),
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// What the game was played by, read from the body's text.
#[derive(Clone, Copy, Debug)]
enum Setting {
    Duel(MatchSettings),
    Solo(Mode, Rules),
}

impl Setting {
    fn of(body: &Body) -> Result<Self, ReplayError> {
        let rules = Rules::from_fields(&body.rules)?;
        Ok(match &body.game {
            Game::Duel { handicaps: [one, two], first_to, .. } => {
                let handicaps = [Handicap::from_fields(one)?, Handicap::from_fields(two)?];
                Self::Duel(MatchSettings { rules, handicaps, first_to: *first_to })
            }
            Game::Solo { mode: name, .. } => {
                let mut mode = Mode::default();
                Slot::Choice(&mut mode)
                    .parse(name)
                    .map_err(|_| ReplayError::Newer(format!("the mode {name}")))?;
                Self::Solo(mode, rules)
            }
        })
    }
}

/// A match or a solo game.
#[derive(Clone, Debug)]
pub struct Replay {
    body: Body,
    setting: Setting,
}

impl Replay {
    /// No replay file is larger.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The earlier name of [`Self::MAX_BYTES`].
    #[deprecated(note = "use `MAX_BYTES`")]
    pub const MOST_BYTES: usize = Self::MAX_BYTES;

    /// Reads a file's bytes. It checks their form, and [`Replay::verify`] the game in them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let body = Body::from_bytes(bytes)?;
        Ok(Self { setting: Setting::of(&body)?, body })
    }

    /// Plays the whole game again, and checks every checksum and the result.
    pub fn verify(&self) -> Result<(), ReplayError> {
        self.final_state().map(drop)
    }

    /// The two players' names by seat, or the one of a solo game.
    pub fn players(&self) -> Vec<&str> {
        match &self.body.game {
            Game::Duel { names, .. } => names.iter().map(|name| &**name).collect(),
            Game::Solo { name, .. } => vec![name],
        }
    }

    /// How a match ended. A solo game has no verdict.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.body.game {
            Game::Duel { verdict, .. } => Some(verdict.into()),
            Game::Solo { .. } => None,
        }
    }

    /// How many ticks it lasts, over all its rounds.
    pub fn ticks(&self) -> u32 {
        self.body.rounds.iter().fold(0, |sum, round| sum.saturating_add(round.ticks))
    }

    /// When it ended, in seconds since 1970.
    pub fn ended(&self) -> u64 {
        self.body.ended
    }

    #[doc(hidden)]
    pub fn mode(&self) -> Option<Mode> {
        match self.setting {
            Setting::Duel(_) => None,
            Setting::Solo(mode, _) => Some(mode),
        }
    }
}

#[cfg(test)]
mod tests;
