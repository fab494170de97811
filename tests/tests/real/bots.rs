//! Bots of other people's, through the Tetris Bot Protocol, and the arena.

use minoduel_shared::protocol::Role;
use minoduel_tests::real::{Machine, Process, Signal, Socket, eventually};
use rustix::process::{Pid, test_kill_process};
use serde_json::Value;

use super::machine_with_rules;

const SAMPLE: &str = env!("CARGO_BIN_EXE_sample-bot");

/// Runs a command line that ends in one more argument, which may have spaces.
fn run(machine: &Machine, line: &str, last: &str) -> Process {
    let mut command = machine.command(line);
    command.arg(last);
    Process::start(command)
}

/// A bot that gets ready, and does `this` when it is asked for a move.
fn bot_that(this: &str) -> String {
    let ready = r#"echo '{"type":"info"}'; echo '{"type":"news"}'; echo '{"type":"ready"}'"#;
    format!("{ready}; while read -r line; do case $line in *suggest*) {this};; esac; done")
}

/// The sample bot, with what it is told kept in the file `heard`.
fn recorded_sample() -> String {
    format!("tee heard | '{SAMPLE}'")
}

fn heard(machine: &Machine) -> Vec<Value> {
    let heard = std::fs::read_to_string(machine.home().join("heard")).unwrap();
    heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_was_told_the_game(machine: &Machine) {
    let heard = heard(machine);
    let kinds: Vec<_> = heard.iter().map(|message| message["type"].as_str().unwrap()).collect();
    assert_eq!(kinds[..5], ["rules", "start", "suggest", "play", "new_piece"]);
    assert_eq!(kinds.last(), Some(&"quit"));
    assert!(!kinds.contains(&"incoming_garbage"), "it has not asked for that");
    let with_garbage = heard.iter().position(|message| message["board"].to_string().contains('G'));
    assert_eq!(kinds[with_garbage.unwrap() - 1], "stop");
}

#[test]
fn a_tbp_bot_plays_a_match_under_its_own_name_and_is_told_of_garbage() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let line = format!("minoduel bot {address} --rules quick.toml --first-to 1 --json --matches 1");
    let mut guest = run(&machine, &format!("{line} --pps 4 --tbp"), &recorded_sample());
    guest.line_with("as sample");
    guest.line_with("waiting for an opponent");
    let own = machine.run(&format!("{line} --level 7 --pps 5"));
    assert_eq!(guest.result()["checksum"], own.result()["checksum"]);
    assert_eq!(guest.status(), Some(0), "{}", guest.stderr());
    assert_was_told_the_game(&machine);
}

#[test]
fn a_tbp_bot_in_the_arena_is_told_the_game_and_its_garbage() {
    let machine = machine_with_rules();
    let line = "minoduel engine arena --rules quick.toml --rounds 2 --think 5 6";
    let mut arena = run(&machine, line, &recorded_sample());
    assert_eq!(arena.status(), Some(0), "{}", arena.stderr());
    assert_was_told_the_game(&machine);
}

#[test]
fn a_tbp_bot_that_asks_is_told_of_incoming_garbage_before_each_move() {
    let machine = machine_with_rules();
    let line = "minoduel engine arena --rules quick.toml --rounds 4 --think 5 6";
    // The first `info` counts.
    let info = r#"{"type":"info","features":["other","incoming_garbage"]}"#;
    let mut arena = run(&machine, line, &format!("echo '{info}'; {}", recorded_sample()));
    assert_eq!(arena.status(), Some(0), "{}", arena.stderr());

    let (heard, mut told) = (heard(&machine), None);
    let (mut most_in_flight, mut rises) = (0, 0);
    for pair in heard.windows(2) {
        let lines = |name: &str| pair[1][name].as_u64().unwrap();
        match pair[1]["type"].as_str().unwrap() {
            "incoming_garbage" => {
                told = Some(lines("pending") + lines("in_flight"));
                most_in_flight = most_in_flight.max(lines("in_flight"));
            }
            "suggest" if pair[0]["type"] != "suggest" => {
                assert_eq!(pair[0]["type"], "incoming_garbage")
            }
            "start" if pair[1]["board"].to_string().contains('G') => {
                rises += u32::from(told > Some(0))
            }
            _ => {}
        }
    }
    assert!(most_in_flight > 0 && rises > 0, "{most_in_flight} in flight, {rises} rises foretold");
}

#[test]
fn a_bot_that_fails_in_a_match_says_why_and_only_loses() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let floating = r#"{"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}"#;
    let illegal = format!(r#"echo '{{"type":"suggestion","moves":[{floating}]}}'"#);
    let faults = [
        ("exit 3", "it sent no `suggestion`: it has ended (exit status: 3)"),
        ("sleep 600", "it sent no `suggestion` within 3 s"),
        (&illegal, "illegal move, T facing north at x 4, y 9"),
        ("printf 'oops\\033[2J\\n'", "it wrote `oops [2J`, which is not a TBP message"),
        ("cat /dev/zero", "a line of more than"),
    ];
    let duel = |room, fault, message| {
        let line = format!("minoduel bot {address} --room r{room} --json --matches 1");
        let own = machine.run(&format!("{line} --name own{room} --level 1"));
        // To leave before the first tick would call the match off.
        let fault = format!("until [ -e begun{room} ]; do sleep 0.05; done; {fault}");
        let line = format!("MINODUEL_TIMING=suggest_timeout=3000 {line} --tbp");
        let mut guest = run(&machine, &line, &bot_that(&fault));
        guest.line_with("in room");
        Socket::enter(&address, "tv", &format!("r{room}"), Role::Watch).watch_until(1);
        std::fs::write(machine.home().join(format!("begun{room}")), "").unwrap();
        assert_eq!(guest.status(), Some(1));
        assert!(guest.stderr().lines().last().unwrap().contains(message), "{}", guest.stderr());
        assert_eq!(own.result()["winner"], format!("own{room}"));
    };
    std::thread::scope(|scope| {
        for (room, (fault, message)) in (0..).zip(faults) {
            scope.spawn(move || duel(room, fault, message));
        }
    });
}

