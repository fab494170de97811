//! What keeps the ladder from being bought.

use std::{collections::HashSet, sync::Arc};

use minoduel_shared::{
    engine::TICKS_PER_SECOND,
    lockstep::{BURST_PIECES, Referee},
    protocol::Name,
    versus::{Reason, Seat},
};
use parking_lot::Mutex;

use crate::{origin::Distance, store::PlayerId};

/// A throw-away name can give up at once, again and again.
const EARLY_PIECES: u32 = 10;
/// Above what the fastest people keep up.
const MAX_PIECES_PER_SECOND: u32 = 10;

/// Why a match that seemed rated is not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum NotRated {
    #[error("{0} is playing another rated match")]
    PlayingElsewhere(Name),
    #[error("{0} resigned, left or timed out within {EARLY_PIECES} pieces")]
    GaveUpEarly(Name),
    #[error("{0} placed {BURST_PIECES} pieces at more than {MAX_PIECES_PER_SECOND} a second")]
    TooFast(Name),
    /// No outage cuts that seat off.
    #[error("{0} won by timeout on the server's own machine")]
    HostOutlasted(Name),
}

impl NotRated {
    /// For a match that has been decided. `distance` tells how far a seat is from the server.
    pub fn find(
        referee: &Referee,
        names: &[Name; 2],
        distance: impl Fn(Seat) -> Distance,
    ) -> Option<Self> {
        let verdict = referee.verdict()?;
        let is_too_fast = |&seat: &Seat| {
            let least = BURST_PIECES * TICKS_PER_SECOND / MAX_PIECES_PER_SECOND;
            referee.fastest_burst(seat).is_some_and(|ticks| ticks < least)
        };
        // A loser could otherwise escape a defeat by dropping pieces blindly.
        let mut unbeaten = Seat::BOTH.into_iter().filter(|&seat| !referee.is_beaten(seat));
        if let Some(seat) = unbeaten.find(is_too_fast) {
            return Some(Self::TooFast(names[seat].clone()));
        }
        let (winner, loser) = (verdict.winner?, verdict.winner?.other());
        match verdict.reason {
            Reason::Forfeit | Reason::Timeout
                if referee.series().totals(loser).pieces <= EARLY_PIECES =>
            {
                Some(Self::GaveUpEarly(names[loser].clone()))
            }
            Reason::Timeout if distance(winner) < distance(loser) => {
                Some(Self::HostOutlasted(names[winner].clone()))
            }
            _ => None,
        }
    }
}

/// Everyone on the server who is in a rated match now.
#[derive(Clone, Debug, Default)]
pub struct RatedPlayers(Arc<Mutex<HashSet<PlayerId>>>);

/// Two players' ratings, which no other match can have until this is dropped.
#[derive(Debug)]
pub(super) struct Stake {
    pub players: [PlayerId; 2],
    all: RatedPlayers,
}

impl RatedPlayers {
    /// Fails with a seat whose rating is at stake elsewhere.
    pub(super) fn stake(&self, players: [PlayerId; 2]) -> Result<Stake, Seat> {
        let mut all = self.0.lock();
        if let Some(seat) = Seat::BOTH.into_iter().find(|&seat| all.contains(&players[seat])) {
            return Err(seat);
        }
        all.extend(players);
        Ok(Stake { players, all: self.clone() })
    }
}

impl Drop for Stake {
    fn drop(&mut self) {
        let mut all = self.all.0.lock();
        for player in &self.players {
            all.remove(player);
        }
    }
}
