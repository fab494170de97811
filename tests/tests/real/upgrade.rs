//! The data folders that release 8948b01 left when its server and clients were killed.
//!
//! | Folder | Has |
//! |---|---|
//! | `server` | A rated duel and a battle in the history, and one more of each in `unstored/` |
//! | `ann`, `bo` | A duel in `den`, which ann owns and has locked. She also organises `cup` |
//! | `club` | eve, fay and gus on one machine, in a battle in `club` |
//! | `cy`, `hal` | A person and a bot in `cup`. Its third entrant, dee, was only typed in |
//! | `mal`, `mo` | Someone who is banned, and someone who is muted |
//!
//! `answers.json` is what that release served from the folder.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use minoduel_session::name_code::NameCode;
use minoduel_shared::protocol::{
    Following, JoinRequest, Line, MatchState, Name, OrganiserAction, Refusal, Reply, Request, Role,
    RoomRequest, RoomState, ServerMessage, Token, TournamentRequest,
};
use minoduel_tests::real::{Machine, Process, Pty, Socket, eventually};
use rusqlite::{Connection, config::DbConfig};
use serde_json::{Value, json};

use crate::{api, printed};

const OLD_ADDRESS: &str = "127.0.0.1:21600";
const PASSWORD: &str = "sesame";
/// The start of the SHA-256 that the release kept of it.
const UNSALTED_HASH: [u8; 8] = 0x31ae_9eae_34d9_c046_u64.to_be_bytes();

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/8948b01").join(path)
}

fn json(path: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(path)).unwrap()).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// A machine with a copy of this folder, which everyone can read.
fn unpack(folder: &str) -> Machine {
    let machine = Machine::default();
    for file in files_in(&fixture(folder)) {
        let copy = machine.home().join(file.strip_prefix(fixture(folder)).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(&copy, fs::read(&file).unwrap()).unwrap();
        fs::set_permissions(&copy, fs::Permissions::from_mode(0o644)).unwrap();
    }
    machine
}

/// The same for a client, whose server is now at this address.
fn client(folder: &str, address: &str) -> Machine {
    let machine = unpack(folder);
    for file in files_in(machine.home()) {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace(OLD_ADDRESS, address)).unwrap();
    }
    machine
}

fn old_token(folder: &str, name: &str) -> Token {
    let tokens = json(&format!("{folder}/tokens.json"));
    let server = tokens["servers"].as_object().unwrap().values().next().unwrap();
    serde_json::from_value(server[name].clone()).unwrap()
}

struct Server {
    process: Process,
    address: String,
    machine: Machine,
}

impl Server {
    /// The new program on the old folder, a moment after the crash.
    fn upgraded() -> Self {
        let machine = unpack("server");
        let database = Connection::open(machine.home().join("minoduel.sqlite")).unwrap();
        // The write-ahead log is to stay, as the crash left it.
        database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
        database.execute("UPDATE saves SET saved_at = unixepoch()", []).unwrap();
        drop(database);
        assert!(!files_with_old_hash(&machine).is_empty());
        let (process, address) = machine.server("");
        Self { process, address, machine }
    }

    /// Kills it once it has replaced the old saves, and starts it again.
    fn restart(self) -> Self {
        let Self { process, address, machine } = self;
        old_hash_goes(&machine);
        drop(process);
        let (process, address) = machine.server(&format!("--listen {address}"));
        Self { process, address, machine }
    }
}

fn files_with_old_hash(machine: &Machine) -> Vec<PathBuf> {
    let mut files = files_in(machine.home());
    files.retain(|file| {
        let bytes = fs::read(file).unwrap_or_default();
        bytes.windows(UNSALTED_HASH.len()).any(|it| it == UNSALTED_HASH)
    });
    files
}

fn old_hash_goes(machine: &Machine) {
    eventually(|| match files_with_old_hash(machine).as_slice() {
        [] => Ok(()),
        files => Err(format!("the unsalted hash is still in {files:?}")),
    });
}

/// Runs `check` with these clients' folders: after the upgrade, after a restart that follows
/// that, and after a restart that comes before any of the clients.
fn holds<const N: usize>(folders: [&str; N], check: impl Fn(&Server, &[Machine; N])) {
    let server = Server::upgraded();
    let clients = folders.map(|folder| client(folder, &server.address));
    check(&server, &clients);
    check(&server.restart(), &clients);

    let server = Server::upgraded().restart();
    check(&server, &folders.map(|folder| client(folder, &server.address)));
}

