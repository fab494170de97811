//! Whole tournaments during which the server, its store or the network fails.

use std::collections::BTreeMap;

use minoduel_tests::sim::{
    self,
    tournament::{self, Plan},
};

/// Each of these has to happen in a run of a hundred seeds, or the run has not tried it.
const KINDS: [&str; 41] = [
    "single",
    "double",
    "round-robin",
    "swiss",
    "kill",
    "kill with the database locked",
    "kill with the database full",
    "stop",
    "stop with the database locked",
    "stop with the database full",
    "long outage",
    "freeze",
    "locked database",
    "full database",
    "all links cut",
    "one link cut",
    "start",
    "pause",
    "resume",
    "rename",
    "ban",
    "unban",
    "withdrawal by the organiser",
    "withdrawal by the player",
    "return",
    "latecomer",
    "award",
    "correction",
    "match played again",
    "double forfeit",
    "more time",
    "new no-show time",
    "play-off",
    "no-show",
    "walkover",
    "resignation",
    "request with no answer",
    "rated match",
    "unrated match",
    "match that outlasted a restart",
    "audit after a restart",
];

#[test]
fn the_bracket_the_history_the_ratings_and_the_replays_agree_after_every_restart() {
    let tallies = sim::for_each_seed(100, Plan::new, |plan| tournament::run(plan).tally.clone());
    let mut total = BTreeMap::<_, u32>::new();
    for (&kind, count) in tallies.iter().flatten() {
        *total.entry(kind).or_default() += count;
    }
    println!("{total:#?}");
    let untried: Vec<_> = KINDS.iter().filter(|&kind| !total.contains_key(kind)).collect();
    assert!(tallies.len() < 100 || untried.is_empty(), "{untried:?} never happened");
}

#[test]
fn a_seed_gives_the_same_tournament_every_time() {
    for plan in (0..8).map(Plan::new) {
        let [first, second] = [(); 2].map(|()| tournament::run(&plan));
        let difference = first.lines.iter().zip(&second.lines).find(|(one, two)| one != two);
        assert_eq!(difference, None, "seed {}", plan.seed);
    }
}
