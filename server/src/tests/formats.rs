//! What a server stores beside its tables. Each file in `fixtures` was written by the first release of
//! its format, and is never made again: every later release must read it as it is.

use rusqlite::params;

use super::*;
use crate::store;

/// A locked room with a duel, a room with a team battle, and a room that the tournament has booked.
const SAVE_2: &[u8] = include_bytes!("fixtures/2.save");
/// In seconds since 1970.
const STORED_AT: u64 = 1_798_000_000;

/// A tournament and a ban of version 2, and the passes of version 1.
fn pinned_documents() -> Vec<(String, String)> {
    let text = include_str!("fixtures/documents.txt");
    let pairs = text.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(key, json)| (key.to_owned(), json.to_owned())).collect()
}

fn folder_with(saves: &[&[u8]], documents: &[(String, String)]) -> Rc<TempDir> {
    let folder = TestServer::new("").folder.clone();
    let database = rusqlite::Connection::open(store::path(folder.path())).unwrap();
    for bytes in saves {
        database
            .execute("INSERT INTO saves VALUES (NULL, ?, ?)", params![STORED_AT as i64, bytes])
            .unwrap();
    }
    for (key, json) in documents {
        database.execute("INSERT INTO documents VALUES (?, ?)", [key, json]).unwrap();
    }
    folder
}

/// A server that starts as soon as these were stored.
fn start_with(saves: &[&[u8]], documents: &[(String, String)]) -> TestServer {
    TestServer::start("--password sesame", folder_with(saves, documents), STORED_AT).unwrap()
}

fn member(asked: &str, byte: u8) -> Hello {
    Hello { password: Some(Line::lossy("sesame")), ..person(asked, byte) }
}

fn incident(server: &TestServer) -> String {
    server.state.metrics.recent_incident(Time::ZERO).unwrap_or_default()
}

/// The documents and the saves in a folder's database.
fn contents(folder: &TempDir) -> (Vec<(String, String)>, Vec<Vec<u8>>) {
    let database = rusqlite::Connection::open(store::path(folder.path())).unwrap();
    let mut documents = database.prepare("SELECT key, json FROM documents").unwrap();
    let mut saves = database.prepare("SELECT bytes FROM saves").unwrap();
    (
        documents.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect(),
        saves.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect(),
    )
}

#[tokio::test]
async fn a_save_of_version_2_brings_back_a_duel_with_its_people_and_its_password() {
    assert_eq!(SAVE_2[..2], [0xff, 2]);
    let server = start_with(&[SAVE_2], &[]);
    assert_eq!((incident(&server).as_str(), server.state.metrics.matches_restored.get()), ("", 2));
    let mut ann = server.connect(member("ann", 1)).await;
    let (me, den) = ann.enter(room("den")).await.unwrap();
    let [cy] = &den.queue[..] else { panic!() };
    assert_eq!((me.id, &*cy.name, den.owner, den.playing), (ann.id(), "cy", Some(cy.id), true));
    let ServerMessage::Snapshot(duel) = &ann.heard[1] else { panic!() };
    let MatchState::Duel(names, series) = &duel.state else { panic!() };
    assert_eq!((duel.players[0], names), (ann.id(), &["ann", "bo"].map(name)));
    assert_eq!((series.first_to, series.tick), (3, 6));

    let mut stranger = server.connect(member("stranger", 30)).await;
    for (password, refusal) in [("guess", Some(Refusal::Password)), ("pw", None)] {
        let request = JoinRequest { password: Some(Line::lossy(password)), ..room("den") };
        assert_eq!(stranger.enter(request).await.err(), refusal);
    }
}

#[tokio::test]
async fn a_save_of_version_2_brings_back_a_battle_with_its_teams_and_handicaps() {
    let server = start_with(&[SAVE_2], &[]);
    let mut ed = server.connect(member("ed", 5)).await;
    let (_, pit) = ed.enter(room("pit")).await.unwrap();
    let seat = pit.seats[1].as_ref().unwrap();
    let field = |name: &str, value: &str| vec![(name.to_owned(), value.to_owned())];
    assert_eq!((seat.id, seat.team), (ed.id(), Some(TeamPlace { team: 1, is_picked: true })));
    assert_eq!((&seat.handicap, &pit.rules), (&field("garbage_rows", "2"), &field("travel", "40")));
    let ServerMessage::Snapshot(battle) = &ed.heard[1] else { panic!() };
    let MatchState::Battle(series) = &battle.state else { panic!() };
    assert!(battle.players.iter().eq(pit.seats.iter().flatten().map(|seat| &seat.id)));
    assert_eq!(series.seats.iter().map(|seat| seat.tick).collect::<Vec<_>>(), [6; 3]);
}

#[tokio::test]
async fn a_tournament_of_version_2_comes_back_with_its_roles_its_result_and_its_room() {
    let server = start_with(&[SAVE_2], &pinned_documents());
    assert_eq!(incident(&server), "");
    let (cup, role) = server.connect(member("ann", 1)).await.cup().await;
    let mut names = entrants(&cup);
    names.sort_unstable();
    assert_eq!(
        (names, &cup.applicants[..]),
        (vec!["gus", "hal", "ida", "typed"], &[name("late")][..])
    );
    assert!(role.is_organiser && cup.summary.state == Stage::Running);
    let results = cup.rounds.iter().flat_map(|round| &round.matches).filter_map(|it| it.result);
    let awarded =
        SlotResult { winner: Some(1), score: [1, 2], decision: Decision::Awarded, counts: true };
    assert_eq!(results.collect::<Vec<_>>(), [awarded]);

    let mut hal = server.connect(member("hal", 8)).await;
    assert!(hal.cup().await.1.is_called);
    let booked = JoinRequest::existing(cup.calls[0].room.clone(), Role::Play);
    let (me, state) = hal.enter(booked).await.unwrap();
    assert!(
        state.is_booked && state.seats.iter().flatten().any(|it| it.id == me.id && it.connected)
    );
}

