//! Results, ratings and replays, and who is shown which.

use super::*;

#[test]
fn a_rated_match_moves_both_ratings_and_the_same_match_is_never_stored_twice() {
    let (_folder, database) = open();
    let players = ["ann", "bo", "idle"].map(|name| register(&database, name).0);
    let rated = record(1, Some([players[0], players[1]]), 10);
    let values = record::add(&database, &rated, 1000)
        .unwrap()
        .unwrap()
        .map(|seat| seat.map(|rating| (rating.value, rating.deviation)));
    assert_eq!(values, [[(1500, 350), (1338, 290)], [(1500, 350), (1662, 290)]]);
    assert_eq!(record::add(&database, &rated, 1000).unwrap(), None);
    assert_eq!(record::add(&database, &record(2, None, 10), 1000).unwrap(), None);

    assert_eq!(ladder(&database), ["bo 1662 1-0", "ann 1338 0-1"]);
    assert_eq!(
        queries::history(&database, Viewer::Anyone, &Search::default(), 1, 9, 9).unwrap(),
        Page { offset: 1, total: 2, rows: vec![rated.row] }
    );
}

#[test]
fn the_oldest_replays_go_at_the_cap_and_every_result_stays() {
    let (_folder, database) = open();
    for (id, bytes) in (1..).zip([100, 100, 100, 300]) {
        record::add(&database, &record(id, None, bytes), 250).unwrap();
    }
    let kept: Vec<_> =
        all_matches(&database).iter().map(|row| (row.id.0, row.has_replay)).collect();
    assert_eq!(kept, [(4, false), (3, true), (2, true), (1, false)]);
    assert_eq!(
        queries::replay(&database, MatchId(2), 98, 5).unwrap(),
        Some((vec![98, 99].into(), 100))
    );
    assert_eq!(queries::replay(&database, MatchId(1), 0, 5).unwrap(), None);
}

#[test]
fn a_history_has_battles_among_its_duels_each_with_its_first_players() {
    let (_folder, database) = open();
    for (id, kind) in (1..).zip("bdbbddb".chars()) {
        let added = if kind == 'b' { battle(id) } else { record(id, None, 10) };
        record::add(&database, &added, 999).unwrap();
    }
    let shortened = |id| {
        let mut row = battle(id).row;
        row.result.players.truncate(2);
        row
    };
    let history = queries::history(&database, Viewer::Anyone, &Search::default(), 3, 3, 2).unwrap();
    assert_eq!(
        (history.total, history.rows),
        (7, vec![shortened(4), shortened(3), record(2, None, 10).row])
    );
    assert_eq!(all_matches(&database)[0], battle(7).row);
    assert_eq!(queries::replay(&database, MatchId(7), 0, 99).unwrap().unwrap().1, 10);
}

#[test]
fn an_unlisted_match_is_on_the_pages_of_only_its_players_and_the_host() {
    let (_folder, database) = open();
    // Capitals are unlisted.
    for (id, kind) in (1..).zip("DdBDbddBDD".chars()) {
        let is_battle = kind.eq_ignore_ascii_case(&'b');
        let mut added = if is_battle { battle(id) } else { record(id, None, 10) };
        added.row.is_unlisted = kind.is_uppercase();
        record::add(&database, &added, 999).unwrap();
    }
    let cases: [(Viewer, &[u64]); 5] = [
        (Viewer::Anyone, &[7, 6, 5, 2]),
        (Viewer::Player(PlayerId(5)), &[7, 6, 5, 2]),
        (Viewer::Player(PlayerId(901)), &[10, 9, 7, 6, 5, 4, 2, 1]),
        (Viewer::Player(PlayerId(915)), &[8, 7, 6, 5, 3, 2]),
        (Viewer::Host, &[10, 9, 8, 7, 6, 5, 4, 3, 2, 1]),
    ];
    for (viewer, all) in cases {
        for offset in (0..12).chain([u32::MAX]) {
            let page =
                queries::history(&database, viewer, &Search::default(), offset, 3, 2).unwrap();
            let shown: Vec<_> = page.rows.iter().map(|row| row.id.0).collect();
            let expected = all.iter().copied().skip(offset as usize).take(3).collect();
            assert_eq!(
                (page.total as usize, shown),
                (all.len(), expected),
                "{viewer:?} at {offset}"
            );
        }
    }
}

#[test]
fn an_unlisted_match_is_rated_and_has_its_replay_but_is_not_among_tonights_wins() {
    let (_folder, database) = open();
    let mut private = record(1, Some(["ann", "bo"].map(|name| register(&database, name).0)), 10);
    private.row.is_unlisted = true;
    record::add(&database, &private, 999).unwrap();
    assert_eq!(all_matches(&database), [private.row]);
    assert_eq!(ladder(&database), ["bo 1662 1-0", "ann 1338 0-1"]);
    assert_eq!(queries::replay(&database, MatchId(1), 0, 99).unwrap().unwrap().1, 10);
    assert_eq!(queries::wins(&database, 0, 9).unwrap(), []);

    record::add(&database, &record(2, None, 10), 999).unwrap();
    assert_eq!(
        [9, 10].map(|since| queries::wins(&database, since, 9).unwrap()),
        [vec![(name("bo"), 1)], vec![]]
    );
}

#[test]
fn each_member_of_a_winning_team_is_among_tonights_wins() {
    let (_folder, database) = open();
    for added in [battle(1), record(2, None, 10), battle(3)] {
        record::add(&database, &added, 999).unwrap();
    }
    let wins = [("p1", 2), ("p2", 2), ("bo", 1)].map(|(player, wins)| (name(player), wins));
    assert_eq!(queries::wins(&database, 0, 9).unwrap(), wins);
}
