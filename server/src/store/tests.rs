use minoduel_shared::{
    Time,
    protocol::{
        BattlePlayerRow, BattleRow,
        v1::{Reason, Seat, Verdict},
    },
};

use rusqlite::Connection;

use super::*;

fn duel(row: HistoryRow) -> MatchRow {
    let HistoryRow::Duel(row) = row else { panic!("{row:?} is no duel") };
    row
}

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
    Record {
        row: HistoryRow::Duel(row),
        players,
        replay: Some((0..replay_bytes).map(|byte| byte as u8).collect()),
    }
}

fn connect(folder: &Path) -> Connection {
    database::open(&path(folder), Duration::ZERO).unwrap().0
}

fn open() -> (tempfile::TempDir, Connection) {
    let folder = tempfile::tempdir().unwrap();
    let database = connect(folder.path());
    (folder, database)
}

fn look_up(database: &Connection, name: &str, token: Option<Token>) -> Claim {
    names::look_up(database, &Name::lossy(name), token.map(Into::into)).unwrap()
}

fn register(database: &Connection, name: &str) -> (PlayerId, Token) {
    let token = Token(rand::random());
    let Ok(Claim::NewOwner(id)) = names::register(database, &Name::lossy(name), token.into())
    else {
        panic!()
    };
    (id, token)
}

#[test]
fn a_name_belongs_to_its_token_until_the_host_frees_it() {
    let (folder, database) = open();
    let ((ann, token), _) = (register(&database, "ann"), register(&database, "Ann-2"));
    let claim = |name, token| look_up(&database, name, token);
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

    let ladder = queries::players(&database, 0, 9).unwrap().rows;
    let ladder: Vec<_> =
        ladder.iter().map(|row| (&*row.name, row.rating.value, row.wins, row.losses)).collect();
    assert_eq!(ladder, [("bo", 1662, 1, 0), ("ann", 1338, 0, 1)]);
    assert_eq!(
        queries::duels(&database, 1, 9).unwrap(),
        Page { offset: 1, total: 2, rows: vec![duel(rated.row)] }
    );
}

#[test]
fn the_oldest_replays_go_at_the_cap_and_every_result_stays() {
    let (_folder, database) = open();
    for (id, bytes) in (1..).zip([100, 100, 100, 300]) {
        record::add(&database, &record(id, None, bytes), 250).unwrap();
    }
    let kept: Vec<_> = queries::duels(&database, 0, 9)
        .unwrap()
        .rows
        .iter()
        .map(|row| (row.id.0, row.has_replay))
        .collect();
    assert_eq!(kept, [(4, false), (3, true), (2, true), (1, false)]);
    assert_eq!(
        queries::replay(&database, MatchId(2), 98, 5).unwrap(),
        Some((vec![98, 99].into(), 100))
    );
    assert_eq!(queries::replay(&database, MatchId(1), 0, 5).unwrap(), None);
}

