//! Tests of the real binaries.

#![cfg(unix)]

mod abuse;
mod backups;
mod battles;
mod bots;
mod brackets;
mod caddy;
mod coach;
mod connection;
mod duel;
mod errors;
mod exposure;
mod folders;
mod hosting;
mod keys;
mod kitty;
#[cfg(target_os = "linux")]
mod lan;
mod languages;
mod limits;
mod links;
mod look;
mod outages;
mod page;
mod players;
mod privacy;
mod public_url;
mod python;
mod records;
mod reference;
mod rooms;
mod screens;
mod scripted;
mod seasons;
mod server_keys;
mod stops;
mod store;
mod terminal;
mod tournaments;
mod training;
mod upgrade;
mod versus;
mod windows;

use minoduel_tests::real::{Machine, Process, Pty, http_get};

/// With these a round between bots is short, and has garbage in it.
const QUICK_RULES: &str =
    "attack_plain = [3, 5, 7, 9]\ngravity_rise_after = 5\ngravity_rise = 0.05\n";
/// With these nothing happens until a key is pressed.
const STILL_RULES: &str = "gravity = 0\ngravity_rise = 0\nlock_delay = 600\n";
const TETRIO_SETTINGS: &str = r#"{"handling":{"arr":1.6,"das":6,"sdf":41},"volume":{"sfx":1},
    "controls":{"style":"custom","custom":{"moveLeft":["ARROWLEFT","KEYJ",""],"rotateCCW":["CONTROLLEFT"]}}}"#;

fn api(address: &str, path: &str) -> serde_json::Value {
    serde_json::from_str(http_get(address, path, &[]).split("\r\n\r\n").nth(1).unwrap()).unwrap()
}

/// What `/api` asks for on this machine's server, if that has a password.
fn api_key(machine: &Machine) -> String {
    printed(machine, "minoduel-server api-key").trim().to_owned()
}

/// Runs a command that has to succeed, and gives what it prints.
#[track_caller]
fn printed(machine: &Machine, line: &str) -> String {
    let mut command = machine.run(line);
    assert_eq!(command.status(), Some(0), "{line}: {}", command.stderr());
    command.stdout()
}

fn machine_with_rules() -> Machine {
    let machine = Machine::default();
    for (file, rules) in [("quick.toml", QUICK_RULES), ("still.toml", STILL_RULES)] {
        std::fs::write(machine.home().join(file), rules).unwrap();
    }
    machine
}

/// Two people in terminals, a second into a round in which nothing falls.
struct Duel {
    machine: Machine,
    server: Process,
    address: String,
    players: [Pty; 2],
}

impl Duel {
    fn start(server_flags: &str, names: [&str; 2]) -> Self {
        let machine = machine_with_rules();
        let (server, address) = machine.server(server_flags);
        let players = names.map(|name| {
            let player = machine.terminal(&Self::join_line(&address, name));
            player.sees("Press Enter").send("\r");
            player
        });
        players.iter().for_each(look::round_has_begun);
        Self { machine, server, address, players }
    }

    fn join_line(address: &str, name: &str) -> String {
        format!("minoduel join {address} --name {name} --rules still.toml --first-to 1 --seed 1")
    }
}