/// Whether `new` is `old`, but for members that its objects have gained.
fn has_all_of(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| has_all_of(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| has_all_of(new, old))
        }
        _ => new == old,
    }
}

fn join(machine: &Machine, address: &str, flags: &str) -> Pty {
    machine.terminal(&format!("minoduel join {address} {flags}"))
}

fn watching(room: &str, password: Option<&str>) -> Request {
    let request = JoinRequest::existing(Name::lossy(room), Role::Watch);
    Request::Enter(JoinRequest { password: password.map(Line::lossy), ..request })
}

/// Watches a room until all its seats are back. Gives it, and the pieces that each has placed.
fn all_return(address: &str, room: &str, password: Option<&str>) -> (RoomState, Vec<u32>) {
    let (mut watcher, mut pieces) = (Socket::greet(address, "watcher"), Vec::new());
    watcher.request(watching(room, password));
    let room = watcher.until_alive(|message| {
        match message {
            ServerMessage::Snapshot(snapshot) => {
                let wells = match snapshot.state {
                    MatchState::Duel(_, series) => series.wells.into(),
                    MatchState::Battle(series) => {
                        Vec::from_iter(series.seats.into_iter().map(|it| it.well))
                    }
                };
                pieces = wells.iter().map(|well| well.totals[0]).collect();
            }
            ServerMessage::Room(room) if room.seats.iter().flatten().all(|it| it.connected) => {
                return Some(*room);
            }
            ServerMessage::Answer(_, Err(why)) => panic!("{why}"),
            _ => {}
        }
        None
    });
    assert!(room.playing && room.queue.is_empty(), "{room:?}");
    watcher.until_alive(|message| {
        matches!(message, ServerMessage::Frames(_) | ServerMessage::BattleFrame(_)).then_some(())
    });
    (room, pieces)
}

fn seated(room: &RoomState) -> Vec<String> {
    room.seats.iter().flatten().map(|seat| seat.name.to_string()).collect()
}

#[test]
fn ratings_the_history_waiting_results_and_the_bracket_are_as_the_release_had_them() {
    holds([], |Server { address, machine, .. }, []| {
        let mut answers = json("answers.json");
        // The tournament is still running, so its sentence on ties is now that of the present rules.
        answers["/api/tournaments/cup"].as_object_mut().unwrap().remove("tie_breaks").unwrap();
        // A deviation has grown by Glicko-2's 0.06 × 173.7 for each day since the fixture's last match.
        let days = (std::time::UNIX_EPOCH.elapsed().unwrap().as_secs().saturating_sub(1798692520))
            / 86_400;
        for (at, player) in
            answers["/api/leaderboard"]["players"].as_array_mut().unwrap().iter_mut().enumerate()
        {
            let old = player.as_object_mut().unwrap().remove("deviation").unwrap();
            let grown = old.as_f64().unwrap().hypot(10.42 * (days as f64).sqrt()).min(350.0);
            eventually(|| {
                let new = api(address, "/api/leaderboard")["players"][at]["deviation"].as_f64();
                let is_near = new.is_some_and(|it| (it - grown).abs() < 1.5);
                if is_near { Ok(()) } else { Err(format!("{new:?} is not {grown}")) }
            });
        }
        for (route, old) in answers.as_object().unwrap() {
            eventually(|| match api(address, route) {
                new if has_all_of(&new, old) => Ok(()),
                new => Err(format!("{route} was\n{old}\nand is\n{new}")),
            });
        }
        let mut reader = Socket::greet(address, "reader");
        let Ok(Reply::Matches(page)) =
            reader.ask(Request::ListMatches { offset: 0, filter: Default::default() })
        else {
            panic!("there is no history");
        };
        assert_eq!(page.rows.len(), 4);
        for row in page.rows {
            let Ok(Reply::Replay(chunk)) =
                reader.ask(Request::FetchReplay { id: row.id, offset: 0 })
            else {
                panic!("{} has no replay", row.id);
            };
            fs::write(machine.home().join("fetched.mdr"), chunk.bytes).unwrap();
            let result = printed(machine, "minoduel replay fetched.mdr --verify --json");
            assert_eq!(serde_json::from_str::<Value>(&result).unwrap()["ticks"], row.result.ticks);
        }
    });
}

