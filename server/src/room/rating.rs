//! What keeps the ladder from being bought.

use std::{collections::HashSet, sync::Arc};

use minoduel_shared::{
    engine::TICKS_PER_SECOND,
    lockstep::Referee,
    protocol::{Name, PlayerId, Unrated},
    versus::{Reason, Seat},
};
use parking_lot::Mutex;

use crate::identity::Distance;

/// Why a match that seemed rated, and has been decided, is not. `distance` tells how far a seat is from
/// the server.
pub(super) fn objection(
    referee: &Referee,
    names: &[Name; 2],
    distance: impl Fn(Seat) -> Distance,
) -> Option<Unrated> {
    let verdict = referee.verdict()?;
    let is_too_fast = |&seat: &Seat| {
        let least = Unrated::BURST_PIECES * TICKS_PER_SECOND / Unrated::MAX_PIECES_PER_SECOND;
        referee.fastest_burst(seat).is_some_and(|ticks| ticks < least)
    };
    // A loser could otherwise escape a defeat by dropping pieces blindly.
    let mut unbeaten = Seat::BOTH.into_iter().filter(|&seat| !referee.is_beaten(seat));
    if let Some(seat) = unbeaten.find(is_too_fast) {
        return Some(Unrated::TooFast(names[seat].clone()));
    }
    let (winner, loser) = (verdict.winner?, verdict.winner?.other());
    match verdict.reason {
        Reason::Forfeit | Reason::Timeout
            if referee.series().totals(loser).pieces <= Unrated::EARLY_PIECES =>
        {
            Some(Unrated::GaveUpEarly(names[loser].clone()))
        }
        Reason::Timeout if distance(winner) < distance(loser) => {
            Some(Unrated::HostOutlasted(names[winner].clone()))
        }
        _ => None,
    }
}

/// Everyone on the server who is in a rated match now.
#[derive(Clone, Debug, Default)]
pub struct RatedPlayers(Arc<Mutex<HashSet<PlayerId>>>);

/// Two players' ratings, which no other match can have until this is dropped.
#[derive(Debug)]
pub(super) struct RatingLock {
    pub players: [PlayerId; 2],
    all: RatedPlayers,
}

impl RatedPlayers {
    /// Fails with a seat whose rating another match is played for.
    pub(super) fn lock(&self, players: [PlayerId; 2]) -> Result<RatingLock, Seat> {
        let mut all = self.0.lock();
        if let Some(seat) = Seat::BOTH.into_iter().find(|&seat| all.contains(&players[seat])) {
            return Err(seat);
        }
        all.extend(players);
        Ok(RatingLock { players, all: self.clone() })
    }
}

impl Drop for RatingLock {
    fn drop(&mut self) {
        let mut all = self.all.0.lock();
        for player in &self.players {
            all.remove(player);
        }
    }
}
