//! A server is known by its key, and what a client keeps for one goes to no other.

use minoduel_shared::protocol::{Line, Token};
use minoduel_tests::real::{Impostor, Machine, Socket, eventually};
use serde_json::json;

use crate::{
    hosting::host_key, players::name_code, printed, privacy::stored_tokens, scripted::owner,
};

/// Connects to it in each way that there is, and gives all the tokens that it then has.
fn visit(machine: &Machine, impostor: &Impostor) -> Vec<Token> {
    let address = &impostor.address;
    for line in [
        format!("join {address}"),
        format!("name {address}"),
        format!("bot {address}"),
        format!("tournament create cup --server {address}"),
        format!("rooms {address}"),
    ] {
        let before = impostor.hellos().len();
        let client = machine.terminal(&format!("minoduel {line} --name ann"));
        eventually(|| match impostor.hellos().len() > before {
            true => Ok(()),
            false => Err(format!("`{line}` said no hello:\n{}", client.text())),
        });
    }
    impostor.tokens()
}

#[test]
fn a_server_that_copies_another_s_id_gets_none_of_its_tokens() {
    // The host's own machine has the most to lose.
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let token = name_code(&machine, &address, "ann").token;
    let ann = machine.terminal(&format!("minoduel join {address} --name ann"));
    ann.sees("ann (you)");
    let mut secrets = stored_tokens(&machine);
    assert!(secrets.contains(&token));
    secrets.push(host_key(&machine).0);

    let impostor = Impostor::start(Socket::open(&address).info);
    assert!(visit(&machine, &impostor).iter().all(|sent| !secrets.contains(sent)));

    assert_eq!(name_code(&machine, &address, "ann").token, token);
}

#[test]
fn the_host_s_key_in_a_data_folder_goes_only_to_that_folder_s_server() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let impostor = Impostor::start(Socket::open(&address).info);
    machine.run(&format!("minoduel admin people --server {}", impostor.address)).failure();
    assert!(!impostor.tokens().contains(&host_key(&machine).0));
    printed(&machine, &format!("minoduel admin people --server {address}"));
}

#[test]
fn tokens_that_were_stored_under_an_id_stay_with_the_first_key_that_shows_it() {
    let (attic, flat) = (Machine::default(), Machine::default());
    let (_server, address) = attic.server("");
    let [ann, bo, device] = [1, 2, 3].map(|byte| Token([byte; 16]));
    let info = owner(&address, "ann", ann).info;
    owner(&address, "bo", bo);
    let id = info.id.unwrap().to_string();
    let stored = json!({"version": 1, "servers": {&id: {"ann": ann, "bo": bo}}, "devices": {&id: {"token": device}}});
    std::fs::write(flat.home().join("tokens.json"), stored.to_string()).unwrap();

    // One name binds them all.
    assert_eq!(name_code(&flat, &address, "bo").token, bo);
    let sent = visit(&flat, &Impostor::start(info));
    assert!([ann, bo, device].iter().all(|token| !sent.contains(token)));
    assert_eq!(name_code(&flat, &address, "ann").token, ann);
}

/// A client that has been to a server, whose address now has one with another key.
fn after_a_change_of_key() -> (Machine, Impostor) {
    let (attic, flat) = (Machine::default(), Machine::default());
    let (server, address) = attic.server("");
    name_code(&flat, &address, "ann");
    let info = Socket::open(&address).info;
    drop(server);
    (flat, Impostor::start_at(&address, info))
}

#[test]
fn after_a_change_of_key_a_command_sends_no_secret_unless_a_flag_accepts_the_key() {
    let (machine, impostor) = after_a_change_of_key();
    let (address, letters) = (&impostor.address, "A".repeat(26));
    let lines = [
        format!("minoduel rooms {address} --server-password sesame"),
        format!("minoduel watch {address} --json --room den --password sesame"),
        format!("minoduel bot {address} --room den --password sesame"),
        format!("minoduel admin people --server {address} --host-key {letters}"),
        format!("minoduel name {address} --code ann:{letters}"),
    ];
    for line in &lines {
        let mut command = machine.run(line);
        assert_eq!(command.status(), Some(1), "{line}");
        assert!(command.stderr().contains("--accept-new-key"), "{line}: {}", command.stderr());
    }
    assert_eq!(impostor.hellos(), []);

    for (count, line) in (1..).zip(&lines) {
        machine.run(&format!("{line} --accept-new-key")).status();
        assert!(impostor.hellos().len() >= count, "{line}");
    }
    assert_eq!(impostor.hellos()[0].password, Some(Line::lossy("sesame")));
}

#[test]
fn after_a_change_of_key_a_person_is_asked_once_before_a_password_is_sent() {
    let (attic, flat) = (Machine::default(), Machine::default());
    let (server, address) = attic.server("--password sesame");
    let line = format!("minoduel join {address} --name ann --server-password sesame");
    flat.terminal(&line).sees("Press Enter");
    // A restart is no change.
    drop(server);
    let (server, _) = attic.server(&format!("--listen {address} --password sesame"));
    printed(&flat, &format!("minoduel rooms {address} --server-password sesame"));
    drop(server);

    let (server, _) = attic.server(&format!("--listen {address} --password sesame --data other"));
    let ann = flat.terminal(&line);
    ann.sees("Is this the same server?");
    assert!(!server.stderr().contains("opened"), "{}", server.stderr());
    ann.choose("Trust it and connect").sees("Press Enter");
    eventually(|| {
        let mut rooms = flat.run(&format!("minoduel rooms {address} --server-password sesame"));
        (rooms.status() == Some(0)).then_some(()).ok_or(rooms.stderr())
    });
}

#[test]
fn with_no_secret_to_send_another_key_is_just_a_new_server() {
    let (attic, flat) = (Machine::default(), Machine::default());
    let (server, address) = attic.server("");
    let first = name_code(&flat, &address, "ann");
    drop(server);
    let (server, _) = attic.server(&format!("--listen {address} --data other"));
    flat.terminal(&format!("minoduel join {address} --name ann")).sees("ann (you)");
    assert_ne!(name_code(&flat, &address, "ann").token, first.token);
    // To have been there is no reason to trust it.
    let refused = flat.run(&format!("minoduel rooms {address} --server-password sesame")).failure();
    assert!(refused.contains("--accept-new-key"), "{refused}");

    drop(server);
    let _server = attic.server(&format!("--listen {address}"));
    assert_eq!(name_code(&flat, &address, "ann"), first);
}