#[test]
fn names_stay_their_owners() {
    holds(["ann", "club"], |Server { address, .. }, [ann, club]| {
        for (machine, folder, name) in [(ann, "ann", "ann"), (club, "club", "fay")] {
            assert!(Socket::claim(address, name, Token([7; 16])).is_err());
            let code = printed(machine, &format!("minoduel name {address} --name {name}"));
            let token = old_token(folder, name);
            let old_code = NameCode { name: Name::lossy(name), token };
            assert!(code.contains(&old_code.to_string()), "{code}");
            assert!(Socket::claim(address, name, token).is_ok());
        }
    });
}

#[test]
fn a_locked_room_keeps_its_password_its_owner_and_its_duel() {
    holds(["ann", "bo"], |Server { address, .. }, [ann, bo]| {
        // The owner comes last, and neither gives the password.
        let bo = join(bo, address, "--room den");
        bo.sees("ann");
        let _ann = join(ann, address, "--room den");
        let (room, pieces) = all_return(address, "den", Some(PASSWORD));
        assert_eq!(seated(&room), ["ann", "bo"]);
        assert_eq!(pieces, [3, 2]);
        assert_eq!(room.owner, room.seats[0].as_ref().map(|seat| seat.id));
        for wrong in [None, Some("barley")] {
            let answer = Socket::greet(address, "stranger").ask(watching("den", wrong));
            assert_eq!(answer, Err(Refusal::Password));
        }
    });
}

#[test]
fn a_battle_goes_on() {
    holds(["club"], |Server { address, .. }, [club]| {
        let _players = ["gus", "eve", "fay"]
            .map(|name| join(club, address, &format!("--room club --name {name}")));
        let (room, pieces) = all_return(address, "club", None);
        assert_eq!(seated(&room), ["eve", "fay", "gus"]);
        assert_eq!(pieces, [1, 2, 3]);
    });
}

#[test]
fn the_organiser_keeps_the_role_and_it_then_goes_with_her_name() {
    holds(["ann", "bo"], |Server { address, .. }, [ann, bo]| {
        let pause = format!("minoduel tournament pause cup --server {address}");
        assert!(bo.run(&pause).failure().contains("only the tournament's organiser, ann"));
        assert!(printed(ann, &pause).contains("cup is paused"));

        let mut other_device = Socket::claim(address, "ann", old_token("ann", "ann")).unwrap();
        let (name, action) = (Some(Name::lossy("cup")), OrganiserAction::Resume);
        let answer = other_device.ask(TournamentRequest::organise(name, action, None));
        assert!(matches!(answer, Ok(Reply::Done(_, None))), "{answer:?}");
    });
}

#[test]
fn the_owner_of_the_name_that_an_organiser_went_by_does_not_get_the_role_by_that_alone() {
    let Server { address, .. } = &Server::upgraded();
    let mut namesake = Socket::claim(address, "ann", old_token("ann", "ann")).unwrap();
    let (name, action) = (Some(Name::lossy("cup")), OrganiserAction::Pause);
    let answer = namesake.ask(TournamentRequest::organise(name, action, None));
    assert_eq!(answer, Err(Refusal::NotOrganiser(Name::lossy("ann"))));
}

#[test]
fn an_owner_a_bot_and_a_typed_name_get_their_places() {
    holds(["cy", "hal"], |Server { address, .. }, [cy, hal]| {
        let mut namesake = Socket::greet(address, "Hal");
        let cup = Following { name: Some(Name::lossy("cup")), wants_boards: false };
        namesake.request(TournamentRequest::Follow(Some(cup)));
        let role = namesake.until_alive(|message| match message {
            ServerMessage::TournamentRole { role, .. } => Some(role),
            _ => None,
        });
        assert_eq!(role.entrant, None);

        let _people =
            ["cy", "dee"].map(|name| join(cy, address, &format!("--tournament cup --name {name}")));
        let _bot = hal.run(&format!("minoduel bot {address} --tournament cup --name Hal"));
        let cup = namesake.until_alive(|message| match message {
            ServerMessage::Tournament(Some(cup)) if cup.standings.iter().all(|it| it.is_here) => {
                Some(cup)
            }
            _ => None,
        });
        let places: Vec<_> = cup.standings.iter().map(|it| (&*it.name, it.wins)).collect();
        assert_eq!(places, [("cy", 1), ("Hal", 0), ("dee", 0)]);
        assert_eq!(cup.applicants, []);
    });
}

