//! Which matches are rated.

use serde::{Deserialize, Serialize};

use super::{Name, RoomOptions};
use crate::engine::{Handicap, Rules};

/// Why a duel is unrated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Unrated {
    #[error("a bot is playing")]
    Bot,
    #[error("the rules differ from a preset")]
    OwnRules,
    #[error("the seed is fixed")]
    FixedSeed,
    #[error("a handicap is set")]
    Handicap,
    #[error("{0} is a guest")]
    Guest(Name),
    #[error("{0} is playing another rated match")]
    PlayingElsewhere(Name),
    #[error("{0} resigned, left or timed out within {pieces} pieces", pieces = Self::EARLY_PIECES)]
    GaveUpEarly(Name),
    #[error("{0} placed {pieces} pieces at more than {max} a second", pieces = Self::BURST_PIECES, max = Self::MAX_PIECES_PER_SECOND)]
    TooFast(Name),
    /// No outage cuts that seat off.
    #[error("{0} won by timeout on the server's own machine")]
    HostOutlasted(Name),
}

impl Unrated {
    /// A throw-away name can give up at once, again and again.
    pub const EARLY_PIECES: u32 = 10;
    /// Above what the fastest people keep up.
    pub const MAX_PIECES_PER_SECOND: u32 = 10;
    /// Speed is judged over this many pieces: too many for a lucky flurry.
    pub const BURST_PIECES: u32 = 50;

    /// The first of the reasons that anyone in the room can see.
    pub fn find(
        rules: &Rules,
        options: &RoomOptions,
        handicaps: [Handicap; 2],
        has_bot: bool,
    ) -> Option<Self> {
        let reasons = [
            (has_bot, Self::Bot),
            (*rules != rules.nearest_preset().into(), Self::OwnRules),
            (options.seed.is_some(), Self::FixedSeed),
            (handicaps != [Handicap::default(); 2], Self::Handicap),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }
}
