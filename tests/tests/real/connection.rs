//! Handshakes and frames that are damaged, replayed, too large or too many.

use std::{sync::OnceLock, time::Duration};

use minoduel_shared::{
    codec,
    protocol::{
        ClientMessage, Hello, HostAction, MAX_CLIENT_BYTES, Name, Refusal, Request, Role, Sanction,
        ServerMessage, Who, channel::Handshake,
    },
};
use minoduel_tests::real::{
    Machine, Process, Proxy, Signal, Socket, Tap, eventually, guest, metric, websocket,
};
use tokio_tungstenite::tungstenite::Message;

use crate::{hosting::host_key, outages::watch_ticks, printed};

/// Two bots in `den`, whose match outlasts any test.
fn long_match(machine: &Machine, address: &str) -> [Process; 2] {
    let flags = "--room den --first-to 25 --level 4 --pps 1 --json --matches 1";
    [(); 2].map(|()| machine.run(&format!("minoduel bot {address} {flags}")))
}

/// Checks that it goes on, and that the player who stays to its end has agreed with the server throughout.
fn stop_match(address: &str, [leaver, stayer]: &[Process; 2]) {
    watch_ticks(address, "den", 30);
    leaver.signal(Signal::INT);
    let result = stayer.result();
    assert_eq!((&result["reason"], &result["desyncs"]), (&"forfeit".into(), &0.into()));
}

fn beside_a_match(offend: impl FnOnce(&str)) {
    let machine = Machine::default();
    let (_server, address) = machine.server("--trusted-proxies 127.0.0.1");
    let bots = long_match(&machine, &address);
    watch_ticks(&address, "den", 30);
    offend(&address);
    for bot in &bots {
        assert!(!bot.stderr().contains("reconnect"), "{}", bot.stderr());
    }
    stop_match(&address, &bots);
}

fn ping() -> Vec<u8> {
    codec::encode(&ClientMessage::Ping { stamp: 1, round_trip: None })
}

#[test]
fn a_bad_handshake_is_closed_with_its_cause() {
    beside_a_match(|address| {
        let good = Handshake::start().1;
        let in_clear = codec::encode(&ClientMessage::Hello(Box::new(guest("ann"))));
        for (first, cause) in [
            (Message::binary(Vec::new()), "handshake"),
            (Message::binary(good[1..].to_vec()), "handshake"),
            (Message::binary(good.repeat(2)), "handshake"),
            (Message::binary(in_clear), "handshake"),
            (Message::text("hello"), "not text"),
            (Message::binary(vec![0; MAX_CLIENT_BYTES + 1]), "16 KiB"),
        ] {
            let mut websocket = websocket(address, None).unwrap();
            websocket.send(first).unwrap();
            let answer = websocket.read().unwrap();
            assert!(answer.is_close() && answer.to_text().unwrap().contains(cause), "{answer:?}");
        }
    });
}

#[test]
fn a_bad_frame_ends_its_connection_with_its_cause() {
    /// Gives the frames to send in place of a good one.
    type Fault = fn(&mut Socket, Vec<u8>) -> Vec<Vec<u8>>;
    let faults: [(&str, Fault, Refusal); 8] = [
        ("changed", |_, good| vec![[&[good[0] ^ 1], &good[1..]].concat()], Refusal::Damaged),
        ("cut short", |_, good| vec![good[..good.len() - 1].to_vec()], Refusal::Damaged),
        ("empty", |_, _| vec![Vec::new()], Refusal::Damaged),
        ("in clear", |_, _| vec![ping()], Refusal::Damaged),
        ("repeated", |_, good| vec![good.clone(), good], Refusal::Damaged),
        ("out of order", |socket, good| vec![socket.channel.seal(&ping()), good], Refusal::Damaged),
        ("a second handshake", |_, _| vec![Handshake::start().1], Refusal::Damaged),
        ("too large", |_, _| vec![vec![0; MAX_CLIENT_BYTES + 1]], Refusal::TooLarge),
    ];
    beside_a_match(|address| {
        for (what, fault, cause) in faults {
            for mut socket in
                [Socket::greet(address, "pest"), Socket::enter(address, "pest", "den", Role::Watch)]
            {
                let good = socket.channel.seal(&ping());
                fault(&mut socket, good).into_iter().for_each(|frame| socket.send_frame(frame));
                let last = socket.until(|message| match message {
                    ServerMessage::Closed(why) => Some(why),
                    _ => None,
                });
                assert_eq!(last, cause, "{what}");
                assert!(!socket.is_open(), "{what}");
            }
        }
    });
}

