//! Single and double elimination.

use std::collections::BTreeSet;

use minoduel_shared::protocol::{Part, TournamentOptions};

use super::{
    matches::{EntrantId, Match, Slot},
    placing::Merit,
};

/// Where the losers of the winners' second, third, fourth and fifth rounds drop: a match's place in
/// its round, with these leading bits flipped. Each differs from those before it, and from the first
/// round's 0, in as early a bit as it can. Those who could have met then stay apart for as long as
/// a round has enough matches to keep them so. From the sixth round on, none has.
const DROP_ORDERS: [u8; 4] = [0b1111_1111, 0b0111_1111, 0b1000_0000, 0b0010_0000];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elimination {
    pub is_double: bool,
    pub has_third_place: bool,
    /// How many rounds have been put before the first, for latecomers to play in.
    pub play_in_rounds: usize,
}

/// A gap in the seeds that a latecomer could take.
pub(super) struct Gap {
    pub seed: usize,
    /// Whom they would meet first.
    pub opponent: EntrantId,
    /// Whether it is in a new round before the first.
    pub adds_round: bool,
    /// Whether that match has gone by, so that they would start in the losers' bracket.
    pub is_lost: bool,
}

impl Elimination {
    /// A round that is put in front changes no match that was there, and is numbered after them all.
    pub(super) fn layout(&self, seeds: &[Option<EntrantId>]) -> Vec<Match> {
        let seeded = |seed: usize| Slot::from(seeds.get(seed).copied().flatten());
        let mut slots: Vec<_> = seed_order(size(seeds)).into_iter().map(seeded).collect();
        let (mut bracket, mut rounds) = (Builder::default(), Vec::new());
        while slots.len() > if self.is_double { 1 } else { 2 } {
            let round = bracket.round(Part::Main, self.added_with(rounds.len()), slots);
            slots = winners(&round);
            rounds.push(round);
        }
        if self.is_double {
            slots.extend(self.losers_bracket(&mut bracket, &rounds));
        } else if self.has_third_place
            && let Some(semi_finals) = rounds.last()
        {
            bracket.round(Part::ThirdPlace, self.added_with(rounds.len() - 1), losers(semi_finals));
        }
        let last = bracket.round(Part::Final, 0, slots);
        if self.is_double {
            bracket.round(Part::Reset, 0, [losers(&last), winners(&last)].concat());
        }
        bracket.numbered()
    }

    /// Which play-in round, from 1, the round at this index is. It is 0 for those of the draw.
    fn added_with(&self, round: usize) -> usize {
        self.play_in_rounds.saturating_sub(round)
    }

    /// Gives the slot of whoever comes through it.
    fn losers_bracket(&self, bracket: &mut Builder, rounds: &[Vec<usize>]) -> Vec<Slot> {
        let mut survivors = losers(&rounds[0]);
        for (at, dropping) in rounds[1..].iter().enumerate() {
            let added_with = self.added_with(at);
            survivors = winners(&bracket.round(Part::Losers, added_with, survivors));
            // After a play-in round it is the survivors who change sides, so that all who were
            // there before still meet whom they were to meet.
            let [drop_flip, survivor_flip] = match at.checked_sub(self.play_in_rounds) {
                Some(at) => [DROP_ORDERS.get(at).copied().unwrap_or(0), 0],
                None => [0, DROP_ORDERS[0]],
            }
            .map(|bits| (usize::from(bits) * dropping.len()) >> 8);
            let pairs = (0..dropping.len()).flat_map(|at| {
                [Slot::LoserOf(dropping[at ^ drop_flip]), survivors[at ^ survivor_flip]]
            });
            survivors = winners(&bracket.round(Part::Losers, added_with, pairs));
        }
        survivors
    }

