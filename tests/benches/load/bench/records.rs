//! What a profile, a head-to-head and a season's table cost in a large club and in a tenth of it.

use std::time::{Duration, Instant};

use minoduel_server::{
    identity::{NameKey, SecretHash},
    store::{self, StoreParts},
    tournament::bracket::{Bracket, Draw, Outcome},
};
use minoduel_shared::protocol::{Decision, Name, Reply, Request, SeasonRequest, TournamentOptions};
use minoduel_tests::real::{Machine, Socket};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::index::sample};
use rusqlite::{Connection, params};
use serde_json::json;

use super::abuses::{self, Target};

const LARGE: u32 = 1000;
/// A club has these for each of its players, whatever its size.
const MATCHES: u32 = 100;
const PLAYERS_PER_TOURNAMENT: u32 = 2;
const ENTRANTS: usize = 32;
/// The tournaments of one season are among this many players.
const REGULARS: u32 = 50;
const WEEKS: u32 = 10;
const SAMPLES: u32 = 400;
/// A connection may ask so much at once.
const BURST: u32 = 40;
const REPLAY: &[u8] = include_bytes!("../../../../shared/src/replay/fixtures/standard.mdr");

/// It is given a random number below the number of players.
type Question = fn(u32, u32) -> Request;

const QUESTIONS: [(&str, Question); 3] = [
    ("A profile", |at, _| Request::Profile(name(at))),
    ("A head-to-head", |at, players| {
        Request::HeadToHeads(vec![[name(at), name((at + 1) % players)]])
    }),
    ("A season's table", |at, _| {
        SeasonRequest::Show(Some(Name::lossy(&format!("s{}", at / PLAYERS_PER_TOURNAMENT / WEEKS))))
            .into()
    }),
];

fn name(player: u32) -> Name {
    Name::lossy(&format!("p{player}"))
}

/// Anyone meets anyone, so a player has more opponents in the larger club.
fn add_matches(database: &Connection, players: u32, random: &mut StdRng) {
    for player in 0..players {
        let insert = "INSERT INTO players (id, name, owned, name_key, token_hash, rating, deviation, \
                      volatility, wins) VALUES (?1, ?2, ?2, ?3, x'00', 1500, 90, 0.06, 1)";
        database
            .execute(insert, params![player, &*name(player), NameKey::of(&name(player)).0])
            .unwrap();
    }
    for number in 1..=players * MATCHES {
        let insert = "INSERT INTO matches (number, id, ended, winner, reason, ticks, rules, rated) \
                      VALUES (?1, printf('%016x', ?1), 1790000000 + ?1, 0, 'top_out', 9000, 'standard', 1)";
        database.execute(insert, [number]).unwrap();
        for (position, player) in (0..).zip(sample(random, players as usize, 2)) {
            let insert =
                "INSERT INTO match_players VALUES (?1, ?2, ?3, 'p' || ?3, NULL, ?2 + 1, 1 - ?2, 0)";
            database.execute(insert, [number, position, player as u32]).unwrap();
        }
        // One at a time, so that they lie in the file as a server would leave them.
        let insert = "INSERT INTO player_matches SELECT player, number, position, guest, ended, unlisted, \
                      opponent, opponent_name, won, 1500, 300, 90, 40, 9000 FROM new_player_matches \
                      WHERE number = ?";
        database.prepare_cached(insert).unwrap().execute([number]).unwrap();
    }
}

fn add_tournaments(database: &Connection, players: u32, random: &mut StdRng) {
    let keep = |key: String, document: serde_json::Value| {
        database
            .execute("REPLACE INTO documents VALUES (?, ?)", [key, document.to_string()])
            .unwrap();
    };
    for number in 0..players / PLAYERS_PER_TOURNAMENT {
        let (season, mut log) = (number / WEEKS, Vec::new());
        let mut bracket = Bracket::new(Draw::new(&TournamentOptions::default(), ENTRANTS));
        while let Some(&(_, [winner, loser])) = bracket.startable([].into()).first() {
            bracket.report(Outcome::win([winner, loser], [2, 0], Decision::Awarded));
            log.push(json!({"result": {"winner": winner, "loser": loser, "score": [2, 0], "decision": "Awarded"}}));
        }
        let entrant = |at: usize| {
            let player = (season * PLAYERS_PER_TOURNAMENT * WEEKS + at as u32) % players;
            json!({"name": name(player), "player": player, "is_bot": false})
        };
        let entrants: Vec<_> =
            sample(random, REGULARS as usize, ENTRANTS).into_iter().map(entrant).collect();
        let system = json!({"elimination": {"is_double": false, "has_third_place": false, "play_in_rounds": 0}});
        let play = json!({"system": system, "seeds": Vec::from_iter(0..ENTRANTS), "log": log,
            "has_old_ranking": false, "is_paused": false, "has_had_result": true});
        let tournament = json!({"version": 2, "name": format!("t{number}"), "created": number, "options": [],
            "is_closed": false, "organiser": "p0", "address": "127.0.0.1", "entrants": entrants,
            "applicants": [], "play": play, "season": season});
        keep(format!("tournament/{number}"), tournament);
        let creator = (0, SecretHash([0; 32]));
        let terms = json!({"version": 1, "name": format!("s{season}"), "created": season, "points": [10, 7, 5],
            "best": 8, "is_closed": true, "organisers": [], "creator": creator, "address": "127.0.0.1"});
        keep(format!("season/{season}"), terms);
    }
}

