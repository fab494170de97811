//! A match that a stop cuts off goes on at the next start.

use minoduel_shared::protocol::{Role, ServerMessage};
use minoduel_tests::real::{Machine, Process, Pty, Signal, Socket, eventually, metric};
use serde_json::Value;

use crate::{
    api, look, machine_with_rules,
    outages::watch_ticks,
    printed,
    rooms::invitation,
    store::lock,
    tournaments::{has_entrants, organise, until_cup},
};

/// They play one match of three rounds or more. The first is stronger, so that it is seldom more.
fn bots(machine: &Machine, address: &str, count: usize, flags: &str) -> Vec<Process> {
    let bot = |number| {
        let level = if number == 0 { 4 } else { 1 };
        machine.run(&format!( "minoduel bot {address} --name bot{number} --level {level} --pps 8 --json --matches 1 {flags}"
        ))
    };
    (0..count).map(bot).collect()
}

fn in_den(seats: usize) -> String {
    format!("--room den --seats {seats} --first-to 3 --rules quick.toml")
}

/// The one match that the server has taken up is played to its end, and stored once.
fn is_played_out(address: &str, bots: &[Process]) {
    assert_eq!(metric(address, "matches_restored_total"), 1);
    let results: Vec<Value> = bots.iter().map(Process::result).collect();
    for result in &results {
        assert_eq!((&result["reason"], &result["desyncs"]), (&"top_out".into(), &0.into()));
        assert_eq!(result["checksum"], results[0]["checksum"]);
    }
    eventually(|| match api(address, "/api/matches") {
        history if history["total"] == 1 && history["matches"][0]["reason"] == "top_out" => Ok(()),
        history => Err(history.to_string()),
    });
}

#[test]
fn a_duel_goes_on_after_a_second_signal_even_with_the_database_locked() {
    let machine = machine_with_rules();
    let (mut server, address) = machine.server("--stop-grace 600");
    let lock = lock(&machine);
    let bots = bots(&machine, &address, 2, &in_den(2));
    watch_ticks(&address, "den", 30);
    server.signal(Signal::TERM);
    server.signal(Signal::INT);
    assert_eq!(server.status(), Some(0));
    bots.iter().for_each(|bot| _ = bot.line_with("reconnecting: the server has stopped"));

    let _server = machine.server(&format!("--listen {address}"));
    watch_ticks(&address, "den", 30);
    drop(lock);
    is_played_out(&address, &bots);
}

#[test]
fn a_battle_goes_on_after_a_stop_in_a_round() {
    let machine = machine_with_rules();
    let (mut server, address) = machine.server("--stop-grace 0");
    let bots = bots(&machine, &address, 3, &in_den(3));
    let mut watcher = Socket::ask_to_enter(&address, "tv", "den", Role::Watch);
    let mut frames = 0;
    watcher.until_alive(|message| {
        frames += u32::from(matches!(message, ServerMessage::BattleFrame(_)));
        (frames == 10).then_some(())
    });
    server.signal(Signal::TERM);
    assert_eq!(server.status(), Some(0));

    let _server = machine.server(&format!("--listen {address}"));
    is_played_out(&address, &bots);
}

#[test]
fn a_battle_goes_on_after_a_stop_between_its_rounds() {
    let machine = machine_with_rules();
    let (mut server, address) = machine.server("--stop-grace 0");
    let flat = machine_with_rules();
    let ann = flat.terminal(&format!("minoduel join {address} --name ann {}", in_den(3)));
    ann.sees("Press Enter").send("\r");
    let bots = bots(&machine, &address, 2, &in_den(3));
    let (mut watcher, mut has_begun) =
        (Socket::ask_to_enter(&address, "tv", "den", Role::Watch), false);
    // The second round waits for her, since she is the only person.
    watcher.until_alive(|message| {
        let ServerMessage::Room(room) = message else { return None };
        has_begun |= room.playing;
        (has_begun && !room.playing).then_some(())
    });
    server.signal(Signal::TERM);
    assert_eq!(server.status(), Some(0));

    let _server = machine.server(&format!("--listen {address}"));
    bots.iter().for_each(|bot| _ = bot.line_with("reconnected"));
    printed(&machine, &format!("minoduel admin kick ann --server {address}"));
    is_played_out(&address, &bots);
}

