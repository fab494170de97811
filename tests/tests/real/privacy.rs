//! What a listener, a stranger, a guesser and another user of the server's machine can get.

use std::{
    collections::HashMap,
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    path::Path,
    time::Duration,
};

use minoduel_shared::protocol::{
    Hello, JoinRequest, Line, MatchId, MatchRow, Name, Refusal, Reply, Request, Role, RoomRequest,
    Token,
};
use minoduel_tests::real::{
    Machine, Process, Proxy, Signal, Socket, Tap, eventually, guest, http_get, person,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    api,
    hosting::host_key,
    players::name_code,
    printed,
    scripted::{locked_seat_in, owner, pair, pair_in, play, result},
};

/// Every token that a client has in its files: for names, for the device, and for seats.
pub fn stored_tokens(machine: &Machine) -> Vec<Token> {
    fn tokens_in(value: &Value) -> Vec<Token> {
        match value {
            Value::Object(members) => members.values().flat_map(tokens_in).collect(),
            other => serde_json::from_value(other.clone()).into_iter().collect(),
        }
    }
    let folders = [machine.home().to_owned(), machine.home().join("seats")];
    let files = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let records =
        files.filter_map(|file| serde_json::from_slice(&fs::read(file.path()).ok()?).ok());
    records.flat_map(|record| tokens_in(&record)).collect()
}

#[test]
fn a_terminal_s_recorded_traffic_has_no_token_key_password_or_chat() {
    let [attic, flat, shed] = [(); 3].map(|()| Machine::default());
    let (_server, address) = attic.server("--password open-sesame");
    let (tap, key) = (Tap::start(&address), host_key(&attic));
    let there = format!("{} --server-password open-sesame", tap.address);
    let join = format!("minoduel join {there} --room den --password swordfish");
    let ann = flat.terminal(&format!("{join} --name ann --host-key {key}"));
    ann.sees("Press Enter");
    let bo = shed.terminal(&format!("{join} --name bo"));
    bo.sees("ann").send("t");
    bo.sees("Say:").send("meet me at noon\r");
    ann.sees("bo: meet me at noon").send("\x1b");
    ann.choose("Host").sees("People");
    let code = name_code(&shed, &there, "bo");
    printed(&flat, &format!("minoduel name {there} --code {code}"));

    let tokens = [stored_tokens(&flat), stored_tokens(&shed)].concat();
    assert!(tokens.contains(&code.token) && tokens.len() >= 6, "{} tokens", tokens.len());
    let written = [key.to_string(), code.to_string()];
    let mut secrets: Vec<(_, &[u8])> = vec![
        ("the server's password", b"open-sesame"),
        ("the room's password", b"swordfish"),
        ("the chat", b"meet me at noon"),
        ("the host's key", &key.0.0),
        ("the host's key as text", written[0].as_bytes()),
        ("a name's code", written[1].as_bytes()),
    ];
    secrets.extend(tokens.iter().map(|token| ("a token", &token.0[..])));
    tap.assert_hides(&secrets);
}

fn history(socket: &mut Socket) -> Vec<MatchRow> {
    match socket.ask(Request::ListMatches { offset: 0, filter: Default::default() }) {
        Ok(Reply::Matches(page)) if page.total as usize == page.rows.len() => page.rows,
        other => panic!("{other:?}"),
    }
}

/// Checks that only its player and the host have the match listed, and that its link works for all.
#[track_caller]
fn is_unlisted(machine: &Machine, address: &str, id: MatchId, player: &mut Socket) {
    let key = Some(host_key(machine).0);
    let mut host = Socket::open(address).hello(Hello { host_key: key, ..guest("host") });
    for socket in [player, &mut host] {
        assert!(history(socket).iter().any(|row| row.id == id && row.is_unlisted));
    }
    let mut stranger = owner(address, "stranger", Token([9; 16]));
    assert!(history(&mut stranger).iter().all(|row| row.id != id));
    assert!(!api(address, "/api/matches").to_string().contains(&id.to_string()));

    let replay = stranger.ask(Request::FetchReplay { id, offset: 0 });
    assert!(matches!(replay, Ok(Reply::Replay(chunk)) if !chunk.bytes.is_empty()));
    assert!(http_get(address, &format!("/api/matches/{id}/replay"), &[]).contains("200 OK"));
}

