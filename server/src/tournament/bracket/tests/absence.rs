//! Forfeits, withdrawals and dropouts.

use rand::seq::SliceRandom;

use super::*;

fn without(mut bracket: Bracket, gone: &[EntrantId]) -> Bracket {
    for &id in gone {
        assert!(!bracket.is_over() || bracket.was_ended_by_withdrawal());
        bracket.withdraw(id, &[]);
    }
    bracket
}

fn row(bracket: &Bracket, id: EntrantId) -> Placing {
    bracket.standings().rows.into_iter().find(|it| it.entrant == id).unwrap()
}

#[test]
fn two_who_both_miss_a_semi_final_are_last_however_they_forfeit() {
    let start = || Bracket::new(with_third_place(Format::Single, 4));
    let mut no_shows = start();
    no_shows.report(Outcome::double_forfeit([0, 3]));
    for bracket in [no_shows, without(start(), &[0, 3]), without(start(), &[3, 0])] {
        let ended = after(bracket, &[[1, 2]]);
        assert_eq!(places(&ended), [(1, 1), (2, 2), (3, 0), (3, 3)]);
        assert_eq!(
            (ended.standings().champion, row(&ended, 0).wins, row(&ended, 3).wins),
            (Some(1), 0, 0)
        );
    }
}

#[test]
fn there_is_no_champion_if_both_finalists_are_absent() {
    for format in [Format::Single, Format::Double] {
        let mut bracket = Bracket::new(draw(format, 4));
        while bracket.matches.iter().any(|it| it.is_pending() && !it.part.is_final()) {
            bracket.report(by_seed(due(&bracket)[0]));
        }
        let no_shows = played(bracket.clone(), Outcome::double_forfeit);
        for ended in [no_shows, without(bracket.clone(), &[0, 1]), without(bracket, &[1, 0])] {
            assert_eq!((ended.is_over(), ended.standings().champion), (true, None));
            assert_eq!(places(&ended)[..2], [(2, 0), (2, 1)]);
        }
    }
}

#[test]
fn a_walkover_from_a_withdrawal_does_not_lift_someone_who_never_comes() {
    let mut bracket = after(without(Bracket::new(draw(Format::Single, 4)), &[0]), &[[1, 2]]);
    bracket.report(Outcome::walkover(1, 3));
    assert_eq!(places(&bracket), [(1, 1), (2, 2), (3, 0), (3, 3)]);
    assert_eq!((row(&bracket, 3).wins, bracket.standings().uncounted), (0, [1].into()));
}

#[test]
fn the_last_one_left_is_champion_only_if_they_are_there() {
    for format in FORMATS {
        let mut bracket = without(Bracket::new(draw(format, 3)), &[0, 1]);
        bracket.confirm_presence(|_| false);
        assert_eq!((bracket.is_over(), bracket.standings().champion), (true, None), "{format:?}");
        bracket.confirm_presence(|_| true);
        assert_eq!(bracket.standings().champion, Some(2), "{format:?}");
    }
}

#[test]
fn a_walkover_stands_once_its_winner_has_played_on() {
    let bracket = after(without(Bracket::new(draw(Format::Single, 8)), &[0]), &[[3, 4], [7, 3]]);
    let gone = without(bracket, &[7]);
    assert_eq!((row(&gone, 7).wins, gone.results().count()), (2, 2));
}

#[test]
fn the_order_of_withdrawals_decides_nothing() {
    for seed in 0..2000 {
        let mut random = StdRng::seed_from_u64(seed);
        let (format, size) = (FORMATS[seed as usize % 4], random.random_range(2..10));
        let mut bracket = Bracket::new(with_third_place(format, size));
        for _ in 0..random.random_range(0..2 * size) {
            let mut next = bracket.clone();
            next.report(either(&mut random, *due(&bracket).last().unwrap()));
            if !next.is_over() {
                bracket = next;
            }
        }
        let mut gone: Vec<_> = (0..size).filter(|_| random.random()).collect();
        let one_way = without(bracket.clone(), &gone);
        gone.shuffle(&mut random);
        let another = without(bracket, &gone);
        assert_eq!(one_way.standings(), another.standings(), "seed {seed}");
        assert_eq!(one_way.matches, another.matches, "seed {seed}");
    }
}

#[test]
fn whoever_never_came_has_no_wins_no_title_and_no_place_above_anyone_who_did() {
    for (bracket, _) in FORMATS.into_iter().flat_map(nights) {
        let Standings { rows, champion, .. } = bracket.standings();
        let came: BTreeSet<_> = bracket.results().flat_map(|it| it.attendees().to_vec()).collect();
        let (present, absent): (Vec<_>, Vec<_>) =
            rows.iter().partition(|it| came.contains(&it.entrant));
        for row in absent {
            assert_eq!((row.wins, row.absence), (0, Some(Absence::NeverCame)));
            assert!(champion != Some(row.entrant) && present.iter().all(|it| it.place < row.place));
        }
    }
}

