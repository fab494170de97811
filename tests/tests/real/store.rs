//! A database that is locked or flooded.

use std::collections::HashMap;

use minoduel_shared::protocol::{
    JoinRequest, Name, Notice, Refusal, Request, Role, ServerMessage, Token,
};
use minoduel_tests::real::{
    Machine, Process, Signal, Socket, eventually, http_get, metric, person,
};
use rusqlite::Connection;

use crate::{
    api, machine_with_rules, printed,
    scripted::{pair, play, result, running_match},
    tournaments::{has_entrants, organise, until_cup},
};

/// It holds until it is dropped.
pub fn lock(machine: &Machine) -> Connection {
    let database = Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
    eventually(|| database.execute_batch("BEGIN EXCLUSIVE").map_err(|error| error.to_string()));
    database
}

fn health_becomes(address: &str, words: &str) {
    eventually(|| {
        let answer = http_get(address, "/healthz", &[]);
        answer.contains(words).then_some(()).ok_or(answer)
    });
}

fn server_with(machine: &Machine, timing: &str) -> (Process, String) {
    let server = machine.run(&format!("MINODUEL_TIMING=countdown=300,{timing} minoduel-server"));
    let address = server.address();
    (server, address)
}

#[test]
fn a_result_waits_for_a_lock_and_is_then_said_to_be_recorded() {
    let machine = Machine::default();
    let (_server, address) = server_with(&machine, "store_timeout=60000,silence_timeout=60000");
    let mut pair = pair(&address, "den", &mut HashMap::new());
    let lock = lock(&machine);
    play(&mut pair, 0, 0);
    eventually(|| {
        (metric(&address, "results_unstored") == 1).then_some(()).ok_or("no result".into())
    });
    drop(lock);
    assert!(result(&mut pair[0]).unwrap().recorded);
}

#[test]
fn a_long_lock_is_told_to_the_players_and_the_host_and_so_is_its_end() {
    let machine = Machine::default();
    let (server, address) = server_with(&machine, "store_timeout=1000,silence_timeout=60000");
    let mut pair = pair(&address, "den", &mut HashMap::new());
    let lock = lock(&machine);
    play(&mut pair, 0, 0);
    pair[0].notice(|it| *it == Notice::Storing);
    assert!(!result(&mut pair[0]).unwrap().recorded);
    pair[0].notice(|it| matches!(it, Notice::NotRecorded(_)));
    health_becomes(&address, "503 Service Unavailable");
    server.line_with("cannot write the records for now: database is locked");
    let health = machine.run(&format!("minoduel-server --listen {address} health"));
    assert!(health.failure().contains("database is locked"));
    assert_eq!(
        (metric(&address, "store_failing"), &api(&address, "/api/matches")["total"]),
        (1, &0.into())
    );

    drop(lock);
    pair[0].notice(|it| *it == Notice::Recorded);
    assert!(pair[0].until(|message| Some(matches!(message, ServerMessage::Rated { .. }))));
    health_becomes(&address, "200 OK");
    assert_eq!(
        (metric(&address, "store_failing"), &api(&address, "/api/matches")["total"]),
        (0, &1.into())
    );
}

#[test]
fn a_server_that_starts_while_locked_records_once_it_is_free() {
    let machine = Machine::default();
    drop(machine.server(""));
    let lock = lock(&machine);
    let (_server, address) = machine.server("");
    health_becomes(&address, "database is locked");
    drop(lock);
    health_becomes(&address, "200 OK");
    let mut pair = pair(&address, "den", &mut HashMap::new());
    play(&mut pair, 0, 0);
    assert!(result(&mut pair[0]).unwrap().recorded);
}

#[test]
fn a_final_and_a_ban_during_a_lock_outlast_a_stop_or_a_crash_and_the_history_agrees_with_the_bracket()
 {
    for signal in [Signal::TERM, Signal::KILL] {
        let machine = machine_with_rules();
        let (mut server, address) = server_with(&machine, "store_timeout=1000");
        organise(&machine, &address, "create cup --first-to 1 --rules quick.toml");
        let line = format!("minoduel bot {address} --tournament cup --level 1 --pps 10");
        let _bots = [&line; 2].map(|line| machine.run(line));
        has_entrants(&address, 2);
        organise(&machine, &address, "start cup");
        let lock = lock(&machine);
        let champion = until_cup(&address, |cup| Some(cup["champion"].as_str()?.to_owned()));
        // It is confirmed once it is on the disk, and so is all that came before it.
        let said = printed(&machine, &format!("minoduel admin ban troll --server {address}"));
        assert!(!said.contains("a restart would undo it"), "{said}");
        server.signal(signal);
        server.status();

        let (_server, address) = machine.server("");
        assert_eq!(api(&address, "/api/tournaments/cup")["champion"], champion);
        assert_eq!(Socket::greet(&address, "troll").welcome().err(), Some(Refusal::Banned));
        drop(lock);
        health_becomes(&address, "200 OK");
        eventually(|| match api(&address, "/api/matches") {
            history if history["total"] == 1 && history["matches"][0]["winner"] == champion => {
                Ok(())
            }
            history => Err(history.to_string()),
        });
    }
}

