//! Rooms, the queue, the TV and the server's own life. The queue's order is tested in the server.

use minoduel_shared::protocol::{
    Hello, JoinRequest, Line, Name, Notice, Refusal, Request, Role, RoomRequest, Token, Who,
};
use minoduel_tests::real::{Machine, Pty, Signal, Socket, eventually, http_get};
use serde_json::json;

use crate::{Duel, api, look, machine_with_rules};

#[test]
fn a_third_player_watches_in_the_queue_and_the_bell_rings_for_their_turn() {
    let duel = Duel::start("", ["ann", "bo"]);
    let [ann, bo] = &duel.players;
    let third = duel.machine.terminal(&format!("minoduel join {} --name cy", duel.address));
    third.sees("Q joins the queue in room-1").send("q");
    third.sees("You are number 1 in the queue").sees("ann").sees("bo");
    assert!(!third.raw().split("\x1b[?1049h").nth(1).unwrap().contains('\x07'));

    bo.send(&"v ".repeat(30));
    third.sees("Your turn! Press Enter within 2");
    assert!(third.raw().split("\x1b[?1049h").nth(1).unwrap().contains('\x07'));
    bo.sees("No. 1 in queue");
    look::result_takes_keys(ann).sees("Enter: Next match").send("\r");
    // With the other player frozen, the round's first tick waits for as long as this takes.
    third.sees("READY");
    ann.signal(Signal::STOP);
    third.send("\r");

    // The new player thinks better of it as the round starts, and then queues again.
    third.sees("first to 1").sees("help").sees("0:00").send("\x1b");
    third.choose("Resign").choose("Yes, resign");
    bo.sees("Cancelled");
    ann.signal(Signal::CONT);
    bo.sees("Your turn!");
    third.sees("No. 1 in queue");
    let room = &api(&duel.address, "/api/rooms")["rooms"][0];
    assert_eq!((&room["players"], &room["queue"]), (&json!(["ann", "bo"]), &json!(1)));
}

#[test]
fn the_list_is_live_a_password_is_asked_for_and_chat_is_text() {
    let machine = Machine::default();
    let (_server, address) = machine.server("--name Attic --welcome Snacks!");
    let guest = machine.terminal("minoduel --name bo");
    guest.choose("Join a game");
    assert!(!guest.sees("The LAN is not searched").text().contains("firewall"));
    guest.send(&format!("{address}\r"));
    guest.sees("Attic").sees("Snacks!").sees("1 person is here");

    let owner = machine.terminal(&format!(
        "minoduel join {address} --name ann --room den --password pw --rules league"
    ));
    guest.sees("has a password").choose("ann is waiting");
    guest.sees("This room has a password").send("wp\r");
    guest.sees("That password is wrong").send("pw\r");
    guest.sees("rules, first to 2").send("t");
    guest.sees("Say:").send("<b>%s</b> {0}\r");
    owner.sees("bo: <b>%s</b> {0}");

    let mut rooms = machine.run(&format!("minoduel rooms {address} --json"));
    assert_eq!(rooms.status(), Some(0));
    let den = json!({"name": "den", "players": ["ann", "bo"], "playing": false, "queue": 0, "spectators": 0, "rules": "league", "first_to": 2, "locked": true, "seats": 2, "teams": 0, "booked": false});
    assert_eq!(rooms.stdout(), format!("{den}\n"));
    assert_eq!(
        api(&address, "/api/rooms"),
        json!({"server": "Attic", "people": 2, "rooms": [den]})
    );
    assert!(
        machine.run(&format!("minoduel bot {address} --room den")).failure().contains("--password")
    );

    [&owner, &guest].into_iter().for_each(|terminal| terminal.send("\x03"));
    eventually(|| {
        Some(http_get(&address, "/metrics", &[]))
            .filter(|text| text.contains("minoduel_rooms 0"))
            .ok_or("the room stays".into())
    });
    let again = machine.terminal("minoduel");
    again.choose("Join a game");
    again.sees(&format!("Attic ({address}, used before)")).sees("0 people");
}

#[test]
fn people_who_come_at_once_are_paired() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let mut crowd: Vec<_> = (0..40).map(|_| Socket::greet(&address, "ann")).collect();
    let anywhere = Request::Enter(JoinRequest::new(None, Role::Play));
    crowd.iter_mut().for_each(|socket| _ = socket.request(anywhere.clone()));
    assert!(crowd.iter_mut().all(Socket::is_open));
    let listed = http_get(&address, "/api/rooms", &[]);
    assert_eq!(
        listed.matches(r#""players":["ann","ann-2"],"playing":false,"queue":0"#).count(),
        20,
        "{listed}"
    );
}

