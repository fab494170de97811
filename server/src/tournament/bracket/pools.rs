//! Round robins that lead into an elimination.

use minoduel_shared::protocol::{Part, TournamentOptions};

use super::{
    matches::{EntrantId, Match, Slot},
    round_robin::RoundRobin,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pools {
    pub count: usize,
    /// From each.
    pub advance: usize,
    /// How many of the last seeds came late.
    pub latecomers: usize,
}

impl Pools {
    /// There are fewer than were asked for if that would leave someone alone in theirs.
    pub(super) fn new(options: &TournamentOptions, entrants: usize) -> Option<Self> {
        let count = (options.pools as usize).min(entrants / 2).max(1);
        let advance = (options.advance as usize).max(2usize.div_ceil(count));
        options.has_pools().then_some(Self { count, advance, latecomers: 0 })
    }

    /// Those who were there at the start, and the latecomers.
    pub(super) fn split<'a>(
        &self,
        seeds: &'a [Option<EntrantId>],
    ) -> (&'a [Option<EntrantId>], &'a [Option<EntrantId>]) {
        RoundRobin { latecomers: self.latecomers }.split(seeds)
    }

    /// The seeds are dealt from the first pool to the last and back again. A latecomer so joins a smallest one.
    pub(super) fn members(&self, seeds: &[Option<EntrantId>]) -> Vec<Vec<EntrantId>> {
        let mut pools = vec![Vec::new(); self.count];
        let there_and_back = (0..self.count).chain((0..self.count).rev()).cycle();
        seeds.iter().flatten().zip(there_and_back).for_each(|(&id, pool)| pools[pool].push(id));
        pools
    }

    /// Each round has the matches of every pool. Each latecomer then has a round of their own.
    pub(super) fn layout(&self, seeds: &[Option<EntrantId>]) -> Vec<Match> {
        let (first, late) = self.split(seeds);
        let of_pool = |members: Vec<EntrantId>| {
            RoundRobin::default().layout(&Vec::from_iter(members.into_iter().map(Some)))
        };
        let all = self.members(first).into_iter().flat_map(of_pool);
        let mut matches: Vec<_> = all.filter(|it| it.players().is_some()).collect();
        matches.sort_by_key(|it| it.round);
        let (pools, rounds) = (self.members(seeds), matches.last().map_or(0, |it| it.round));
        for (&late, round) in late.iter().flatten().zip(rounds + 1..) {
            let own = pools.iter().filter(|pool| pool.contains(&late)).flatten();
            let against = |&other| Match::new(Part::Pool, round, [other, late].map(Slot::Player));
            matches.extend(own.take_while(|&&other| other != late).map(against));
        }
        let numbered = matches.into_iter().zip(1..);
        numbered.map(|(each, number)| Match { number, part: Part::Pool, ..each }).collect()
    }
}
