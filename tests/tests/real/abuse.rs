//! One client takes all that it can, and a newcomer from the same address is served all the same.

use minoduel_shared::protocol::{
    GuestReason, Notice, Refusal, Request, Role, RoomRequest, ServerMessage, Token,
};
use minoduel_tests::real::{Machine, Socket, eventually, guest, metric, person};

use crate::{
    api,
    scripted::{locked_seat_in, owner},
};

/// Connects as the owner of a name, with a token that is the same each time.
fn take_name(address: &str, name: &str) -> Socket {
    let mut token = [0; 16];
    token[..name.len()].copy_from_slice(name.as_bytes());
    owner(address, name, Token(token))
}

fn is_taken(address: &str, name: &str) -> bool {
    matches!(Socket::claim(address, name, Token(rand::random())), Err(GuestReason::NameTaken(_)))
}

/// Asks for a bot, and waits until the room has this many.
fn add_bot(owner: &mut Socket, count: usize) {
    owner.request(RoomRequest::AddBot { level: 1 });
    owner.until(|message| match message {
        ServerMessage::Answer(_, Err(why)) | ServerMessage::Notice(Notice::NoBot(why)) => {
            panic!("{why}")
        }
        ServerMessage::Room(room) => {
            (room.seats.iter().flatten().count() + room.queue.len() > count).then_some(())
        }
        _ => None,
    });
}

#[test]
fn a_newcomer_gets_a_room_and_a_bot_after_one_client_took_them_all() {
    for hangs_up in [true, false] {
        let machine = Machine::default();
        let (_server, address) = machine.server("--max-rooms 20 --max-bots 6");
        let mut hogs: Vec<_> = (0..3)
            .map(|room| Socket::enter(&address, "hog", &format!("b{room}"), Role::Play))
            .collect();
        hogs.iter_mut().for_each(|hog| (1..=2).for_each(|count| add_bot(hog, count)));
        hogs.retain(|_| !hangs_up);
        for room in 0..17 {
            Socket::enter(&address, "hog", &format!("r{room}"), Role::Play);
        }
        eventually(|| {
            (metric(&address, "websockets") as usize == hogs.len())
                .then_some(())
                .ok_or("still connected".into())
        });

        let mut newcomers =
            ["den", "attic"].map(|room| Socket::enter(&address, "ann", room, Role::Play));
        newcomers.iter_mut().for_each(|newcomer| add_bot(newcomer, 1));
        for hog in hogs.iter_mut().take(2) {
            hog.notice(|it| matches!(it, Notice::BotRecalled(_)));
        }
    }
}

#[test]
fn a_newcomer_gets_a_name_after_one_client_took_hundreds_and_few_of_those_stay() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    for number in 0..900 {
        take_name(&address, &format!("hog{number}"));
    }
    let _ann = Socket::claim(&address, "ann", Token([1; 16])).unwrap();
    assert!(is_taken(&address, "ann"));
    let database = rusqlite::Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
    eventually(|| {
        let names: u32 =
            database.query_row("SELECT count(*) FROM players", [], |row| row.get(0)).unwrap();
        (500..800).contains(&names).then_some(()).ok_or(format!("{names} names"))
    });
}

#[test]
fn known_players_who_connect_again_use_up_no_new_names() {
    let machine = Machine::default();
    let (server, address) = machine.server("");
    let names = (0..600).map(|number| format!("known{}", number % 20)).chain(["new".to_owned()]);
    names.for_each(|name| drop(take_name(&address, &name)));
    // A name on trial would be gone with its connection.
    eventually(|| (metric(&address, "websockets") == 0).then_some(()).ok_or(server.stderr()));
    take_name(&address, "later");
    assert!(is_taken(&address, "new"));
}

#[test]
fn a_name_that_only_looks_different_is_taken() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    for (first, second) in [("bob", "bob\u{200b}"), ("Zo\u{eb}", "Zoe\u{308}")] {
        take_name(&address, first);
        assert!(is_taken(&address, second));
    }
}

#[test]
fn the_limit_on_guesses_outlives_the_connection_and_is_logged() {
    let machine = Machine::default();
    let (server, address) = machine.server("");
    let mut owner = Socket::greet(&address, "ann");
    owner.ask(Request::Enter(locked_seat_in("den", "sesame"))).unwrap();
    // No connection comes near a limit of its own.
    eventually(|| {
        let mut guesser = Socket::greet(&address, "guesser");
        (0..20).for_each(|_| _ = guesser.request(Request::Enter(locked_seat_in("den", "wrong"))));
        let refusal = (0..20).map(|_| guesser.refusal()).last().unwrap();
        matches!(refusal, Refusal::TooManyGuesses(_)).then_some(()).ok_or(refusal.to_string())
    });
    server.line_with("127.0.0.1: wrong passwords came");
    assert!(metric(&address, r#"refusals_total{code="too_many_guesses"}"#) > 0);
}

#[test]
fn limits_see_the_address_that_a_trusted_proxy_gives_and_no_other() {
    for (flags, is_limited) in [("--trusted-proxies 10.0.0.0/8,127.0.0.1", true), ("", false)] {
        let machine = Machine::default();
        let (server, address) = machine.server(&format!("--max-per-address 2 {flags}"));
        let open = |client| Socket::open_for(&address, client).map(|it| it.hello(guest("ann")));
        let _open = ["192.0.2.1", "203.0.113.5, 192.0.2.1", "192.0.2.2"]
            .map(|client| open(client).unwrap());
        assert_eq!(open("192.0.2.1").is_err_and(|answer| answer.contains("503")), is_limited);
        if is_limited {
            server.line_with("192.0.2.1: your address is at the limit");
        }
    }
    assert_eq!(Machine::default().run("minoduel-server --trusted-proxies nginx").status(), Some(2));
}

#[test]
fn a_club_of_two_hundred_behind_one_address_fits_the_defaults() {
    let machine = Machine::default();
    let server = machine
        .run("MINODUEL_TIMING=silence_timeout=60000 minoduel-server --trusted-proxies 127.0.0.1");
    let address = server.address();
    let _club: Vec<_> = (0..200)
        .map(|number| {
            let socket = Socket::open_for(&address, "192.0.2.1").unwrap();
            let mut member = socket.hello(person(&format!("member{number}"), Token([number; 16])));
            let table = locked_seat_in(&format!("table{}", number / 2), "club");
            member.ask(Request::Enter(table)).unwrap();
            member
        })
        .collect();
    eventually(|| {
        let people = api(&address, "/api/rooms")["people"].clone();
        (people == 200).then_some(()).ok_or(format!("{people} people"))
    });
}
