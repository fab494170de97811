//! Every format at every size, with seeded results, withdrawals, latecomers and corrections.

use std::collections::{BTreeMap, HashSet};

use minoduel_shared::protocol::{EntrantStatus, MatchId};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

const SIZES: std::ops::RangeInclusive<usize> = 2..=64;
const FORMATS: [Format; 4] = [Format::Single, Format::Double, Format::RoundRobin, Format::Swiss];

fn draw(format: Format, size: usize) -> Draw {
    let swiss_rounds = size.next_power_of_two().ilog2();
    Draw {
        format,
        has_third_place: false,
        swiss_rounds,
        latecomers: 0,
        seeds: (0..size).map(Some).collect(),
    }
}

fn win(winner: EntrantId, loser: EntrantId) -> Outcome {
    Outcome { winner, loser, score: [2, 0], decision: Decision::Played(MatchId(0)) }
}

fn either(random: &mut StdRng, [one, two]: [EntrantId; 2]) -> Outcome {
    let outcome = if random.random() { win(one, two) } else { win(two, one) };
    Outcome { score: [2, random.random_range(0..2)], ..outcome }
}

fn played(mut bracket: Bracket, mut decide: impl FnMut([EntrantId; 2]) -> Outcome) -> Bracket {
    while !bracket.is_over() {
        bracket
            .startable(BTreeSet::new())
            .into_iter()
            .for_each(|(_, players)| bracket.report(decide(players)));
    }
    bracket
}

fn by_seed([one, two]: [EntrantId; 2]) -> Outcome {
    win(one.min(two), one.max(two))
}

/// Plays a night in which matches end in any order, and the organiser meddles up to `mishaps` times.
fn night(draw: Draw, seed: u64, mut mishaps: u32) -> Bracket {
    let (mut random, mut bracket) = (StdRng::seed_from_u64(seed), Bracket::new(draw));
    let mut in_play: Vec<[EntrantId; 2]> = Vec::new();
    let pace = bracket.matches.len().max(bracket.draw.seeds.len()) as u32;
    for _ in 0..100_000 {
        in_play.retain(|&players| bracket.open_match(players).is_some());
        in_play.extend(
            bracket
                .startable(in_play.concat().into_iter().collect())
                .into_iter()
                .map(|(_, players)| players),
        );
        let busy = in_play.concat();
        assert_eq!(busy.len(), BTreeSet::from_iter(&busy).len(), "someone has two matches at once");
        assert!(busy.iter().all(|&id| !bracket.has_withdrawn(id)));
        if bracket.draw.format.is_elimination() {
            assert_eq!(
                in_play.len(),
                bracket.open.len(),
                "someone is in two places in the bracket"
            );
        }
        if in_play.is_empty() {
            assert!(bracket.is_over() && bracket.matches.iter().all(|it| !it.is_pending()));
            let stored: Bracket =
                serde_json::from_str(&serde_json::to_string(&bracket).unwrap()).unwrap();
            assert!(stored == bracket, "a restart would change it");
            return bracket;
        }
        if mishaps == 0 || !random.random_ratio(2, pace.max(3)) {
            let players = in_play.swap_remove(random.random_range(0..in_play.len()));
            bracket.report(either(&mut random, players));
            continue;
        }
        mishaps -= 1;
        let (count, results) = (bracket.entrants().count(), bracket.results().count());
        let someone = random.random_range(0..count);
        let decided: Vec<_> =
            bracket.matches.iter().enumerate().filter(|(_, it)| it.entry.is_some()).collect();
        match (random.random_range(0..5), decided.choose(&mut random)) {
            (0 | 1, Some(&(index, each))) => {
                let outcome =
                    random.random_ratio(2, 3).then(|| either(&mut random, each.players().unwrap()));
                bracket = bracket.corrected(index, outcome);
                assert!(outcome.is_none() || bracket.matches[index].outcome() == outcome);
            }
            (2, _) => {
                bracket = bracket.with_latecomer(count, &in_play).unwrap_or(bracket);
                assert!(bracket.results().count() >= results);
            }
            (3, _) if let Some(&gone) = bracket.withdrawn.first() => {
                bracket = bracket.with_return(gone, &in_play).unwrap_or(bracket)
            }
            _ => bracket.withdraw(someone),
        }
    }
    panic!("it does not end")
}