#[test]
fn the_tv_moves_from_match_to_match() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let tv = machine.terminal(&format!("minoduel watch {address}"));
    tv.sees("Waiting for a match");
    for room in ["red", "blue"] {
        let bots = ["1", "2"].map(|number| {
            machine.run(&format!("minoduel bot {address} --room {room} --name {room}{number}"))
        });
        tv.sees(&format!("{room}1")).sees(&format!("{room}2"));
        look::round_has_begun(&tv);
        bots[0].signal(Signal::INT);
        tv.sees(&format!("{room}2 wins"));
    }
}

pub fn invitation(host: &Pty) -> String {
    let text = host.sees("Invite: minoduel join 127.0.0.1:").text();
    text.split("minoduel join ").nth(1).unwrap().split_whitespace().next().unwrap().to_owned()
}

#[test]
fn a_host_who_quits_forfeits_and_the_guest_keeps_the_result() {
    let machine = machine_with_rules();
    let host = machine.terminal("minoduel host --name ann --rules still.toml");
    let address = invitation(&host);
    let guest = machine.terminal(&format!("minoduel join {address} --name bo"));
    for player in [&guest, &host] {
        player.sees("Press Enter").send("\r");
    }
    look::round_has_begun(&guest);
    host.send("\x03");
    host.sees("you lose the match").choose("Quit");
    guest.sees("The server has stopped").sees("bo wins");
}

#[test]
fn a_host_shows_how_to_join_and_is_warned_before_dropping_the_others() {
    let machine = Machine::default();
    let mut host = machine.terminal("minoduel host --name ann");
    let address = invitation(&host);
    host.sees(&format!("http://{address}/")).send("i");
    host.sees("opens this link").sees("█▀▀▀▀▀█").send(" ");
    let guest = machine.terminal(&format!("minoduel join {address} --name bo"));
    guest.sees("ann");

    host.send("\x1b");
    host.sees("Kick someone").choose("Leave");
    guest.sees("Free seat").sees("O options");
    host.sees("bo is waiting").send("\x03");
    host.sees("person is disconnected").choose("Quit");
    assert_eq!(host.ends_cleanly(), 0);
    guest.sees("The server has stopped");
    assert!(
        std::fs::read_to_string(machine.home().join("server.log"))
            .unwrap()
            .contains("room-1: opened")
    );
}

#[test]
fn sigterm_tells_the_players_and_waits_for_the_match() {
    let mut duel = Duel::start("--stop-grace 600", ["ann", "bo"]);
    duel.server.signal(Signal::TERM);
    duel.players[0].sees("Matches have 600 s to finish");
    assert!(!duel.server.has_ended());
    let health = format!("minoduel-server --listen {} health", duel.address);
    assert_eq!(duel.machine.run(&health).status(), Some(0));
    duel.players[1].send(&"v ".repeat(30));
    assert_eq!(duel.server.status(), Some(0));
    duel.server.line_with("won by ann (top_out)");
    assert!(duel.machine.run(&health).failure().contains("no healthy server"));
}

#[test]
fn a_match_that_outlasts_the_stop_grace_is_warned_and_goes_on_at_the_next_start() {
    let mut duel = Duel::start("--stop-grace 6", ["ann", "bo"]);
    let mut watcher = Socket::enter(&duel.address, "tv", "room-1", Role::Watch);
    duel.server.signal(Signal::TERM);
    for seconds in [6, 5] {
        assert_eq!(watcher.notice(|_| true), Notice::Stopping { seconds });
    }
    assert_eq!(duel.server.status(), Some(0));
    duel.players[0].sees("The server has stopped. It keeps the match for ten minutes");
    let _server = duel.machine.server(&format!("--listen {}", duel.address));
    duel.players[0].sees("The match goes on");
}

#[test]
fn an_anonymous_connection_only_watches() {
    let (_server, address) = Machine::default().server("");
    let _ann = Socket::enter(&address, "ann", "den", Role::Play);
    let mut tv = Socket::open(&address).hello(Hello::new(Who::Tv, Token([7; 16])));
    let enter = |role| Request::Enter(JoinRequest::new(Some(Name::lossy("den")), role));
    tv.ask(enter(Role::Watch)).unwrap();
    let needing_a_name = [
        Request::Rename(Name::lossy("bo")),
        RoomRequest::Chat(Line::lossy("boo")).into(),
        RoomRequest::TakeRole(Role::Play).into(),
        enter(Role::Play),
    ];
    for request in needing_a_name {
        assert_eq!(tv.ask(request), Err(Refusal::Anonymous));
    }
    assert_eq!(api(&address, "/api/rooms")["people"], 1);
}

#[test]
fn an_invitation_that_is_typed_as_an_address_leads_to_its_room() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let guest = machine.terminal("minoduel --name bo");
    guest.choose("Join a game").sees("Address").send(&format!("http://{address}/#room=den&play\r"));
    guest.sees("bo (you)").sees("den");
}
