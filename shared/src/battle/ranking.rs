//! Who is placed where, and why a battle has ended.

use std::cmp::Reverse;

use strum::{IntoStaticStr, VariantArray};

use super::{Battle, BattleOutcome, Cause, Side};
use crate::versus::Reason;

/// How a battle's result follows from its play. Its replay says which it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Ranking {
    /// Ticks alone place a round, teams' wins do not count, and whoever wins the last round wins by
    /// top-out. Replays and saves that name no ranking have this one.
    Ticks,
    /// The winning side comes first, and whoever is in comes before whoever is out.
    Outcome,
}

impl Ranking {
    /// Each seat's place in the round, from 1. While it is on, a place can still improve.
    pub(super) fn round_places(self, battle: &Battle) -> Vec<u32> {
        let (outcome, last_out) = (battle.outcome(), battle.last_out());
        let merit = |seat: usize| {
            let (is_in, tick) = (battle.is_in(seat), battle.wells()[seat].tick());
            let (has_won, has_lasted) = match self {
                Self::Ticks => (false, is_in && (outcome.is_none() || Some(tick) > last_out)),
                Self::Outcome => (outcome == Some(BattleOutcome::Won(battle.side(seat))), is_in),
            };
            (has_won, if has_lasted { u32::MAX } else { tick })
        };
        places_by(&battle.all_seats().map(merit).collect::<Vec<_>>())
    }

    /// Each player's place in the whole battle, given their side and its wins. The last round's seats
    /// come first.
    pub(super) fn places(
        self,
        last: &Battle,
        winner: Option<Side>,
        players: impl Iterator<Item = (Side, u32)>,
    ) -> Vec<u32> {
        let in_round = self.round_places(last);
        let merit = |(player, (side, wins))| {
            let place = Reverse(in_round.get(player).copied().unwrap_or(u32::MAX));
            match (self, side) {
                (Self::Ticks, Side::Team(_)) => (false, 0, place),
                _ => (winner == Some(side), wins, place),
            }
        };
        places_by(&players.enumerate().map(merit).collect::<Vec<_>>())
    }

    /// Why the battle has ended, now that `winner` has won its `last` round.
    pub(super) fn reason(self, last: &Battle, winner: Side) -> Reason {
        let rivals = last.all_seats().filter(|&seat| last.side(seat) != winner);
        let outs = rivals.filter_map(|seat| Some((last.out(seat)?, last.wells()[seat].tick())));
        let latest = outs.max_by_key(|&(out, tick)| (out.frame, tick, out.cause as u8));
        match (self, latest.map(|(out, _)| out.cause)) {
            (Self::Outcome, Some(Cause::Left)) => Reason::Forfeit,
            (Self::Outcome, Some(Cause::TimedOut)) => Reason::Timeout,
            _ => Reason::TopOut,
        }
    }
}

/// The greatest is first, and equals share a place.
fn places_by<T: Ord>(merits: &[T]) -> Vec<u32> {
    let place = |own: &T| 1 + merits.iter().filter(|&other| other > own).count() as u32;
    merits.iter().map(place).collect()
}
