//! Format 2, which holds a battle. These types are its layout.

use serde::{Deserialize, Serialize};

use crate::{
    fields::Fields,
    protocol::v2::{BattleFrame, BattleVerdict, Entrant},
    text::Name,
};

pub(super) const VERSION: u16 = 2;
/// A round's checksum is noted after every so many frames, ten seconds' worth, and after its last.
pub(super) const CHECK_INTERVAL: u32 = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Body {
    pub ended: u64,
    pub id: u64,
    /// As in format 1.
    pub rules: Fields,
    pub options: Fields,
    /// The last round's lineup, and then those who played only earlier.
    pub names: Vec<Name>,
    pub verdict: BattleVerdict,
    pub ticks: u32,
    /// Of the final state.
    pub checksum: u64,
    /// One encoded [`Entry`] after another.
    pub log: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Entry {
    Round { seed: u64, lineup: Vec<Entrant> },
    Frame(BattleFrame),
    Checksum(u64),
}
