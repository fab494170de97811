//! A client that breaks a limit is told which, and harms nobody else.

use std::{io::Read, net::TcpStream};

use minoduel_shared::{
    codec,
    protocol::{
        ClientMessage, Inputs, Notice, Refusal, Request, Role, RoomRequest, RoundId, ServerMessage,
    },
};
use minoduel_tests::real::{
    Machine, Process, Socket, eventually, guest, http_get, metric, websocket,
};

#[track_caller]
fn refused(socket: &mut Socket, code: &str, limit: &str) {
    let refusal = socket.refusal();
    assert!(refusal.code() == code && refusal.to_string().contains(limit), "{refusal:?}");
}

fn why_no_bot(owner: &mut Socket) -> Refusal {
    owner.until(|message| match message {
        ServerMessage::Notice(Notice::NoBot(why)) => Some(why),
        _ => None,
    })
}

/// A request of this kind, whose contents need not be allowed.
fn request(kind: u32, contents: impl serde::Serialize) -> Vec<u8> {
    codec::encode(&(0u32, 1u32, kind, contents))
}

fn chat(text: &str) -> Vec<u8> {
    request(4, (0u32, text))
}

fn inputs(ticks: usize) -> ClientMessage {
    let ticks = vec![Default::default(); ticks];
    ClientMessage::Inputs(Inputs { round: RoundId(1), first_tick: 0, ticks })
}

#[test]
fn a_broken_message_closes_only_its_own_connection() {
    let (server, address) = Machine::default().server("--log debug");
    let mut bystander = Socket::enter(&address, "ann", "den", Role::Play);
    let hello = Box::new(guest("bo"));
    for (bytes, code, limit) in [
        (vec![0xff; 9], "malformed", "could not be read"),
        (vec![0], "malformed", "ends too soon"),
        (request(2, 0u8), "malformed", "follow its end"),
        (
            vec![0, 1, 4, 0, 253, 255, 255, 255, 255, 255, 255, 255, 127],
            "malformed",
            "could not be read",
        ),
        (codec::encode(&ClientMessage::Hello(hello)), "malformed", "only once"),
        (vec![0; 16 * 1024 + 1], "too_large", "16 KiB"),
        ([&[3, 1, 0, 1, 65][..], &[0; 65]].concat(), "malformed", "64 actions"),
        (chat(&"x".repeat(201)), "malformed", "200 characters"),
        (chat(&format!("x{}", "\u{301}".repeat(800))), "malformed", "1600 bytes"),
        (request(4, (6u32, 0u64, vec![("attack", "50"); 65])), "malformed", "64 settings"),
        (chat("\x1b[2J"), "malformed", "control"),
        (chat("a\u{202e}b"), "malformed", "bidirectional"),
        (request(6, "seventeen letters"), "malformed", "16 characters"),
    ] {
        let mut socket = Socket::enter(&address, "bo", "den", Role::Watch);
        socket.send_bytes(&bytes);
        refused(&mut socket, code, limit);
        assert!(!socket.is_open() && bystander.is_open());
    }
    bystander.send_bytes(&request(200, 1u8));
    refused(&mut bystander, "unknown_request", "upgrade");
    assert!(bystander.is_open());
    server.line_with("bidirectional");
    assert!(!server.stderr().contains(['\x1b', '\u{202e}']), "{}", server.stderr());
}

#[test]
fn floods_are_refused() {
    let (_server, address) = Machine::default().server("");
    let mut socket = Socket::greet(&address, "ann");
    (0..100).for_each(|_| _ = socket.request(Request::ListRooms { offset: 0 }));
    refused(&mut socket, "too_many_requests", "10 a second");

    let mut socket = Socket::greet(&address, "ann");
    (0..2000).for_each(|_| socket.send(&inputs(0)));
    refused(&mut socket, "too_fast", "200 a second");

    let mut socket = Socket::greet(&address, "ann");
    (0..100).for_each(|_| socket.send(&inputs(16_000)));
    refused(&mut socket, "too_fast", "32 KiB a second");
}

#[test]
fn silence_is_refused_before_the_handshake_before_hello_and_after() {
    let server = Machine::default()
        .run("MINODUEL_TIMING=hello_timeout=3000,silence_timeout=4000 minoduel-server");
    let address = server.address();
    let mut mute = TcpStream::connect(&address).unwrap();
    let mut unshaken = websocket(&address, None).unwrap();
    let (mut shy, mut quiet) = (Socket::open(&address), Socket::greet(&address, "ann"));
    refused(&mut shy, "no_hello", "3 s");
    let closed = unshaken.read().unwrap();
    assert!(closed.is_close() && closed.to_text().unwrap().contains("3 s"), "{closed:?}");
    mute.read_to_end(&mut Vec::new()).unwrap();
    refused(&mut quiet, "silence", "4 s");
}