/// One night with nothing amiss, and several with mishaps, at each size.
fn nights(format: Format) -> impl Iterator<Item = (Bracket, bool)> {
    let seeds = if format == Format::RoundRobin { 3 } else { 12 };
    SIZES.flat_map(move |size| {
        (0..seeds).map(move |seed| {
            println!("{format:?} of {size}, seed {seed}");
            let draw = Draw { has_third_place: seed % 2 == 1, ..draw(format, size) };
            (night(draw, 1000 * size as u64 + seed, if seed < 1 { 0 } else { 6 }), seed < 1)
        })
    })
}

#[test]
fn every_format_ends_with_standings_that_add_up() {
    for (bracket, is_calm) in FORMATS.into_iter().flat_map(nights) {
        let (table, outcomes) =
            (bracket.standings(), bracket.matches.iter().filter_map(Match::outcome).count() as u32);
        assert_eq!(table.len(), bracket.entrants().count());
        assert_eq!(
            [table.iter().map(|it| it.wins).sum::<u32>(), table.iter().map(|it| it.losses).sum()],
            [outcomes; 2]
        );
        assert!(
            table.is_sorted_by_key(|it| it.place)
                && table.iter().all(|it| it.status != EntrantStatus::In)
        );
        match bracket.champion() {
            Some(champion) => assert!(table[0].entrant == champion && table[1].place == 2),
            None => assert!(!is_calm && table[0].status == EntrantStatus::Withdrawn),
        }
    }
}

#[test]
fn in_single_elimination_everyone_but_the_champion_loses_and_a_bye_is_no_win() {
    for (bracket, is_calm) in nights(Format::Single) {
        let table = bracket.standings();
        assert!(table[1..].iter().all(|it| it.losses > 0 || it.status == EntrantStatus::Withdrawn));
        assert!(bracket.champion().is_none() || table[0].losses == 0);
        assert!(
            !is_calm || table.iter().map(|it| it.wins as usize).sum::<usize>() == table.len() - 1
        );
    }
}

#[test]
fn in_double_elimination_nobody_is_out_with_one_loss() {
    let mut resets = 0;
    for (bracket, _) in nights(Format::Double) {
        let table = bracket.standings();
        assert!(
            table[1..].iter().all(|it| it.losses == 2 || it.status == EntrantStatus::Withdrawn),
            "{table:?}"
        );
        assert!(bracket.champion().is_none() || table[0].losses < 2);
        resets += bracket
            .matches
            .iter()
            .filter(|it| it.part == Part::Reset && it.outcome().is_some())
            .count();
    }
    assert!(resets > 100);
}

#[test]
fn byes_go_to_the_top_seeds_and_pass_through_the_losers_bracket() {
    for size in SIZES {
        let bracket = played(Bracket::new(draw(Format::Double, size)), by_seed);
        let byes = |part, round| {
            bracket
                .matches
                .iter()
                .filter(move |it| it.part == part && it.round == round && it.outcome().is_none())
        };
        let lucky: BTreeSet<_> =
            byes(Part::Main, 1).map(|it| it.winner_and_loser().unwrap()[0].unwrap()).collect();
        let count = size.next_power_of_two() - size;
        assert_eq!(lucky, (0..count).collect());
        // Each leaves one place in the losers' bracket empty, and so one of its matches unplayed.
        assert_eq!(byes(Part::Losers, 1).count() + byes(Part::Losers, 2).count(), count, "{size}");
        assert_eq!(bracket.results().count(), 2 * size - 2);
    }
}

