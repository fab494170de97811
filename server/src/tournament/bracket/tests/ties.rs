//! Tie-breaks, and the play-off for a level title.

use super::*;

/// A round robin with these results: the winner, the loser and the loser's rounds.
fn round_robin(size: usize, results: &[(EntrantId, EntrantId, u32)]) -> Bracket {
    let mut bracket = Bracket::new(draw(Format::RoundRobin, size));
    for &(winner, loser, lost) in results {
        bracket.report(Outcome { score: [2, lost], ..win(winner, loser) });
    }
    bracket
}

/// 0, 1 and 2 have beaten each other in a circle, and each has beaten 3.
fn three_level() -> Bracket {
    round_robin(4, &[(0, 1, 0), (1, 2, 0), (2, 0, 0), (0, 3, 0), (1, 3, 0), (2, 3, 0)])
}

/// The pairs of the latest play-off.
fn play_off(bracket: &Bracket) -> Vec<Pair> {
    let round = bracket.rounds(Part::PlayOff);
    let latest = bracket.matches.iter().filter(|it| (it.part, it.round) == (Part::PlayOff, round));
    latest.map(|it| sorted(it.players().unwrap())).collect()
}

#[test]
fn ties_are_broken_by_the_matches_between_those_who_are_level_and_then_by_rounds() {
    // 3 and 0 are level, and 3 won their match, though by less than 0 won the others.
    let met = round_robin(4, &[(3, 0, 1), (0, 1, 0), (0, 2, 0), (3, 1, 1), (2, 3, 0), (1, 2, 1)]);
    assert_eq!(places(&met), [(1, 3), (2, 0), (3, 1), (4, 2)]);
    let circle =
        round_robin(4, &[(0, 1, 1), (1, 2, 1), (2, 0, 0), (0, 3, 0), (1, 3, 0), (2, 3, 0)]);
    assert_eq!((places(&circle), circle.is_over()), (vec![(1, 2), (2, 1), (3, 0), (4, 3)], true));
}

#[test]
fn those_who_are_level_below_the_title_share_a_place() {
    let bracket =
        round_robin(4, &[(3, 0, 0), (3, 1, 0), (3, 2, 0), (0, 1, 0), (1, 2, 0), (2, 0, 0)]);
    assert_eq!((places(&bracket), bracket.is_over()), (vec![(1, 3), (2, 0), (2, 1), (2, 2)], true));
}

#[test]
fn a_level_title_is_played_off_until_one_is_ahead() {
    let level = three_level();
    assert_eq!(
        (level.standings().champion, play_off(&level)),
        (None, vec![[0, 1], [1, 2], [0, 2]])
    );
    assert!(level.with_latecomer(&[], &[]).is_none());
    let again = after(level, &[[1, 0], [2, 1], [0, 2]]);
    assert_eq!((again.standings().champion, again.rounds(Part::PlayOff)), (None, 2));

    let decided = after(again, &[[2, 0], [2, 1], [1, 0]]);
    let Standings { rows, champion, .. } = decided.standings();
    assert_eq!((champion, places(&decided)), (Some(2), vec![(1, 2), (2, 1), (3, 0), (4, 3)]));
    assert_eq!((rows[0].wins, &rows[0].play_offs[..]), (2, &[1, 2][..]));
}

#[test]
fn a_swiss_that_ends_level_is_played_off_with_at_most_four_matches_each() {
    for (size, matches) in [(4, 1), (6, 3), (8, 6), (10, 10), (64, 64)] {
        let mut bracket = Bracket::new(swiss(size, 1));
        due(&bracket).into_iter().for_each(|players| bracket.report(by_seed(players)));
        assert_eq!(BTreeSet::from_iter(play_off(&bracket)).len(), matches);
        // The worst seed of them wins every match, and so the title.
        let ended = played(bracket, |[one, two]| win(one.max(two), one.min(two)));
        assert_eq!(ended.standings().champion, Some(size / 2 - 1));
    }
}

#[test]
fn a_correction_keeps_a_play_off_only_if_the_same_are_still_level() {
    let decided = after(three_level(), &[[2, 0], [2, 1], [1, 0]]);
    let number = |players| {
        decided.matches.iter().find(|it| it.players().map(sorted) == Some(players)).unwrap().number
    };
    let awarded = Outcome { decision: Decision::Awarded, ..win(0, 3) };
    assert_eq!(decided.corrected(number([0, 3]), Some(awarded)).standings().champion, Some(2));

    let clear = decided.corrected(number([0, 2]), Some(win(0, 2)));
    assert_eq!((clear.standings().champion, clear.has_play_off()), (Some(0), false));
    let two_level = decided.corrected(number([2, 3]), Some(Outcome { score: [2, 1], ..win(2, 3) }));
    assert_eq!((play_off(&two_level), two_level.is_over()), (vec![[0, 1]], false));
    let replayed = decided.corrected(number([0, 1]), None);
    assert_eq!((due(&replayed).len(), replayed.has_play_off()), (1, false));
}

#[test]
fn whoever_withdraws_from_a_play_off_forfeits_the_rest_of_it() {
    let mut bracket = after(three_level(), &[[0, 1]]);
    bracket.withdraw(0, &[]);
    let bracket = after(bracket, &[[1, 2]]);
    assert_eq!(play_off(&bracket), [[1, 2]]);
    assert_eq!(places(&after(bracket, &[[2, 1]])), [(1, 2), (2, 1), (3, 0), (4, 3)]);
}

#[test]
fn a_play_off_that_nobody_comes_to_leaves_no_champion() {
    let forfeited = played(three_level(), Outcome::double_forfeit);
    let mut withdrawn = three_level();
    [0, 1, 2].into_iter().for_each(|id| withdrawn.withdraw(id, &[]));
    for bracket in [forfeited, withdrawn] {
        assert_eq!((bracket.is_over(), bracket.standings().champion), (true, None));
        assert_eq!(places(&bracket), [(2, 0), (2, 1), (2, 2), (4, 3)]);
    }
}

#[test]
fn losing_one_play_off_is_no_way_to_the_title_if_the_next_is_abandoned() {
    let mut bracket = after(three_level(), &[[0, 1]]);
    bracket.report(Outcome::double_forfeit([0, 2]));
    bracket = after(bracket, &[[1, 2]]);
    assert_eq!(play_off(&bracket), [[0, 1]]);
    [0, 1].into_iter().for_each(|id| bracket.withdraw(id, &[]));
    assert_eq!(bracket.standings().champion, None);
    assert_eq!(places(&bracket), [(2, 0), (2, 1), (3, 2), (4, 3)]);
}

#[test]
fn no_seed_decides_a_title() {
    for (bracket, _) in [Format::RoundRobin, Format::Swiss].into_iter().flat_map(nights) {
        let Standings { rows, champion, .. } = bracket.standings();
        let record =
            |it: &Placing| (it.merit_by_points(), it.play_offs.clone(), it.status, it.absence);
        assert!(champion.is_none() || record(&rows[0]) != record(&rows[1]));
    }
}

#[test]
fn until_the_end_those_who_are_level_are_listed_by_seed() {
    assert_eq!(places(&round_robin(4, &[(3, 0, 0)])), [(1, 3), (2, 1), (3, 2), (4, 0)]);
}