#[test]
fn the_host_sets_the_most_rooms_spectators_bots_and_connections() {
    let machine = Machine::default();
    let (_server, address) =
        machine.server("--max-rooms 1 --max-spectators 1 --max-bots 0 --max-connections 4");
    let mut owner = Socket::enter(&address, "ann", "den", Role::Play);
    let _watcher = Socket::enter(&address, "bo", "den", Role::Watch);
    let mut late = [("den", Role::Watch), ("attic", Role::Play)]
        .map(|(room, role)| Socket::ask_to_enter(&address, "cy", room, role));
    refused(&mut late[0], "too_many_spectators", "limit of 1 spectators");
    refused(&mut late[1], "too_many_rooms", "limit of 1 rooms");
    owner.request(RoomRequest::AddBot { level: 1 });
    assert_eq!(why_no_bot(&mut owner), Refusal::TooManyBots(0));

    assert!(
        machine
            .run(&format!("minoduel rooms {address}"))
            .failure()
            .contains("limit of 4 connections")
    );
    drop(late);
    eventually(|| {
        Some(http_get(&address, "/healthz", &[]))
            .filter(|answer| answer.contains("200 OK"))
            .ok_or("still full".into())
    });
}

#[test]
fn one_room_cannot_take_all_the_servers_bots() {
    let (_server, address) = Machine::default().server("");
    let mut owner = Socket::enter(&address, "ann", "den", Role::Play);
    (0..3).for_each(|_| _ = owner.request(RoomRequest::AddBot { level: 1 }));
    assert_eq!(why_no_bot(&mut owner), Refusal::RoomFullOfBots(2));
}

#[test]
fn running_out_of_descriptors_pauses_accepting_and_nothing_else() {
    let machine = Machine::default();
    let mut command = machine.command("sh -c");
    command.arg("ulimit -n 40 && exec minoduel-server");
    let server = Process::start(command);
    let address = server.address();
    let mut player = Socket::enter(&address, "ann", "den", Role::Play);

    let crowd: Vec<_> = (0..60).map(|_| TcpStream::connect(&address).unwrap()).collect();
    server.line_with("cannot accept connections for now");
    player.request(RoomRequest::Chat("still here".parse().unwrap()));
    player.until(|message| matches!(message, ServerMessage::Chat { .. }).then_some(()));
    drop(crowd);
    assert!(Socket::enter(&address, "bo", "den", Role::Play).is_open());
    assert!(metric(&address, "accept_failures_total") > 0);
}

#[test]
fn a_spectator_who_stops_reading_gets_a_fresh_start_and_holds_up_nobody() {
    let (_server, address) = Machine::default().server("");
    let mut player = Socket::enter(&address, "ann", "den", Role::Play);
    let mut slow = Socket::enter(&address, "bo", "den", Role::Watch);
    // Long names make the room's state long, and each change of mind sends it to everyone.
    let long_name = format!("x{}", "\u{20dd}".repeat(31));
    let mut crowd: Vec<_> =
        (0..24).map(|_| Socket::enter(&address, &long_name, "den", Role::Watch)).collect();
    eventually(|| {
        player.request(RoomRequest::Ready(None));
        player.until(|message| matches!(message, ServerMessage::Room(_)).then_some(()));
        crowd.iter_mut().chain([&mut slow]).for_each(|socket| socket.send(&inputs(0)));
        let overflows = metric(&address, "queue_overflows_total");
        (overflows >= 25).then_some(()).ok_or(format!("{overflows} overflows"))
    });
    assert!(player.is_open());
    slow.until(|message| matches!(message, ServerMessage::Entered { .. }).then_some(()));
    assert!(slow.until(|message| Some(matches!(message, ServerMessage::Room(_)))));
}

#[test]
fn a_clean_close_is_answered() {
    let (_server, address) = Machine::default().server("");
    let mut socket = Socket::enter(&address, "ann", "den", Role::Play);
    socket.websocket.close(None).unwrap();
    assert!(std::iter::from_fn(|| socket.websocket.read().ok()).any(|message| message.is_close()));
}
