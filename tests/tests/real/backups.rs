//! `minoduel-server backup` and `restore`.

use std::{
    collections::HashMap,
    fs,
    os::unix::fs::{MetadataExt, chown},
};

use minoduel_shared::protocol::{Refusal, Token};
use minoduel_tests::real::{Machine, Signal, Socket, eventually, metric, skip};

use crate::{
    api, api_key,
    folders::{NOBODY, is_root, unprivileged_server},
    hosting::host_key,
    printed,
    scripted::{pair, play, result},
    store::lock,
    tournaments::organise,
};

/// Restores a file of one machine on another, and gives what is said.
fn restore(from: &Machine, file: &str, to: &Machine) -> String {
    let mut command =
        to.run(&format!("minoduel-server restore {}", from.home().join(file).display()));
    assert_eq!(command.status(), Some(0), "{}", command.stderr());
    command.stderr()
}

#[test]
fn a_server_moves_with_backup_and_restore_alone_and_everyone_keeps_what_was_theirs() {
    let [old, new, ann, stranger] = [(); 4].map(|()| Machine::default());
    let (mut server, address) = old.server("--name Attic");
    let mut tokens = HashMap::new();
    let mut players = pair(&address, "den", &mut tokens);
    play(&mut players, 0, 0);
    assert!(result(&mut players[0]).unwrap().recorded);
    organise(&ann, &address, "create cup --name ann");
    printed(&old, &format!("minoduel admin ban troll --server {address}"));
    let routes = ["/api/leaderboard", "/api/matches", "/api/tournaments"];
    let before = (routes.map(|route| api(&address, route)), api_key(&old), host_key(&old));
    let name_code = printed(&ann, &format!("minoduel name {address} --name ann"));
    server.signal(Signal::TERM);
    server.status();

    printed(&old, "minoduel-server backup club");
    assert!(!restore(&old, "club", &new).contains("replaced"));
    drop(old);
    let _server = new.server(&format!("--listen {address}"));

    assert_eq!((routes.map(|route| api(&address, route)), api_key(&new), host_key(&new)), before);
    assert_eq!(api(&address, "/api/rooms")["server"], "Attic");
    assert_eq!(printed(&ann, &format!("minoduel name {address} --name ann")), name_code);
    assert!(Socket::claim(&address, "dena", tokens["dena"]).is_ok());
    assert!(Socket::claim(&address, "denb", Token([7; 16])).is_err());
    let add = format!("minoduel tournament add cup bo --name ann --server {address}");
    assert!(stranger.run(&add).failure().contains("ann"));
    assert!(printed(&ann, &add).contains("bo is in"));
    assert_eq!(Socket::greet(&address, "troll").welcome().err(), Some(Refusal::Banned));
    let people = format!("minoduel admin people --server {address} --host-key {}", before.2);
    assert!(printed(&stranger, &people).contains("banned"));
}

#[test]
fn a_backup_has_what_waits_for_a_lock_while_the_server_runs_and_after_a_crash() {
    let (machine, mut tokens) = (Machine::default(), HashMap::new());
    assert!(machine.run("minoduel-server backup none").failure().contains("there is no"));
    let (mut server, address) = machine.server("");
    let mut pairs = ["one", "two"].map(|room| pair(&address, room, &mut tokens));
    play(&mut pairs[0], 0, 0);
    assert!(result(&mut pairs[0][0]).unwrap().recorded);
    let lock = lock(&machine);
    play(&mut pairs[1], 0, 0);
    eventually(|| {
        (metric(&address, "results_unstored") == 1).then_some(()).ok_or("no result".into())
    });
    organise(&machine, &address, "create cup --name org");
    printed(&machine, "minoduel-server backup running");
    server.signal(Signal::KILL);
    server.status();
    drop(lock);
    printed(&machine, "minoduel-server backup crashed");
    for (file, cause) in [("crashed", "is there already"), ("no/such/folder", "cannot write")] {
        assert!(machine.run(&format!("minoduel-server backup {file}")).failure().contains(cause));
    }

    // Only the backup of a server that is not running has its rooms.
    for (file, people) in [("running", 0), ("crashed", 4)] {
        let other = Machine::default();
        assert!(restore(&machine, file, &other).contains("Matches in it: 2"));
        let (_server, address) = other.server("");
        assert_eq!(api(&address, "/api/rooms")["people"], people);
        let routes = ["/api/matches", "/api/leaderboard", "/api/tournaments"];
        assert_eq!(routes.map(|route| api(&address, route)["total"].clone()), [2, 4, 1]);
        assert_eq!(Socket::claim(&address, "onea", tokens["onea"]).err(), None);
    }
}

#[test]
fn a_restore_waits_for_the_server_to_stop_and_is_not_undone_by_what_its_crash_left() {
    let machine = Machine::default();
    let (server, address) = machine.server("");
    organise(&machine, &address, "create before");
    printed(&machine, "minoduel-server backup club");
    organise(&machine, &address, "create logged");
    let lock = lock(&machine);
    organise(&machine, &address, "create waiting");
    assert!(machine.run("minoduel-server restore club").failure().contains("a server is running"));
    lock.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    drop((server, lock));
    assert!(machine.home().join("minoduel.sqlite-wal").metadata().unwrap().len() > 0);

    let replaced = machine.home().join("replaced-1");
    assert!(restore(&machine, "club", &machine).contains(replaced.to_str().unwrap()));
    for (flags, count) in [("", 1), ("--data replaced-1", 3)] {
        let (_server, address) = machine.server(flags);
        assert_eq!(api(&address, "/api/tournaments")["total"], count);
    }
}

#[test]
fn what_root_restores_belongs_to_the_folder_s_user_alone() {
    let machine = Machine::default();
    if !is_root(&machine) {
        skip::<()>("only root can restore for another user");
        return;
    }
    let (_server, address) = machine.server("");
    organise(&machine, &address, "create cup");
    printed(&machine, "minoduel-server backup club");
    let data = machine.home().join("service");
    fs::create_dir(&data).unwrap();
    chown(&data, Some(NOBODY), Some(NOBODY)).unwrap();
    for _ in 0..2 {
        printed(&machine, "minoduel-server --data service restore club");
    }
    for entry in fs::read_dir(&data).unwrap().map(Result::unwrap) {
        let file = entry.metadata().unwrap();
        assert!(file.uid() == NOBODY && (file.is_dir() || file.mode() & 0o077 == 0), "{entry:?}");
    }
    let service = unprivileged_server(&machine, &data);
    let said = organise(&machine, &service.address(), "create plate");
    assert!(!said.contains("a restart would undo it"), "{said}");
    assert_eq!(api(&service.address(), "/api/tournaments")["total"], 2);
}
