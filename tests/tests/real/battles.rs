//! Battles between the real programs.

use std::time::Duration;

use minoduel_shared::protocol::{JoinRequest, Reply, Request, Role, ServerMessage};
use minoduel_tests::real::{Machine, Process, Proxy, Signal, Socket, eventually};
use serde_json::{Value, json};

use crate::{api, machine_with_rules};

/// With these no round ends before gravity ends it, after about a quarter of a minute.
const SLOW_START_RULES: &str =
    "attack_plain = [1, 1, 2, 4]\ngravity_rise_after = 12\ngravity_rise = 1\nlock_delay = 1\n";

fn bots(machine: &Machine, address: &str, count: usize, flags: &str) -> Vec<Process> {
    let line = |number| {
        format!(
            "minoduel bot {address} --name bot{number} --room den --level 2 --json --matches 1 {flags}"
        )
    };
    (0..count).map(|number| machine.run(&line(number))).collect()
}

/// Waits until the room's battle has been played for a second.
fn is_under_way(machine: &Machine, address: &str) {
    machine.terminal(&format!("minoduel watch {address} --room den")).until(
        "the clock",
        |screen| {
            let text = screen.contents();
            (text.contains("E all") && text.contains(" 0:0") && !text.contains("0:00"))
                .then_some(())
        },
    );
}

/// All that every client has to agree on.
fn common(mut result: Value) -> Value {
    result["waited_ms"].take();
    result
}

#[test]
fn eight_bots_play_over_a_slow_link_and_nobody_waits_for_one_that_is_frozen() {
    let machine = Machine::default();
    // The window has to cover a crowded machine's own stalls too.
    std::fs::write(machine.home().join("slow.toml"), format!("{SLOW_START_RULES}travel = 60\n"))
        .unwrap();
    let (_server, address) = machine.server("");
    let proxy = Proxy::start(&address, Duration::from_millis(150));
    let bots = bots(&machine, &proxy.address, 8, "--seats 8 --first-to 1 --rules slow.toml");
    is_under_way(&machine, &address);
    assert_eq!(api(&address, "/api/rooms")["rooms"][0]["players"].as_array().unwrap().len(), 8);
    bots[0].signal(Signal::STOP);
    // The length of the fault, and no wait for anything.
    std::thread::sleep(Duration::from_secs(6));
    bots[0].signal(Signal::CONT);

    let results: Vec<_> = bots.iter().map(Process::result).collect();
    for result in &results[1..] {
        assert_eq!(result["waited_ms"], 0, "{result}");
        assert_eq!(common(result.clone()), common(results[0].clone()));
    }
    let (result, first) = (&results[0], &results[0]["players"][0]);
    assert_eq!((&result["desyncs"], &result["reason"]), (&json!(0), &json!("top_out")));
    assert_eq!(
        [&first["name"], &first["place"], &first["team"]],
        [&result["winner"], &json!(1), &Value::Null]
    );

    let file = bots[3].line_with("saved ").rsplit(' ').next().unwrap().to_owned();
    let verified = machine.run(&format!("minoduel replay {file} --json")).result();
    assert_eq!(common(verified), common(result.clone()));
    let row = &api(&address, "/api/matches")["matches"][0];
    assert_eq!(
        [&row["winner"], &row["ticks"], &row["rated"]],
        [&result["winner"], &result["ticks"], &json!(false)]
    );
    assert_eq!(row["standings"][7]["name"], result["players"][7]["name"]);
}

#[test]
fn a_team_battle_of_two_rounds_with_a_tbp_bot_outlasts_a_killed_server() {
    let machine = machine_with_rules();
    let (server, address) = machine.server("");
    let room = "--seats 4 --teams 2 --first-to 2 --rules quick.toml --pps 4";
    let mut players = bots(&machine, &address, 3, room);
    players.push(machine.run(&format!(
        "minoduel bot {address} --room den --tbp sample-bot --json --matches 1 {room}"
    )));
    is_under_way(&machine, &address);
    drop(server);
    let _server = machine.server(&format!("--listen {address}"));

    let result = common(players[0].result());
    assert!(players.iter().all(|player| common(player.result()) == result));
    let everyone = result["players"].as_array().unwrap();
    let winners: Vec<_> =
        everyone.iter().filter(|player| player["team"] == result["winner"]).collect();
    assert_eq!((everyone.len(), winners.len()), (4, 2), "{result}");
    assert!(winners.iter().all(|player| result["score"][player["name"].as_str().unwrap()] == 2));
    assert!(everyone.iter().all(|player| player["pieces"].as_u64() > Some(5)));
    assert_eq!(api(&address, "/api/matches")["total"], 1);
}

