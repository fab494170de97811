//! Replays, names, ratings and the database.

use std::{collections::HashMap, time::Duration};

use minoduel_shared::{
    protocol::v1::{Action, Seat},
    protocol::{
        ClientMessage, Inputs, JoinRequest, MatchResult, Name, Role, RoomSetup, ServerMessage,
        Token,
    },
};
use minoduel_tests::real::{Machine, Process, Signal, Socket, eventually, http_get};
use serde_json::json;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::{Duel, api, look, machine_with_rules};

fn replays(machine: &Machine) -> Vec<String> {
    let files = std::fs::read_dir(machine.home().join("replays")).into_iter().flatten().flatten();
    files
        .map(|file| format!("replays/{}", file.file_name().display()))
        .filter(|name| name.ends_with(".mdr"))
        .collect()
}

/// Two who own their names, in a room of their own, both ready.
fn pair(address: &str, room: &str, tokens: &mut HashMap<String, Token>) -> [Socket; 2] {
    ["a", "b"].map(|seat| {
        let name = format!("{room}{seat}");
        let token = *tokens.entry(name.clone()).or_insert(Token(rand::random()));
        // A disk that is too slow to answer makes a guest, and the same claim can be made again.
        let mut socket = eventually(|| {
            let mut socket = Socket::greet(address, &name);
            socket.send(&ClientMessage::Claim(token));
            let identity = socket.until(|message| {
                if let ServerMessage::Identity(identity) = message { Some(identity) } else { None }
            });
            identity.guest.map_or(Ok(socket), |why| Err(why.text.to_string()))
        });
        let mut request = JoinRequest::new(Some(Name::lossy(room)), Role::Play);
        request.setup.options = vec![("first_to".into(), "1".into())];
        socket.send(&ClientMessage::Enter(request));
        socket.send(&ClientMessage::Ready(Some(0)));
        socket
    })
}

/// Sends the whole of a round that `loser` loses in tick `length`.
fn play(pair: &mut [Socket; 2], loser: usize, length: usize) {
    for (seat, socket) in pair.iter_mut().enumerate() {
        let round = socket.until(|message| {
            if let ServerMessage::Snapshot(snapshot) = message {
                Some(snapshot.round)
            } else {
                None
            }
        });
        let mut ticks = vec![Default::default(); length];
        ticks.push(vec![Action::HardDrop; if seat == loser { 40 } else { 0 }].try_into().unwrap());
        socket.send(&ClientMessage::Inputs(Inputs { round, first_tick: 0, ticks }));
    }
}

fn result(socket: &mut Socket) -> Option<MatchResult> {
    socket.try_until(
        |message| if let ServerMessage::Result(result) = message { Some(result) } else { None },
    )
}

#[test]
fn the_last_match_of_a_stopping_server_is_stored_and_its_players_get_the_replay() {
    let machine = Machine::default();
    let (mut server, address) = machine.server("--stop-grace 0");
    let line = format!("minoduel bot {address} --json --matches 1");
    let mut bots = [&line; 2].map(|line| machine.run(line));
    bots[0].line_with("in room room-1");
    Socket::enter(&address, "tv", "room-1", Role::Watch).watch_until(1);
    server.signal(Signal::TERM);
    for bot in &mut bots {
        assert_eq!((bot.status(), &bot.result()["reason"]), (Some(0), &json!("aborted")));
        bot.line_with(".mdr");
    }
    assert_eq!(server.status(), Some(0));
    let (_server, address) = machine.server("");
    assert_eq!(api(&address, "/api/matches")["total"], 1);
}

