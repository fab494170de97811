//! Profiles, head-to-head records, searches, and ratings over time.

use minoduel_shared::protocol::{Figures, PlayerProfile, Rating, WinsAndLosses};

use super::*;

const DAY: u64 = 24 * 60 * 60;

fn person(database: &Connection, called: &str) -> Person {
    Person::called(database, &name(called)).unwrap()
}

fn profile(database: &Connection, viewer: Viewer, called: &str) -> PlayerProfile {
    profile::of(database, viewer, &person(database, called), 0).unwrap()
}

fn opponents(profile: &PlayerProfile) -> Vec<String> {
    profile.opponents.iter().map(|(name, it)| format!("{name} {}-{}", it.wins, it.losses)).collect()
}

/// It is rated if both own their names. A guest has a new id each time.
fn duel(
    database: &Connection,
    [winner, loser]: [&str; 2],
    change: impl FnOnce(&mut Record),
) -> Option<[[Rating; 2]; 2]> {
    let (id, owners) = (
        u64::from(record::count(database).unwrap()) + 1,
        [loser, winner].map(|it| owner(database, it)),
    );
    let mut record = record(id, owners[0].zip(owners[1]).map(Into::into), 10);
    record.players =
        vec![owners[0].or(Some(PlayerId(2 * id))), owners[1].or(Some(PlayerId(2 * id + 1)))];
    record.row.result.players = vec![result(loser, 2, 0), result(winner, 1, 1)];
    (record.row.result.winner, record.row.ended) = (Some(name(winner)), id);
    change(&mut record);
    record::add(database, &record, 9999).unwrap()
}

fn found(database: &Connection, viewer: Viewer, names: &[&str], among: Option<&[u64]>) -> Vec<u64> {
    let [player, against] = [0, 1].map(|at| names.get(at).map(|it| person(database, it)));
    let search = Search {
        player,
        against,
        among: among.map(|ids| ids.iter().copied().map(MatchId).collect()),
    };
    let page = queries::history(database, viewer, &search, 0, 99, 2).unwrap();
    assert_eq!(page.total as usize, page.rows.len());
    page.rows.iter().map(|it| it.id.0).collect()
}

#[test]
fn a_profile_has_the_record_against_each_opponent_through_a_rename() {
    let (_folder, database) = open();
    let [_, (bo, token)] = ["ann", "bo"].map(|it| register(&database, it));
    for pair in
        [["ann", "bo"], ["bot", "ann"], ["bo", "ann"], ["ann", "BOT"], ["ann", "bo"], ["bo", "bot"]]
    {
        duel(&database, pair, |_| {});
    }
    record::add(&database, &battle(7), 9999).unwrap();
    players::take_name(&database, bo, token, &name("zed")).unwrap();

    let ann = profile(&database, Viewer::Anyone, "ANN");
    assert_eq!((&*ann.name, ann.duels), ("ann", WinsAndLosses { wins: 3, losses: 2 }));
    assert_eq!(opponents(&ann), ["zed 2-1", "BOT 1-1"]);
    assert_eq!(Vec::from_iter(ann.ratings.iter().map(|it| it.0)), [1, 3, 5]);
    assert_eq!([ann.ratings[0].1, ann.ratings[2].1], [1662, ann.rated.unwrap().rating.value]);
    assert_eq!(opponents(&profile(&database, Viewer::Anyone, "bot")), ["ann 1-1", "zed 0-1"]);
    let record = profile::head_to_head(&database, Viewer::Anyone, &["zed", "ann"].map(name));
    assert_eq!(record.unwrap(), WinsAndLosses { wins: 1, losses: 2 });

    let all = |names: &[&str], among| found(&database, Viewer::Anyone, names, among);
    assert_eq!([all(&["zed"], None), all(&["ann", "bot"], None)], [vec![6, 5, 3, 1], vec![4, 2]]);
    assert_eq!([all(&["p3"], None), all(&["bo"], None)], [vec![7], vec![]]);
    assert_eq!([all(&[], Some(&[2, 99, 3])), all(&["zed"], Some(&[2, 3]))], [vec![3, 2], vec![3]]);
}

