//! A tournament's format with its seeds, and what differs between the formats.

use std::collections::BTreeSet;

use minoduel_shared::{
    fields::Range,
    protocol::{EntrantStatus, Format, TournamentOptions},
};

use super::{
    elimination::Elimination,
    matches::{EntrantId, Match, Outcome, State},
    placing::{Merit, Placing},
    pools::Pools,
    round_robin::RoundRobin,
    swiss::{Pairings, Swiss},
};

/// A format, with what only it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Elimination(Elimination),
    RoundRobin(RoundRobin),
    Swiss(Swiss),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    pub system: System,
    /// Only before an elimination. The seeds are then theirs, and their tables seed the bracket.
    pub pools: Option<Pools>,
    /// The strongest first. An elimination's gaps, and the rest up to a power of two, are byes.
    pub seeds: Vec<Option<EntrantId>>,
    /// The rounds that win a match, other than a final.
    pub first_to: u32,
    /// Whether it ended under release 8948b01, and so keeps that one's places: every walkover
    /// counts, and the seeds break a last tie.
    pub has_old_ranking: bool,
}

/// A draw with one more entrant, and the result that they start with, if any.
pub(super) type WayIn = (Draw, Option<Outcome>);

impl Draw {
    /// The entrants are seeded in the order of their ids.
    pub fn new(options: &TournamentOptions, entrants: usize) -> Self {
        let system = match options.format {
            Format::Single | Format::Double => System::Elimination(Elimination {
                is_double: options.format == Format::Double,
                has_third_place: options.third_place,
                play_in_rounds: 0,
            }),
            Format::RoundRobin => System::RoundRobin(RoundRobin::default()),
            Format::Swiss => System::Swiss(Swiss {
                rounds: match options.rounds {
                    Range::UNLIMITED => entrants.next_power_of_two().ilog2(),
                    // By then each has met every other.
                    rounds => rounds.min(entrants.next_multiple_of(2) as u32 - 1),
                },
            }),
        };
        let seeds = (0..entrants).map(Some).collect();
        let pools = Pools::new(options, entrants);
        Self { system, pools, seeds, first_to: options.first_to(false), has_old_ranking: false }
    }

    pub fn entrants(&self) -> impl Iterator<Item = EntrantId> {
        self.seeds.iter().flatten().copied()
    }

    /// Otherwise nothing follows from one result, and places go by points.
    pub(super) fn is_elimination(&self) -> bool {
        matches!(self.system, System::Elimination(_))
    }

    /// The matches that are known from the start.
    pub(super) fn layout(&self) -> Vec<Match> {
        match self.system {
            _ if let Some(pools) = self.pools => pools.layout(&self.seeds),
            System::Elimination(it) => it.layout(&self.seeds),
            System::RoundRobin(it) => it.layout(&self.seeds),
            System::Swiss(_) => Vec::new(),
        }
    }

    /// The round that follows these, if rounds are paired as they come. `table` is asked for only then.
    pub(super) fn next_round(
        &self,
        matches: &[Match],
        table: impl FnOnce() -> Vec<Placing>,
    ) -> Option<Pairings> {
        let System::Swiss(swiss) = self.system else { return None };
        swiss.next_round(&table(), matches)
    }

    /// Those whose matches are listed last, and must not all be left until the end.
    pub(super) fn hurried(&self) -> &[Option<EntrantId>] {
        match (self.system, self.pools) {
            (System::RoundRobin(it), _) => it.split(&self.seeds).1,
            (_, Some(pools)) => pools.split(&self.seeds).1,
            (_, None) => &[],
        }
    }

