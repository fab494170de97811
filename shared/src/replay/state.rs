//! A recorded game at one moment.

use crate::{
    battle::BattleSeries,
    engine::{Controls, Well},
    solo::Solo,
    versus::Series,
};

#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum State {
    Duel(Box<Series>),
    Solo(Box<Solo>),
    Battle(Box<BattleSeries>),
}

impl State {
    pub(super) fn checksum(&self) -> u64 {
        match self {
            Self::Duel(series) => series.duel().checksum(),
            Self::Solo(solo) => solo.well().checksum(),
            Self::Battle(series) => series.battle().checksum(),
        }
    }

    pub(super) fn wells(&self) -> &[Well] {
        match self {
            Self::Duel(series) => &series.duel().wells,
            Self::Solo(solo) => std::slice::from_ref(solo.well()),
            Self::Battle(series) => series.battle().wells(),
        }
    }
}
