//! What differs between a client's copy of a duel and of a battle.

use super::{ClientBattle, ClientDuel};
use crate::{
    engine::{Attacks, Well},
    lockstep::{Report, confirmed::Confirmed},
    protocol::{MatchState, Name, ProtocolError, wire},
};

#[derive(Clone, Debug)]
pub enum Format {
    Duel(Box<ClientDuel>),
    Battle(Box<ClientBattle>),
}

impl Format {
    /// Fails unless the state has so many `players`, and this `seat`.
    pub(super) fn restore(
        state: &MatchState,
        players: usize,
        seat: Option<usize>,
    ) -> Result<Self, ProtocolError> {
        let (seats, expected) = match state {
            MatchState::Duel(..) => (2, 2),
            MatchState::Battle(series) => (series.seats.len(), series.players.len()),
        };
        if seat.is_some_and(|seat| seat >= seats) {
            return Err(ProtocolError::Snapshot("seat"));
        }
        if players != expected {
            return Err(ProtocolError::Snapshot("players"));
        }
        Ok(match state {
            MatchState::Duel(names, series) => {
                Self::Duel(Box::new(ClientDuel::new(names.clone(), (&**series).try_into()?)))
            }
            MatchState::Battle(series) => {
                Self::Battle(Box::new(ClientBattle::new(series.try_into()?, seat)))
            }
        })
    }

    /// A match keeps the names that its players came with.
    pub fn name(&self, seat: usize) -> &Name {
        match self {
            Self::Duel(duel) => &duel.names()[seat],
            Self::Battle(battle) => &battle.series().entrant(seat).name,
        }
    }

    pub(super) fn is_round_over(&self) -> bool {
        match self {
            Self::Duel(duel) => duel.series().duel().outcome().is_some(),
            Self::Battle(battle) => battle.series().battle().outcome().is_some(),
        }
    }

    /// Whether this seat's client runs a well of its own.
    pub(super) fn has_own_well(&self, seat: usize) -> bool {
        match self {
            Self::Duel(_) => true,
            Self::Battle(battle) => battle.verdict().is_none() && battle.series().is_playing(seat),
        }
    }

    pub(super) fn finish(&mut self, verdict: wire::Verdict) -> Result<Report, ProtocolError> {
        match self {
            Self::Duel(duel) => Ok(duel.finish(verdict.into())),
            Self::Battle(battle) => battle.finish(verdict),
        }
    }
}

impl Confirmed for Format {
    fn well(&self, seat: usize) -> &Well {
        match self {
            Self::Duel(duel) => Confirmed::well(duel.series().duel(), seat),
            Self::Battle(battle) => battle.series().battle().well(seat),
        }
    }

    fn deliver<'a>(
        &self,
        seat: usize,
        attacks: impl Iterator<Item = &'a Attacks>,
        own: &mut Well,
    ) -> u32 {
        match self {
            Self::Duel(duel) => duel.series().duel().deliver(seat, attacks, own),
            Self::Battle(battle) => battle.series().battle().deliver(seat, attacks, own),
        }
    }
}
