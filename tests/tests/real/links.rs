//! Cuts, kills and freezes.

use std::time::Duration;

use minoduel_shared::{engine::Action, protocol::Role};
use minoduel_tests::real::{Proxy, Signal, Socket, eventually, http_get};

use crate::{
    Duel,
    look::{self, LEFT, RIGHT},
    machine_with_rules,
};

/// Waits until the pause and its countdown are over, by dropping a piece that both must see.
fn play_goes_on(
    player: &minoduel_tests::real::Pty,
    opponent: &minoduel_tests::real::Pty,
    locked: usize,
) {
    for terminal in [player, opponent] {
        terminal.until("the pause ending", |screen| {
            (!screen.contents().contains("PAUSED")).then_some(())
        });
        let before = terminal.screen().rows(32, 16).next();
        terminal.until("the clock moving", |screen| {
            (screen.rows(32, 16).next() != before).then_some(())
        });
    }
    player.send(look::key(Action::HardDrop));
    look::board_holds(player, LEFT, 4 * (locked + 2));
    look::board_holds(opponent, RIGHT, 4 * (locked + 2));
}

#[test]
fn a_frozen_opponent_is_named_with_their_time_and_play_goes_on_after() {
    let duel = Duel::start("", ["ann", "bo"]);
    let [ann, bo] = &duel.players;
    bo.signal(Signal::STOP);
    ann.sees("PAUSED").sees("waiting for").until("the allowance running down", |screen| {
        let left = |row: String| row.trim().strip_suffix(" s left")?.parse::<u32>().ok();
        screen.rows(31, 18).find_map(left).filter(|&seconds| seconds <= 56)
    });
    assert!(ann.screen().rows(31, 18).any(|row| row.trim() == "bo"), "{}", ann.text());
    bo.signal(Signal::CONT);
    play_goes_on(bo, ann, 0);
}

#[test]
fn a_killed_player_runs_the_same_command_and_has_their_seat_which_nobody_else_gets() {
    let duel = Duel::start("", ["ann", "bo"]);
    let [ann, bo] = &duel.players;
    bo.send(look::key(Action::HardDrop));
    look::board_holds(ann, RIGHT, 8);
    bo.signal(Signal::KILL);
    ann.sees("PAUSED").sees("s left");

    let line = Duel::join_line(&duel.address, "bo");
    let elsewhere = machine_with_rules();
    elsewhere.terminal(&format!("{line} --room room-1")).sees("in the queue").sees("PAUSED");

    let back = duel.machine.terminal(&line);
    back.sees("help");
    play_goes_on(&back, ann, 1);
}

#[test]
fn a_killed_player_who_stays_away_loses_when_the_allowance_is_spent() {
    let duel = Duel::start("--lag-allowance 4", ["ann", "bo"]);
    duel.players[1].signal(Signal::KILL);
    duel.players[0].sees("ann wins").sees("bo timed out");
    assert!(
        http_get(&duel.address, "/metrics", &[])
            .contains("minoduel_matches_total{reason=\"timeout\"} 1")
    );
}

#[test]
fn a_killed_server_is_found_again_and_the_match_goes_on() {
    let mut duel = Duel::start("", ["ann", "bo"]);
    duel.server.signal(Signal::KILL);
    duel.server.status();
    duel.players[0].sees("Connection lost. Reconnecting").sees("NO CONNECTION");
    let _again = duel.machine.server(&format!("--listen {}", duel.address));
    eventually(|| {
        (!duel.players[0].text().contains("NO CONNECTION")).then_some(()).ok_or("no signal".into())
    });
    play_goes_on(&duel.players[1], &duel.players[0], 0);
}

#[test]
fn a_server_that_comes_back_without_its_data_has_lost_the_match_and_that_is_said() {
    let mut duel = Duel::start("", ["ann", "bo"]);
    duel.server.signal(Signal::KILL);
    duel.server.status();
    let _again = duel.machine.server(&format!("--listen {} --data elsewhere", duel.address));
    duel.players[0].sees("Your match ended while").sees("bo").sees("Press Enter");
}

#[test]
fn bots_play_through_cut_and_half_open_connections() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let proxy = Proxy::start(&address, Duration::from_millis(40));
    let line = format!(
        "minoduel bot {} --room den --rules quick.toml --first-to 1 --pps 3 --json --matches 1",
        proxy.address
    );
    let mut bots = [1, 5].map(|level| machine.run(&format!("{line} --level {level}")));

    bots[0].line_with("in room den");
    let mut watcher = Socket::enter(&address, "tv", "den", Role::Watch);
    for (cuts, (tick, told)) in (1..).zip([(30, true), (90, false), (150, true), (210, false)]) {
        watcher.watch_until(tick);
        proxy.cut(told);
        eventually(|| {
            let counts = bots.each_ref().map(|bot| bot.stderr().matches("reconnected").count());
            let are_back = counts.iter().all(|&count| count >= cuts);
            are_back.then_some(()).ok_or(format!("{counts:?} reconnections after {cuts} cuts"))
        });
        assert!(watcher.is_open());
    }
    let [one, two] = bots.each_mut().map(|bot| (bot.status(), bot.result()));
    for (status, result) in [&one, &two] {
        assert_eq!(
            (*status, &result["desyncs"], &result["reason"]),
            (Some(0), &0.into(), &"top_out".into())
        );
    }
    assert_eq!(one.1["checksum"], two.1["checksum"]);
}

#[test]
fn both_players_see_each_others_ping_and_a_slow_one_is_warned_before_they_ready() {
    let machine = machine_with_rules();
    let (_server, address) = machine.server("");
    let proxy = Proxy::start(&address, Duration::from_millis(400));
    let far = machine.terminal(&format!("minoduel join {} --name far", proxy.address));
    far.sees("is above 366 ms");
    let near = machine.terminal(&format!("minoduel join {address} --name near"));
    near.until("the other's ping", |screen| {
        let text = screen.contents();
        let ping: u32 = text.split(" ms, owner").next()?.rsplit(' ').next()?.parse().ok()?;
        (ping >= 400).then_some(())
    });
}
