//! Brackets, against those of npm's `brackets-manager`.

use std::{collections::BTreeSet, path::Path, process::Command};

use minoduel_server::tournament::bracket::{Bracket, Draw, Match, Outcome, Pair, sorted};
use minoduel_shared::protocol::{Decision, Format, Part, TournamentOptions};
use minoduel_tests::real::{needs, skip};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::json;

#[derive(Deserialize)]
struct Theirs {
    format: Format,
    size: usize,
    results: Vec<Pair>,
    /// Each entrant's, which leave no gap after a tie.
    ranks: BTreeSet<(usize, usize)>,
}

#[derive(Deserialize)]
struct TheirPools {
    results: Vec<Pair>,
    tables: Vec<Vec<usize>>,
}

/// What `brackets.js` prints, unless it cannot be run here.
fn theirs<T: DeserializeOwned>(argument: Option<String>) -> Option<Vec<T>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    needs("it", &["node"])?;
    if !folder.join("../node_modules/brackets-manager").exists() {
        return skip("it needs `npm ci`");
    }
    let output =
        Command::new("node").arg(folder.join("brackets.js")).args(argument).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(
        serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .map(Result::unwrap)
            .collect(),
    )
}

fn play(options: TournamentOptions, size: usize) -> Bracket {
    let mut bracket =
        Bracket::new(Draw::new(&TournamentOptions { third_place: true, ..options }, size));
    loop {
        // They have no play-offs.
        let due = bracket.startable(BTreeSet::new()).into_iter();
        let due: Vec<_> = due
            .filter(|(it, _)| it.part != Part::PlayOff)
            .map(|(it, pair)| (it.part, sorted(pair)))
            .collect();
        if due.is_empty() {
            return bracket;
        }
        for (part, pair @ [better, worse]) in due {
            let meetings =
                results(&bracket, false).into_iter().filter(|&it| sorted(it) == pair).count();
            let is_upset = match part {
                Part::Pool => better * 29 % 67 < worse * 29 % 67,
                _ => (7 * better + 5 * worse + meetings) % 3 == 0,
            };
            let players = if is_upset { [worse, better] } else { pair };
            bracket.report(Outcome::win(players, [1, 0], Decision::Awarded));
        }
    }
}

/// Each winner and loser, either in the pools or outside them, sorted.
fn results(bracket: &Bracket, in_pools: bool) -> Vec<Pair> {
    let matches = bracket.matches().iter().filter(|it| (it.part == Part::Pool) == in_pools);
    in_order(matches.filter_map(Match::outcome).map(|it| it.players).collect())
}

fn in_order(mut results: Vec<Pair>) -> Vec<Pair> {
    results.sort();
    results
}

fn check(ours: &Bracket, Theirs { format, size, results: played, ranks }: Theirs) {
    assert_eq!(results(ours, false), in_order(played), "{format:?} of {size}");
    if format.is_elimination() {
        let standings = ours.standings().rows;
        let places: BTreeSet<_> = standings.iter().map(|it| it.place).collect();
        let ours =
            standings.iter().take(size).map(|it| (it.entrant, places.range(..=it.place).count()));
        assert_eq!(BTreeSet::from_iter(ours), ranks, "{format:?} of {size}");
    }
}

#[test]
fn the_same_people_meet_and_get_the_same_places_at_every_size_to_64() {
    let Some(all) = theirs::<Theirs>(None) else { return };
    assert_eq!(all.len(), 3 * 63 - 1);
    for theirs in all {
        let options = TournamentOptions { format: theirs.format, ..TournamentOptions::default() };
        check(&play(options, theirs.size), theirs);
    }
}

#[test]
fn pools_have_the_same_people_and_tables_and_lead_to_the_same_places() {
    let (mut ours, mut asked) = (Vec::new(), Vec::new());
    let shapes = (2..=8).flat_map(|pools| [2, 3].map(|advance| (pools, advance)));
    for (pools, advance) in shapes {
        // If the seeds run out on their way back, the library puts the last few in the first pools.
        let is_same = |size: &usize| {
            size.is_multiple_of(pools as usize) || (size / pools as usize).is_multiple_of(2)
        };
        for size in (3 * pools as usize..=40).filter(is_same) {
            let format = [Format::Single, Format::Double][size % 2];
            let bracket = play(
                TournamentOptions { format, pools, advance, ..TournamentOptions::default() },
                size,
            );
            let seeds = bracket.draw().pools.unwrap().bracket_seeds(&bracket.pool_tables());
            asked.push(json!({ "format": format, "size": size, "pools": pools, "seeds": seeds }));
            ours.push(bracket);
        }
    }
    let Some(all) = theirs::<(TheirPools, Theirs)>(Some(json!(asked).to_string())) else { return };
    assert_eq!(all.len(), asked.len());
    for ((ours, asked), (pools, bracket)) in ours.iter().zip(asked).zip(all) {
        assert_eq!(results(ours, true), in_order(pools.results), "{asked}");
        let tables = ours
            .pool_tables()
            .into_iter()
            .map(|it| Vec::from_iter(it.rows.iter().map(|row| row.entrant)));
        assert_eq!(Vec::from_iter(tables), pools.tables, "{asked}");
        // Winners of pools have the top seeds, runners-up the next, and so on.
        let seeds: Vec<usize> = serde_json::from_value(asked["seeds"].clone()).unwrap();
        for (place, tier) in seeds.chunks(pools.tables.len()).enumerate() {
            assert!(pools.tables.iter().all(|table| tier.contains(&table[place])), "{asked}");
        }
        check(ours, bracket);
    }
}