fn winners_tonight(address: &str) -> Vec<String> {
    match Socket::greet(address, "tv").ask(Request::ListWins) {
        Ok(Reply::Wins(wins)) => wins.iter().map(|(name, _)| name.to_string()).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_locked_room_s_match_is_unlisted_and_still_rated() {
    let (machine, mut tokens) = (Machine::default(), HashMap::new());
    let (_server, address) = machine.server("");
    let mut open = pair(&address, "hall", &mut tokens);
    let mut locked = pair_in(&address, &locked_seat_in("den", "sesame"), &mut tokens);
    let [_, id] = [&mut open, &mut locked].map(|pair| {
        play(pair, 1, 0);
        result(&mut pair[0]).unwrap().id
    });

    for player in &mut locked {
        is_unlisted(&machine, &address, id, player);
    }
    let listed = api(&address, "/api/matches");
    assert_eq!((&listed["total"], &listed["matches"][0]["winner"]), (&json!(1), &json!("halla")));
    assert_eq!((history(&mut open[0]).len(), history(&mut locked[0]).len()), (1, 2));
    assert_eq!(winners_tonight(&address), ["halla"]);
    assert_eq!(api(&address, "/api/leaderboard")["total"], 4);
}

#[test]
fn a_private_game_against_a_bot_is_in_no_list() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let mut ann = owner(&address, "ann", Token([1; 16]));
    let private = JoinRequest { is_unlisted: true, ..locked_seat_in("den", "sesame") };
    ann.ask(Request::Enter(private)).unwrap();
    ann.ask(RoomRequest::AddBot { level: 1 }).unwrap();
    ann.request(RoomRequest::Ready(Some(0)));
    play(std::slice::from_mut(&mut ann), 0, 0);
    let id = result(&mut ann).unwrap().id;

    is_unlisted(&machine, &address, id, &mut ann);
    assert_eq!(api(&address, "/api/rooms")["rooms"], json!([]));
    assert_eq!(winners_tonight(&address), [""; 0]);
}

/// The database, and the two files that SQLite keeps beside it.
const DATABASE_FILES: [&str; 3] = ["minoduel.sqlite", "minoduel.sqlite-wal", "minoduel.sqlite-shm"];

#[test]
fn only_its_owner_can_read_the_database_or_a_backup_also_after_an_upgrade() {
    for is_upgrade in [false, true] {
        let machine = Machine::default();
        let path = |file| machine.home().join(file);
        let with_usual_umask = |line: &str| {
            let mut command = machine.command("sh -c");
            command.arg(format!("umask 022; exec {line}"));
            Process::start(command)
        };
        if is_upgrade {
            let old =
                Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/src/store/fixtures/1.sqlite");
            fs::copy(old, path(DATABASE_FILES[0])).unwrap();
            for file in DATABASE_FILES {
                let file = fs::File::options().create(true).append(true).open(path(file)).unwrap();
                file.set_permissions(Permissions::from_mode(0o644)).unwrap();
            }
        }
        let server = with_usual_umask("minoduel-server");
        owner(&server.address(), "newcomer", Token([9; 16]));
        assert_eq!(with_usual_umask("minoduel-server backup copy.sqlite").status(), Some(0));
        for file in DATABASE_FILES.into_iter().chain(["copy.sqlite"]) {
            let mode = path(file).metadata().unwrap().permissions().mode() & 0o777;
            assert_eq!(mode, 0o600, "{file} has the mode {mode:o}");
        }
    }
}

#[test]
fn a_room_s_password_is_stored_only_with_a_salt_and_holds_after_a_crash() {
    let machine = Machine::default();
    let (server, address) = machine.server("");
    let mut ann = Socket::greet(&address, "ann");
    ann.ask(Request::Enter(locked_seat_in("hideout", "swordfish"))).unwrap();
    let database = rusqlite::Connection::open(machine.home().join(DATABASE_FILES[0])).unwrap();
    eventually(|| {
        let is_saved = "SELECT 1 FROM saves WHERE instr(bytes, ?)";
        database.query_row(is_saved, [b"hideout"], |_| Ok(())).map_err(|error| error.to_string())
    });
    drop(server);

    let stored = DATABASE_FILES.map(|file| fs::read(machine.home().join(file)).unwrap()).concat();
    let has = |bytes: &[u8]| stored.windows(bytes.len()).any(|window| window == bytes);
    assert!(has(b"hideout") && !has(b"swordfish"));
    // The second is how it was hashed before there were salts.
    for unsalted in ["swordfish", "minoduel room password swordfish"] {
        assert!(!has(&Sha256::digest(unsalted)), "{unsalted}");
    }

    let (_server, address) = machine.server("");
    let mut bo = Socket::greet(&address, "bo");
    let answers =
        ["wrong", "swordfish"].map(|it| bo.ask(Request::Enter(locked_seat_in("hideout", it))));
    assert_eq!(answers, [Err(Refusal::Password), Ok(Reply::Ok)]);
}

/// Gives wrong passwords until the server takes no more from this address.
fn use_up_guesses(guess: impl Fn(&str) -> Result<(), Refusal>) {
    let is_refused = |_| matches!(guess("wrong"), Err(Refusal::TooManyGuesses(_)));
    assert!((0..1000).any(is_refused), "guessing has no limit");
}

/// Checks that while someone guesses, the right password is refused from a new device, and never
/// from a `known` one. `attempt` takes a device and a password.
fn guesses_spare(known: Token, attempt: impl Fn(Token, &str) -> Result<(), Refusal>) {
    let from_new_device = |password: &str| attempt(Token(rand::random()), password);
    // Time alone gives a guess back, so one success shows little.
    for _ in 0..10 {
        use_up_guesses(from_new_device);
        assert_eq!(attempt(known, "sesame"), Ok(()));
    }
    eventually(|| {
        use_up_guesses(from_new_device);
        from_new_device("sesame").err().ok_or("a new device gets in".to_owned())
    });
}

fn give_server_password(address: &str, device: Token, password: &str) -> Result<(), Refusal> {
    let hello = Hello { device, password: Some(Line::lossy(password)), ..guest("ann") };
    Socket::open(address).hello(hello).welcome().map(drop)
}

#[test]
fn guesses_at_the_server_s_password_spare_a_device_that_has_given_it_even_before_a_restart() {
    let (machine, token) = (Machine::default(), Token([1; 16]));
    let (mut server, address) = machine.server("--password sesame");
    let hello = Hello { password: Some(Line::lossy("sesame")), ..person("ann", token) };
    Socket::open(&address).hello(hello).welcome().unwrap();
    guesses_spare(token, |device, password| give_server_password(&address, device, password));

    server.signal(Signal::TERM);
    server.status();
    let (_server, address) = machine.server("--password sesame");
    guesses_spare(token, |device, password| give_server_password(&address, device, password));
}

#[test]
fn guesses_at_a_room_s_password_spare_a_device_that_has_given_it() {
    let (machine, known) = (Machine::default(), Token([1; 16]));
    let server = machine.run("MINODUEL_TIMING=silence_timeout=60000 minoduel-server");
    let address = server.address();
    let mut owner = Socket::greet(&address, "bo");
    owner.ask(Request::Enter(locked_seat_in("den", "sesame"))).unwrap();
    let enter = |device, password: &str| {
        let mut socket = Socket::open(&address).hello(Hello { device, ..guest("ann") });
        socket.ask(Request::Enter(locked_seat_in("den", password)))?;
        socket.ask(Request::Leave).map(drop)
    };
    enter(known, "sesame").unwrap();
    guesses_spare(known, enter);
}

#[test]
fn a_player_whose_link_drops_while_someone_at_her_address_guesses_plays_on() {
    let [attic, flat, shed] = [(); 3].map(|()| Machine::default());
    let (_server, address) = attic.server("--password sesame");
    let link = Proxy::start(&address, Duration::ZERO);
    let bot = |machine: &Machine, address: &str| {
        machine.run(&format!(
            "minoduel bot {address} --server-password sesame --room den --first-to 25 --level 4 --pps 1"
        ))
    };
    let guess = || use_up_guesses(|it| give_server_password(&address, Token(rand::random()), it));
    let (mut ann, _bo) = (bot(&flat, &link.address), bot(&attic, &address));
    let watch = || {
        let hello = Hello { host_key: Some(host_key(&attic).0), ..guest("tv") };
        let mut tv = Socket::open(&address).hello(hello);
        tv.request(Request::Enter(JoinRequest::new(Some(Name::lossy("den")), Role::Watch)));
        tv.watch_until(30);
    };
    watch();
    for cuts in 1..=3 {
        guess();
        link.cut(true);
        eventually(|| {
            guess();
            (ann.stderr().matches("reconnected").count() >= cuts).then_some(()).ok_or(ann.stderr())
        });
    }
    watch();
    assert!(!ann.has_ended(), "{}", ann.stderr());

    // Someone new may be refused, and then tries again.
    let newcomer = bot(&shed, &address);
    eventually(|| {
        guess();
        let said = newcomer.stderr();
        (said.contains("reconnecting") || said.contains("in room")).then_some(()).ok_or(said)
    });
    newcomer.line_with("in room");
}
