//! A round robin.

use minoduel_shared::protocol::Part;

use super::{
    matches::{EntrantId, Match, Outcome, Slot},
    placing::Placing,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundRobin {
    /// How many of the last seeds came late.
    pub latecomers: usize,
}

impl RoundRobin {
    /// Those who were there at the start, and the latecomers.
    pub(super) fn split<'a>(
        &self,
        seeds: &'a [Option<EntrantId>],
    ) -> (&'a [Option<EntrantId>], &'a [Option<EntrantId>]) {
        seeds.split_at(seeds.len().saturating_sub(self.latecomers))
    }

    /// The top seed stays put while the others go round in a circle, so the best two meet last.
    /// Each latecomer then has a round of their own, so that no match changes its number.
    pub(super) fn layout(&self, seeds: &[Option<EntrantId>]) -> Vec<Match> {
        let (first, _) = self.split(seeds);
        let mut circle: Vec<Slot> = first.iter().map(|&seed| seed.into()).collect();
        circle.resize(first.len().max(2).next_multiple_of(2), Slot::Nobody);
        let mut matches = Vec::new();
        for round in 1..circle.len() as u32 {
            let pairs = circle.iter().zip(circle.iter().rev()).take(circle.len() / 2);
            matches.extend(pairs.map(|(&one, &two)| Match::new(Part::Main, round, [one, two])));
            circle[1..].rotate_right(1);
        }
        for (late, round) in (first.len()..seeds.len()).zip(circle.len() as u32..) {
            let against = |&other: &Option<_>| {
                Match::new(Part::Main, round, [other.into(), seeds[late].into()])
            };
            matches.extend(seeds[..late].iter().map(against));
        }
        matches.into_iter().zip(1..).map(|(each, number)| Match { number, ..each }).collect()
    }

    /// Those who have forfeited more than half of their matches, whether or not they have withdrawn.
    /// Matches against those who never came are left out, since nobody could have played them.
    pub(super) fn dropouts(matches: &[Match], table: &[Placing]) -> Vec<EntrantId> {
        let came = |id: &EntrantId| table[*id].absence.is_none();
        let mut forfeits = vec![0; table.len()];
        for outcome in matches.iter().filter_map(Match::outcome) {
            if outcome.players.iter().all(came) {
                outcome.absentees().iter().for_each(|&id| forfeits[id] += 1);
            }
        }
        let opponents = (0..table.len()).filter(came).count().saturating_sub(1);
        (0..table.len()).filter(|&id| 2 * forfeits[id] > opponents).collect()
    }

    /// Counts the wins over those who are level.
    pub(super) fn break_ties(table: &mut [Placing], counted: &[Outcome]) {
        for outcome in counted.iter().filter(|it| it.has_winner) {
            let [winner, loser] = outcome.players;
            table[winner].tie_break_halves +=
                2 * u32::from(table[winner].wins == table[loser].wins);
        }
    }
}