#[test]
fn an_unlisted_match_is_in_no_part_of_a_profile_but_for_its_players_and_the_host() {
    let (_folder, database) = open();
    let [ann, bo, cy] = ["ann", "bo", "cy"].map(|it| register(&database, it).0);
    for opponent in ["bo", "secret"] {
        duel(&database, ["ann", opponent], |it| {
            it.row.is_unlisted = true;
            it.figures = Some([Figures { pieces: 9, ticks: 60, ..Figures::default() }; 2]);
        });
    }
    for (viewer, seen) in [
        (Viewer::Anyone, 0),
        (Viewer::Player(cy), 0),
        (Viewer::Player(bo), 1),
        (Viewer::Player(ann), 2),
        (Viewer::Host, 2),
    ] {
        let it = profile(&database, viewer, "ann");
        let counts = [
            it.duels.wins as usize,
            it.opponents.len(),
            it.figures.len(),
            it.recent.pieces as usize / 9,
        ];
        let searched = [
            found(&database, viewer, &["ann"], None),
            found(&database, viewer, &[], Some(&[1, 2])),
        ];
        assert_eq!((counts, searched.map(|it| it.len())), ([seen; 4], [seen; 2]), "{viewer:?}");
        let record = profile::head_to_head(&database, viewer, &["ann", "bo"].map(name)).unwrap();
        assert_eq!([record.wins as usize, it.ratings.len()], [seen.min(1); 2], "{viewer:?}");
        assert_eq!(person(&database, "secret").is_known(&database, viewer).unwrap(), seen == 2);
    }
}

#[test]
fn a_rating_grows_uncertain_with_time_away_and_is_then_listed_last() {
    let (_folder, database) = open();
    for called in ["ann", "bo", "cy", "di"] {
        register(&database, called);
    }
    for round in 0..40 {
        duel(&database, if round % 4 == 0 { ["bo", "ann"] } else { ["ann", "bo"] }, |_| {});
        let pair = if round % 2 == 0 { ["cy", "di"] } else { ["di", "cy"] };
        duel(&database, pair, |it| it.row.ended += 200 * DAY);
    }
    let listed = |day: u64| -> Vec<_> {
        let rows = leaderboard::page(&database, day * DAY, 0, 9).unwrap().rows;
        rows.into_iter().map(|it| (it.name.to_string(), it.rating)).collect()
    };
    let provisional = |day| {
        listed(day).into_iter().map(|(name, it)| name + if it.is_provisional() { "?" } else { "" })
    };
    assert!(provisional(7).eq(["ann", "di", "cy", "bo"]));
    assert!(provisional(201).eq(["di", "cy", "ann?", "bo?"]));
    let (fresh, stale) = (listed(0)[0].1, listed(201)[2].1);
    // Glicko-2 adds the square of its volatility, 0.06 × 173.7, for each period.
    let due = (f64::from(fresh.deviation).powi(2) + 200.0 * 10.42f64.powi(2)).sqrt();
    assert!(stale.value == fresh.value && (f64::from(stale.deviation) - due).abs() < 2.0);
    assert_eq!(listed(99_999)[0].1.deviation, 350);

    let [[before, after], _] =
        duel(&database, ["cy", "ann"], |it| it.row.ended = 201 * DAY).unwrap();
    assert!(before == stale && after.value + 50 < before.value, "{before:?} {after:?}");
}

#[test]
fn a_long_career_has_graphs_of_a_bounded_size_that_end_on_the_present() {
    let (_folder, database) = open();
    database.execute_batch("BEGIN").unwrap();
    ["ann", "bo"].into_iter().for_each(|it| _ = register(&database, it));
    for count in 1..=450 {
        let figures = Figures { pieces: count, attack: 30, garbage_cleared: 6, ticks: 3600 };
        duel(&database, ["ann", "bo"], |it| it.figures = Some([Figures::default(), figures]));
    }
    database.execute_batch("COMMIT").unwrap();
    let ann = profile(&database, Viewer::Anyone, "ann");
    assert_eq!([ann.ratings.len(), ann.figures.len()], [150; 2]);
    assert_eq!(ann.ratings[149], (450, ann.rated.unwrap().rating.value));
    assert_eq!(ann.figures[149].1.rates(), Some([30.0, 7.48, 60.0]));
    assert_eq!(ann.recent.rates(), Some([30.0, 7.34, 60.0]));
    assert!(profile(&database, Viewer::Anyone, "bo").figures.is_empty());
}

#[test]
fn the_ratings_that_are_worked_out_for_an_old_database_end_on_those_that_it_has() {
    let folder = first_release();
    let database = connect(folder.path());
    let ladder = leaderboard::page(&database, 0, 0, 9).unwrap().rows;
    assert!(!ladder.is_empty());
    for row in ladder {
        let ratings = profile(&database, Viewer::Anyone, &row.name).ratings;
        assert_eq!(ratings.len() as u32, row.wins + row.losses + row.draws);
        assert_eq!(ratings.last().unwrap().1, row.rating.value);
    }
}
