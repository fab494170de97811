//! A server runs only on a data folder that is its alone, and that it can read and write.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    path::Path,
    process::Command,
};

use minoduel_shared::protocol::Refusal;
use minoduel_tests::real::{Machine, Process, Signal, Socket};
use rusqlite::Connection;

use crate::{api, printed, store::lock, tournaments::organise};

pub const NOBODY: u32 = 65534;

pub fn is_root(machine: &Machine) -> bool {
    machine.home().metadata().unwrap().uid() == 0
}

/// Root may write anything, so in its place this is a user who owns nothing.
pub fn unprivileged_server(machine: &Machine, data: &Path) -> Process {
    let built = machine.command("sh -c").arg("command -v minoduel-server").output().unwrap();
    // That user may not be able to reach the build folder.
    let program = machine.home().join("server-for-anyone");
    let mut copy = Command::new("cp");
    copy.arg(String::from_utf8(built.stdout).unwrap().trim()).arg(&program);
    assert!(program.exists() || copy.status().unwrap().success());
    set_mode(machine.home(), 0o755);
    let mut command = machine.command("");
    command.arg(program).arg("--data").arg(data);
    if is_root(machine) {
        command.uid(NOBODY).gid(NOBODY);
    }
    Process::start(command)
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

/// A stopped server's, in `data`, with a ban and a tournament.
fn club() -> Machine {
    let machine = Machine::default();
    let (mut server, address) = machine.server("--data data");
    organise(&machine, &address, "create cup");
    printed(&machine, &format!("MINODUEL_DATA=data minoduel admin ban troll --server {address}"));
    server.signal(Signal::TERM);
    assert_eq!(server.status(), Some(0));
    machine
}

fn has_lost_nothing(machine: &Machine) {
    let (_server, address) = machine.server("--data data");
    assert_eq!(api(&address, "/api/tournaments")["total"], 1);
    assert_eq!(Socket::greet(&address, "troll").welcome().err(), Some(Refusal::Banned));
}

#[test]
fn a_server_does_not_start_on_what_it_cannot_read_or_write_and_loses_nothing() {
    let machine = club();
    let data = machine.home().join("data");
    if is_root(&machine) {
        let owner = format!("{NOBODY}:{NOBODY}");
        assert!(Command::new("chown").args(["-R", &owner]).arg(&data).status().unwrap().success());
    }
    fs::create_dir(data.join("unstored")).unwrap();
    for (name, mode) in [
        ("", 0o500),
        ("", 0o000),
        ("minoduel.sqlite", 0o000),
        ("unstored", 0o000),
        ("minoduel.sqlite", 0o400),
    ] {
        set_mode(&data.join(name), mode);
        let failure = unprivileged_server(&machine, &data).failure();
        let named = format!("cannot use {}", data.join(name).display());
        assert!(
            failure.contains(named.trim_end_matches('/')) && failure.contains("--data"),
            "{failure}"
        );
        set_mode(&data.join(name), 0o755);
    }
    has_lost_nothing(&machine);
}

#[test]
fn a_server_does_not_start_without_a_ban_or_a_tournament_and_loses_nothing() {
    let machine = club();
    let database = Connection::open(machine.home().join("data/minoduel.sqlite")).unwrap();
    for kind in ["sanction/", "tournament/"] {
        let change = |json| {
            let update = format!("UPDATE documents SET json = {json} WHERE key LIKE '{kind}%'");
            assert_eq!(database.execute(&update, []), Ok(1));
        };
        change("'?' || json");
        let failure = machine.run("minoduel-server --data data").failure();
        assert!(failure.contains(kind) && failure.contains("Restore a backup"), "{failure}");
        printed(&machine, "minoduel-server --data data backup flawed");
        let failure = machine.run("minoduel-server --data new restore flawed").failure();
        assert!(failure.contains(kind) && failure.contains("nothing was replaced"), "{failure}");
        fs::remove_file(machine.home().join("flawed")).unwrap();
        change("substr(json, 2)");
    }
    has_lost_nothing(&machine);
}

#[test]
fn a_server_does_not_start_while_a_lock_keeps_it_from_making_its_tables() {
    let machine = Machine::default();
    let _lock = lock(&machine);
    assert!(machine.run("minoduel-server").failure().contains("locked by another program"));
}

#[test]
fn a_second_server_on_a_folder_is_refused_and_a_battle_against_bots_is_not() {
    let machine = Machine::default();
    let (first, address) = machine.server("");
    organise(&machine, &address, "create cup");
    let refusal = format!("another server is running on {}", machine.home().display());
    assert!(machine.run("minoduel-server").failure().contains(&refusal));
    let mut host = machine.terminal("minoduel host");
    assert_eq!(host.ends_cleanly(), 1);
    assert!(host.raw().contains(&refusal), "{}", host.raw());
    machine
        .terminal("minoduel --name ann")
        .choose("More")
        .choose("Battle against bots")
        .sees("Lv3");

    drop(first);
    let (_second, address) = machine.server("");
    assert_eq!(api(&address, "/api/tournaments")["total"], 1);
}

#[test]
fn a_server_remembers_the_last_name_that_it_was_given() {
    let machine = Machine::default();
    for (flags, name) in
        [("--name Attic", "Attic"), ("", "Attic"), ("--name Cellar", "Cellar"), ("", "Cellar")]
    {
        let (mut server, address) = machine.server(flags);
        assert_eq!(api(&address, "/api/rooms")["server"], name);
        server.signal(Signal::TERM);
        server.status();
    }
}

#[test]
fn the_folder_s_host_key_goes_to_no_server_while_the_folder_s_own_key_is_unknown() {
    let (machine, other) = (Machine::default(), Machine::default());
    let (_server, address) = other.server("");
    // This server would take the key, if it were sent.
    fs::copy(other.home().join("host-key"), machine.home().join("host-key")).unwrap();
    let failure = machine.run(&format!("minoduel admin people --server {address}")).failure();
    assert!(failure.contains("is not the server of"), "{failure}");
}
