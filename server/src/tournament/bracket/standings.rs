//! Places, and what breaks a tie.

use std::{cmp::Reverse, collections::HashMap};

use minoduel_shared::protocol::{EntrantStatus, Format, Part};

use super::{Bracket, EntrantId, Match, Slot, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub entrant: EntrantId,
    pub place: u32,
    pub seed: u32,
    pub wins: u32,
    pub losses: u32,
    pub byes: u32,
    /// In a round robin the wins over those who are level, and in a Swiss the opponents' points.
    /// Then in both the rounds won less the rounds lost.
    pub tie_breaks: [i32; 2],
    pub status: EntrantStatus,
}

impl Placing {
    pub fn new(entrant: EntrantId, seed: u32) -> Self {
        let status = EntrantStatus::In;
        Self { entrant, place: 1, seed, wins: 0, losses: 0, byes: 0, tie_breaks: [0; 2], status }
    }

    /// In a Swiss a bye is no win, but is worth as much.
    pub(super) fn points(&self) -> u32 {
        self.wins + self.byes
    }
}

/// How far someone has come in an elimination: their last match's round, and whether they won it.
type Reach = (Part, u32, bool);
const STILL_IN: Reach = (Part::Reset, u32::MAX, true);

impl Bracket {
    /// The best first.
    pub fn standings(&self) -> Vec<Placing> {
        let mut table: HashMap<_, _> =
            self.entrants().zip(1..).map(|(id, seed)| (id, Placing::new(id, seed))).collect();
        let mut change = |id, change: &dyn Fn(&mut Placing)| table.get_mut(&id).map(change);
        let mut reach = HashMap::new();
        // A bye would put someone ahead of those who have yet to play that round.
        let unfinished = self
            .matches
            .iter()
            .rfind(|it| it.is_pending())
            .map(|it| it.round)
            .filter(|&round| round == self.rounds());
        for each in &self.matches {
            match each.state {
                State::Decided(outcome) => {
                    change(outcome.winner, &|it| it.wins += 1);
                    change(outcome.loser, &|it| it.losses += 1);
                }
                State::Bye(Some(id)) if Some(each.round) != unfinished => {
                    _ = change(id, &|it| it.byes += 1)
                }
                State::Bye(_) | State::Waiting | State::Open => {}
            }
            reach.extend(each.slots.iter().filter_map(|&slot| match slot {
                Slot::Player(id) => Some((id, each.reach(id))),
                _ => None,
            }));
        }
        self.break_ties(&mut table);

        let mut table: Vec<_> = table.into_values().collect();
        let is_elimination = self.draw.format.is_elimination();
        for it in &mut table {
            let has_match = || {
                self.matches
                    .iter()
                    .rev()
                    .any(|each| each.is_pending() && each.slots.contains(&Slot::Player(it.entrant)))
            };
            it.status = match self.has_withdrawn(it.entrant) {
                true => EntrantStatus::Withdrawn,
                false if self.is_over() || (is_elimination && !has_match()) => EntrantStatus::Out,
                false => EntrantStatus::In,
            };
        }
        let rank = |it: &Placing| match self.draw.format {
            Format::Single | Format::Double => (reach.get(&it.entrant).copied(), None),
            format => {
                let points = if format == Format::Swiss { it.points() } else { it.wins };
                (
                    None,
                    Some((
                        it.status != EntrantStatus::Withdrawn,
                        points,
                        it.tie_breaks,
                        Reverse(it.seed),
                    )),
                )
            }
        };
        table.sort_by_key(|it| (Reverse(rank(it)), it.losses, it.seed));
        for at in 1..table.len() {
            let is_level = rank(&table[at]) == rank(&table[at - 1]);
            table[at].place = if is_level { table[at - 1].place } else { at as u32 + 1 };
        }
        table
    }

    fn break_ties(&self, table: &mut HashMap<EntrantId, Placing>) {
        let outcomes = self.matches.iter().filter_map(Match::outcome);
        for outcome in outcomes.filter(|_| !self.draw.format.is_elimination()) {
            let [Some(winner), Some(loser)] =
                table.get_disjoint_mut([&outcome.winner, &outcome.loser])
            else {
                continue;
            };
            if self.draw.format == Format::Swiss {
                winner.tie_breaks[0] += loser.points() as i32;
                loser.tie_breaks[0] += winner.points() as i32;
            } else {
                winner.tie_breaks[0] += i32::from(winner.wins == loser.wins);
            }
            let margin = outcome.score[0] as i32 - outcome.score[1] as i32;
            winner.tie_breaks[1] += margin;
            loser.tie_breaks[1] -= margin;
        }
    }

    /// There is none if all who could have won have withdrawn.
    pub fn champion(&self) -> Option<EntrantId> {
        if !self.is_over() {
            return None;
        }
        if self.draw.format.is_elimination() {
            let mut finals = self.matches.iter().rev().take_while(|it| it.part >= Part::Final);
            return finals.find(|it| it.slots != [Slot::Nobody; 2])?.winner_and_loser()?[0];
        }
        Some(self.standings().first()?.entrant).filter(|&best| !self.has_withdrawn(best))
    }
}

impl Match {
    fn reach(&self, player: EntrantId) -> Reach {
        match self.winner_and_loser() {
            Some([winner, _]) => (self.part, self.round, winner == Some(player)),
            None if self.part == Part::ThirdPlace => (self.part, self.round, true),
            None => STILL_IN,
        }
    }
}
