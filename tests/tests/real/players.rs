//! A player keeps their rating and roles through a rename, a restart, a new machine and a lost token.

use std::collections::HashMap;

use minoduel_session::name_code::NameCode;
use minoduel_shared::protocol::{PlayerId, Refusal, Request, RoomRequest, ServerMessage, Token};
use minoduel_tests::real::{Machine, Signal, Socket, eventually};
use serde_json::{Value, json};

use crate::{
    api, printed,
    scripted::{owner, pair, play, result, seat_in},
    tournaments::{has_entrants, organise, until_cup},
};

fn code_in(output: &str) -> NameCode {
    let code = output.lines().find_map(|line| line.strip_prefix("Code:")?.parse().ok());
    code.unwrap_or_else(|| panic!("no code in:\n{output}"))
}

/// The code of a name that the machine owns, or now takes.
pub fn name_code(machine: &Machine, address: &str, name: &str) -> NameCode {
    code_in(&printed(machine, &format!("minoduel name {address} --name {name}")))
}

/// Has `dena` win a rated match, and gives that player's connection.
fn win_a_match(address: &str, token: Token) -> Socket {
    let mut pair = pair(address, "den", &mut HashMap::from([("dena".to_owned(), token)]));
    play(&mut pair, 1, 0);
    assert!(result(&mut pair[0]).unwrap().recorded);
    let [winner, _] = pair;
    winner
}

/// The best player's name and rating.
fn leader(address: &str) -> Value {
    let first = &api(address, "/api/leaderboard")["players"][0];
    json!([first["name"], first["rating"]])
}

#[test]
fn a_clean_restart_keeps_a_room_s_owner_whoever_is_back_first() {
    let machine = Machine::default();
    let (mut server, address) = machine.server("");
    // Gives the room's owner, as the newcomer is told of it.
    let enter = |address: &str, name: &str, byte: u8| -> (Socket, PlayerId, Option<PlayerId>) {
        let mut socket = owner(address, name, Token([byte; 16]));
        socket.request(Request::Enter(seat_in("den")));
        let me = socket
            .until(|it| if let ServerMessage::Entered { me, .. } = it { Some(me) } else { None });
        let room =
            socket.until(|it| if let ServerMessage::Room(room) = it { Some(room) } else { None });
        (socket, me.id, room.owner)
    };
    let (_ann, ann, _) = enter(&address, "ann", 1);
    let (_bo, _, first_owner) = enter(&address, "bo", 2);
    assert_eq!(first_owner, Some(ann));
    server.signal(Signal::TERM);
    assert_eq!(server.status(), Some(0));

    let (_server, address) = machine.server("");
    let (mut bo, ..) = enter(&address, "bo", 2);
    let (mut socket, id, later_owner) = enter(&address, "ann", 1);
    assert_eq!((id, later_owner), (ann, Some(ann)));
    let add_bot = RoomRequest::AddBot { level: 1 };
    assert_eq!(bo.ask(add_bot.clone()), Err(Refusal::NotOwner));
    socket.ask(add_bot).unwrap();
}

#[test]
fn the_host_s_recovery_code_gives_a_name_back_once_with_its_rating_and_its_place() {
    let [attic, lost, new, thief] = [(); 4].map(|()| Machine::default());
    let (_server, address) = attic.server("");
    let old = name_code(&lost, &address, "dena");
    let mut connected = win_a_match(&address, old.token);
    for line in ["create cup", "add cup dena"] {
        organise(&attic, &address, line);
    }
    let recover = |name: &str| format!("minoduel admin recover {name} --server {address}");
    let take = |code: &NameCode| format!("minoduel name {address} --code {code}");
    assert!(thief.run(&recover("dena")).failure().contains("only the host"));
    assert!(attic.run(&recover("cy")).failure().contains("nobody owns the name cy"));

    let code = code_in(&printed(&attic, &recover("dena")));
    assert!(printed(&new, &take(&code)).contains("is now yours"));
    assert_eq!(connected.refusal(), Refusal::Replaced);
    for used in [&code, &old] {
        assert!(thief.run(&take(used)).failure().contains("that code is not right"));
    }
    let join = format!("minoduel join {address} --name dena");
    lost.terminal(&join).sees("dena-2 (you)");
    new.terminal(&format!("{join} --tournament cup")).sees("You have signed up as dena");
    has_entrants(&address, 1);
    assert_eq!(leader(&address), json!(["dena", 1662]));
}

#[test]
fn a_name_s_code_brings_the_organiser_s_role_to_a_second_machine_and_the_first_keeps_it() {
    let [attic, desktop, laptop] = [(); 3].map(|()| Machine::default());
    let (_server, address) = attic.server("");
    organise(&desktop, &address, "create cup --name org");
    let add = format!("minoduel tournament add cup ann --name org --server {address}");
    let refusal = laptop.run(&add).failure();
    assert!(
        refusal.contains("organiser, org, can do that, and that name belongs to another device")
    );

    let code = name_code(&desktop, &address, "org");
    printed(&laptop, &format!("minoduel name {address} --code {code}"));
    printed(&laptop, &add);
    organise(&desktop, &address, "add cup bo --name org");
    has_entrants(&address, 2);
    // Another player on the same machine is not the organiser.
    let other = desktop.run(&format!("minoduel tournament start cup --name cy --server {address}"));
    assert!(other.failure().contains("only the tournament's organiser"));
}

#[test]
fn a_new_name_in_the_settings_renames_the_player_and_the_flag_is_another_player() {
    let (attic, flat) = (Machine::default(), Machine::default());
    let (_server, address) = attic.server("");
    flat.configure("name = \"dena\"\n");
    let token = name_code(&flat, &address, "dena").token;
    win_a_match(&address, token);
    for line in ["create cup", "add cup dena"] {
        organise(&flat, &address, line);
    }

    let ann = flat.terminal("minoduel");
    ann.sees("Play a bot").send("s");
    ann.choose("Name").send("ann\r");
    eventually(|| {
        let config = std::fs::read_to_string(flat.home().join("config.toml")).unwrap();
        config.contains("\"ann\"").then_some(()).ok_or(config)
    });
    ann.send("\x1b");
    ann.choose("Join a game").sees("Address").send(&format!("{address}\r"));
    until_cup(&address, |cup| (cup["standings"][0]["name"] == "ann").then_some(()));
    eventually(|| {
        let leader = leader(&address);
        (leader == json!(["ann", 1662])).then_some(()).ok_or(leader.to_string())
    });
    assert_eq!(api(&address, "/api/matches")["matches"][0]["winner"], "ann");
    organise(&flat, &address, "add cup bo");

    assert_eq!(name_code(&flat, &address, "ann").token, token);
    assert_ne!(name_code(&flat, &address, "cy").token, token);
    assert_eq!(leader(&address), json!(["ann", 1662]));
}