#[tokio::test]
async fn a_ban_of_version_2_comes_back_with_its_device_its_address_and_whom_it_lets_in() {
    let server = start_with(&[], &pinned_documents());
    for (host, hello, refusal) in [
        (1, on_device(30, member("troll", 20)), Some(Refusal::Banned)),
        (1, on_device(20, member("angel", 31)), Some(Refusal::KeptOut)),
        (7, member("angel", 31), Some(Refusal::KeptOut)),
        (7, member("friend", 21), None),
    ] {
        assert_eq!(server.refusal(host, hello).await, refusal);
    }
}

#[tokio::test]
async fn the_passes_of_version_1_still_get_past_a_guesser() {
    let server = start_with(&[], &pinned_documents());
    for _ in 0..30 {
        server
            .refusal(1, Hello { password: Some(Line::lossy("guess")), ..person("thief", 30) })
            .await;
    }
    assert_eq!(server.refusal(1, member("new", 31)).await, Some(Refusal::TooManyGuesses(10)));
    assert_eq!(server.refusal(1, member("ann", 1)).await, None);
}

#[test]
fn no_server_starts_without_a_ban_or_a_tournament_that_is_newer_or_damaged_and_both_are_left_as_they_are()
 {
    let needed = pinned_documents().into_iter().filter(|(key, _)| key.contains('/'));
    let needed: Vec<_> = needed.collect();
    assert_eq!(needed.len(), 2);
    for (key, json) in needed {
        let (version, rest) = json.split_once(',').unwrap();
        assert!(version.starts_with("{\"version\":"), "{key} starts with its version");
        for (json, cause) in [
            (format!("{{\"version\":99,{rest}"), "newer minoduel (version 99)"),
            (json[..json.len() / 2].to_owned(), "EOF"),
            (format!("{version}}}"), "missing field"),
        ] {
            let stored = [(key.clone(), json)];
            let folder = folder_with(&[SAVE_2], &stored);
            let error = TestServer::start("", folder.clone(), STORED_AT).err().unwrap().to_string();
            assert!(error.contains(&key) && error.contains(cause), "{error}");
            assert_eq!(contents(&folder), (stored.to_vec(), vec![SAVE_2.to_vec()]));
        }
    }
}

#[tokio::test]
async fn passes_that_cannot_be_read_only_have_everyone_give_the_password() {
    let server = start_with(&[], &[("passes".to_owned(), "{\"version\":99}".to_owned())]);
    assert!(incident(&server).contains("newer minoduel (version 99)"), "{}", incident(&server));
    assert_eq!(server.refusal(1, person("ann", 1)).await, Some(Refusal::ServerPassword));
    assert_eq!(server.refusal(1, member("ann", 1)).await, None);
}

#[test]
fn a_save_from_a_later_release_is_named_as_such_and_opens_no_room() {
    let server = start_with(&[&[&[0xff, 3], &SAVE_2[2..]].concat()], &[]);
    assert!(incident(&server).contains("newer minoduel (version 3)"), "{}", incident(&server));
    assert!(server.state.lobby.list(Time::ZERO).rooms.is_empty());
}

/// Release 8948b01 was killed after a final that ended while its database was locked. The result waits
/// in a file, the bracket does not have it, and the save has the room as it was before.
fn split_final(edit: impl Fn(&str) -> String, has_room: bool) -> TestServer {
    const RESULT: &str = "b2ea6d2273c26c2a.result";
    let fixture =
        |file| format!("{}/src/tests/fixtures/split-final/{file}", env!("CARGO_MANIFEST_DIR"));
    let document = std::fs::read_to_string(fixture("document.txt")).unwrap();
    let (key, json) = document.trim_end().split_once(' ').unwrap();
    let save = std::fs::read(fixture("1.save")).unwrap();
    let saves = if has_room { &[&save[..]][..] } else { &[] };
    let folder = folder_with(saves, &[(key.to_owned(), edit(json))]);
    let unstored = folder.path().join("unstored");
    std::fs::create_dir_all(&unstored).unwrap();
    std::fs::copy(fixture(RESULT), unstored.join(RESULT)).unwrap();
    TestServer::start("", folder, STORED_AT).unwrap()
}

fn champion(server: &TestServer) -> Option<Name> {
    server.state.tournaments.feed.listed_for(None)[0].summary.champion.clone()
}

#[test]
fn a_result_that_the_release_kept_from_its_bracket_is_counted() {
    for has_room in [false, true] {
        let server = split_final(str::to_owned, has_room);
        assert_eq!((incident(&server).as_str(), champion(&server)), ("", Some(name("ann"))));
        assert_eq!(champion(&server.restart()), Some(name("ann")));
    }
    // With its room, it is known for the tournament's whatever its players are called by now.
    let renamed = split_final(|json| json.replace("\"ann\"", "\"anna\""), true);
    assert_eq!(champion(&renamed), Some(name("anna")));
}

#[test]
fn a_result_that_the_release_had_counted_or_that_was_on_other_terms_is_left_out() {
    let undone = format!("\"counted\":[{}]", 0xb2ea_6d22_73c2_6c2a_u64);
    for has_room in [false, true] {
        let server = split_final(|json| json.replace("\"counted\":[]", &undone), has_room);
        assert_eq!(champion(&server), None);
    }
    let longer =
        split_final(|json| json.replace("\"first_to\",\"1\"", "\"first_to\",\"3\""), false);
    assert_eq!(champion(&longer), None);
}
