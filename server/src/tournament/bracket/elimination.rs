//! The matches of single and of double elimination.

use minoduel_shared::protocol::{Format, Part};

use super::{Draw, Match, Slot};

/// Where the losers of the winners' second, third, fourth and fifth rounds drop: a match's place in
/// its round, with these leading bits flipped. Each differs from those before it, and from the first
/// round's 0, in as early a bit as it can. Those who could have met then stay apart for as long as
/// a round has enough matches to keep them so. From the sixth round on, none has.
const DROP_ORDERS: [u8; 4] = [0b1111_1111, 0b0111_1111, 0b1000_0000, 0b0010_0000];

/// The seeds from the top of the bracket, from 0. The best meet as late as they can.
fn seed_order(size: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < size {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    order
}

struct Builder(Vec<Match>);

impl Builder {
    /// Pairs each slot with the next. Gives the new matches.
    fn round(&mut self, part: Part, slots: impl IntoIterator<Item = Slot>) -> Vec<usize> {
        let round = 1 + self.0.last().filter(|last| last.part == part).map_or(0, |last| last.round);
        let (first, slots) = (self.0.len(), Vec::from_iter(slots));
        self.0.extend(slots.as_chunks().0.iter().map(|&pair| Match::new(part, round, pair)));
        (first..self.0.len()).collect()
    }
}

fn winners(round: &[usize]) -> Vec<Slot> {
    round.iter().copied().map(Slot::WinnerOf).collect()
}

fn losers(round: &[usize]) -> Vec<Slot> {
    round.iter().copied().map(Slot::LoserOf).collect()
}

pub(super) fn matches(draw: &Draw) -> Vec<Match> {
    let order = seed_order(draw.seeds.len().max(2).next_power_of_two());
    let mut slots: Vec<Slot> =
        order.iter().map(|&seed| draw.seeds.get(seed).copied().flatten().into()).collect();
    let (mut bracket, mut rounds) = (Builder(Vec::new()), Vec::new());
    let is_double = draw.format == Format::Double;
    while slots.len() > if is_double { 1 } else { 2 } {
        let round = bracket.round(Part::Main, slots);
        slots = winners(&round);
        rounds.push(round);
    }
    if is_double {
        slots.extend(losers_bracket(&mut bracket, &rounds));
    } else if let Some(semi_finals) = rounds.last().filter(|_| draw.has_third_place) {
        bracket.round(Part::ThirdPlace, losers(semi_finals));
    }
    let last = bracket.round(Part::Final, slots);
    if is_double {
        bracket.round(Part::Reset, [losers(&last), winners(&last)].concat());
    }
    bracket.0
}

/// Gives the slot of whoever comes through it.
fn losers_bracket(bracket: &mut Builder, rounds: &[Vec<usize>]) -> Vec<Slot> {
    let mut survivors = losers(&rounds[0]);
    for (number, dropping) in rounds[1..].iter().enumerate() {
        survivors = winners(&bracket.round(Part::Losers, survivors));
        let flipped =
            (DROP_ORDERS.get(number).map_or(0, |&bits| usize::from(bits)) * dropping.len()) >> 8;
        let pairs = survivors
            .iter()
            .enumerate()
            .flat_map(|(at, &survivor)| [Slot::LoserOf(dropping[at ^ flipped]), survivor]);
        survivors = winners(&bracket.round(Part::Losers, pairs));
    }
    survivors
}

/// A match's slots, with all that the `earlier` matches have settled.
pub(super) fn advance(this: &Match, earlier: &[Match]) -> [Slot; 2] {
    // The final is played again only if the winners' bracket has lost it.
    if let Some(last) = earlier.last().filter(|last| this.part == Part::Reset && !last.is_pending())
        && last.outcome().is_none_or(|outcome| Slot::Player(outcome.winner) == last.slots[0])
    {
        return [Slot::Nobody; 2];
    }
    this.slots.map(|slot| {
        let (source, side) = match slot {
            Slot::WinnerOf(index) => (&earlier[index], 0),
            Slot::LoserOf(index) => (&earlier[index], 1),
            Slot::Player(_) | Slot::Nobody => return slot,
        };
        source.winner_and_loser().map_or(slot, |both| both[side].into())
    })
}