#[test]
fn nothing_counts_of_someone_who_misses_over_half_of_a_round_robin() {
    let stayers = [[0, 1], [0, 2], [3, 0], [1, 2], [1, 3], [2, 3]];
    let start = after(Bracket::new(draw(Format::RoundRobin, 5)), &[[4, 0]]);
    let withdrawn = after(without(start.clone(), &[4]), &stayers);
    // Or nobody withdraws them, and they are called to each match in vain.
    let gone_home =
        played(after(start.clone(), &stayers), |[one, two]| Outcome::walkover(one.min(two), 4));
    for bracket in [withdrawn, gone_home] {
        let Standings { rows, champion, uncounted, .. } = bracket.standings();
        assert_eq!((champion, rows[0].wins, rows[0].losses, uncounted.len()), (Some(0), 2, 1, 4));
        assert_eq!(
            (rows[4].entrant, rows[4].wins, rows[4].absence),
            (4, 0, Some(Absence::Dropout))
        );
    }

    let half = after(without(after(start, &[[2, 4]]), &[4]), &stayers);
    let Standings { champion, uncounted, .. } = half.standings();
    assert_eq!((champion, uncounted.len(), row(&half, 4).wins), (Some(1), 0, 1));
}

#[test]
fn in_a_swiss_a_win_over_a_dropout_stands_and_the_rounds_that_they_miss_count_as_half() {
    let first = after(Bracket::new(swiss(8, 3)), &[[0, 4], [1, 5], [2, 6]]);
    let mut bracket = after(first, &[[3, 7]]);
    bracket.withdraw(4, &[]);
    let ended = played(bracket, by_seed);
    let points = |id| row(&ended, id).points();
    assert_eq!((row(&ended, 0).wins, points(4)), (3, 0));
    // 0 has met 4, who then missed two rounds, and after that 2 and 1.
    assert_eq!(row(&ended, 0).tie_break_halves, 2 * (1 + points(2) + points(1)));
}

#[test]
fn staying_away_costs_as_many_rounds_as_the_worst_loss() {
    let mut bracket = after(Bracket::new(draw(Format::RoundRobin, 4)), &[[0, 1], [1, 2], [2, 3]]);
    bracket.report(Outcome::walkover(3, 0));
    assert_eq!([0, 3].map(|id| row(&bracket, id).rounds), [[2, 2], [2, 2]]);
    bracket.report(Outcome::double_forfeit([1, 3]));
    assert_eq!([1, 3].map(|id| row(&bracket, id).rounds), [[2, 4], [2, 4]]);
}

#[test]
fn matches_against_those_who_never_came_make_nobody_a_dropout() {
    let start = after(Bracket::new(draw(Format::RoundRobin, 5)), &[[2, 0], [0, 1]]);
    let ended = without(start, &[3, 4, 2]);
    assert_eq!((row(&ended, 2).absence, row(&ended, 2).wins), (None, 1));
}

#[test]
fn someone_who_was_ready_has_come_and_keeps_the_bye_that_brought_them_there() {
    let mut bracket = after(Bracket::new(draw(Format::Single, 3)), &[[1, 2]]);
    bracket.note_ready(0);
    let ended = without(bracket, &[0]);
    assert_eq!((places(&ended), row(&ended, 0).absence), (vec![(1, 1), (2, 0), (3, 2)], None));
}

#[test]
fn someone_who_withdraws_before_their_opponent_is_known_is_below_all_who_are_still_in() {
    let bracket = without(after(Bracket::new(draw(Format::Single, 4)), &[[0, 3]]), &[0]);
    assert_eq!(places(&bracket), [(1, 1), (1, 2), (3, 0), (4, 3)]);
}

#[test]
fn a_return_to_a_swiss_leaves_the_walkovers_that_play_has_gone_on_from() {
    let gone = without(after(Bracket::new(swiss(6, 3)), &[[0, 3], [1, 4]]), &[5]);
    let at_once = gone.with_return(5, &[]).unwrap();
    assert_eq!((due(&at_once), at_once.rounds(Part::Main)), (vec![[2, 5]], 1));

    let mut later = gone;
    later.report(by_seed(due(&later)[0]));
    let back = later.with_return(5, &[]).unwrap();
    assert_eq!((due(&back), row(&back, 2).wins), (due(&later), row(&later, 2).wins));
    let ended = played(back, by_seed);
    assert!(ended.matches.iter().any(|it| it.round == 3 && it.entrants().any(|id| id == 5)));
}
