//! `--public-url`, in the terminal. Nothing here connects to that address.

use minoduel_platform::qr;
use minoduel_shared::protocol::{Hello, Token, Who};
use minoduel_tests::real::{Machine, Process, Pty, Signal, Socket, http_get};

use crate::{api, printed};

pub const PUBLIC: &str = "https://games.example.org:8443/club";

#[track_caller]
fn sees_code(terminal: &Pty, link: &str) {
    let rows = qr::rows(link);
    terminal.until(&format!("the QR code of {link}"), |screen| {
        let text = screen.contents();
        rows.iter().all(|row| text.contains(row.trim())).then_some(())
    });
}

/// In a room, where it wraps in the column beside the board.
#[track_caller]
pub fn sees_invitation(terminal: &Pty, command: &str) {
    terminal.until(command, |screen| {
        let column: String = screen.rows(40, 40).collect();
        column.replace(' ', "").contains(&command.replace(' ', "")).then_some(())
    });
}

/// Starts a server, and gives the address that it listens on.
pub fn public_server(machine: &Machine, flags: &str) -> (Process, String) {
    let server = machine.run(&format!("minoduel-server {flags}"));
    let address = server.line_with("Also at:").rsplit(' ').next().unwrap().to_owned();
    (server, address)
}

#[test]
fn the_servers_banner_and_the_links_that_commands_print_have_it() {
    let machine = Machine::default();
    let banner = machine.terminal(&format!("minoduel-server --public-url {PUBLIC}"));
    sees_code(&banner, &format!("{PUBLIC}/"));
    let text = banner.raw();
    for start in ["minoduel join", "minoduel watch", "Browser:  "] {
        assert!(text.contains(&format!("{start} {PUBLIC}")), "{text}");
    }
    let address = text.split("Also at:").nth(1).unwrap().split_whitespace().next().unwrap();

    for (line, fragment) in [
        (format!("minoduel-server host-link --public-url {PUBLIC}"), "host="),
        (format!("minoduel name {address} --name ann"), "name="),
        (format!("minoduel admin recover ann --server {address}"), "name="),
    ] {
        let text = printed(&machine, &line);
        assert!(text.contains(&format!("{PUBLIC}/#{fragment}")), "{line}: {text}");
    }
}

#[test]
fn a_hosted_game_invites_to_it_and_the_page_for_this_machine_alone_does_not() {
    let (machine, variable) = (Machine::default(), format!("MINODUEL_PUBLIC_URL={PUBLIC}"));
    let host = machine.terminal(&format!("{variable} minoduel --name ann"));
    sees_invitation(host.choose("Host a game"), &format!("minoduel join {PUBLIC} --room room-1"));
    host.resize(120, 50);
    host.send("i");
    sees_code(&host, &format!("{PUBLIC}/#room=room-1&play"));

    let elsewhere = Machine::default();
    let host =
        elsewhere.terminal(&format!("{variable} minoduel host --public-url http://a.example"));
    sees_invitation(&host, "minoduel join http://a.example --room room-1");

    let web = machine.run(&format!("{variable} BROWSER=true minoduel web"));
    let line = web.line_with("http://127.0.0.1:");
    let address = line.split('/').nth(2).unwrap();
    assert_eq!(api(address, "/page/about")["url"], serde_json::Value::Null);
}

#[test]
fn a_guest_and_a_tv_show_it_and_follow_a_restart_that_changes_it() {
    let machine = Machine::default();
    let (mut server, address) = public_server(&machine, "--public-url http://a.example");
    let guest = machine.terminal(&format!("minoduel join {address} --name ann --room den"));
    sees_invitation(&guest, "minoduel join http://a.example --room den");
    let tv = machine.terminal(&format!("minoduel watch {address} --tournament"));
    tv.sees("http://a.example/");

    server.signal(Signal::TERM);
    server.status();
    let _server =
        public_server(&machine, &format!("--listen {address} --public-url wss://b.example"));
    sees_invitation(&guest, "minoduel join https://b.example --room den");
    tv.sees("https://b.example/");
}

#[test]
fn someone_on_the_lan_is_told_it_and_its_page_may_connect() {
    let machine = Machine::default();
    let (_server, address) =
        public_server(&machine, &format!("--public-url {PUBLIC} --trusted-proxies 127.0.0.1"));
    let socket = Socket::open_for(&address, "192.168.1.7").unwrap();
    let welcome = socket.hello(Hello::new(Who::Viewer, Token([1; 16]))).welcome().unwrap();
    assert_eq!(welcome.address.unwrap().map(|it| it.to_string()), [PUBLIC, &format!("{PUBLIC}/")]);
    let about = http_get(&address, "/page/about", &["X-Forwarded-For: 192.168.1.7"]);
    assert!(about.contains(&format!(r#""url":"{PUBLIC}/""#)), "{about}");

    for (origin, is_refused) in
        [("https://games.example.org:8443", false), ("https://games.example.org", true)]
    {
        let answer = http_get(&address, "/ws", &[&format!("Origin: {origin}")]);
        assert_eq!(answer.contains("other sites"), is_refused, "{answer}");
    }
}

#[test]
fn a_bad_one_is_refused_with_an_example() {
    let machine = Machine::default();
    let mut server = machine.run("minoduel-server --public-url games.example.org");
    assert_eq!(server.status(), Some(2));
    assert!(server.stderr().contains("--public-url <URL>: give a whole URL, such as https://"));
    let host = machine.terminal("MINODUEL_PUBLIC_URL=games.example.org minoduel host");
    host.sees("is not a valid value for --public-url");
}