    /// How far each entrant has come: their last match's round, and whether they won it.
    pub(super) fn merits(
        &self,
        matches: &[Match],
        entrants: usize,
        has_left: impl Fn(EntrantId) -> bool,
    ) -> Vec<Merit> {
        let mut merits = vec![Merit::default(); entrants];
        for each in matches {
            let is_double_forfeit = each.outcome().is_some_and(|it| !it.has_winner);
            let (part, round) = match each.part {
                // They are level with those who go out where they would have dropped to.
                Part::Main if self.is_double && is_double_forfeit => {
                    (Part::Losers, (2 * each.round - 2).max(1))
                }
                part => (part, each.round),
            };
            for id in each.entrants() {
                let reach = |has_won: bool| [part as i64, round.into(), has_won.into()];
                merits[id] = match each.winner_and_loser() {
                    Some([winner, _]) => reach(winner == Some(id)),
                    None if has_left(id) => reach(false),
                    None if part == Part::ThirdPlace => reach(true),
                    None => [i64::MAX; 3],
                };
            }
        }
        merits
    }

    /// Who has won the last final that was held.
    pub(super) fn winner(matches: &[Match]) -> Option<EntrantId> {
        let mut finals = matches.iter().rev().take_while(|it| it.part.is_final());
        finals.find(|it| it.slots != [Slot::Nobody; 2])?.winner_and_loser()?[0]
    }

    /// The best first. `begun` have played or are playing, and `called` are called to a match.
    pub(super) fn gaps(
        seeds: &[Option<EntrantId>],
        matches: &[Match],
        begun: &BTreeSet<EntrantId>,
        called: &BTreeSet<EntrantId>,
    ) -> Vec<Gap> {
        let size = size(seeds);
        let gap = |seed: usize, is_lost| {
            let opponent = (*seeds.get(size.max(seed + 1).next_power_of_two() - 1 - seed)?)?;
            let is_free = seeds.get(seed).is_none_or(Option::is_none);
            is_free.then_some(Gap { seed, opponent, adds_round: seed >= size, is_lost })
        };
        let in_time = (0..2 * size.min(TournamentOptions::MAX_ENTRANTS))
            .filter_map(|seed| gap(seed, false))
            .filter(|gap| !begun.contains(&gap.opponent));
        let mut gaps: Vec<_> = in_time.collect();
        gaps.sort_by_key(|gap| called.contains(&gap.opponent));
        // Each gap takes a computation to try, so those that cannot work are left out.
        if matches.iter().any(|it| it.part == Part::Losers && it.round <= 3 && it.is_pending()) {
            gaps.extend((0..size).filter_map(|seed| gap(seed, true)));
        }
        gaps
    }
}

/// With the byes.
fn size(seeds: &[Option<EntrantId>]) -> usize {
    seeds.len().max(2).next_power_of_two()
}

/// The seeds from the top of the bracket, from 0. The best meet as late as they can.
pub(super) fn seed_order(size: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < size {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    order
}

fn winners(round: &[usize]) -> Vec<Slot> {
    round.iter().copied().map(Slot::WinnerOf).collect()
}

fn losers(round: &[usize]) -> Vec<Slot> {
    round.iter().copied().map(Slot::LoserOf).collect()
}

/// Matches, each with the play-in round that it was added with.
#[derive(Default)]
struct Builder(Vec<(Match, usize)>);

impl Builder {
    /// Pairs each slot with the next. Gives the indices of the new matches.
    fn round(
        &mut self,
        part: Part,
        added_with: usize,
        slots: impl IntoIterator<Item = Slot>,
    ) -> Vec<usize> {
        let last = self.0.last().filter(|(last, _)| last.part == part);
        let round = 1 + last.map_or(0, |(last, _)| last.round);
        let (first, slots) = (self.0.len(), Vec::from_iter(slots));
        let pairs = slots.as_chunks().0.iter();
        self.0.extend(pairs.map(|&pair| (Match::new(part, round, pair), added_with)));
        (first..self.0.len()).collect()
    }

    fn numbered(mut self) -> Vec<Match> {
        let mut oldest_first: Vec<_> = self.0.iter_mut().collect();
        oldest_first.sort_by_key(|(_, added_with)| *added_with);
        for ((each, _), number) in oldest_first.into_iter().zip(1..) {
            each.number = number;
        }
        self.0.into_iter().map(|(each, _)| each).collect()
    }
}
