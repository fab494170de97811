//! Who meets whom in each format.

use std::collections::HashSet;

use super::*;

/// Without the play-offs.
fn main(bracket: &Bracket) -> impl Iterator<Item = &Match> {
    bracket.matches.iter().filter(|it| it.part != Part::PlayOff)
}

#[test]
fn every_format_ends_with_standings_that_add_up() {
    for (bracket, is_calm) in FORMATS.into_iter().flat_map(nights) {
        let Standings { rows, champion, uncounted, .. } = bracket.standings();
        let counted = main(bracket).filter(|it| !uncounted.contains(&it.number));
        let counted: Vec<_> = counted.filter_map(Match::outcome).collect();
        let wins = counted.iter().filter(|it| it.has_winner).count() as u32;
        assert_eq!(rows.len(), bracket.draw.entrants().count());
        assert_eq!(
            [rows.iter().map(|it| it.wins).sum::<u32>(), rows.iter().map(|it| it.losses).sum()],
            [wins, 2 * counted.len() as u32 - wins]
        );
        assert!(rows.is_sorted_by_key(|it| it.place));
        assert!(rows.iter().all(|it| it.status != EntrantStatus::In));
        match champion {
            Some(id) => assert_eq!((rows[0].entrant, rows[0].place, rows[1].place), (id, 1, 2)),
            None => assert!(!is_calm && rows[0].place == 2),
        }
        let numbers: BTreeSet<_> = bracket.matches.iter().map(|it| it.number).collect();
        assert!(numbers.into_iter().eq(1..=bracket.matches.len() as u32));
    }
}

#[test]
fn in_single_elimination_everyone_but_the_champion_loses_and_a_bye_is_no_win() {
    for (bracket, is_calm) in nights(Format::Single) {
        let Standings { rows, champion, .. } = bracket.standings();
        let has_left = |it: &Placing| it.status == EntrantStatus::Withdrawn || it.absence.is_some();
        assert!(rows[1..].iter().all(|it| it.losses > 0 || has_left(it)));
        assert!(champion.is_none() || rows[0].losses == 0);
        assert!(
            !is_calm || rows.iter().map(|it| it.wins as usize).sum::<usize>() == rows.len() - 1
        );
    }
}

#[test]
fn in_double_elimination_nobody_who_stays_is_out_with_one_loss() {
    let mut resets = 0;
    for (bracket, _) in nights(Format::Double) {
        let Standings { rows, champion, .. } = bracket.standings();
        let double_forfeits: Vec<_> = bracket.results().filter(|it| !it.has_winner).collect();
        let stayed = rows[1..].iter().filter(|it| {
            it.status != EntrantStatus::Withdrawn
                && it.absence.is_none()
                && !double_forfeits.iter().any(|both| both.players.contains(&it.entrant))
        });
        assert!(stayed.clone().all(|it| it.losses == 2), "{rows:?}");
        assert!(champion.is_none() || rows[0].losses < 2);
        let reset = bracket.matches.last().unwrap();
        resets += usize::from(reset.outcome().is_some());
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
        let matches = draw(Format::Double, size).layout();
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
            bracket.draw.entrants().count(),
            Vec::from_iter(main(bracket).filter_map(Match::players).map(sorted)),
        );
        assert_eq!(
            [pairs.len(), HashSet::<&Pair>::from_iter(&pairs).len()],
            [count * (count - 1) / 2; 2]
        );
        assert!(main(bracket).all(|it| it.players().is_none() || it.outcome().is_some()));
    }
}

/// By trying every way to pair them, with one left over if they are odd.
fn fewest_repeats(players: &[EntrantId], met: &HashSet<Pair>, bound: usize) -> usize {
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
    let long = (3..=12)
        .flat_map(|size| (0..30).map(move |seed| night(swiss(size, size as u32 - 1), seed, 2)));
    let mut forced = 0;
    for bracket in nights(Format::Swiss).map(|(it, _)| it.clone()).chain(long) {
        let mut met = HashSet::new();
        for round in bracket
            .log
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
        assert!(bracket.standings().rows.iter().all(|it| it.byes < 2
            && it.wins + it.losses + it.byes == main(bracket).last().unwrap().round));
    }
}

#[test]
fn a_swiss_bye_counts_once_its_round_is_over() {
    let mut bracket = Bracket::new(draw(Format::Swiss, 3));
    let byes = |bracket: &Bracket| bracket.standings().rows.iter().map(|it| it.byes).sum::<u32>();
    assert_eq!(byes(&bracket), 0);
    bracket.report(win(0, 1));
    assert_eq!(byes(&bracket), 1);
}

#[test]
fn a_correction_undoes_only_what_followed_from_the_result() {
    let before = played(Bracket::new(draw(Format::Single, 8)), by_seed);
    let after = before.corrected(1, Some(win(7, 0)));
    let champion = |bracket: &Bracket| bracket.standings().champion;
    assert_eq!((due(&after), after.results().count(), champion(&after)), (vec![[7, 3]], 5, None));
    let rescored = before.corrected(1, Some(Outcome { score: [2, 1], ..win(0, 7) }));
    assert_eq!((rescored.results().count(), champion(&rescored)), (7, Some(0)));
}

#[test]
fn two_open_matches_of_one_pair_each_get_their_own_result() {
    let mut bracket = Bracket::new(swiss(2, 2));
    bracket.report(win(0, 1));
    let both = bracket.corrected(1, None);
    let outcomes = |it: &Bracket| [1, 2].map(|number| it.numbered(number).unwrap().outcome());
    assert_eq!(both.startable(BTreeSet::new())[0].0.number, 2);
    let first = both.with_result(both.numbered(1).unwrap(), win(1, 0));
    assert_eq!(outcomes(&first), [Some(win(1, 0)), None]);
    let second = both.with_result(both.numbered(2).unwrap(), win(1, 0));
    assert_eq!(outcomes(&second), [None, Some(win(1, 0))]);
    assert_eq!(second.startable(BTreeSet::new())[0].0.number, 1);
}