#[test]
fn a_bot_that_ends_while_it_waits_for_a_match_gives_up_its_seat() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let leaves_a_child = r#"echo '{"type":"info"}'; echo '{"type":"ready"}'; sleep 600 & exit 4"#;
    let mut guest = run(&machine, &format!("minoduel bot {address} --tbp"), leaves_a_child);
    assert_eq!(guest.status(), Some(1));
    assert!(guest.stderr().contains("failed: it has ended (exit status: 4)"), "{}", guest.stderr());
}

#[test]
fn a_command_that_is_no_bot_fails_before_it_takes_a_seat() {
    let machine = Machine::default();
    let refuses = r#"echo '{"type":"info"}'; echo '{"type":"error","reason":"unsupported_rules"}'"#;
    for (command, message) in [
        (
            "no-such-bot 2>/dev/null",
            "did not start: it sent no `info`: it has ended (exit status: 127)",
        ),
        ("echo hello", "it wrote `hello`"),
        (refuses, "it refused the rules: unsupported_rules"),
    ] {
        let line = run(&machine, "minoduel bot 127.0.0.1:1 --tbp", command).failure();
        assert!(line.contains(message), "{line}");
    }
}

#[test]
fn no_process_of_a_bot_outlives_the_client_however_that_ends() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    // It ignores `quit` and the end of its input, and has a child that does so too.
    let stubborn =
        format!("trap '' HUP TERM; sleep 600 & echo pids $$ $! >&2; {}; sleep 600", bot_that(":"));
    std::fs::write(machine.home().join("stubborn"), stubborn).unwrap();
    // `timeout` would take itself out of the shell's process group. macOS does not have it.
    let wrapper = if cfg!(target_os = "linux") { "timeout 600" } else { "" };
    let stubborn = format!("{wrapper} sh stubborn");
    let lines = [format!("minoduel bot {address} --tbp"), "minoduel engine arena 1".to_owned()];
    for (line, signal) in
        lines.iter().flat_map(|line| [Signal::KILL, Signal::INT].map(|each| (line, each)))
    {
        let client = run(&machine, line, &stubborn);
        let pids = client.line_with("pids");
        let pids: Vec<_> =
            pids.split(' ').filter_map(|word| Pid::from_raw(word.parse().ok()?)).collect();
        assert!(pids.len() == 2 && pids.iter().all(|&pid| is_running(pid)));
        // A background job inherits an ignored interrupt, and hears none until it listens itself.
        if signal == Signal::INT && line.contains("--tbp") {
            client.line_with("in room");
        }
        client.signal(signal);
        eventually(|| match pids.iter().any(|&pid| is_running(pid)) {
            true => Err(format!("`{line}` left {pids:?} after {signal:?}")),
            false => Ok(()),
        });
    }
}

/// An orphan that has ended stays a zombie where nothing reaps it, as in some containers.
fn is_running(pid: Pid) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", pid.as_raw_nonzero()));
    test_kill_process(pid).is_ok() && !status.is_ok_and(|status| status.contains("(zombie)"))
}

#[test]
fn the_arena_gives_a_win_rate_with_its_interval() {
    let machine = Machine::default();
    let mut arena =
        run(&machine, "minoduel engine arena --rounds 6 --jobs 2 --think 5 --json 6", SAMPLE);
    assert_eq!(arena.status(), Some(0), "{}", arena.stderr());
    let result: Value = serde_json::from_str(&arena.stdout()).unwrap();
    let bots = [0, 1]
        .map(|seat| (result["bots"][seat]["name"].as_str(), result["bots"][seat]["wins"].as_u64()));
    assert_eq!(bots, [(Some("level 6"), Some(6)), (Some("sample"), Some(0))]);
    assert_eq!((&result["rounds"], &result["win_rate"]), (&6.into(), &1.0.into()));
    assert!((0.43..0.45).contains(&result["interval"][0].as_f64().unwrap()), "{result}");

    let mut terminal = machine.terminal("minoduel engine arena 1 4 --rounds 4 --own-pace");
    assert_eq!(terminal.ends_cleanly(), 0);
    let shown = terminal.raw();
    assert!(
        shown.contains("/4 rounds") && shown.contains("level 1 against level 4: 0.0% of 4"),
        "{shown}"
    );
}

#[test]
fn the_arena_names_a_bot_that_fails_and_an_argument_that_is_wrong() {
    let machine = Machine::default();
    let line = run(&machine, "minoduel engine arena --seed 7 3", &bot_that("exit 9")).failure();
    assert!(line.contains("seed 7") && line.contains("exit status: 9"), "{line}");
    for (arguments, message) in [("11 1", "from 1 to 10"), ("1 2 --rounds 5", "even number")] {
        let mut arena = machine.run(&format!("minoduel engine arena {arguments}"));
        assert!(
            arena.status() == Some(2) && arena.stderr().contains(message),
            "{}",
            arena.stderr()
        );
    }
}