#[test]
fn battles_are_listed_as_duels_are_and_a_newcomer_gets_a_duel_first() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let played = bots(&machine, &address, 3, "--seats 3 --first-to 1 --rules quick.toml --pps 8");
    played[0].result();
    let waiting = machine.run(&format!("minoduel bot {address} --room hall --seats 9"));
    waiting.line_with("in room");

    let mut ann = Socket::greet(&address, "ann");
    let Ok(Reply::Rooms(list)) = ann.ask(Request::ListRooms { offset: 0 }) else { panic!() };
    assert!(list.rooms.iter().any(|room| &*room.name == "hall" && room.seats == 9), "{list:?}");
    let Ok(Reply::Matches(page)) =
        ann.ask(Request::ListMatches { offset: 0, filter: Default::default() })
    else {
        panic!()
    };
    assert_eq!(
        (page.total, page.rows[0].result.is_battle, page.rows[0].result.players.len()),
        (1, true, 3)
    );
    let mut request = JoinRequest::new(None, Role::Play);
    request.setup.options = vec![("seats".into(), "2".into())];
    ann.request(Request::Enter(request));
    let room = ann
        .until(|it| if let ServerMessage::Entered { room, .. } = it { Some(room) } else { None });
    assert!(room.starts_with("room-"));

    // Whoever asks for no kind of room gets the duel first, and then the battle.
    let seats_of = |flags| {
        let newcomer = machine.run(&format!("minoduel bot {address} {flags}"));
        (newcomer.line_with("in room"), newcomer)
    };
    assert!(seats_of("--name a --seats 5").0.contains("hall"));
    let (duel, _stays) = seats_of("--name b");
    assert!(duel.contains(&*room) && seats_of("--name c").0.contains("hall"));
}

#[test]
fn bots_fill_a_room_as_far_as_the_server_has_them() {
    let machine = Machine::default();
    let (_server, address) = machine.server("--max-bots 4");
    let ann = machine.terminal(&format!("minoduel join {address} --name ann --seats 100"));
    ann.sees("1 of 100 seats").send("\x1b");
    ann.choose("Fill with bots").sees("Bot level").send("\r");
    ann.sees("limit of 4 bots").sees("5 of 100 seats, 4 ready").send("\r");
    ann.sees("5 of 5 left");
}

#[test]
fn the_menu_starts_a_battle_against_bots_which_can_be_cut_short_and_watched_again() {
    let machine = Machine::default();
    let ann = machine.terminal("minoduel --name ann");
    ann.choose("More").choose("Battle against bots").sees("8 of 8 seats, 7 ready").send("\r");
    ann.sees("8 of 8 left").sees("0:01").send("e");
    ann.sees("▸random").sees("random: any opponent").send("4");
    ann.sees("▸Cog Lv3");
    eventually(|| {
        ann.send("v ");
        ann.text().contains("8TH OF 8").then_some(()).ok_or(ann.text())
    });
    // A board that is out stays for a moment, and then all the others are shown.
    ann.sees("You: 8th")
        .until("the grid", |it| (!it.contents().contains("8TH OF 8")).then_some(()));
    ann.send("\x1b");
    ann.choose("End the round now")
        .sees("ended early")
        .sees("8. ann")
        .sees("R replay")
        .sees("Enter: Play again");
    eventually(|| {
        ann.send("r");
        ann.text().contains("QW player").then_some(()).ok_or(ann.text())
    });
}

#[test]
fn teams_without_the_seats_for_them_are_refused_in_a_line() {
    let failure = Machine::default().run("minoduel bot 127.0.0.1:1 --seats 3 --teams 4").failure();
    assert!(failure.contains("takes 4 seats or more"), "{failure}");
}
