//! The warning that a server with no password has been reached from the internet.

use minoduel_shared::protocol::{
    Hello, HostAction, Line, Notice, Request, ServerMessage, Token, Who,
};
use minoduel_tests::real::{Machine, Process, Signal, Socket, http_get};

use crate::{hosting::host_key, rooms::invitation};

pub const WARNING: &str = "server is open to the internet";

/// Asks for the page as a proxy would for `client`.
pub fn reach(address: &str, client: &str) {
    let answer = http_get(address, "/page/about", &[&format!("X-Forwarded-For: {client}")]);
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
}

/// Stops the server, and gives the warnings in its log.
fn logged(mut server: Process) -> Vec<String> {
    server.signal(Signal::TERM);
    server.status();
    server.stderr().lines().filter(|line| line.contains("no password")).map(str::to_owned).collect()
}

#[test]
fn the_log_names_the_first_public_address_once() {
    let machine = Machine::default();
    let (server, address) = machine.server("--trusted-proxies 127.0.0.1");
    let private = ["192.168.1.7", "100.101.102.103", "fd7a::1", "198.51.100.1, 10.0.0.2"];
    for client in private.into_iter().chain(["203.0.113.9", "203.0.113.9", "2001:db8::1"]) {
        reach(&address, client);
    }
    let lines = logged(server);
    assert!(matches!(&lines[..], [line] if line.contains("203.0.113.9")), "{lines:?}");
}

#[test]
fn there_is_none_with_a_password_or_on_the_word_of_an_untrusted_proxy() {
    for flags in ["--trusted-proxies 127.0.0.1 --password sesame", ""] {
        let machine = Machine::default();
        let (server, address) = machine.server(flags);
        reach(&address, "203.0.113.9");
        assert_eq!(logged(server), [""; 0]);
    }
}

#[test]
fn a_host_in_a_terminal_sees_it() {
    let machine = Machine::default();
    let host = machine.terminal("MINODUEL_TRUSTED_PROXIES=127.0.0.1 minoduel host --name ann");
    reach(&invitation(&host), "203.0.113.9");
    host.sees(WARNING).sees("MINODUEL_PASSWORD").choose("Back").sees("Press Enter");
}

#[test]
fn it_waits_for_the_host_and_goes_to_no_player_or_tv() {
    let machine = Machine::default();
    let (_server, address) = machine.server("--trusted-proxies 127.0.0.1");
    let connect = |who, host_key| {
        let hello = Hello { host_key, ..Hello::new(who, Token(rand::random())) };
        let mut socket = Socket::open(&address).hello(hello);
        socket.welcome().unwrap();
        socket
    };
    let mut tv = connect(Who::Tv, Some(host_key(&machine).0));
    let mut player = connect(Who::Viewer, None);
    reach(&address, "203.0.113.9");
    for is_first in [true, false] {
        let mut command = machine.run(&format!("minoduel admin people --server {address}"));
        assert_eq!((command.status(), command.stderr().contains(WARNING)), (Some(0), is_first));
    }

    tv.request(Request::Host(HostAction::Announce(Line::lossy("pizza"))));
    for socket in [&mut tv, &mut player] {
        let first = socket.until(|message| match message {
            ServerMessage::Notice(notice) => Some(notice),
            _ => None,
        });
        assert_eq!(first, Notice::Announcement(Line::lossy("pizza")));
    }
}
