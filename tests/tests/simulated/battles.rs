//! Battles over simulated links. The audit checks, on every tick, that each player's own board is
//! the referee's and that every line is accounted for; after each round that places go by ticks; and
//! at the end that everyone agrees with the result and its replay.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use minoduel_shared::{
    battle::Cause,
    lockstep::{BATTLE_ALLOWANCE, Report},
    protocol::wire::Reason,
};
use minoduel_tests::sim::{self, AuditedBattle, Fault, LinkProfile, Scenario, ServerFault, World};

use crate::disasters::unnoticed;

fn millis(value: u64) -> Duration {
    Duration::from_millis(value)
}

fn link(round_trip: u64) -> LinkProfile {
    LinkProfile { round_trip: millis(round_trip), ..LinkProfile::default() }
}

fn battle(world: &World) -> &AuditedBattle {
    &world.battles()[0]
}

fn reports(world: &World, person: usize) -> impl Iterator<Item = &Report> {
    world.log(person).reports.iter().map(|(_, report)| report)
}

fn charged(world: &World, scenario: &Scenario, person: usize) -> Duration {
    let charges =
        world.battles().iter().filter_map(|it| it.charged.get(&scenario.people[person].name));
    charges.copied().max().unwrap_or_default()
}

#[track_caller]
fn assert_undisturbed(world: &World, scenario: &Scenario, person: usize) {
    let name = &scenario.people[person].name;
    assert_eq!(charged(world, scenario, person), Duration::ZERO, "{name} was charged");
    assert!(world.battles().iter().all(|it| !it.lost_ticks.contains_key(name)), "{name} lost time");
    assert!(reports(world, person).all(|report| report.waited.is_zero()), "{name} waited");
}

/// Four play, and the first has one fault in the middle of the round.
fn with(fault: Fault) -> (World, Scenario) {
    let mut scenario = Scenario::battle(1, 4, link(10));
    scenario.people.iter_mut().for_each(|person| person.gives_up_at += 1500);
    scenario.people[0].faults.push((millis(6000), fault));
    let world = sim::run_battles(&scenario);
    (1..4).for_each(|person| assert_undisturbed(&world, &scenario, person));
    assert_eq!(battle(&world).pauses, 0);
    (world, scenario)
}

#[test]
fn battle_storms_end_in_one_agreed_result_and_never_disturb_a_healthy_seat() {
    let storms = sim::for_each_seed(300, Scenario::stormy_battle, |scenario| {
        let world = sim::run_battles(scenario);
        let players = (0..scenario.people.len()).filter(|&person| scenario.is_healthy(person));
        let healthy =
            players.inspect(|&person| assert_undisturbed(&world, scenario, person)).count();
        let played = battle(&world);
        let seats = played.series.players().len();
        [
            1,
            seats,
            healthy,
            played.charged.len(),
            played.crossed as usize,
            played.series.round() as usize,
            usize::from(seats > 40),
            usize::from(seats == 100),
        ]
    });
    let [battles, seats, healthy, charged, crossed, rounds, large, full] =
        std::array::from_fn(|index| storms.iter().map(|storm| storm[index]).sum::<usize>());
    println!(
        "{battles} battles ({large} of over 40, {full} of 100) in {rounds} rounds: {seats} seats, \
         {healthy} healthy clients, {charged} seats charged, {crossed} lines cancelled in flight"
    );
    // A single seed may have none of these.
    assert!(battles < 100 || [healthy, charged, crossed].iter().all(|&count| count > 100));
}

#[test]
fn battle_disasters_charge_no_healthy_seat_and_undo_two_seconds_at_most() {
    let undone = sim::for_each_seed(300, Scenario::disastrous_battle, |scenario| {
        let world = sim::run_battles(scenario);
        for person in (0..scenario.people.len()).filter(|&person| scenario.is_healthy(person)) {
            assert!(
                charged(&world, scenario, person) <= unnoticed(scenario),
                "{person} was charged"
            );
        }
        assert!(world.battles().iter().all(|it| !it.is_lost || it.series.ticks() == 0));
        world.battles().iter().filter_map(|it| it.undone).max()
    });
    let (restored, most) = (undone.iter().flatten().count(), undone.iter().flatten().max());
    println!("{restored} battles were restored, and at most {most:?} frames undone");
    assert!(most <= Some(&40) && (undone.len() < 100 || restored > 20));
}

#[test]
fn the_audit_catches_a_board_that_is_not_the_referees() {
    let mut scenario = Scenario::battle(0, 3, link(100));
    scenario.people[0].mispredicts = true;
    let failure = catch_unwind(AssertUnwindSafe(|| sim::run_battles(&scenario))).err().unwrap();
    let why = failure.downcast::<String>().unwrap();
    assert!(why.contains("own board is not the referee's"), "{why}");
}

#[test]
fn nobody_waits_at_a_round_trip_of_350_ms() {
    for seed in 0..5 {
        let scenario = Scenario::battle(seed, 8, link(350));
        let world = sim::run_battles(&scenario);
        (0..8).for_each(|person| assert_undisturbed(&world, &scenario, person));
    }
}

#[test]
fn a_late_seat_pays_for_all_beyond_its_window_and_nobody_else_notices() {
    let (world, scenario) = with(Fault::Outage(millis(300)));
    assert_undisturbed(&world, &scenario, 0);
    for fault in
        [Fault::Outage(millis(6000)), Fault::Freeze(millis(6000)), Fault::Restart(millis(6000))]
    {
        let (world, scenario) = with(fault);
        let charged = charged(&world, &scenario, 0);
        assert!((millis(5400)..millis(6800)).contains(&charged), "{fault:?}: {charged:?}");
    }
}

#[test]
fn a_seat_that_never_comes_back_goes_out_at_its_last_tick_and_is_placed_by_that() {
    let (world, scenario) = with(Fault::Vanish);
    let series = &battle(&world).series;
    let seat = series.player_named(&scenario.people[0].name).unwrap();
    assert_eq!(series.battle().out(seat).unwrap().cause, Cause::TimedOut);
    assert_eq!((series.round_places()[seat], charged(&world, &scenario, 0)), (4, BATTLE_ALLOWANCE));
}

#[test]
fn when_nobody_is_heard_or_the_server_crashes_the_battle_waits_and_goes_on() {
    for fault in [ServerFault::Blackout, ServerFault::Freeze, ServerFault::Crash] {
        let mut scenario = Scenario::battle(1, 5, link(40));
        scenario.server_faults.push((millis(7000), fault(millis(90_000))));
        let world = sim::run_battles(&scenario);
        let played = battle(&world);
        assert!(played.charged.is_empty() && played.series.ticks() > 300);
        assert_eq!(played.result.unwrap().verdict.reason, Reason::TopOut);
    }
}