#[test]
fn the_ban_the_mute_and_the_host_s_key_hold() {
    let key = fs::read_to_string(fixture("server/host-key")).unwrap();
    holds(["mal", "mo"], |Server { address, .. }, [mal, mo]| {
        join(mal, address, "").sees("The host has banned you");
        join(mal, address, "--name mallory").sees("banned");

        let mo = join(mo, address, "");
        mo.sees("Press Enter").send("t");
        mo.send("hello\r");
        mo.sees("muted you");
        let mut elsewhere = Socket::claim(address, "mo", old_token("mo", "mo")).unwrap();
        elsewhere.ask(watching("club", None)).unwrap();
        assert_eq!(elsewhere.ask(RoomRequest::Chat(Line::lossy("hello"))), Err(Refusal::Muted));

        let people = format!("minoduel admin people --server {address} --host-key {key}");
        let people = printed(&Machine::default(), &people);
        for (name, state) in [("mal ", "banned"), ("mo ", "muted")] {
            let rows = people.lines().filter(|row| row.starts_with(name) && row.contains(state));
            assert_eq!(rows.count(), 1, "{people}");
        }
    });
}

#[test]
fn only_its_owner_reads_the_database_and_no_file_has_the_unsalted_hash() {
    holds([], |Server { machine, .. }, []| {
        old_hash_goes(machine);
        for file in ["minoduel.sqlite", "minoduel.sqlite-wal", "minoduel.sqlite-shm"] {
            let mode = machine.home().join(file).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o077, 0, "{file}");
        }
    });
}

#[test]
fn a_backup_that_the_release_made_is_restored_and_its_players_keep_their_names() {
    let backups = unpack("server");
    let database = Connection::open(backups.home().join("minoduel.sqlite")).unwrap();
    // This is what the release's `backup` did.
    database.execute("DELETE FROM saves", []).unwrap();
    let file = backups.home().join("club");
    database.execute("VACUUM INTO ?", [file.to_str()]).unwrap();

    let Server { process, address, machine } = Server::upgraded();
    let (ann, show_code) = (client("ann", &address), format!("minoduel name {address}"));
    let code = printed(&ann, &show_code);
    drop(process);
    printed(&machine, &format!("minoduel-server restore {}", file.display()));
    let _server = machine.server(&format!("--listen {address}"));
    assert_eq!(api(&address, "/api/matches")["total"], 2);
    assert_eq!(printed(&ann, &show_code), code);
    let key = fs::read_to_string(fixture("server/host-key")).unwrap();
    let people = format!("minoduel admin people --server {address} --host-key {key}");
    assert!(printed(&Machine::default(), &people).contains("banned"));
}

#[test]
fn profiles_have_the_past_matches_with_their_figures_and_ratings_and_the_places() {
    let Server { address, process: _process, .. } = &Server::upgraded();
    // One of their duels is in the database, and the other in `unstored/`.
    eventually(|| {
        let bo = api(address, "/api/players/bo");
        if bo["figures"].as_array().unwrap().len() == 2 { Ok(()) } else { Err(bo.to_string()) }
    });
    let ann = api(address, "/api/players/ann");
    assert_eq!(ann["opponents"], json!([{"name": "bo", "wins": 2, "losses": 0}]));
    assert_eq!(
        ann["ratings"],
        json!([{"time": 1798692482, "rating": 1662}, {"time": 1798692520, "rating": 1720}])
    );
    assert!(api(address, "/api/players/bo")["pps"].as_f64() > Some(1.0));
    for (player, total) in [("ann", 2), ("eve", 2), ("cy", 0)] {
        assert_eq!(api(address, &format!("/api/matches?player={player}"))["total"], total);
    }

    let organiser = client("ann", address);
    for award in ["2 Hal", "5 cy"] {
        printed(
            &organiser,
            &format!("minoduel tournament award cup {award} --yes --server {address}"),
        );
    }
    for (player, place) in [("cy", 1), ("Hal", 2), ("dee", 3)] {
        let first = &api(address, &format!("/api/players/{player}"))["tournaments"][0];
        assert_eq!([&first["name"], &first["place"]], [&json!("cup"), &json!(place)]);
    }
}
