//! Matches over simulated links. `sim::run` itself checks, on every tick, that each player's own
//! board is the referee's, that nothing is rolled back and that every line is accounted for, and at
//! the end that there is one result and everyone agrees with it.

use std::time::Duration;

use minoduel_shared::protocol::wire::{Reason, Side};
use minoduel_tests::sim::{self, Fault, LinkProfile, Outcome, Scenario};

fn millis(value: u64) -> Duration {
    Duration::from_millis(value)
}

fn far() -> LinkProfile {
    LinkProfile { round_trip: millis(200), jitter: millis(20), burst: Duration::ZERO }
}

/// The second player has one fault, in the middle of the round.
fn with(fault: Fault) -> Outcome {
    let mut scenario =
        Scenario::calm(1, LinkProfile { round_trip: millis(10), ..LinkProfile::default() });
    scenario.people[1].faults.push((millis(6000), fault));
    sim::run(&scenario)
}

#[test]
fn at_200_ms_nobody_waits_garbage_lands_and_crossing_attacks_cancel() {
    let (mut crossed, mut received) = (0, 0);
    for seed in 0..20 {
        let outcome = sim::run(&Scenario::calm(seed, far()));
        assert_eq!(
            (outcome.charged, outcome.result.verdict.reason),
            ([Duration::ZERO; 2], Reason::TopOut)
        );
        for person in 0..3 {
            assert_eq!(outcome.report(person).waited, Duration::ZERO, "seed {seed}");
        }
        crossed += outcome.crossed;
        received += outcome.report(2).totals.iter().map(|totals| totals.received).sum::<u32>();
    }
    assert!(crossed > 20 && received > 100, "{crossed} lines crossed and {received} entered");
}

#[test]
fn storms_end_in_one_agreed_result_and_cost_a_healthy_seat_nothing() {
    let storms = sim::for_each_seed(300, Scenario::stormy, storm);
    let mut reasons = std::collections::BTreeMap::<&str, u32>::new();
    for (reason, ..) in &storms {
        *reasons.entry((*reason).into()).or_default() += 1;
    }
    let pauses: u32 = storms.iter().map(|storm| storm.1).sum();
    let healthy: usize = storms.iter().map(|storm| storm.2).sum();
    println!("endings {reasons:?}, {pauses} pauses, {healthy} healthy seats");
    // A single seed may have neither.
    assert!(storms.len() < 100 || (pauses > 20 && healthy > 20));
}

/// Gives how the match ended, its pauses and its healthy seats.
fn storm(scenario: &Scenario) -> (Reason, u32, usize) {
    let outcome = sim::run(scenario);
    let healthy: Vec<_> = (0..2).filter(|&player| scenario.is_healthy(player)).collect();
    for &player in &healthy {
        assert_eq!(outcome.charged[player], Duration::ZERO, "healthy player {player} was charged");
    }
    (outcome.result.verdict.reason, outcome.pauses, healthy.len())
}

#[test]
fn nobody_waits_over_any_link_that_the_garbage_delay_hides() {
    for round_trip in (0..=360).step_by(30) {
        for jitter in [0, 10, 40].into_iter().filter(|jitter| round_trip + 2 * jitter <= 360) {
            let link =
                LinkProfile { round_trip: millis(round_trip), jitter: millis(jitter), ..far() };
            let outcome = sim::run(&Scenario::calm(round_trip, link));
            let waited = [0, 1].map(|player| outcome.report(player).waited);
            assert_eq!([waited, outcome.charged], [[Duration::ZERO; 2]; 2], "over {link:?}");
        }
    }
}

#[test]
fn a_short_outage_costs_nothing_and_a_long_one_is_a_pause_that_its_seat_pays_for() {
    let short = with(Fault::Outage(millis(400)));
    assert_eq!((short.pauses, short.charged), (0, [Duration::ZERO; 2]));
    for fault in
        [Fault::Outage(millis(4000)), Fault::Freeze(millis(4000)), Fault::Restart(millis(4000))]
    {
        let outcome = with(fault);
        assert_eq!((outcome.pauses, outcome.charged[0]), (1, Duration::ZERO), "{fault:?}");
        assert!(
            (millis(6400)..millis(7000)).contains(&outcome.charged[1]),
            "{fault:?}: {:?}",
            outcome.charged
        );
    }
}

#[test]
fn a_client_that_runs_at_half_speed_pays_for_it() {
    let mut scenario = Scenario::calm(1, far());
    scenario.people[1].clock_rate = 0.5;
    let outcome = sim::run(&scenario);
    let played = minoduel_shared::engine::TICK * outcome.report(0).result.ticks;
    assert!(
        outcome.charged[0].is_zero() && outcome.charged[1] > played * 3 / 4,
        "{:?} in {played:?}",
        outcome.charged
    );
}

#[test]
fn a_player_who_never_comes_back_loses_by_timeout() {
    let outcome = with(Fault::Vanish);
    assert_eq!(
        (outcome.result.verdict.winner, outcome.result.verdict.reason),
        (Some(Side::Seat(outcome.seats[0] as u8)), Reason::Timeout)
    );
}

#[test]
fn a_winner_whose_link_drops_around_the_last_top_out_gets_one_result() {
    let mut scenario = Scenario::calm(1, far());
    (scenario.people[0].gives_up_at, scenario.people[1].gives_up_at) = (u32::MAX, 300);
    for at in (8000..9600).step_by(40) {
        for fault in
            [Fault::Cut { noticed: true, back_after: millis(1500) }, Fault::Restart(millis(1500))]
        {
            scenario.people[0].faults = vec![(millis(at), fault)];
            let outcome = sim::run(&scenario);
            assert_eq!(
                outcome.report(0).result.players[outcome.seats[0].other() as usize].place,
                2
            );
        }
    }
}

#[test]
fn leaving_in_the_first_countdown_is_no_loss() {
    for fault in [Fault::Resign, Fault::Vanish] {
        let mut scenario = Scenario::calm(1, far());
        scenario.people[1].faults.push((millis(2000), fault));
        let verdict = sim::run(&scenario).result.verdict;
        assert_eq!((verdict.winner, verdict.reason), (None, Reason::Aborted));
    }
}
