//! An organiser's changes to what has happened. Each edits the draw or the list, and computes again.

use std::collections::BTreeSet;

use minoduel_shared::protocol::{Format, Part, TournamentOptions};

use super::{Bracket, Draw, EntrantId, Entry, Outcome, Slot};

impl Bracket {
    /// With another result for a match, or with `None` without it. Later results stand if their
    /// players still meet in the same match.
    pub fn corrected(&self, index: usize, outcome: Option<Outcome>) -> Self {
        let mut match_of = vec![None; self.entries.len()];
        for (at, entry) in
            self.matches.iter().enumerate().filter_map(|(at, it)| Some((at, it.entry?)))
        {
            match_of[entry] = Some(at);
        }
        let mut bracket = Self::compute(self.draw.clone(), []);
        for (entry, at) in self.entries.iter().zip(match_of) {
            match entry {
                _ if at == Some(index) => {
                    outcome.into_iter().for_each(|it| bracket.apply(Entry::Result(it)))
                }
                Entry::Result(it) if bracket.open_match([it.winner, it.loser]) != at => {}
                _ => bracket.apply(entry.clone()),
            }
        }
        bracket.with_next_round()
    }

    /// With one more entrant, unless there is no way in that keeps every result and the matches
    /// that are `in_play`.
    pub fn with_latecomer(&self, late: EntrantId, in_play: &[[EntrantId; 2]]) -> Option<Self> {
        let latecomers = self.draw.latecomers + usize::from(self.draw.format == Format::RoundRobin);
        let with_seed = |seed: usize, first: Option<Entry>| {
            let mut seeds = self.draw.seeds.clone();
            seeds.resize(seeds.len().max(seed + 1), None);
            seeds[seed] = Some(late);
            Self::compute(
                Draw { seeds, latecomers, ..self.draw.clone() },
                first.into_iter().chain(self.entries.clone()),
            )
        };
        let seeds = &self.draw.seeds;
        match self.draw.format {
            Format::Swiss if self.rounds() >= self.draw.swiss_rounds => return None,
            Format::Swiss | Format::RoundRobin => return Some(with_seed(seeds.len(), None)),
            Format::Single | Format::Double => {}
        }
        // A bracket of twice the size is the same one, after a round of byes.
        let size = seeds.len().next_power_of_two();
        let byes = |sizes: usize| {
            let is_free = |&seed: &usize| seeds.get(seed).is_none_or(Option::is_none);
            let opponent =
                |seed: usize| *seeds.get(size.max(seed + 1).next_power_of_two() - 1 - seed)?;
            (0..(sizes * size).min(2 * TournamentOptions::MAX_ENTRANTS))
                .filter(is_free)
                .filter_map(move |seed| Some((seed, opponent(seed)?)))
        };
        // Computing is dear, so what cannot work is not tried.
        let begun: BTreeSet<_> =
            self.results().flat_map(|it| [it.winner, it.loser]).chain(in_play.concat()).collect();
        let in_time = byes(2)
            .filter(|(_, opponent)| !begun.contains(opponent))
            .map(|(seed, _)| with_seed(seed, None));
        // One who has missed their first match may still be in time for the losers' bracket.
        let is_early = self
            .matches
            .iter()
            .any(|it| it.part == Part::Losers && it.round <= 3 && it.is_pending());
        let as_loser = |(seed, opponent)| {
            with_seed(seed, Some(Entry::Result(Outcome::walkover(opponent, late))))
        };
        let has_match = |it: &Self| {
            it.matches
                .iter()
                .any(|each| each.is_pending() && each.slots.contains(&Slot::Player(late)))
        };
        let mut ways = in_time.chain(byes(1).filter(|_| is_early).map(as_loser));
        ways.find(|it| it.keeps(self, in_play) && has_match(it))
    }

    /// As if they had never withdrawn, unless that would undo a result or a match that is `in_play`.
    pub fn with_return(&self, entrant: EntrantId, in_play: &[[EntrantId; 2]]) -> Option<Self> {
        let entries = self.entries.iter().filter(|&entry| *entry != Entry::Withdrawal(entrant));
        Some(Self::compute(self.draw.clone(), entries.cloned()).with_next_round())
            .filter(|it| it.keeps(self, in_play))
    }

    fn keeps(&self, before: &Self, in_play: &[[EntrantId; 2]]) -> bool {
        let mut results = self.results();
        before.results().all(|result| results.any(|it| it == result))
            && in_play.iter().all(|&players| self.open_match(players).is_some())
    }
}