#[test]
fn a_rated_match_is_stored_saved_by_everyone_and_can_be_played_again() {
    let (attic, flat) = (Machine::default(), Machine::default());
    let (_server, address) = attic.server("");
    let [ann, bo] = ["ann", "bo"].map(|name| {
        let terminal =
            attic.terminal(&format!("minoduel join {address} --name {name} --first-to 1"));
        terminal.sees("Press Enter").send("\r");
        terminal
    });
    look::round_has_begun(&bo);
    let mut late = flat.run(&format!("minoduel watch {address} --json --matches 1"));
    late.line_with("in room");
    bo.send(&"v ".repeat(30));
    ann.sees("1662").sees("+162").sees("-162");

    assert_eq!(late.status(), Some(0));
    let mut verified = flat.run(&format!("minoduel replay {} --verify --json", replays(&flat)[0]));
    assert_eq!((verified.status(), verified.result()), (Some(0), late.result()));
    eventually(|| {
        (replays(&attic) == replays(&flat)).then_some(()).ok_or("the players saved nothing".into())
    });

    let ladder = json!({"offset": 1, "total": 2, "players": [{"rank": 2, "name": "bo", "rating": 1338, "deviation": 290, "wins": 0, "losses": 1, "draws": 0}]});
    assert_eq!(api(&address, "/api/leaderboard?offset=1&limit=1"), ladder);
    let played = &api(&address, "/api/matches")["matches"][0];
    assert_eq!(
        [&played["winner"], &played["rated"], &played["ticks"]],
        [&json!("ann"), &json!(true), &late.result()["ticks"]]
    );
    let file = std::fs::read(flat.home().join(&replays(&flat)[0])).unwrap();
    assert!(
        http_get(&address, &format!("/api/matches/{}/replay", played["id"].as_str().unwrap()), &[])
            .ends_with(&*String::from_utf8_lossy(&file))
    );
    assert!(http_get(&address, "/api/matches/nope/replay", &[]).contains("404"));

    let visitor = flat.terminal("minoduel --name cy");
    visitor.choose("Join a game").send(&format!("{address}\r"));
    visitor.choose("Leaderboard");
    visitor.sees("1. ann").send("\x1b");
    visitor.choose("Match history");
    visitor.choose("ann beat bo 1-0");
    visitor.sees("seek").sees("WINNER").send("\t");
    visitor.sees("How it went");
}

#[test]
fn a_name_follows_its_owner_to_a_new_address_and_others_are_guests_until_it_is_freed() {
    let (attic, flat) = (Machine::default(), Machine::default());
    let join = |machine: &Machine, address: &str, room: &str| {
        machine.terminal(&format!("minoduel join {address} --name ann --room {room}"))
    };
    let (server, address) = attic.server("");
    join(&attic, &address, "one").sees("ann (you)");
    drop(server);

    let (_server, address) = attic.server("");
    join(&flat, &address, "one").sees("ann-2 (you)").sees("Someone else owns");
    attic.run(&format!("minoduel bot {address} --name ANN")).line_with("as ANN-2");
    let own = ["two", "three"].map(|room| join(&attic, &address, room));
    own.iter().for_each(|terminal| _ = terminal.sees("ann (you)"));

    assert_eq!(attic.run("minoduel-server free-name ann").status(), Some(0));
    join(&flat, &address, "four").sees("ann (you)");
    assert!(attic.run("minoduel-server free-name bo").failure().contains("nobody owns"));
}

