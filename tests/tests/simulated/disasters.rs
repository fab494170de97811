//! Matches during which the server, its store or the whole network fails.

use std::{collections::BTreeMap, time::Duration};

use minoduel_server::ops::pulse;
use minoduel_shared::{
    engine::TICKS_PER_SECOND,
    protocol::wire::Reason,
    versus::{Seat, Verdict},
};
use minoduel_tests::sim::{self, Fault, LinkProfile, Scenario, ServerFault, World};

const MAX_UNDONE_TICKS: u32 = 2 * TICKS_PER_SECOND;

fn seconds(value: u64) -> Duration {
    Duration::from_secs(value)
}

/// Sound links, and these faults, the first in the middle of the round.
fn calm_but_for(faults: &[(u64, ServerFault)]) -> Scenario {
    let link = LinkProfile { round_trip: Duration::from_millis(10), ..LinkProfile::default() };
    let mut scenario = Scenario::calm(1, link);
    scenario.server_faults = faults.iter().map(|&(at, fault)| (seconds(at), fault)).collect();
    scenario
}

/// The most that may be charged for faults too short to be told from one link's own trouble.
pub fn unnoticed(scenario: &Scenario) -> Duration {
    let cost = |&(_, fault): &(_, ServerFault)| match fault {
        // Connecting again takes a second or two more, and a pause ends with a countdown.
        ServerFault::Blackout(length) if length < seconds(2) => seconds(6),
        ServerFault::Freeze(length) if length < pulse::MAX_GAP => length,
        _ => Duration::ZERO,
    };
    scenario.server_faults.iter().map(cost).sum()
}

#[derive(Debug, Default)]
struct Tally {
    endings: BTreeMap<&'static str, u32>,
    restored: u32,
    most_undone: u32,
}

/// The simulation itself checks that there is exactly one stored result, with a replay that verifies,
/// and that nothing is undone but by a crash.
#[test]
fn disasters_end_in_one_stored_result_and_nobody_loses_through_them() {
    let mut tally = Tally::default();
    for (reason, undone) in sim::for_each_seed(300, Scenario::disastrous, disaster) {
        *tally.endings.entry(reason.into()).or_default() += 1;
        tally.restored += u32::from(undone.is_some());
        tally.most_undone = tally.most_undone.max(undone.unwrap_or(0));
    }
    println!("{tally:?}");
    let count: u32 = tally.endings.values().sum();
    assert!(count < 100 || tally.restored > count / 5);
}

/// Gives how the match ended, and the ticks that a crash undid.
fn disaster(scenario: &Scenario) -> (Reason, Option<u32>) {
    let mut world = World::new(scenario);
    world.run_to(scenario.last_fault() + seconds(20));
    world.run_until(|world| world.matches().iter().all(|it| it.result.is_some() || it.is_lost));
    world.run_to(world.now() + seconds(20));
    world.check_results();
    let Some(played) = world.matches().last() else { return (Reason::Aborted, None) };
    assert!(played.series.ticks() == 0 || !played.is_lost, "the match is lost");
    assert!(
        played.undone.unwrap_or(0) <= MAX_UNDONE_TICKS,
        "{:?} ticks were undone",
        played.undone
    );
    let Some(verdict) = played.result.map(|result| result.verdict) else {
        return (Reason::Aborted, played.undone);
    };
    for (index, person) in scenario.people.iter().enumerate().take(2) {
        let seat = if played.names[0] == person.name { Seat::One } else { Seat::Two };
        let has = |fault| person.faults.iter().any(|&(_, it)| it == fault);
        let has_lost = Verdict::from(verdict).winner == Some(seat.other());
        match verdict.reason {
            Reason::Forfeit => {
                assert!(!has_lost || has(Fault::Resign), "{} forfeited", person.name)
            }
            Reason::Timeout => assert!(
                !has_lost || has(Fault::Vanish) || !scenario.is_quick(index),
                "{} timed out",
                person.name
            ),
            _ => {}
        }
        let charged = played.charged[seat];
        assert!(
            !scenario.is_healthy(index) || charged <= unnoticed(scenario),
            "{} was charged {charged:?}",
            person.name
        );
    }
    (verdict.reason, played.undone)
}

#[test]
fn after_an_outage_of_any_kind_the_match_is_played_out_and_nobody_is_charged() {
    for length in [seconds(3), seconds(590)] {
        for fault in
            [ServerFault::Freeze, ServerFault::Crash, ServerFault::Blackout].map(|it| it(length))
        {
            let outcome = sim::run(&calm_but_for(&[(8, fault)]));
            assert_eq!(
                (outcome.result.verdict.reason, outcome.charged),
                (Reason::TopOut, [Duration::ZERO; 2]),
                "{fault:?}"
            );
            assert_eq!(outcome.undone.is_some(), matches!(fault, ServerFault::Crash(_)));
        }
    }
}

#[test]
fn after_more_than_ten_minutes_the_match_is_stored_as_called_off_with_its_replay() {
    for fault in
        [ServerFault::Freeze, ServerFault::Crash, ServerFault::Blackout].map(|it| it(seconds(630)))
    {
        let mut world = World::new(&calm_but_for(&[(8, fault)]));
        world.run_to(seconds(650));
        let [replay] = &world.stored_replays()[..] else { panic!("{fault:?}") };
        let verdict = replay.verdict().unwrap();
        assert_eq!(
            (replay.verify(), verdict.winner, Reason::from(verdict.reason)),
            (Ok(()), None, Reason::Aborted)
        );
        assert!(replay.ticks() > 3 * TICKS_PER_SECOND);
    }
}

#[test]
fn a_result_waits_ten_seconds_for_the_store_and_is_stored_however_long_that_takes() {
    for fault in [ServerFault::LockStore, ServerFault::FillStore] {
        for (length, recorded) in [(9, true), (300, false)] {
            let mut scenario = calm_but_for(&[(8, fault(seconds(length)))]);
            scenario.people[1].faults.push((seconds(9), Fault::Resign));
            assert_eq!(sim::run(&scenario).result.recorded, recorded);
        }
    }
}

#[test]
fn a_result_that_the_store_would_not_take_outlasts_a_crash_or_a_stop() {
    for end in [ServerFault::Crash, ServerFault::Stop] {
        let mut scenario =
            calm_but_for(&[(8, ServerFault::LockStore(seconds(60))), (30, end(seconds(5)))]);
        scenario.people[1].faults.push((seconds(9), Fault::Resign));
        assert_eq!(sim::run(&scenario).result.verdict.reason, Reason::Forfeit);
    }
}

#[test]
fn a_match_that_was_called_off_just_before_a_crash_goes_on_and_its_real_end_is_told() {
    let mut scenario = calm_but_for(&[]);
    scenario.people[1].faults.push((Duration::from_millis(2050), Fault::Resign));
    scenario.server_faults.push((Duration::from_millis(2200), ServerFault::Crash(seconds(1))));
    let mut world = World::new(&scenario);
    world.run_to(seconds(60));
    world.check_results();
    assert!(world.log(1).reports[0].1.result.ticks > 0);
}