#[test]
fn a_newer_or_foreign_file_is_named_and_left_untouched() {
    let (folder, database) = open();
    let path = path(folder.path());
    database.pragma_update(None, "user_version", 99).unwrap();
    drop(database);
    for (bytes, cause) in [
        (std::fs::read(&path).unwrap(), "newer minoduel"),
        (vec![7; 9000], "not a minoduel database"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        let error = StoreParts::open(folder.path(), 0).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

/// The file was written by the first release, and is never made again.
#[test]
fn the_first_releases_database_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(path(folder.path()), include_bytes!("fixtures/1.sqlite")).unwrap();
    let (database, id) = database::open(&path(folder.path()), Duration::ZERO).unwrap();
    let mut text = format!("server {id}\n");
    for row in queries::players(&database, 0, 9).unwrap().rows {
        text += &format!("{} {} {}-{}\n", row.name, row.rating.value, row.wins, row.losses);
    }
    for row in queries::duels(&database, 0, 9).unwrap().rows {
        let replay = minoduel_shared::replay::Replay::from_bytes(
            &queries::replay(&database, row.id, 0, u32::MAX).unwrap().unwrap().0,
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
    assert!(matches!(look_up(&database, "ann", Some(token)), Claim::Owner(_)));
    assert!(matches!(look_up(&database, "ann\u{200b}", None), Claim::Taken(_)));
}

#[test]
fn stored_names_that_now_count_as_one_both_keep_their_owners() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(path(folder.path()), include_bytes!("fixtures/1.sqlite")).unwrap();
    let twins = [(8, "cy"), (9, "cy\u{200b}")];
    let old = Connection::open(path(folder.path())).unwrap();
    for (id, name) in twins {
        let hash = crate::secret::SecretHash::from(Token([id; 16])).0;
        let insert = "INSERT INTO players VALUES (?1, ?2, ?2, ?3, 1500, 350, 0.06, 0, 0, 0)";
        old.execute(insert, rusqlite::params![id, name, hash]).unwrap();
    }
    let database = connect(folder.path());
    for (id, name) in twins {
        assert_eq!(
            look_up(&database, name, Some(Token([id; 16]))),
            Claim::Owner(PlayerId(id.into()))
        );
    }
    free_name(folder.path(), &Name::lossy(twins[1].1)).unwrap();
    assert_eq!(look_up(&database, "cy", Some(Token([8; 16]))), Claim::Owner(PlayerId(8)));
}

#[test]
fn a_forgotten_players_id_is_never_given_again_and_their_match_is_stored_unrated() {
    let (_folder, database) = open();
    let players = ["ann", "bo"].map(|name| register(&database, name).0);
    names::forget(&database, players[1]).unwrap();
    assert!(register(&database, "bo").0 > players[1]);
    assert_eq!(record::add(&database, &record(1, Some(players), 1), 9).unwrap(), None);
    assert!(!queries::duels(&database, 0, 1).unwrap().rows[0].rated);
}

fn writer(folder: &Path) -> (Arc<Store>, Writer, mpsc::UnboundedReceiver<Stored>) {
    let StoreParts { store, writer, stored } = StoreParts::open(folder, 1000).unwrap();
    let mut writer = writer.unwrap();
    writer.lock_timeout = Duration::ZERO;
    (store, writer, stored)
}

#[test]
fn a_result_outlasts_a_lock_and_the_end_of_its_server() {
    let (folder, other) = open();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let (store, mut first, mut stored) = writer(folder.path());
    store.record(record(1, None, 10));
    assert!(!first.write(Time::ZERO) && stored.try_recv().is_err());
    assert_eq!(
        store.complaints().collect::<Vec<_>>(),
        ["cannot write the records: database is locked"]
    );
    drop(first);

    let (store, mut second, mut stored) = writer(folder.path());
    assert!(!second.write(Time::ZERO));
    other.execute_batch("COMMIT").unwrap();
    assert!(second.write(Time::ZERO));
    assert_eq!((stored.try_recv().unwrap().id, store.complaints().count()), (MatchId(1), 0));
    assert_eq!(queries::duels(&other, 0, 9).unwrap().rows, [duel(record(1, None, 10).row)]);
    assert_eq!(std::fs::read_dir(folder.path().join("unstored")).unwrap().count(), 0);
}

#[test]
fn a_folder_that_cannot_be_made_is_tried_again() {
    let parent = tempfile::tempdir().unwrap();
    let (file, folder) = (parent.path().join("in the way"), parent.path().join("in the way/data"));
    std::fs::write(&file, "").unwrap();
    let (store, mut writer, mut stored) = writer(&folder);
    store.record(record(1, None, 10));
    assert!(!writer.write(Time::ZERO) && store.id().is_none());
    std::fs::remove_file(file).unwrap();
    assert!(writer.write(Time::ZERO) && store.id().is_some() && stored.try_recv().is_ok());
}

#[test]
fn a_writer_that_hangs_is_noticed() {
    let store = StoreParts::none().store;
    store.queue.take(Time::ZERO);
    let complaints = [4, 5].map(|seconds| {
        store.check_writer(Time::from_secs(seconds));
        store.complaints().count()
    });
    assert_eq!(complaints, [0, 1]);
}

#[test]
fn of_two_servers_in_one_folder_only_the_first_saves_and_restores() {
    let folder = tempfile::tempdir().unwrap();
    let mut writers = [(); 2].map(|()| writer(folder.path()).1);
    let saves = writers.each_mut().map(|it| (it.take_earlier_saves().is_some(), it.takes_a_save()));
    assert_eq!(saves, [(true, true), (false, false)]);

    let [mut first, mut second] = writers;
    first.add_save(Save { saved_at: 0, bytes: vec![0] }, true);
    first.write(Time::ZERO);
    drop(first);
    second.write(Time::ZERO);
    assert!(!second.takes_a_save(), "the first has crashed, and may be back");
    let mut first = writer(folder.path()).1;
    assert_eq!(first.take_earlier_saves().unwrap().len(), 1);
    first.clear_saves();
    first.write(Time::ZERO);
    drop(first);
    second.write(Time::ZERO);
    assert!(second.takes_a_save(), "the first has stopped");
}

#[test]
fn a_history_has_battles_among_its_duels_and_a_list_of_duels_pages_past_them() {
    let folder = tempfile::tempdir().unwrap();
    let (database, _) = database::open(&path(folder.path()), Duration::ZERO).unwrap();
    let player = |place| BattlePlayerRow {
        name: Name::lossy("p").numbered(place),
        team: Some(Name::lossy("Red")),
        place: place as u32,
        score: 1,
        knockouts: 2,
    };
    let battle = |id, players| {
        HistoryRow::Battle(BattleRow {
            id: MatchId(id),
            ended: 9,
            winner: Some(Name::lossy("Red")),
            reason: Reason::TopOut,
            teams: 2,
            player_count: 5,
            players: (1..=players).map(player).collect(),
            ticks: 7,
            rules: Name::lossy("league"),
            has_replay: true,
        })
    };
    for (id, kind) in (1..).zip("bdbbddb".chars()) {
        let duel = record(id, None, 10);
        let added = if kind == 'b' { Record { row: battle(id, 5), ..duel } } else { duel };
        record::add(&database, &added, 999).unwrap();
    }
    let history = queries::history(&database, 3, 3, 2).unwrap();
    assert_eq!(
        (history.total, history.rows),
        (7, vec![battle(4, 2), battle(3, 2), record(2, None, 10).row])
    );
    for offset in 0..5 {
        let page = queries::duels(&database, offset, 2).unwrap();
        let expected = [6, 5, 2].into_iter().skip(offset as usize).take(2);
        assert!(page.total == 3 && page.rows.iter().map(|row| row.id.0).eq(expected), "{page:?}");
    }
    assert_eq!(queries::replay(&database, MatchId(7), 0, 99).unwrap().unwrap().1, 10);
}
