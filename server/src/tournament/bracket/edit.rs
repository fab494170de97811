//! Withdrawals, corrections and latecomers. Each edits the draw or the log, and computes again.

use std::{
    collections::{BTreeSet, HashMap},
    slice,
};

use minoduel_shared::protocol::Decision;

use super::{Bracket, Draw, EntrantId, Entry, Match, Outcome, Pair, Slot};

impl Bracket {
    /// They lose each match that they have left. What was paired because of the withdrawals just
    /// before is paired again, unless it is `in_play`, so that their order decides nothing.
    pub fn withdraw(&mut self, entrant: EntrantId, in_play: &[Pair]) {
        if let Some(unpaired) = self.unpaired(in_play) {
            *self = unpaired;
        }
        self.apply(Entry::Withdrawal(entrant));
        self.advance();
    }

    /// Without what has followed from the latest withdrawals, if anything has and is not `in_play`.
    fn unpaired(&self, in_play: &[Pair]) -> Option<Self> {
        let (settled, recent) = self.log.split_at(self.since_withdrawals());
        let deeds = recent.iter().filter(|it| matches!(it, Entry::Withdrawal(_) | Entry::Ready(_)));
        if deeds.clone().count() == recent.len() {
            return None;
        }
        let unpaired = Self::compute(self.draw.clone(), settled.iter().chain(deeds).cloned());
        unpaired.keeps(self, in_play).then_some(unpaired)
    }

    /// Whether a withdrawal is what ended it. Others may then follow, as if they had come first.
    pub fn was_ended_by_withdrawal(&self) -> bool {
        self.is_over() && !self.draw.has_old_ranking && self.since_withdrawals() < self.log.len()
    }

    /// Where in the log the first withdrawal since the last result is, or else its end.
    fn since_withdrawals(&self) -> usize {
        let since_result =
            self.log.iter().rposition(|it| matches!(it, Entry::Result(_))).map_or(0, |at| at + 1);
        let is_withdrawal = |&at: &usize| matches!(self.log[at], Entry::Withdrawal(_));
        (since_result..self.log.len()).find(is_withdrawal).unwrap_or(self.log.len())
    }

    /// With a result for an open match, also if a later match of its two is open.
    pub fn with_result(&self, open: &Match, outcome: Outcome) -> Self {
        let is_round = |&at: &usize| matches!(self.log[at], Entry::Round(_));
        let next_round = (0..self.log.len()).filter(is_round).nth(open.round as usize);
        let mut log = self.log.clone();
        let at = match next_round {
            Some(at) if !self.is_due(open) => at,
            _ => log.len(),
        };
        log.insert(at, Entry::Result(outcome));
        Self::compute(self.draw.clone(), log).advanced()
    }

    /// With another result for a match, or with `None` without it. Later results stand if their
    /// players still meet in the same match.
    pub fn corrected(&self, number: u32, outcome: Option<Outcome>) -> Self {
        let numbers: HashMap<_, _> =
            self.matches.iter().filter_map(|it| Some((it.entry?, it.number))).collect();
        let mut bracket = Self::compute(self.draw.clone(), []);
        for (at, entry) in self.log.iter().enumerate() {
            let was = numbers.get(&at).copied();
            match entry {
                _ if was == Some(number) => {
                    outcome.into_iter().for_each(|it| bracket.apply(Entry::Result(it)))
                }
                Entry::Result(it) if bracket.open_match(it.players).map(|it| it.number) != was => {}
                _ => bracket.apply(entry.clone()),
            }
        }
        bracket.advanced().upgraded_if_open()
    }

    /// With one more entrant, unless there is no way in that keeps every result and the matches
    /// that are `in_play`. If it can, it also keeps those that are `called`.
    pub fn with_latecomer(&self, in_play: &[Pair], called: &[Pair]) -> Option<Self> {
        if self.has_play_off() || self.ended_pools.is_some() {
            return None;
        }
        let late = Slot::Player(self.draw.entrants().count());
        let begun = self.results().flat_map(|it| it.players).chain(in_play.concat()).collect();
        let ways = self.draw.ways_in(&self.matches, &begun, &BTreeSet::from_iter(called.concat()));
        // Only someone who has come can be given a walkover over the latecomer.
        let has_come = |id| self.has_come(id) || in_play.concat().contains(&id);
        let is_true = |first: &Outcome| first.winner().is_some_and(has_come);
        let ways = ways.into_iter().filter(|(_, first)| first.as_ref().is_none_or(is_true));
        let mut brackets = ways.map(|(draw, first)| {
            Self::compute(draw, first.map(Entry::Result).into_iter().chain(self.log.clone()))
        });
        let has_match =
            |it: &Self| it.matches.iter().any(|it| it.is_pending() && it.slots.contains(&late));
        brackets.find(|it| it.keeps(self, in_play) && (has_match(it) || !it.draw.is_elimination()))
    }

    /// As if they had never withdrawn, unless that would undo a result or a match that is `in_play`.
    /// What they have forfeited stands if a later round or a play-off has been paired from it.
    pub fn with_return(&self, entrant: EntrantId, in_play: &[Pair]) -> Option<Self> {
        let unpaired = self.unpaired(in_play);
        let Self { draw, log, matches, .. } = unpaired.as_ref().unwrap_or(self);
        let can_stand = !draw.is_elimination() && !draw.has_old_ranking;
        let fixed = matches.iter().filter(|it| can_stand && it.is_fixed && it.entry.is_none());
        let forfeits: Vec<_> = fixed
            .filter_map(Match::outcome)
            .filter(|it| it.absentees().contains(&entrant))
            .map(|it| Entry::Result(Outcome { decision: Decision::Walkover, ..it }))
            .collect();
        let log = log.iter().flat_map(|entry| {
            if *entry == Entry::Withdrawal(entrant) { &forfeits } else { slice::from_ref(entry) }
        });
        let bracket = Self::compute(draw.clone(), log.cloned()).advanced().upgraded_if_open();
        bracket.keeps(self, in_play).then_some(bracket)
    }

    /// The old ranking is only for what has ended under it.
    pub fn upgraded_if_open(self) -> Self {
        if self.is_over() || !self.draw.has_old_ranking {
            return self;
        }
        Self::compute(Draw { has_old_ranking: false, ..self.draw }, self.log).advanced()
    }

    fn keeps(&self, before: &Self, in_play: &[Pair]) -> bool {
        let mut results = self.results();
        before.results().all(|result| results.any(|it| it == result))
            && in_play.iter().all(|&players| self.open_match(players).is_some())
    }
}