/// The losers of `k` winners' rounds can include `k` who have each beaten the one before, any two
/// of whom could have met. A round of fewer than `k` matches must put two of them together. So that is
/// the latest that rematches can come, and this finds every pair that could meet any earlier.
#[test]
fn rematches_come_as_late_as_they_can() {
    for size in (2..=8).map(|power| 1 << power) {
        let matches = elimination::matches(&draw(Format::Double, size));
        // For each match, the winners' matches that lead up to it, or whose losers can come to it.
        let mut sources: Vec<BTreeSet<usize>> = Vec::new();
        for each in &matches {
            let sides = each.slots.map(|slot| match (slot, each.part) {
                (Slot::WinnerOf(at), Part::Main) => {
                    sources[at].iter().copied().chain([at]).collect()
                }
                (Slot::WinnerOf(at), _) => sources[at].clone(),
                (Slot::LoserOf(at), _) => BTreeSet::from([at]),
                _ => BTreeSet::new(),
            });
            let all: BTreeSet<_> = sides[0].union(&sides[1]).copied().collect();
            if each.part == Part::Losers {
                let could_have_met = |&one: &usize| {
                    sides[1]
                        .iter()
                        .any(|two| sources[one].contains(two) || sources[*two].contains(&one))
                };
                let in_round = matches
                    .iter()
                    .filter(|it| (it.part, it.round) == (each.part, each.round))
                    .count();
                let dropped = all.iter().map(|&at| matches[at].round).max().unwrap() as usize;
                assert!(
                    !sides[0].iter().any(could_have_met) || in_round < dropped,
                    "{size}, losers' round {}",
                    each.round
                );
            }
            sources.push(all);
        }
    }
    for (bracket, _) in nights(Format::Double).filter(|(_, is_calm)| *is_calm) {
        let mut met = HashSet::new();
        for each in bracket
            .matches
            .iter()
            .filter(|it| it.players().is_some_and(|players| !met.insert(sorted(players))))
        {
            let in_round = bracket
                .matches
                .iter()
                .filter(|it| (it.part, it.round) == (each.part, each.round))
                .count();
            assert!(in_round < 1 + each.round as usize / 2 || each.part >= Part::Final);
        }
    }
}

#[test]
fn in_a_round_robin_each_pair_meets_once() {
    for (bracket, _) in nights(Format::RoundRobin) {
        let (count, pairs) = (
            bracket.entrants().count(),
            Vec::from_iter(bracket.matches.iter().filter_map(Match::players).map(sorted)),
        );
        assert_eq!(
            [pairs.len(), HashSet::<&[usize; 2]>::from_iter(&pairs).len()],
            [count * (count - 1) / 2; 2]
        );
        let decided = |pair: &&Match| {
            pair.players().is_some_and(|both| both.iter().any(|&id| !bracket.has_withdrawn(id)))
        };
        assert!(bracket.matches.iter().filter(decided).all(|it| it.outcome().is_some()));
    }
}

/// By trying every way to pair them, with one left over if they are odd.
fn fewest_repeats(players: &[EntrantId], met: &HashSet<[EntrantId; 2]>, bound: usize) -> usize {
    let [first, rest @ ..] = players else { return 0 };
    let mut best = if players.len() % 2 == 1 { fewest_repeats(rest, met, bound) } else { bound };
    for (at, other) in rest.iter().enumerate() {
        let repeat = usize::from(met.contains(&sorted([*first, *other])));
        if repeat < best {
            best = best.min(
                repeat
                    + fewest_repeats(&[&rest[..at], &rest[at + 1..]].concat(), met, best - repeat),
            );
        }
    }
    best
}

#[test]
fn swiss_repeats_no_pairing_that_it_could_avoid() {
    // With nearly as many rounds as players, some repeats cannot be avoided.
    let long = (3..=12).flat_map(|size| {
        (0..30).map(move |seed| {
            night(Draw { swiss_rounds: size as u32 - 1, ..draw(Format::Swiss, size) }, seed, 2)
        })
    });
    let mut forced = 0;
    for bracket in nights(Format::Swiss).map(|(it, _)| it).chain(long) {
        let mut met = HashSet::new();
        for round in bracket
            .entries
            .iter()
            .filter_map(|it| if let Entry::Round(pairs) = it { Some(pairs) } else { None })
        {
            let players: Vec<_> =
                round.iter().flat_map(|&(one, two)| [Some(one), two]).flatten().collect();
            let pairs: Vec<_> =
                round.iter().filter_map(|&(one, two)| Some(sorted([one, two?]))).collect();
            let repeats = pairs.iter().filter(|&pair| met.contains(pair)).count();
            assert_eq!(
                (fewest_repeats(&players, &met, repeats), BTreeSet::from_iter(&players).len()),
                (repeats, players.len())
            );
            assert_eq!(pairs.len(), players.len() / 2);
            forced += repeats;
            met.extend(pairs);
        }
    }
    assert!(forced > 0);
}