#[test]
fn matches_with_a_bot_a_guest_a_seed_changed_rules_or_a_handicap_are_unrated() {
    let (_server, address) = Machine::default().server("");
    let field = |name: &str, value: &str| vec![(name.to_owned(), value.to_owned())];
    let changes = [
        ("plain", None),
        (
            "seeded",
            Some(ClientMessage::Configure(RoomSetup { options: field("seed", "1"), rules: None })),
        ),
        (
            "changed",
            Some(ClientMessage::Configure(RoomSetup {
                options: Vec::new(),
                rules: Some(field("hold", "false")),
            })),
        ),
        (
            "uneven",
            Some(ClientMessage::SetHandicap { seat: Seat::One, handicap: field("attack", "50") }),
        ),
        ("bot", None),
        ("guest", None),
    ];
    let mut pairs = changes.map(|(room, change)| {
        let mut pair = ["a", "b"].map(|seat| {
            let mut socket = Socket::greet_as(&address, &format!("{room}{seat}"), (room, seat) == ("bot", "b"));
            if (room, seat) != ("guest", "b") {
                socket.send(&ClientMessage::Claim(Token([1; 16])));
            }
            let mut request = JoinRequest::new(Some(Name::lossy(room)), Role::Play);
            request.setup.options = field("first_to", "1");
            socket.send(&ClientMessage::Enter(request));
            assert!(socket.is_open());
            socket
        });
        if let Some(change) = &change {
            pair[0].send(change);
        }
        pair[0].send(&ClientMessage::Ready(Some(change.is_some().into())));
        pair[0].until(|message| matches!(message, ServerMessage::Room(room) if room.seats[0].as_ref().is_some_and(|seat| seat.ready)).then_some(()));
        pair[1].send(&ClientMessage::Ready(Some(change.is_some().into())));
        play(&mut pair, 1, 0);
        pair
    });
    assert!(pairs.iter_mut().all(|pair| result(&mut pair[0]).unwrap().recorded));
    let matches = api(&address, "/api/matches");
    let rated = matches["matches"].as_array().unwrap().iter().filter(|each| each["rated"] == true);
    assert_eq!(
        (rated.map(|each| &each["winner"]).collect::<Vec<_>>(), &matches["total"]),
        (vec![&json!("plaina")], &json!(6))
    );
}

/// Five servers, each killed ten times while its matches are being stored.
#[test]
fn what_was_said_to_be_recorded_outlasts_fifty_kills() {
    std::thread::scope(|scope| {
        (0..5).for_each(|lane| _ = scope.spawn(move || survive_ten_kills(lane)))
    });
}

fn survive_ten_kills(seed: u64) {
    const PAIRS: u32 = 12;
    let (machine, mut random) = (Machine::default(), minoduel_shared::engine::Pcg32::new(seed, 0));
    let (mut tokens, mut told) = (HashMap::new(), Vec::new());
    for _ in 0..10 {
        let (server, address) = machine.server("");
        let mut pairs: Vec<_> =
            (0..PAIRS).map(|room| pair(&address, &format!("p{room}"), &mut tokens)).collect();
        pairs
            .iter_mut()
            .for_each(|pair| play(pair, random.below(2) as usize, random.below(3) as usize));
        told.extend(result(&mut pairs[random.below(PAIRS) as usize][0]));
        std::thread::sleep(Duration::from_micros(random.below(3000).into()));
        server.signal(Signal::KILL);
        told.extend(pairs.iter_mut().filter_map(|pair| result(&mut pair[1])));
    }
    told.retain(|result| result.recorded);
    assert!(told.len() >= 10);

    let database = rusqlite::Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
    let query = "SELECT id, name_1, name_2, winner FROM matches JOIN replays USING (number) ORDER BY number";
    let mut query = database.prepare(query).unwrap();
    let matches: Vec<(String, String, String, u8)> =
        query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    for result in told {
        let stored: Vec<_> = matches
            .iter()
            .filter(|each| each.0 == result.id.to_string())
            .map(|each| each.3)
            .collect();
        assert_eq!(stored, [result.verdict.winner.unwrap() as u8 + 1]);
    }
    let mut ratings = HashMap::<&str, Glicko2Rating>::new();
    for (_, one, two, winner) in &matches {
        let [a, b] = [one, two].map(|name| ratings.get(&**name).copied().unwrap_or_default());
        let (a, b) = glicko2(
            &a,
            &b,
            if *winner == 1 { &Outcomes::WIN } else { &Outcomes::LOSS },
            &Glicko2Config::new(),
        );
        ratings.extend([(&**one, a), (&**two, b)]);
    }
    for name in tokens.keys() {
        let stored: f64 = database
            .query_row("SELECT rating FROM players WHERE name = ?", [name], |row| row.get(0))
            .unwrap();
        assert_eq!(stored, ratings.get(&**name).copied().unwrap_or_default().rating, "{name}");
    }
}