#[test]
fn a_recorded_connection_cannot_be_played_again() {
    beside_a_match(|address| {
        let (mut first, mut again) =
            (websocket(address, None).unwrap(), websocket(address, None).unwrap());
        let (handshake, opening) = Handshake::start();
        first.send(Message::binary(opening.clone())).unwrap();
        let answer = first.read().unwrap().into_data();
        let (mut channel, ..) = handshake.finish(&answer).unwrap();
        let hello = channel.seal(&codec::encode(&ClientMessage::Hello(Box::new(guest("ann")))));
        first.send(Message::binary(hello.clone())).unwrap();
        let welcome = channel.open(&first.read().unwrap().into_data()).unwrap();
        assert!(matches!(codec::decode(&welcome), Ok(ServerMessage::Welcome(_))));

        again.send(Message::binary(opening)).unwrap();
        assert_ne!(again.read().unwrap().into_data(), answer);
        again.send(Message::binary(hello)).unwrap();
        // The cause comes first, in keys that nobody has.
        assert!(again.read().unwrap().is_binary() && again.read().unwrap().is_close());
        assert_eq!(metric(address, r#"refusals_total{code="damaged"}"#), 1);
    });
}

#[test]
fn players_whose_link_damages_a_frame_connect_again_and_play_on() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let link = Proxy::start(&address, Duration::ZERO);
    let bots = long_match(&machine, &link.address);
    for (times, toward_server) in [(1, true), (2, false)] {
        watch_ticks(&address, "den", 30);
        link.damage(toward_server);
        for bot in &bots {
            eventually(|| {
                let said = bot.stderr();
                (said.matches("reconnected").count() >= times).then_some(()).ok_or(said)
            });
        }
    }
    assert_eq!(metric(&address, r#"refusals_total{code="damaged"}"#), 2);
    for bot in &bots {
        assert!(bot.stderr().contains("reconnecting: a message was damaged"), "{}", bot.stderr());
    }
    stop_match(&address, &bots);
}

#[test]
fn handshakes_are_limited_for_each_address_and_only_for_a_while() {
    beside_a_match(|address| {
        let refusal = OnceLock::new();
        let flood = || {
            for _ in (0..20_000).take_while(|_| refusal.get().is_none()) {
                if let Err(answer) = websocket(address, None) {
                    refusal.get_or_init(|| answer);
                }
            }
        };
        std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(flood)));
        let answer = refusal.get().expect("none was refused");
        let cause = Refusal::TooManyHandshakes(200).to_string();
        assert!(answer.starts_with("503") && answer.contains(&cause), "{answer}");
        assert!(metric(address, r#"refusals_total{code="too_many_handshakes"}"#) > 0);
        // More at once than the first address would be given.
        for _ in 0..300 {
            Socket::open_for(address, "192.0.2.1").unwrap();
        }
        assert!(Socket::greet(address, "ann").is_open());
    });
}

#[test]
fn a_message_that_is_too_long_to_encrypt_at_once_arrives_whole() {
    let machine = Machine::default();
    let server = machine.run("MINODUEL_TIMING=silence_timeout=60000 minoduel-server");
    let (address, key) = (server.address(), host_key(&machine));
    // The list of people has those who are connected, and those who are muted.
    let name = |number| format!("no{number:03}{}", "\u{20dd}".repeat(41)).parse().unwrap();
    let names: Vec<Name> = (0..520).map(name).collect();
    // One connection may make only so many requests at once.
    for some in names[40..].chunks(40) {
        let mut host =
            Socket::open(&address).hello(Hello { host_key: Some(key.0), ..guest("host") });
        for name in some {
            host.ask(Request::Host(HostAction::Impose(Sanction::Mute, name.clone()))).unwrap();
        }
    }
    // These never ping, so they come last and are not dropped for silence on a slow machine.
    let _connected: Vec<_> = (names[..40].iter())
        .map(|name| {
            let hello = Hello { who: Who::Guest(name.clone()), ..guest("ann") };
            let mut socket = Socket::open(&address).hello(hello);
            socket.welcome().unwrap();
            socket
        })
        .collect();

    let tap = Tap::start(&address);
    let list = printed(
        &machine,
        &format!("minoduel admin people --server {} --host-key {key}", tap.address),
    );
    assert!(names.iter().all(|name| list.contains(&**name)));
    assert!(tap.payloads().iter().any(|frame| frame.len() > 65_535));
}