#[test]
fn a_tournament_s_match_goes_on_and_decides_its_bracket() {
    let machine = machine_with_rules();
    let (mut server, address) = machine.server("--stop-grace 0");
    organise(&machine, &address, "create cup --first-to 3 --rules quick.toml");
    let bots = bots(&machine, &address, 2, "--tournament cup");
    has_entrants(&address, 2);
    organise(&machine, &address, "start cup");
    let entered = bots[0].line_with("in room ");
    let room = entered.split("in room ").nth(1).unwrap().split(" as ").next().unwrap();
    watch_ticks(&address, room, 30);
    server.signal(Signal::TERM);
    assert_eq!(server.status(), Some(0));

    let _server = machine.server(&format!("--listen {address}"));
    is_played_out(&address, &bots);
    let champion = until_cup(&address, |cup| Some(cup["champion"].as_str()?.to_owned()));
    assert_eq!(api(&address, "/api/matches")["matches"][0]["winner"], champion);
}

#[test]
fn a_match_that_is_too_old_to_go_on_is_stored_as_called_off() {
    let machine = machine_with_rules();
    let (mut server, address) = machine.server("--stop-grace 0");
    let _bots = bots(&machine, &address, 2, &in_den(2));
    watch_ticks(&address, "den", 30);
    server.signal(Signal::TERM);
    server.status();
    let database = rusqlite::Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
    assert_eq!(database.execute("UPDATE saves SET saved_at = saved_at - 3600", []), Ok(1));

    let (_server, address) = machine.server("");
    eventually(|| match api(&address, "/api/matches") {
        history if history["matches"][0]["reason"] == "aborted" => Ok(()),
        history => Err(history.to_string()),
    });
    assert_eq!(metric(&address, "matches_restored_total"), 0);
}

fn host_again(machine: &Machine, address: &str, flags: &str) -> Pty {
    let host = machine.terminal(&format!("minoduel host --listen {address} --name ann {flags}"));
    host.sees("ann");
    host
}

fn other_people_s_match_goes_on_after(end: fn(&Pty)) {
    let machine = machine_with_rules();
    let mut host = machine.terminal("minoduel host --name ann --room own");
    let address = invitation(&host);
    let bots = bots(&machine, &address, 2, &in_den(2));
    watch_ticks(&address, "den", 30);
    end(&host);
    host.ends_cleanly();
    let _host = host_again(&machine, &address, "--room own");
    is_played_out(&address, &bots);
}

#[test]
fn other_people_s_match_goes_on_after_the_host_has_closed_the_terminal() {
    other_people_s_match_goes_on_after(|host| host.signal(Signal::HUP));
}

#[test]
fn other_people_s_match_goes_on_after_the_host_has_quit() {
    other_people_s_match_goes_on_after(|host| {
        host.send("\x03");
        host.sees("You are the host").choose("Quit");
    });
}

#[test]
fn the_host_s_own_match_comes_back_if_the_terminal_was_closed_and_not_if_they_quit() {
    let machine = machine_with_rules();
    let mut host = machine.terminal("minoduel host --name ann --rules still.toml");
    let address = invitation(&host);
    host.sees("add a bot").send("b");
    host.sees("bot level 3").sees("Press Enter").send("\r");
    look::round_has_begun(&host);
    host.signal(Signal::HUP);
    host.ends_cleanly();

    let mut host = host_again(&machine, &address, "");
    watch_ticks(&address, "room-1", 30);
    assert_eq!(metric(&address, "matches_restored_total"), 1);
    host.send("\x03");
    host.sees("you lose the match").choose("Quit");
    host.ends_cleanly();

    let _host = host_again(&machine, &address, "");
    assert_eq!(metric(&address, "matches_restored_total"), 0);
    assert_eq!(api(&address, "/api/matches")["matches"][0]["reason"], "forfeit");
}
