//! Which matches are rated.

use super::RoomOptions;
use crate::engine::{Handicap, Rules};

/// Why a match is unrated, as far as anyone in its room can tell. The server also needs two
/// players who own their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrated {
    #[error("a bot is playing")]
    Bot,
    #[error("the rules differ from a preset")]
    OwnRules,
    #[error("the seed is fixed")]
    FixedSeed,
    #[error("a handicap is set")]
    Handicap,
}

impl Unrated {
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