#[test]
fn swiss_pairs_those_who_are_level_and_gives_nobody_two_byes() {
    let bracket = played(Bracket::new(draw(Format::Swiss, 8)), by_seed);
    let pairs: Vec<_> = bracket.matches.iter().filter_map(Match::players).take(8).collect();
    assert_eq!(pairs, [[0, 4], [1, 5], [2, 6], [3, 7], [0, 2], [1, 3], [4, 6], [5, 7]]);
    for (bracket, _) in nights(Format::Swiss).filter(|(_, is_calm)| *is_calm) {
        assert!(bracket.standings().iter().all(|it| it.byes < 2 && it.wins + it.losses + it.byes == bracket.draw.swiss_rounds));
    }
}

#[test]
fn a_swiss_bye_counts_once_its_round_is_over() {
    let mut bracket = Bracket::new(draw(Format::Swiss, 3));
    let byes = |bracket: &Bracket| bracket.standings().iter().map(|it| it.byes).sum::<u32>();
    assert_eq!(byes(&bracket), 0);
    bracket.report(win(0, 1));
    assert_eq!(byes(&bracket), 1);
}

#[test]
fn a_latecomer_changes_no_number_in_a_round_robin_and_plays_at_once() {
    let before = Bracket::new(draw(Format::RoundRobin, 4));
    let after = before.with_latecomer(4, &[]).unwrap();
    assert_eq!(after.matches[..6], before.matches);
    assert_eq!(after.startable(BTreeSet::new()), [(6, [0, 4]), (1, [1, 2])]);
}

#[test]
fn ties_are_broken_as_stated() {
    let order = |results: &[(usize, usize, u32)]| {
        let results: BTreeMap<_, _> = results
            .iter()
            .map(|&(winner, loser, lost)| {
                (sorted([winner, loser]), Outcome { score: [2, lost], ..win(winner, loser) })
            })
            .collect();
        let bracket =
            played(Bracket::new(draw(Format::RoundRobin, 4)), |players| results[&sorted(players)]);
        Vec::from_iter(bracket.standings().iter().map(|it| it.entrant))
    };
    // 3 and 0 are level, and 3 won their match, though by less than 0 won the others.
    assert_eq!(
        order(&[(3, 0, 1), (0, 1, 0), (0, 2, 0), (3, 1, 1), (2, 3, 0), (1, 2, 1)]),
        [3, 0, 1, 2]
    );
    // Three beat each other in a circle, so the rounds decide, and failing those the seeds.
    assert_eq!(
        order(&[(0, 1, 1), (1, 2, 1), (2, 0, 0), (0, 3, 0), (1, 3, 0), (2, 3, 0)]),
        [2, 1, 0, 3]
    );
    assert_eq!(
        order(&[(0, 1, 0), (1, 2, 0), (2, 0, 0), (0, 3, 0), (1, 3, 0), (2, 3, 0)]),
        [0, 1, 2, 3]
    );
}

#[test]
fn a_correction_undoes_only_what_followed_from_the_result() {
    let before = played(Bracket::new(draw(Format::Single, 8)), by_seed);
    let after = before.corrected(0, Some(win(7, 0)));
    let open: Vec<_> =
        after.startable(BTreeSet::new()).into_iter().map(|(_, players)| players).collect();
    assert_eq!((open, after.results().count(), after.champion()), (vec![[7, 3]], 5, None));
    let rescored = before.corrected(0, Some(Outcome { score: [2, 1], ..win(0, 7) }));
    assert_eq!((rescored.results().count(), rescored.champion()), (7, Some(0)));
}

#[test]
fn a_latecomer_gets_a_bye_s_place_or_a_play_in_or_the_losers_bracket() {
    let opponent = |bracket: Bracket, late| {
        let each = bracket
            .matches
            .iter()
            .find(|it| it.is_pending() && it.slots.contains(&Slot::Player(late)))
            .unwrap();
        (each.part, each.players().map(sorted).map(|[other, _]| other))
    };
    let six = Bracket::new(draw(Format::Single, 6));
    assert_eq!(opponent(six.with_latecomer(6, &[]).unwrap(), 6), (Part::Main, Some(1)));
    let mut four = Bracket::new(draw(Format::Single, 4));
    assert_eq!(opponent(four.with_latecomer(4, &[[0, 3]]).unwrap(), 4), (Part::Main, Some(2)));
    four.report(win(1, 2));
    assert!(four.with_latecomer(4, &[[0, 3]]).is_none());

    let mut three = Bracket::new(draw(Format::Double, 3));
    three.report(win(1, 2));
    assert_eq!(opponent(three.with_latecomer(3, &[[0, 1]]).unwrap(), 3), (Part::Losers, Some(2)));
}