fn club(players: u32) -> Machine {
    let (machine, mut random) = (Machine::with_real_waits(), StdRng::seed_from_u64(1));
    drop(StoreParts::open(machine.home(), 0).unwrap());
    let database = Connection::open(store::path(machine.home())).unwrap();
    database.execute_batch("BEGIN").unwrap();
    add_matches(&database, players, &mut random);
    add_tournaments(&database, players, &mut random);
    database.execute_batch("COMMIT").unwrap();
    machine
}

/// The time to its answer, on a server that has rested.
fn time(socket: &mut Socket, request: Request) -> Duration {
    std::thread::sleep(Duration::from_millis(5));
    let began = Instant::now();
    let reply = socket.ask(request).unwrap();
    let time = began.elapsed();
    match reply {
        Reply::Profile(it) => assert!(it.duels.wins > MATCHES / 2 && !it.tournaments.is_empty()),
        Reply::Season(it) => assert!(it.summary.played == WEEKS && it.standings.len() > ENTRANTS),
        _ => {}
    }
    time
}

/// Eight connections at a time ask all three, as fast as they are answered.
fn flood(target: &Target) -> usize {
    let ask = |number: usize| {
        let mut socket = Socket::greet(&target.address, "hog");
        for (at, (_, question)) in (0..BURST).zip(QUESTIONS.iter().cycle()) {
            socket.ask(question((number as u32 * BURST + at) % LARGE, LARGE)).unwrap();
        }
    };
    BURST as usize * target.repeat(8, ask)
}

/// It waits, since the server goes through the replays by itself. Gives how many it has been through.
fn backfill(target: &Target) -> usize {
    let database = Connection::open(store::path(target.machine.home())).unwrap();
    let left = || {
        database
            .query_row("SELECT count(*) FROM unmeasured", [], |row| row.get::<_, u32>(0))
            .unwrap()
    };
    let before = left();
    target.repeat(1, |_| std::thread::sleep(Duration::from_millis(100)));
    assert!(left() > 0, "it has run out of replays");
    (before - left()) as usize
}

pub fn compare() {
    let sizes = [LARGE / 10, LARGE];
    let machines = sizes.map(club);
    let servers = machines.each_ref().map(|it| it.server("--log warn"));
    let mut random = StdRng::seed_from_u64(2);
    println!(
        "\n| Median answer, µs | 10,000 matches, 100 players | 100,000 matches, 1,000 players | Ratio |"
    );
    for (label, question) in QUESTIONS {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..SAMPLES / BURST {
            let mut sockets =
                servers.each_ref().map(|(_, address)| Socket::greet(address, "bench"));
            for size in (0..BURST).flat_map(|_| 0..2) {
                let request = question(random.random_range(0..sizes[size]), sizes[size]);
                times[size].push(time(&mut sockets[size], request));
            }
        }
        times.iter_mut().for_each(|it| it.sort());
        let [small, large] = times.map(|it| it[it.len() / 2].as_secs_f64() * 1e6);
        println!("| {label} | {small:.0} | {large:.0} | {:.2} |", large / small);
    }
    drop(servers);

    println!("{}", abuses::HEADING);
    let [_, large] = machines;
    abuses::measure("Profiles, head-to-heads and seasons", large, flood);
    let with_replays = club(LARGE);
    let database = Connection::open(store::path(with_replays.home())).unwrap();
    database
        .execute("INSERT INTO replays SELECT number, ? FROM matches LIMIT 20000", [REPLAY])
        .unwrap();
    database.execute("INSERT INTO unmeasured SELECT number FROM replays", []).unwrap();
    abuses::measure("Figures from old replays", with_replays, backfill);
}
