//! The host's key and the server's password, with the real programs.

use std::os::unix::fs::PermissionsExt;

use minoduel_session::name_code::HostKey;
use minoduel_tests::real::{Machine, Pty, http_get};

use crate::{api_key, printed};

pub fn host_key(machine: &Machine) -> HostKey {
    minoduel_server::store::host_key::read(machine.home()).unwrap()
}

pub fn host_link(machine: &Machine, address: &str) -> String {
    machine
        .run(&format!("minoduel-server host-link --listen {address}"))
        .line_with("Link:")
        .rsplit(' ')
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn the_key_is_in_the_data_folder_and_in_no_log_and_only_it_gives_the_powers() {
    let (machine, elsewhere) = (Machine::default(), Machine::default());
    let (server, address) = machine.server("--log debug");
    let (link, file) = (host_link(&machine, &address), machine.home().join("host-key"));
    let key = std::fs::read_to_string(&file).unwrap().trim().to_owned();
    assert_eq!(
        (link.clone(), file.metadata().unwrap().permissions().mode() & 0o077),
        (format!("http://{address}/#host={key}"), 0)
    );

    let bo = elsewhere.terminal(&format!("minoduel join {address} --name bo"));
    bo.sees("Press Enter");
    let admin = |machine: &Machine, line: &str| {
        machine.run(&format!("minoduel admin {line} --server {address}"))
    };
    assert!(admin(&elsewhere, "ban bo").failure().contains("only the host"));
    assert!(
        admin(&elsewhere, &format!("ban bo --host-key {}", "A".repeat(26)))
            .failure()
            .contains("only the host")
    );
    admin(&elsewhere, &format!("announce pizza --host-key {link}")).line_with("Announced");
    bo.sees("The host says: pizza");
    admin(&machine, "ban bo").line_with("bo is banned");
    bo.sees("The host has banned you");

    // The key and the ban outlast a crash, and the key an editor.
    server.line_with("bo is banned");
    let log = server.stdout() + &server.stderr();
    drop(server);
    std::fs::write(&file, format!("\u{feff} {}\r\n\r\n", key.to_lowercase())).unwrap();
    let _server = machine.server(&format!("--listen {address}"));
    admin(&elsewhere, &format!("people --host-key {key}")).line_with("banned");
    assert!(!log.contains(&key[..11]));
    assert!(!http_get(&address, "/page/about", &[]).contains(&key[..11]));
}

fn invited_address(host: &Pty) -> String {
    host.until("the address", |screen| {
        Some(screen.contents().split("http://").nth(1)?.split('/').next()?.to_owned())
    })
}

#[test]
fn whoever_hosts_from_a_terminal_has_the_key_already() {
    let machine = Machine::default();
    let ann = machine.terminal("minoduel host --name ann");
    let address = invited_address(&ann);
    let bo = machine.terminal(&format!("minoduel join {address} --name bo"));
    bo.sees("Press Enter").send("\x1b");
    assert!(!bo.sees("Next opponent").text().contains("Host"));
    bo.choose("Resume");
    ann.sees("bo").send("\x1b");
    ann.choose("Make someone else the owner").choose("bo").sees("owner is now bo").send("\x1b");
    ann.choose("Host").choose("Become this room's owner").sees("owner is now ann").send("\x1b");
    ann.choose("Host").choose("People").sees("─ People ─").send("\x1b[B\r");
    ann.choose("Kick");
    bo.sees("The host has kicked you");
    ann.sees("Free seat");
}

#[test]
fn the_host_makes_a_tournament_from_their_room_and_a_tv_starts_from_the_first_screen() {
    let machine = Machine::default();
    let host = machine.terminal("minoduel host --name ann");
    let address = invited_address(&host);
    host.send("\x1b");
    host.choose("New tournament")
        .sees("You leave this room")
        .choose("Continue")
        .sees("Format")
        .send("\r");
    host.sees("Invite the players");

    let tv = Machine::default();
    let tv = tv.terminal("minoduel");
    tv.sees("Play a bot").send("\t\t\t");
    tv.choose("TV mode").sees("Enter connect").send(&format!("{address}\r"));
    tv.sees("open for sign-up").sees("Esc menu  I invite");
}

#[test]
fn a_server_s_password_is_asked_for() {
    let machine = Machine::default();
    let (_server, address) = machine.server("--password sesame");
    let ann = machine.terminal(&format!("minoduel join {address} --name ann"));
    ann.sees("This server has a password.").send("wrong\r");
    ann.sees("That password is wrong").send("sesame\r");
    ann.sees("Press Enter");

    assert!(
        machine.run(&format!("minoduel bot {address}")).failure().contains("--server-password")
    );
    assert!(
        machine.run(&format!("minoduel rooms {address}")).failure().contains("--server-password")
    );
    machine
        .run(&format!("minoduel rooms {address} --server-password sesame"))
        .line_with("ann is waiting");
}

#[test]
fn with_a_password_the_api_takes_its_own_key_and_nothing_else() {
    let machine = Machine::default();
    let (server, address) = machine.server("--password sesame --log debug");
    let status = |path: &str, key: Option<&str>| {
        let header = key.map(|key| format!("Authorization: Bearer {key}"));
        http_get(&address, path, header.as_deref().as_slice())[9..12].to_owned()
    };
    let (key, host_key) = (api_key(&machine), host_key(&machine).to_string());
    assert_eq!(api_key(&machine), key);
    for route in ["rooms", "leaderboard", "matches", "tournaments"].map(|it| format!("/api/{it}")) {
        let keys = [None, Some("wrong"), Some("sesame"), Some(&*host_key), Some(&*key)];
        assert_eq!(keys.map(|key| status(&route, key)), ["403", "403", "403", "403", "200"]);
        assert_eq!(status(&format!("{route}?password=sesame"), None), "403");
    }
    assert_eq!([status("/api/matches/1/replay", None), status("/healthz", None)], ["403", "200"]);
    assert!(http_get(&address, "/api/rooms", &[]).contains("api-key"));
    let as_password = machine.run(&format!("minoduel rooms {address} --server-password {key}"));
    assert!(as_password.failure().contains("not this server's password"));

    let new = printed(&machine, "minoduel-server api-key --new").trim().to_owned();
    assert_eq!([&key, &new].map(|key| status("/api/rooms", Some(key))), ["403", "200"]);
    assert!(!(server.stdout() + &server.stderr()).contains(&key));
}

#[test]
fn a_tv_shows_the_server_s_password_only_while_the_host_says_so() {
    let (machine, hall) = (Machine::default(), Machine::default());
    let (_server, address) = machine.server("--password sesame");
    let admin =
        |line: &str| printed(&machine, &format!("minoduel admin {line} --server {address}"));
    let start_tv = || {
        let tv = hall
            .terminal(&format!("minoduel watch {address} --tournament --server-password sesame"));
        tv.sees("To play").resize(160, 50);
        tv.sees(&format!("http://{address}/")).sees("█▀▀▀▀▀█");
        tv
    };
    let qr_code = |tv: &Pty| tv.text().replace(|glyph| !"█▀▄".contains(glyph), "");
    let tv = start_tv();
    let without_password = qr_code(&tv);
    assert!(!tv.raw().contains("sesame"));

    assert!(admin("show-password").contains("TVs now show"));
    assert_ne!(qr_code(tv.sees("sesame")), without_password);
    start_tv().sees("sesame");

    admin("hide-password");
    tv.until("the password go", |screen| (!screen.contents().contains("sesame")).then_some(()));
    assert_eq!(qr_code(&tv), without_password);
}
