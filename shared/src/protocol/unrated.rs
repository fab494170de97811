//! Which matches are rated.

use minoduel_words::say;
use serde::{Deserialize, Serialize};

use super::{Name, RoomOptions};
use crate::engine::{Handicap, Rules};

/// Why a duel is unrated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Unrated {
    #[error("{}", say!(unrated_bot))]
    Bot,
    #[error("{}", say!(unrated_rules))]
    OwnRules,
    #[error("{}", say!(unrated_seed))]
    FixedSeed,
    #[error("{}", say!(unrated_handicap))]
    Handicap,
    #[error("{}", say!(unrated_guest, name = .0))]
    Guest(Name),
    #[error("{}", say!(unrated_elsewhere, name = .0))]
    PlayingElsewhere(Name),
    #[error("{}", say!(unrated_early, name = .0, pieces = Self::EARLY_PIECES))]
    GaveUpEarly(Name),
    #[error("{}", say!(unrated_too_fast, name = .0, pieces = Self::BURST_PIECES, max = Self::MAX_PIECES_PER_SECOND))]
    TooFast(Name),
    /// No outage cuts that seat off.
    #[error("{}", say!(unrated_host, name = .0))]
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