#[test]
fn bots_stay_for_the_result_of_a_final_that_waits_for_a_lock() {
    let machine = machine_with_rules();
    let (_server, address) = server_with(&machine, "store_timeout=60000");
    organise(&machine, &address, "create cup --first-to 1 --rules quick.toml");
    let line = format!("minoduel bot {address} --tournament cup --level 1 --pps 10 --json");
    let mut bots = [&line; 2].map(|line| machine.run(line));
    has_entrants(&address, 2);
    organise(&machine, &address, "start cup");
    let lock = lock(&machine);
    bots.iter().for_each(|bot| _ = bot.line_with("won by"));
    drop(lock);
    for bot in &mut bots {
        assert_eq!(bot.status(), Some(0));
        assert!(bot.stdout().contains("top_out") && bot.stderr().contains("saved "));
    }
}

#[test]
fn a_seat_comes_back_while_new_names_wait_for_the_disk() {
    let (machine, mut tokens) = (Machine::default(), HashMap::new());
    let (_server, address) = machine.server("");
    let [mut ann, _bo] = pair(&address, "den", &mut tokens);
    running_match(&mut ann);
    let _lock = lock(&machine);
    let _newcomers =
        ["cy", "di"].map(|name| Socket::open(&address).hello(person(name, Token(rand::random()))));
    health_becomes(&address, "database is locked");

    let mut ann = Socket::open(&address).hello(person("dena", tokens["dena"]));

    ann.request(Request::Enter(JoinRequest::new(Some(Name::lossy("den")), Role::Play)));
    // Behind the new names, her claim would fail as theirs do.
    let seat = ann.until(|message| match message {
        ServerMessage::Welcome(welcome) => welcome.identity.guest.map(|why| panic!("{why}")),
        ServerMessage::Snapshot(snapshot) => Some(snapshot.seat),
        _ => None,
    });
    assert!(seat.is_some());
}

#[test]
fn a_flood_of_queries_costs_nobody_a_result() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    machine.fill_ladder(10_000);
    let mut pair = pair(&address, "den", &mut HashMap::new());
    let _hogs: Vec<_> = (0..200)
        .map(|_| {
            let mut hog = Socket::greet(&address, "hog");
            (0..50).for_each(|_| _ = hog.request(Request::ListPlayers { offset: 9950 }));
            hog
        })
        .collect();
    play(&mut pair, 0, 0);
    assert!(result(&mut pair[0]).unwrap().recorded);
}

#[test]
fn a_long_replay_is_downloaded_whole() {
    let machine = Machine::default();
    let (server, address) = machine.server("");
    let mut pair = pair(&address, "den", &mut HashMap::new());
    play(&mut pair, 0, 0);
    let id = result(&mut pair[0]).unwrap().id;
    drop(server);
    let text: String = (0..50_000).map(|number| format!("{number} ")).collect();
    let database = Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
    assert_eq!(database.execute("UPDATE replays SET bytes = ?", [text.as_bytes()]), Ok(1));

    let (_server, address) = machine.server("");
    let answer = http_get(&address, &format!("/api/matches/{id}/replay"), &[]);
    assert!(answer.ends_with(&format!("\r\n\r\n{text}")));
}

#[test]
fn a_result_that_waits_through_a_crash_is_told_truly_before_and_after_it_is_stored() {
    let (machine, mut tokens) = (Machine::default(), HashMap::new());
    let (mut server, address) = server_with(&machine, "store_timeout=1000,silence_timeout=60000");
    let mut first = pair(&address, "den", &mut tokens);
    let database = Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
    let id = running_match(&mut first[0]).id;
    let is_saved = "SELECT 1 FROM saves WHERE instr(bytes, ?)";
    eventually(|| {
        database
            .query_row(is_saved, [id.0.to_le_bytes()], |_| Ok(()))
            .map_err(|error| error.to_string())
    });
    let lock = lock(&machine);
    first[0].request(Request::Resync);
    play(&mut first, 1, 0);
    assert!(!result(&mut first[0]).unwrap().recorded);
    server.signal(Signal::KILL);
    server.status();

    let (_server, address) = machine.server("");
    let mut winner = Socket::open(&address).hello(person("dena", tokens["dena"]));
    winner.request(Request::Enter(JoinRequest::new(None, Role::Play)));
    let result = winner.until(|message| match message {
        ServerMessage::Snapshot(snapshot) => snapshot.end,
        _ => None,
    });
    assert_eq!((result.id, result.recorded), (id, false));
    assert!(winner.until(|message| Some(
        matches!(message, ServerMessage::Room(room) if room.seats[0].as_ref()?.wins == 1)
    )));
    drop(lock);
    winner.notice(|it| *it == Notice::Recorded);
    assert_eq!(api(&address, "/api/matches")["matches"][0]["rated"], true);
}
