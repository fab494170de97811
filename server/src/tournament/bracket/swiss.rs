//! A Swiss: a few rounds, each between those who are level.

use std::{cmp::Reverse, collections::HashSet};

use minoduel_shared::protocol::EntrantStatus;
use petgraph::{algo::maximum_matching, graph::UnGraph};

use super::{
    matches::{EntrantId, Match, Outcome, Pair, State, sorted},
    placing::Placing,
};

/// Who meets whom in a round. `None` is a bye.
pub type Pairings = Vec<(EntrantId, Option<EntrantId>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swiss {
    pub rounds: u32,
}

impl Swiss {
    pub(super) fn has_rounds_left(&self, matches: &[Match]) -> bool {
        rounds_paired(matches) < self.rounds
    }

    /// There is none after the last, or if only one player is left.
    pub(super) fn next_round(&self, table: &[Placing], matches: &[Match]) -> Option<Pairings> {
        let mut left: Vec<_> =
            table.iter().filter(|it| it.status != EntrantStatus::Withdrawn).collect();
        if left.len() < 2 || !self.has_rounds_left(matches) {
            return None;
        }
        left.sort_by_key(|it| (Reverse(it.points()), it.seed));
        let player =
            |it: &Placing| Player { entrant: it.entrant, points: it.points(), byes: it.byes };
        let met = matches.iter().filter_map(Match::players).map(sorted).collect();
        let history = History { met, rounds: rounds_paired(matches) as usize };
        Some(pair(left.into_iter().map(player).collect(), &history))
    }

    /// A bye would put someone ahead of those who have yet to play that round.
    pub(super) fn uncounted_round(matches: &[Match]) -> Option<u32> {
        let last = rounds_paired(matches);
        matches.iter().any(|it| it.round == last && it.is_pending()).then_some(last)
    }

    /// For each entrant, the rounds that they forfeited or were not paired in.
    pub(super) fn missed_rounds(matches: &[Match], entrants: usize) -> Vec<u32> {
        let mut missed = vec![rounds_paired(matches); entrants];
        for each in matches.iter().filter(|it| it.state != State::Bye(None)) {
            let is_absent = |id| each.outcome().is_some_and(|it| it.absentees().contains(&id));
            for id in each.entrants().filter(|&id| !is_absent(id)) {
                missed[id] = missed[id].saturating_sub(1);
            }
        }
        missed
    }

    /// Adds up the points of each player's opponents. A round that an opponent has `missed` counts
    /// as half a point, so that nobody loses a tie because someone whom they met went home.
    pub(super) fn break_ties(table: &mut [Placing], counted: &[Outcome], missed: &[u32]) {
        for &Outcome { players: [one, two], .. } in counted {
            for (own, other) in [(one, two), (two, one)] {
                table[own].tie_break_halves += 2 * table[other].points() + missed[other];
            }
        }
    }
}

fn rounds_paired(matches: &[Match]) -> u32 {
    matches.last().map_or(0, |last| last.round)
}

#[derive(Clone, Copy)]
struct Player {
    entrant: EntrantId,
    points: u32,
    byes: u32,
}

/// Who has met whom.
struct History {
    met: HashSet<Pair>,
    rounds: usize,
}

impl History {
    fn is_new(&self, one: &Player, two: &Player) -> bool {
        !self.met.contains(&sorted([one.entrant, two.entrant]))
    }

    /// How many pairs that have not met can be made of these at once.
    fn new_pairs(&self, players: &[Player]) -> usize {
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
        players: &mut Vec<Player>,
        candidates: Vec<usize>,
        partner: Option<&Player>,
        wanted: usize,
    ) -> Player {
        let fits = |&at: &usize| {
            let rest = [&players[..at], &players[at + 1..]].concat();
            let is_new = partner.is_some_and(|partner| self.is_new(partner, &players[at]));
            usize::from(is_new) + self.new_pairs(&rest) == wanted
        };
        let chosen = candidates.into_iter().find(fits);
        players.remove(chosen.expect("a largest matching has a place for everyone"))
    }
}

/// `players` are in the order of their points. As few pairs as can be are repeats.
fn pair(mut players: Vec<Player>, history: &History) -> Pairings {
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
        let level = players.iter().take_while(|it| it.points == top.points).count();
        let middle = level.saturating_sub(1) / 2;
        let candidates = (middle..level).chain((0..middle).rev()).chain(level..players.len());
        let opponent = history.take(&mut players, candidates.collect(), Some(&top), wanted);
        wanted -= usize::from(history.is_new(&top, &opponent));
        pairs.push((top.entrant, Some(opponent.entrant)));
    }
    pairs.extend(bye);
    pairs
}