#[test]
fn a_folder_that_cannot_be_written_on_either_side_is_a_warning_and_the_match_goes_on() {
    // Permissions do not stop root, but nothing can be made inside a file.
    let duel = Duel::start("--data still.toml/data", ["ann", "bo"]);
    duel.server.line_with("no match will be recorded");
    let blocked = duel
        .machine
        .terminal(&format!("MINODUEL_HOME=still.toml/home minoduel watch {}", duel.address));
    blocked.sees("Cannot write").sees("NEXT");
    duel.players[1].send(&"v ".repeat(30));
    duel.players[0].sees("ann wins").sees("Not recorded");
    blocked.sees("ann wins").sees("The replay is not saved");
    eventually(|| {
        (replays(&duel.machine).len() == 1).then_some(()).ok_or("the players saved nothing".into())
    });
}

#[test]
fn a_full_disk_on_either_side_is_a_warning_and_the_match_goes_on() {
    let machine = machine_with_rules();
    let limited = |blocks: u32, line: &str| {
        let mut command = machine.command("sh -c");
        command.arg(format!("trap '' XFSZ; ulimit -f {blocks}; exec {line}"));
        Process::start(command)
    };
    let server = limited(160, "minoduel-server");
    let (address, mut tokens) = (server.address(), HashMap::new());
    let mut pair = pair(&address, "den", &mut tokens);
    let mut watcher = limited(0, &format!("minoduel watch {address} --json --matches 1"));
    watcher.line_with("in room");
    let is_full = (0..20).any(|_| {
        play(&mut pair, 0, 0);
        let recorded = pair.each_mut().map(|socket| result(socket).unwrap().recorded);
        pair.iter_mut().for_each(|socket| socket.send(&ClientMessage::Ready(Some(0))));
        recorded == [false; 2]
    });
    assert!(
        is_full
            && pair[0].until(|message| Some(
                matches!(message, ServerMessage::Notice(why) if &*why.code == "not_recorded")
            ))
    );
    server.line_with("is not recorded");
    assert_eq!((watcher.status(), &watcher.result()["winner"]), (Some(0), &json!("denb")));
    watcher.line_with("the replay is not saved");
}

#[test]
fn a_bad_replay_or_a_newer_database_is_named_and_left_as_it_is() {
    let machine = Machine::default();
    let solo = machine.terminal("minoduel solo ultra");
    look::solo_has_begun(&solo).send(&"v ".repeat(40));
    let file = eventually(|| replays(&machine).pop().ok_or("the game was not saved".into()));
    machine
        .run(&format!("minoduel replay {file} --json"))
        .line_with(r#""mode":"ultra","finished":false"#);

    let (good, bad) =
        (std::fs::read(machine.home().join(file)).unwrap(), machine.home().join("bad.mdr"));
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, cause) in
        [(good[..99].to_vec(), "cut short"), (changed(99), "altered"), (changed(8), "upgrade")]
    {
        std::fs::write(&bad, &bytes).unwrap();
        assert!(machine.run("minoduel replay bad.mdr --verify").failure().contains(cause));
        assert_eq!(std::fs::read(&bad).unwrap(), bytes);
    }
    std::fs::File::create(&bad).unwrap().set_len(1 << 36).unwrap();
    assert!(machine.run("minoduel replay bad.mdr --verify").failure().contains("limit of 64 MiB"));

    drop(machine.server(""));
    rusqlite::Connection::open(machine.home().join("minoduel.sqlite"))
        .unwrap()
        .pragma_update(None, "user_version", 2)
        .unwrap();
    assert!(machine.run("minoduel-server").failure().contains("from a newer minoduel"));
}
