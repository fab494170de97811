//! A server that is killed, stopped or cut off from its console.

use std::{collections::HashMap, time::Duration};

use minoduel_shared::{
    engine::{Action, Pcg32},
    protocol::{Role, ServerMessage, wire::Side},
    replay::Replay,
    versus::Reason,
};
use minoduel_tests::real::{Machine, Process, Signal, Socket, http_get, metric};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::{
    api, look, machine_with_rules,
    scripted::{pair, play, result},
};

fn bots(machine: &Machine, address: &str, room: &str, flags: &str) -> [Process; 2] {
    ["--level 4 --pps 5", "--level 1 --pps 2"].map(|strength| {
        let rules = "--rules quick.toml --first-to 2";
        machine
            .run(&format!("minoduel bot {address} --room {room} {rules} --json {strength} {flags}"))
    })
}

/// Waits until so many more ticks have been played in `room`.
pub fn watch_ticks(address: &str, room: &str, ticks: usize) {
    let (mut watcher, mut seen) = (Socket::ask_to_enter(address, "tv", room, Role::Watch), 0);
    while seen < ticks {
        seen += watcher.until_alive(|message| match message {
            ServerMessage::Frames(frames) => Some(frames.frames.len()),
            _ => None,
        });
    }
}

#[test]
fn a_server_is_killed_thirty_times_during_matches_and_each_is_played_out() {
    let (machine, mut random) = (machine_with_rules(), Pcg32::new(1, 0));
    let (mut server, address) = machine.server("");
    let players = ["den", "attic", "cellar"].map(|room| bots(&machine, &address, room, ""));
    let mut restored = 0;
    for _ in 0..30 {
        watch_ticks(&address, "den", 30 + random.below(40) as usize);
        server.signal(Signal::KILL);
        server.status();
        (server, _) = machine.server(&format!("--listen {address} --stop-grace 600"));
        restored += metric(&address, "matches_restored_total");
    }
    server.signal(Signal::TERM);
    assert_eq!(server.status(), Some(0));

    let database = rusqlite::Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
    let mut query =
        database.prepare("SELECT bytes FROM matches LEFT JOIN replays USING (number)").unwrap();
    let read = |row: &rusqlite::Row| Ok(Replay::from_bytes(&row.get::<_, Vec<u8>>(0)?).unwrap());
    let replays: Vec<_> = query.query_map([], read).unwrap().map(Result::unwrap).collect();
    println!("{} matches, restored {restored} times", replays.len());
    assert!(restored >= 30 && replays.len() >= 3);
    for replay in &replays {
        assert_eq!((replay.verify(), replay.verdict().unwrap().reason), (Ok(()), Reason::TopOut));
    }
    let mut told = 0;
    for mut player in players.into_iter().flatten() {
        player.status();
        assert!(
            player.stdout().lines().all(|line| line.contains(r#""desyncs":0"#)),
            "{}",
            player.stdout()
        );
        told += player.stdout().lines().count();
    }
    assert_eq!(told, 2 * replays.len());
}

#[test]
fn a_match_against_the_servers_bot_goes_on_after_a_crash() {
    let machine = machine_with_rules();
    let (mut server, address) = machine.server("");
    let ann = machine
        .terminal(&format!("minoduel join {address} --name ann --room den --rules still.toml"));
    ann.sees("add a bot").send("b");
    ann.sees("bot level 3").sees("Press Enter").send("\r");
    look::round_has_begun(&ann);
    server.signal(Signal::KILL);
    server.status();
    ann.sees("Reconnecting");
    let (_server, _) = machine.server(&format!("--listen {address}"));
    watch_ticks(&address, "den", 60);
    assert_eq!(metric(&address, "matches_restored_total"), 1);
    assert_eq!(
        api(&address, "/api/rooms")["rooms"][0]["players"],
        serde_json::json!(["ann", "bot level 3"])
    );
}

#[test]
fn a_stall_of_the_server_past_the_allowance_is_nobodys_defeat() {
    let machine = machine_with_rules();
    let (server, address) = machine.server("--lag-allowance 2");
    let players = bots(&machine, &address, "den", "--matches 1");
    watch_ticks(&address, "den", 30);
    server.signal(Signal::STOP);
    // They give a silent server five seconds.
    players.iter().for_each(|player| _ = player.line_with("reconnecting"));
    server.signal(Signal::CONT);
    server.line_with("stood still");
    watch_ticks(&address, "den", 30);
    assert_eq!(api(&address, "/api/matches")["total"], 0);
    assert!(metric(&address, "stalls_total") > 0);
}

#[test]
fn the_hosts_own_win_by_timeout_is_unrated() {
    let machine = Machine::default();
    let host = machine.terminal("MINODUEL_LAG_ALLOWANCE=2 minoduel host --name ann --first-to 1");
    let address = host.until("its address", |screen| {
        Some(
            screen.contents().split("minoduel join ").nth(1)?.split_whitespace().next()?.to_owned(),
        )
    });
    let guest = machine.terminal(&format!("minoduel join {address} --name bo"));
    [&host, &guest].into_iter().for_each(|player| player.sees("bo").sees("Press Enter").send("\r"));
    look::round_has_begun(&guest);
    // Twelve pieces in two towers, so that it is no giving up at once.
    for action in [Action::Left, Action::Right].repeat(6) {
        guest.send(&(look::key(action).repeat(5) + look::key(Action::HardDrop)));
    }
    host.until("the guest's pieces", |screen| {
        (look::cells(screen, look::RIGHT, look::BLOCK).len() >= 48).then_some(())
    });
    guest.signal(Signal::KILL);
    host.sees("Unrated: ann won by timeout on the server's own machine");
    assert_eq!(api(&address, "/api/matches")["matches"][0]["rated"], false);
}

#[test]
fn a_paused_console_holds_nothing_up() {
    let machine = Machine::default();
    let console = machine.terminal("minoduel-server");
    let text = console.sees("Browser:").text();
    let address = text.split("minoduel join ").nth(1).unwrap().split_whitespace().next().unwrap();
    console.send("\x13");
    // Each room is two lines, and these are more than the log holds back.
    for room in 0..2500 {
        Socket::enter(address, "ann", &format!("r{room}"), Role::Play);
    }
    let mut pair = pair(address, "den", &mut HashMap::new());
    play(&mut pair, 0, 0);
    assert!(
        result(&mut pair[0]).unwrap().recorded && metric(address, "log_lines_dropped_total") > 0
    );
    assert!(http_get(address, "/healthz", &[]).ends_with("ok\n"));
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let machine = Machine::default();
    let mut command = machine.command("sh -c");
    command.arg("trap '' INT; exec nohup minoduel-server --stop-grace 600");
    let mut server = Process::start(command);
    let (address, mut tokens) = (server.address(), HashMap::new());
    [Signal::HUP, Signal::INT].into_iter().for_each(|signal| server.signal(signal));
    // A server that was stopping would start no match.
    let mut pair = pair(&address, "den", &mut tokens);
    play(&mut pair, 0, 0);
    assert!(result(&mut pair[0]).unwrap().recorded && !server.stderr().contains("stopping"));
    server.signal(Signal::TERM);
    assert_eq!(server.status(), Some(0));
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
    let (machine, mut random) = (Machine::default(), Pcg32::new(seed, 0));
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
    let query = "SELECT id, one.name, two.name, winner FROM matches JOIN replays USING (number) \
                 JOIN match_players one ON (one.number, one.position) = (matches.number, 0) \
                 JOIN match_players two ON (two.number, two.position) = (matches.number, 1) \
                 ORDER BY matches.number";
    let mut query = database.prepare(query).unwrap();
    let matches: Vec<(String, String, String, u8)> =
        query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    for result in told {
        let stored: Vec<_> = matches
            .iter()
            .filter(|each| each.0 == result.id.to_string())
            .map(|each| Side::Seat(each.3))
            .collect();
        assert_eq!(stored, [result.verdict.winner.unwrap()]);
    }
    let mut ratings = HashMap::<&str, Glicko2Rating>::new();
    for (_, one, two, winner) in &matches {
        let [a, b] = [one, two].map(|name| ratings.get(&**name).copied().unwrap_or_default());
        let (a, b) = glicko2(
            &a,
            &b,
            if *winner == 0 { &Outcomes::WIN } else { &Outcomes::LOSS },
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
