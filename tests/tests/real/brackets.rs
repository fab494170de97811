//! Brackets, against those of npm's `brackets-manager`.

use std::{collections::BTreeSet, path::Path, process::Command};

use minoduel_server::tournament::bracket::{Bracket, Draw, Outcome, sorted};
use minoduel_shared::protocol::{Decision, Format, Part, TournamentOptions};
use minoduel_tests::real::{needs, skip};
use serde::Deserialize;

#[derive(Deserialize)]
struct Theirs {
    format: Format,
    size: usize,
    results: Vec<[usize; 2]>,
    /// Each entrant's, which leave no gap after a tie.
    ranks: Vec<(usize, usize)>,
}

fn play(format: Format, size: usize) -> Bracket {
    let options = TournamentOptions { format, third_place: true, ..TournamentOptions::default() };
    let mut bracket = Bracket::new(Draw::new(&options, size));
    loop {
        // They have no play-offs.
        let due = bracket.startable(BTreeSet::new()).into_iter();
        let due: Vec<_> =
            due.filter(|(it, _)| it.part != Part::PlayOff).map(|(_, pair)| sorted(pair)).collect();
        if due.is_empty() {
            return bracket;
        }
        for pair @ [better, worse] in due {
            let meetings = bracket.results().filter(|it| sorted(it.players) == pair).count();
            let is_upset = (7 * better + 5 * worse + meetings) % 3 == 0;
            let players = if is_upset { [worse, better] } else { pair };
            bracket.report(Outcome::win(players, [1, 0], Decision::Awarded));
        }
    }
}

#[test]
fn the_same_people_meet_and_get_the_same_places_at_every_size_to_64() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_installed = folder.join("../node_modules/brackets-manager").exists();
    if needs("it", &["node"])
        .and_then(|()| if is_installed { Some(()) } else { skip("it needs `npm ci`") })
        .is_none()
    {
        return;
    }
    let output = Command::new("node").arg(folder.join("brackets.js")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let all: Vec<Theirs> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(all.len(), 3 * 63 - 1);
    for Theirs { format, size, mut results, ranks } in all {
        let ours = play(format, size);
        let mut our_results: Vec<_> = ours.results().map(|it| it.players).collect();
        our_results.sort();
        results.sort();
        assert_eq!(our_results, results, "{format:?} of {size}");
        if format.is_elimination() {
            let standings = ours.standings().rows;
            let places: BTreeSet<_> = standings.iter().map(|it| it.place).collect();
            let our_ranks: BTreeSet<_> = standings
                .iter()
                .map(|it| (it.entrant, places.range(..=it.place).count()))
                .collect();
            assert_eq!(our_ranks, ranks.into_iter().collect(), "{format:?} of {size}");
        }
    }
}