    /// The best first. `begun` have played or are playing, and `called` are called to a match.
    pub(super) fn ways_in(
        &self,
        matches: &[Match],
        begun: &BTreeSet<EntrantId>,
        called: &BTreeSet<EntrantId>,
    ) -> Vec<WayIn> {
        let (late, last) = (self.entrants().count(), self.seeds.len());
        let seeded = |system, seed: usize| {
            let mut seeds = self.seeds.clone();
            seeds.resize(last.max(seed + 1), None);
            seeds[seed] = Some(late);
            Self { system, seeds, ..*self }
        };
        match self.system {
            _ if let Some(pools) = self.pools => {
                let pools = Some(Pools { latecomers: pools.latecomers + 1, ..pools });
                vec![(Self { pools, ..seeded(self.system, last) }, None)]
            }
            System::Elimination(it) => Elimination::gaps(&self.seeds, matches, begun, called)
                .into_iter()
                .map(|gap| {
                    let play_in_rounds = it.play_in_rounds + usize::from(gap.adds_round);
                    let system = System::Elimination(Elimination { play_in_rounds, ..it });
                    let first = gap.is_lost.then(|| Outcome::walkover(gap.opponent, late));
                    (seeded(system, gap.seed), first)
                })
                .collect(),
            System::RoundRobin(RoundRobin { latecomers }) => {
                let system = System::RoundRobin(RoundRobin { latecomers: latecomers + 1 });
                vec![(seeded(system, last), None)]
            }
            System::Swiss(it) if it.has_rounds_left(matches) => {
                vec![(seeded(self.system, last), None)]
            }
            System::Swiss(_) => Vec::new(),
        }
    }

    /// Whether the results of those who were mostly absent are left out. In a Swiss each has other
    /// opponents, so that would leave whoever beat them a round short.
    pub(super) fn leaves_out_absentees(&self) -> bool {
        matches!(self.system, System::RoundRobin(_))
    }

    pub(super) fn dropouts(&self, matches: &[Match], table: &[Placing]) -> Vec<EntrantId> {
        if self.leaves_out_absentees() && !self.has_old_ranking {
            RoundRobin::dropouts(matches, table)
        } else {
            Vec::new()
        }
    }

    /// How many rounds a forfeit costs. Where rounds break ties, staying away must not be better
    /// than losing.
    pub(super) fn forfeited_rounds(&self) -> u32 {
        if self.is_elimination() || self.has_old_ranking { 0 } else { self.first_to }
    }

    /// An entrant for each bye that counts. Sitting out a round of a round robin is none.
    pub(super) fn byes(&self, matches: &[Match]) -> Vec<EntrantId> {
        let uncounted = match self.system {
            System::Elimination(_) => None,
            System::RoundRobin(_) => return Vec::new(),
            System::Swiss(_) => Swiss::uncounted_round(matches),
        };
        let counted = matches.iter().filter(|it| Some(it.round) != uncounted);
        counted.filter_map(|it| if let State::Bye(id) = it.state { id } else { None }).collect()
    }

    /// Fills in the tie-breaks, and gives what each entrant is ranked by. Both are by entrant.
    pub(super) fn merits(
        &self,
        table: &mut [Placing],
        matches: &[Match],
        counted: &[Outcome],
    ) -> Vec<Merit> {
        match self.system {
            System::Elimination(it) => {
                let has_left = |id: EntrantId| {
                    table[id].status == EntrantStatus::Withdrawn && !self.has_old_ranking
                };
                return it.merits(matches, table.len(), has_left);
            }
            System::RoundRobin(_) => RoundRobin::break_ties(table, counted),
            System::Swiss(_) if self.has_old_ranking => {
                Swiss::break_ties(table, counted, &vec![0; table.len()])
            }
            System::Swiss(_) => {
                Swiss::break_ties(table, counted, &Swiss::missed_rounds(matches, table.len()))
            }
        }
        table.iter().map(Placing::merit_by_points).collect()
    }

    /// Whether the one who ends first in the table has the title. An elimination's is won in its final.
    pub(super) fn crowns(&self, first: EntrantId, matches: &[Match]) -> bool {
        !self.is_elimination() || Elimination::winner(matches) == Some(first)
    }
}
