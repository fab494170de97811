//! The matches of a round robin.

use minoduel_shared::protocol::Part;

use super::{EntrantId, Match, Slot};

/// The top seed stays put while the others go round in a circle, so the best two meet last.
pub(super) fn matches(seeds: &[Option<EntrantId>]) -> Vec<Match> {
    let mut circle: Vec<Slot> = seeds.iter().map(|&seed| seed.into()).collect();
    circle.resize(seeds.len().max(2).next_multiple_of(2), Slot::Nobody);
    let mut matches = Vec::new();
    for round in 1..circle.len() as u32 {
        let pairs = circle.iter().zip(circle.iter().rev()).take(circle.len() / 2);
        matches.extend(pairs.map(|(&one, &two)| Match::new(Part::Main, round, [one, two])));
        circle[1..].rotate_right(1);
    }
    matches
}
