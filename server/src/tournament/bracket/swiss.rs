//! Pairing a Swiss round.

use std::{cmp::Reverse, collections::HashSet};

use minoduel_shared::protocol::Format;
use petgraph::{algo::maximum_matching, graph::UnGraph};

use super::{Bracket, EntrantId, Entry, Match, Placing, sorted};

/// Who has met whom.
struct History {
    met: HashSet<[EntrantId; 2]>,
    rounds: usize,
}

impl History {
    fn is_new(&self, one: &Placing, two: &Placing) -> bool {
        !self.met.contains(&sorted([one.entrant, two.entrant]))
    }

    /// How many pairs that have not met can be made of these at once.
    fn new_pairs(&self, players: &[Placing]) -> usize {
        // If each is new to half of them or more, all can be paired (Dirac's theorem).
        if players.len() > 2 * (self.rounds + 1) {
            return players.len() / 2;
        }
        let pairs = (0..players.len()).flat_map(|one| (0..one).map(move |two| (one, two)));
        let edges = pairs.filter(|&(one, two)| self.is_new(&players[one], &players[two]));
        maximum_matching(&UnGraph::<(), (), usize>::from_edges(edges)).len()
    }

    /// Takes out the first candidate who leaves as many new pairs as are `wanted`, counting the one
    /// that they make with a `partner`.
    fn take(
        &self,
        players: &mut Vec<Placing>,
        candidates: Vec<usize>,
        partner: Option<&Placing>,
        wanted: usize,
    ) -> Placing {
        let fits = |&at: &usize| {
            let rest = [&players[..at], &players[at + 1..]].concat();
            let is_new = partner.is_some_and(|partner| self.is_new(partner, &players[at]));
            usize::from(is_new) + self.new_pairs(&rest) == wanted
        };
        let chosen = candidates.into_iter().find(fits);
        players.remove(chosen.expect("a largest matching has a place for everyone"))
    }
}

impl Bracket {
    /// Pairs the next Swiss round, if it is due.
    pub(super) fn pair_next_round(&mut self) {
        if self.draw.format != Format::Swiss
            || !self.is_over()
            || self.rounds() >= self.draw.swiss_rounds
        {
            return;
        }
        let mut players = self.standings();
        players.retain(|player| !self.has_withdrawn(player.entrant));
        players.sort_by_key(|player| (Reverse(player.points()), player.seed));
        let met = self.matches.iter().filter_map(Match::players).map(sorted).collect();
        if players.len() > 1 {
            self.apply(Entry::Round(pair(
                players,
                &History { met, rounds: self.rounds() as usize },
            )));
        }
    }
}

/// `players` are in the order of their points. As few pairs as can be are repeats.
fn pair(mut players: Vec<Placing>, history: &History) -> Vec<(EntrantId, Option<EntrantId>)> {
    let mut wanted = history.new_pairs(&players);
    let bye = (players.len() % 2 == 1).then(|| {
        let mut lowest_first: Vec<_> = (0..players.len()).rev().collect();
        lowest_first.sort_by_key(|&at| players[at].byes);
        (history.take(&mut players, lowest_first, None, wanted).entrant, None)
    });
    let mut pairs = Vec::new();
    while !players.is_empty() {
        let top = players.remove(0);
        // Among those level on points the upper half plays the lower. Failing that, the next best.
        let level = players.iter().take_while(|it| it.points() == top.points()).count();
        let middle = level.saturating_sub(1) / 2;
        let candidates = (middle..level).chain((0..middle).rev()).chain(level..players.len());
        let opponent = history.take(&mut players, candidates.collect(), Some(&top), wanted);
        wanted -= usize::from(history.is_new(&top, &opponent));
        pairs.push((top.entrant, Some(opponent.entrant)));
    }
    pairs.extend(bye);
    pairs
}
