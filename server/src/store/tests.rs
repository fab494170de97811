use minoduel_shared::protocol::v1::{Reason, Seat, Verdict};

use super::*;

fn record(id: u64, players: Option<[PlayerId; 2]>, replay_bytes: usize) -> Record {
    let (names, verdict) = (
        ["ann", "bo"].map(Name::lossy),
        Verdict { winner: Some(Seat::Two), reason: Reason::TopOut },
    );
    let rules = Name::lossy("standard");
    let row = MatchRow {
        id: MatchId(id),
        ended: 9,
        names,
        verdict,
        score: [1, 2],
        ticks: 7,
        rules,
        rated: players.is_some(),
        has_replay: true,
    };
    Record { row, players, replay: Some((0..replay_bytes).map(|byte| byte as u8).collect()) }
}

fn open(replay_bytes: u64) -> (tempfile::TempDir, Database) {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::open(&path(folder.path()), replay_bytes).unwrap();
    (folder, database)
}

fn register(database: &mut Database, name: &str) -> (PlayerId, Token) {
    let token = Token(rand::random());
    let Ok(Claim::Owner(id)) = database.identify(&Name::lossy(name), Some(token), true) else {
        panic!()
    };
    (id, token)
}

#[test]
fn a_name_belongs_to_its_token_until_the_host_frees_it() {
    let (folder, mut database) = open(0);
    let ((ann, token), _) = (register(&mut database, "ann"), register(&mut database, "Ann-2"));
    let mut claim = |name, token| database.identify(&Name::lossy(name), token, false).unwrap();
    assert_eq!(claim("ANN", Some(token)), Claim::Owner(ann));
    assert_eq!(
        [claim("ann", None), claim("ann", Some(Token([0; 16])))],
        [(); 2].map(|()| Claim::Taken(Name::lossy("ann-3")))
    );

    free_name(folder.path(), &Name::lossy("Ann")).unwrap();
    assert_eq!(claim("ann", Some(token)), Claim::Free);
    assert!(free_name(folder.path(), &Name::lossy("ann")).is_err());
    drop(database);
    assert!(!std::fs::read(path(folder.path())).unwrap().windows(16).any(|bytes| bytes == token.0));
}

#[test]
fn a_rated_match_moves_both_ratings_and_the_same_match_is_never_stored_twice() {
    let (_folder, mut database) = open(1000);
    let players = ["ann", "bo", "idle"].map(|name| register(&mut database, name).0);
    let rated = record(1, Some([players[0], players[1]]), 10);
    let values = database
        .record(&rated)
        .unwrap()
        .unwrap()
        .map(|seat| seat.map(|rating| (rating.value, rating.deviation)));
    assert_eq!(values, [[(1500, 350), (1338, 290)], [(1500, 350), (1662, 290)]]);
    assert!(database.record(&rated).is_err());
    assert_eq!(database.record(&record(2, None, 10)).unwrap(), None);

    let ladder = database.players(0, 9).unwrap().rows;
    let ladder: Vec<_> =
        ladder.iter().map(|row| (&*row.name, row.rating.value, row.wins, row.losses)).collect();
    assert_eq!(ladder, [("bo", 1662, 1, 0), ("ann", 1338, 0, 1)]);
    assert_eq!(
        database.matches(1, 9).unwrap(),
        Page { offset: 1, total: 2, rows: vec![rated.row] }
    );
}

#[test]
fn the_oldest_replays_go_at_the_cap_and_every_result_stays() {
    let (_folder, mut database) = open(250);
    for (id, bytes) in (1..).zip([100, 100, 100, 300]) {
        database.record(&record(id, None, bytes)).unwrap();
    }
    let kept: Vec<_> =
        database.matches(0, 9).unwrap().rows.iter().map(|row| (row.id.0, row.has_replay)).collect();
    assert_eq!(kept, [(4, false), (3, true), (2, true), (1, false)]);
    assert_eq!(database.replay(MatchId(2), 98, 5).unwrap(), Some((vec![98, 99].into(), 100)));
    assert_eq!(database.replay(MatchId(1), 0, 5).unwrap(), None);
}

#[test]
fn a_newer_or_foreign_file_is_named_and_left_untouched() {
    let (folder, database) = open(0);
    let path = path(folder.path());
    database.connection.pragma_update(None, "user_version", 99).unwrap();
    drop(database);
    for (bytes, cause) in [
        (std::fs::read(&path).unwrap(), "newer minoduel"),
        (vec![7; 9000], "not a minoduel database"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        let error = Store::open(folder.path(), 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

/// The file was written by the first release, and is never made again.
#[test]
fn the_first_releases_database_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(path(folder.path()), include_bytes!("fixtures/1.sqlite")).unwrap();
    let mut database = Database::open(&path(folder.path()), u64::MAX).unwrap();
    let mut text = format!("server {}\n", database.id);
    for row in database.players(0, 9).unwrap().rows {
        text += &format!("{} {} {}-{}\n", row.name, row.rating.value, row.wins, row.losses);
    }
    for row in database.matches(0, 9).unwrap().rows {
        let replay = minoduel_shared::replay::Replay::from_bytes(
            &database.replay(row.id, 0, u32::MAX).unwrap().unwrap().0,
        )
        .unwrap();
        assert_eq!(
            (replay.verify(), replay.verdict(), replay.ticks()),
            (Ok(()), Some(row.verdict.into()), row.ticks)
        );
        text += &format!(
            "{} {} {} {:?} rated {}\n",
            row.id, row.names[0], row.names[1], row.score, row.rated
        );
    }
    assert_eq!(text, include_str!("fixtures/1.txt"));
    let token = serde_json::from_str(include_str!("fixtures/1-ann.json")).unwrap();
    assert!(matches!(
        database.identify(&Name::lossy("ann"), Some(token), false),
        Ok(Claim::Owner(_))
    ));
}
