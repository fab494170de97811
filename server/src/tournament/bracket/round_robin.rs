//! The matches of a round robin.

use minoduel_shared::protocol::Part;

use super::{Draw, Match, Slot};

/// The top seed stays put while the others go round in a circle, so the best two meet last.
/// Each latecomer then has a round of their own, so that no match changes its number.
pub(super) fn matches(draw: &Draw) -> Vec<Match> {
    let seeds = &draw.seeds[..draw.seeds.len().saturating_sub(draw.latecomers)];
    let mut circle: Vec<Slot> = seeds.iter().map(|&seed| seed.into()).collect();
    circle.resize(seeds.len().max(2).next_multiple_of(2), Slot::Nobody);
    let mut matches = Vec::new();
    for round in 1..circle.len() as u32 {
        let pairs = circle.iter().zip(circle.iter().rev()).take(circle.len() / 2);
        matches.extend(pairs.map(|(&one, &two)| Match::new(Part::Main, round, [one, two])));
        circle[1..].rotate_right(1);
    }
    for (late, round) in (seeds.len()..draw.seeds.len()).zip(circle.len() as u32..) {
        let against = |&other: &Option<_>| {
            Match::new(Part::Main, round, [other.into(), draw.seeds[late].into()])
        };
        matches.extend(draw.seeds[..late].iter().map(against));
    }
    matches
}
