//! Whole matches.

use std::time::Duration;

use minoduel_shared::{
    engine::{Action, Rules, Well},
    lockstep::round_seed,
    protocol::RoundId,
};
use minoduel_tests::{
    best_move,
    real::{Machine, Proxy, Pty},
};

use crate::{
    Duel,
    look::{self, LEFT, RIGHT},
    machine_with_rules,
};

#[test]
fn two_terminals_play_by_keys_and_a_late_spectator_sees_the_same() {
    let machine = Machine::default();
    let (_server, address) = machine.server("");
    let first = machine.terminal(&format!("minoduel join {address} --first-to 1 --seed 5"));
    first.sees("Press Enter").send("\r");
    let second = machine.terminal(&format!("minoduel join {address}"));
    second.sees("-2 (you)").sees("Press Enter");
    let name =
        second.text().split("-2 (you)").next().unwrap().rsplit(' ').next().unwrap().to_owned();
    second.send("\r");
    [&first, &second].into_iter().for_each(look::round_has_begun);

    // The seed tells the pieces, so a copy of the well tells which keys attack.
    let mut well = Well::new(Rules::default(), round_seed(5, RoundId(1)));
    let mut keys = String::new();
    while well.totals().sent == 0 {
        for action in best_move(&well, 2000) {
            well.act(action);
            keys.push_str(look::key(action));
        }
    }
    first.send(&keys);
    second.until("garbage in the meter", |screen| {
        (screen.cell(22, LEFT - 2)?.contents() == "█").then_some(())
    });
    second.send(look::key(Action::HardDrop));

    let mut watcher = machine.terminal(&format!("minoduel watch {address}"));
    let garbage = 9 * well.totals().sent.min(8) as usize;
    for (terminal, victim, attacker) in
        [(&second, LEFT, RIGHT), (&first, RIGHT, LEFT), (&watcher, RIGHT, LEFT)]
    {
        terminal.until("garbage risen", |screen| {
            (look::cells(screen, victim, look::GARBAGE).len() == garbage).then_some(())
        });
        assert_eq!(look::cells(&terminal.screen(), attacker, look::GARBAGE), []);
    }

    second.send(&look::key(Action::HardDrop).repeat(30));
    for (terminal, winner) in [(&first, LEFT), (&second, RIGHT), (&watcher, LEFT)] {
        terminal.sees(&format!(" {name} ")).sees("TOP OUT");
        terminal.sees("wins").sees("matches");
        assert!(
            terminal.screen().rows(winner, 20).any(|row| row.contains("WINNER")),
            "{}",
            terminal.text()
        );
        assert!(!terminal.text().contains("-2 wins"));
    }
    watcher.send("\x03");
    assert_eq!(watcher.ends_cleanly(), 0);
}

#[track_caller]
fn has_won(terminal: &Pty, count: u32) {
    terminal.until(&format!("{count} matches won"), |screen| {
        screen.contents().replace(' ', "").contains(&format!("{count}matches")).then_some(())
    });
}

#[test]
fn a_resigned_match_counts_as_a_win_and_enter_starts_a_rematch() {
    let duel = Duel::start("", ["ann", "bo"]);
    let [ann, bo] = &duel.players;
    bo.send("\x1b");
    bo.choose("Resign").choose("Yes, resign");
    ann.sees("ann wins").sees("bo resigned");
    has_won(ann, 1);
    look::result_takes_keys(ann).send("\r");
    look::result_takes_keys(bo).sees("ann wants a").send("\r");
    bo.sees("help");
    look::round_has_begun(bo);
    bo.send("\x03");
    bo.sees("you lose the match").choose("Quit");
    has_won(ann.sees("bo resigned"), 2);
}

#[test]
fn bots_over_a_slow_link_and_a_spectator_who_came_first_print_the_same_result() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let watcher = machine.run(&format!("minoduel watch {address} --room den --json --matches 1"));
    watcher.line_with("waiting for players");
    let proxy = Proxy::start(&address, Duration::from_millis(200));
    let line = format!(
        "minoduel bot {} --room den --rules quick.toml --first-to 1 --seed 2 --json --matches 1",
        proxy.address
    );
    let [one, two] =
        ["--level 4 --pps 5", "--level 1"].map(|flags| machine.run(&format!("{line} {flags}")));

    let results = [one, two, watcher].map(|mut process| {
        assert_eq!(process.status(), Some(0), "{}", process.stderr());
        let mut result = process.result();
        assert!(result.as_object_mut().unwrap().shift_remove("waited_ms").unwrap().is_u64());
        result
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
    let members: Vec<_> = results[0].as_object().unwrap().keys().collect();
    assert_eq!(
        members,
        ["event", "winner", "reason", "score", "ticks", "checksum", "desyncs", "players"]
    );
    assert_eq!((&results[0]["reason"], &results[0]["desyncs"]), (&"top_out".into(), &0.into()));
    let most = |what: &str| {
        [0, 1].map(|seat| results[0]["players"][seat][what].as_u64().unwrap()).into_iter().max()
    };
    assert!(
        ["lines", "sent", "received"].into_iter().all(|what| most(what) > Some(0)),
        "{}",
        results[0]
    );
}

#[test]
fn the_menu_plays_a_bot_with_nothing_else_running() {
    let machine = Machine::default();
    let mut terminal = machine.terminal("minoduel --name ann");
    terminal.choose("Play a bot");
    terminal.sees("bot level 3").sees("Enter: Start").send("\r");
    look::round_has_begun(&terminal);
    terminal.until("the bot placing pieces", |screen| {
        (look::cells(screen, RIGHT, look::BLOCK).len() > 4).then_some(())
    });
    terminal.send("\x1b");
    terminal.choose("Leave").sees("The match would end").send("\x1b[B\r");
    terminal.sees("Host a game").send("q");
    assert_eq!(terminal.ends_cleanly(), 0);
}
