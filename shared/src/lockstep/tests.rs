//! The referee and the player by themselves. The `tests` crate joins them over bad links.

use std::time::Duration;

use super::*;
use crate::{
    Time,
    engine::{Action, Controls, Handicap, Rules, TICK},
    protocol::{Halt, Inputs, Millis, RoundId, ServerMessage, wire},
    timing::Timing,
    versus::{Duel, MatchSettings, Reason, Seat},
};

const COUNTDOWN: Duration = Timing::DEFAULT.countdown;
const ROUND: RoundId = RoundId(7);

fn seconds(seconds: f64) -> Time {
    Duration::from_secs_f64(seconds)
}

/// The moment at which this many ticks of the first round have passed.
fn at(ticks: u32) -> Time {
    COUNTDOWN + TICK * ticks
}

fn referee(first_to: u32) -> Referee {
    let settings =
        MatchSettings { rules: Rules::default(), handicaps: [Handicap::default(); 2], first_to };
    Referee::new(Time::ZERO, settings, 1, ROUND, seconds(10.0), &Timing::DEFAULT)
}

fn idle(ticks: std::ops::Range<u32>) -> Inputs {
    Inputs {
        round: ROUND,
        first_tick: ticks.start,
        ticks: ticks.map(|_| wire::Input::default()).collect(),
    }
}

fn suicide(round: RoundId) -> Inputs {
    Inputs {
        round,
        first_tick: 0,
        ticks: vec![vec![wire::Action::HardDrop; 40].try_into().unwrap()],
    }
}

fn ending(referee: &Referee) -> Option<(Option<Seat>, Reason)> {
    referee.verdict().map(|verdict| (verdict.winner, verdict.reason))
}

/// The countdown of each, and the seats that it waits for.
fn halts(referee: &mut Referee) -> Vec<(Option<Millis>, Vec<u8>)> {
    let halt = |message| match message {
        ServerMessage::Halt(Halt { countdown, awaited, .. }) => {
            Some((countdown, awaited.into_iter().map(|(seat, _)| seat).collect()))
        }
        _ => None,
    };
    referee.take_messages().into_iter().filter_map(halt).collect()
}

/// Someone is heard ten times a second, from `since` up to `until`.
fn ping(referee: &mut Referee, from: Option<Seat>, since: Time, until: Time) {
    let moments = std::iter::successors(Some(since), |&at| Some(at + Duration::from_millis(100)));
    moments.take_while(|&at| at < until).chain([until]).for_each(|at| referee.hear(at, from));
}

/// Both seats have played the first tick, and the first seat the second too.
fn waiting_for_two() -> Referee {
    let mut referee = referee(2);
    ping(&mut referee, Some(Seat::One), Time::ZERO, at(1));
    referee.receive(at(1), Seat::One, idle(0..2)).unwrap();
    referee.receive(at(1), Seat::Two, idle(0..1)).unwrap();
    referee
}

#[test]
fn an_early_input_is_kept_until_the_clock_reaches_it() {
    let mut referee = referee(2);
    Seat::BOTH.into_iter().for_each(|seat| referee.receive(Time::ZERO, seat, idle(0..30)).unwrap());
    let confirmed = [at(0) - TICK, at(0), at(9), at(40)].map(|now| {
        referee.advance(now);
        referee.series().ticks()
    });
    assert_eq!(confirmed, [0, 1, 10, 30]);
}

#[test]
fn inputs_beyond_the_window_repeated_or_of_another_round_change_nothing() {
    let mut referee = referee(2);
    referee.receive(at(0), Seat::One, idle(0..5)).unwrap();
    assert_eq!(referee.receive(at(0), Seat::One, idle(5..31)), Err(BeyondWindow(30)));
    assert!(
        referee.receive(at(0), Seat::One, Inputs { first_tick: u32::MAX, ..idle(0..2) }).is_err()
    );
    for inputs in [suicide(ROUND), Inputs { first_tick: 5, ..suicide(RoundId(6)) }, idle(6..9)] {
        referee.receive(at(0), Seat::One, inputs).unwrap();
    }
    assert_eq!(referee.held(Seat::One), vec![Default::default(); 5]);
    referee.receive(at(0), Seat::One, idle(3..30)).unwrap();
    assert_eq!(referee.held(Seat::One).len(), 30);
}

#[test]
fn the_clock_stands_a_window_past_the_confirmed_tick_and_the_missing_seat_pays() {
    let mut referee = referee(2);
    ping(&mut referee, Some(Seat::One), Time::ZERO, at(29));
    referee.receive(at(29), Seat::One, idle(0..29)).unwrap();
    ping(&mut referee, Some(Seat::One), at(29), at(30) + seconds(1.5));
    referee.receive(at(30) + seconds(1.5), Seat::Two, idle(0..29)).unwrap();
    assert_eq!(referee.allowances(), [seconds(10.0), seconds(8.5)]);
    let [ServerMessage::Frames(frames)] = &referee.take_messages()[..] else { panic!() };
    assert_eq!((frames.frames.len(), frames.clock.0), (29, 500));
}

#[test]
fn after_two_seconds_comes_a_pause_and_then_a_countdown_that_its_cause_pays_for() {
    let mut referee = referee(2);
    ping(&mut referee, Some(Seat::One), Time::ZERO, at(29));
    referee.receive(at(29), Seat::One, idle(0..29)).unwrap();
    assert_eq!(referee.deadline(), Some(at(30) + PAUSE_AFTER));
    ping(&mut referee, Some(Seat::One), at(29), at(30) + seconds(4.0));
    referee.receive(at(30) + seconds(4.0), Seat::Two, idle(0..1)).unwrap();
    assert_eq!(halts(&mut referee), [(None, vec![1]), (Some(COUNTDOWN.into()), vec![])]);
    assert_eq!(referee.series().ticks(), 0);
    ping(&mut referee, Some(Seat::One), at(30) + seconds(4.0), at(30) + seconds(7.0));
    assert_eq!(
        (referee.series().ticks(), referee.allowances()),
        (1, [seconds(10.0), seconds(3.0)])
    );
}

#[test]
fn a_spent_allowance_loses_even_to_a_seat_that_has_topped_out_unconfirmed() {
    let mut referee = waiting_for_two();
    referee.receive(at(2), Seat::One, Inputs { first_tick: 2, ..suicide(ROUND) }).unwrap();
    ping(&mut referee, Some(Seat::One), at(2), at(31) + seconds(9.99));
    assert_eq!(ending(&referee), None);
    referee.hear(at(31) + seconds(10.0), Some(Seat::One));
    assert_eq!(ending(&referee), Some((Some(Seat::One), Reason::Timeout)));
}

#[test]
fn running_out_together_or_before_the_first_tick_aborts() {
    let mut together = referee(2);
    Seat::BOTH.into_iter().for_each(|seat| together.receive(at(1), seat, idle(0..1)).unwrap());
    ping(&mut together, None, at(1), seconds(60.0));
    let mut left = referee(2);
    left.forfeit(seconds(1.0), Seat::One);
    let mut never_came = referee(2);
    never_came.receive(at(1), Seat::One, idle(0..9)).unwrap();
    ping(&mut never_came, Some(Seat::One), at(1), seconds(60.0));
    assert_eq!(
        [together, left, never_came].each_ref().map(ending),
        [Some((None, Reason::Aborted)); 3]
    );
}

#[test]
fn an_outage_is_free_and_so_are_fifteen_seconds_after_the_first_return() {
    let (mut referee, back) = (waiting_for_two(), seconds(500.0));
    ping(&mut referee, Some(Seat::One), back, back + OUTAGE_GRACE);
    assert_eq!(referee.allowances(), [seconds(10.0); 2]);
    let Some(ServerMessage::Halt(halt)) = referee.take_messages().pop() else { panic!() };
    assert_eq!(
        halt.awaited,
        [(1, Millis(25_000))],
        "everyone is told how long the seat really has"
    );
    ping(&mut referee, Some(Seat::One), back + OUTAGE_GRACE, back + seconds(25.0));
    assert_eq!(ending(&referee), Some((Some(Seat::One), Reason::Timeout)));
}

#[test]
fn a_stall_of_the_server_is_free_however_short() {
    let mut referee = waiting_for_two();
    referee.forgive_outage(at(31) + seconds(1.0));
    referee.hear(at(31) + seconds(1.0), Some(Seat::One));
    assert_eq!(referee.allowances()[1], seconds(10.0));
}

#[test]
fn an_outage_of_ten_minutes_calls_the_match_off() {
    let (mut referee, paused) = (waiting_for_two(), at(31) + PAUSE_AFTER);
    referee.advance(paused + MAX_OUTAGE - TICK);
    assert_eq!(ending(&referee), None);
    referee.advance(paused + MAX_OUTAGE);
    assert_eq!(ending(&referee), Some((None, Reason::Aborted)));
}

#[test]
fn a_seat_that_is_gone_too_does_not_win_by_timeout() {
    let mut referee = waiting_for_two();
    ping(&mut referee, None, at(1), seconds(60.0));
    assert_eq!(ending(&referee), Some((None, Reason::Aborted)));
}

#[test]
fn progress_saved_at_any_moment_restores_the_match_paused() {
    let (mut played, mut bookmark) = (referee(3), Default::default());
    let mut saved = played.progress(&mut bookmark).unwrap();
    for step in 0..2000 {
        let now = TICK * step;
        for seat in Seat::BOTH {
            let drops = step % [7, 23][seat] == 0;
            let input = [wire::Action::HardDrop].repeat(drops.into()).try_into().unwrap();
            let (round, first_tick) = (played.round(), played.series().duel().tick());
            played.receive(now, seat, Inputs { round, first_tick, ticks: vec![input] }).unwrap();
        }
        played.advance(now);
        if step % 11 == 0 {
            saved.append(played.progress(&mut bookmark).unwrap());
            let restored = referee(3).restore(now, &saved).unwrap();
            let state = |referee: &Referee| {
                (referee.series().ticks(), referee.series().score(), referee.verdict())
            };
            assert_eq!(state(&restored), state(&played));
            assert_eq!(restored.is_paused(), played.verdict().is_none());
        }
    }
    assert_eq!(ending(&played), Some((Some(Seat::Two), Reason::TopOut)));

    let settings = *played.series().settings();
    let other_seed = Referee::new(Time::ZERO, settings, 2, ROUND, seconds(10.0), &Timing::DEFAULT);
    assert_eq!(other_seed.restore(Time::ZERO, &saved).err(), Some(DamagedProgress));
}

#[test]
fn a_match_with_every_tick_full_is_not_saved() {
    let (mut referee, wiggle) = (referee(2), [wire::Action::Left, wire::Action::Right].repeat(32));
    let saved = (0..100).filter(|&first_tick| {
        let inputs =
            Inputs { round: ROUND, first_tick, ticks: vec![wiggle.clone().try_into().unwrap()] };
        Seat::BOTH
            .into_iter()
            .for_each(|seat| referee.receive(at(first_tick), seat, inputs.clone()).unwrap());
        referee.progress(&mut Default::default()).is_some()
    });
    assert_eq!(saved.count(), 83);
}

#[test]
fn a_drawn_round_is_played_again_and_three_in_a_row_draw_the_match() {
    let (mut referee, mut seeds) = (referee(1), Vec::new());
    for round in 0..3 {
        assert_eq!(ending(&referee), None);
        let now = seconds(5.0) * round + COUNTDOWN;
        Seat::BOTH.into_iter().for_each(|seat| {
            referee.receive(now, seat, suicide(RoundId(ROUND.0 + round))).unwrap()
        });
        seeds.push(round_seed(1, referee.round()));
    }
    assert_eq!(ending(&referee), Some((None, Reason::Draw)));
    assert!(seeds[0] != seeds[1] && seeds[1] != seeds[2]);
}

fn player() -> (Player, Duel) {
    let duel = Duel::new(Rules::default(), 1, [Handicap::default(); 2]);
    (Player::new(Time::ZERO, 0, &duel), duel)
}

/// Lets this many ticks' time pass from the start, and gives the size of each batch that is sent.
fn run(player: &mut Player, duel: &Duel, ticks: std::ops::RangeInclusive<u32>) -> Vec<usize> {
    let batch = |tick| {
        player.poll(TICK * tick, duel);
        Some(player.take_inputs(ROUND)?.ticks.len())
    };
    ticks.filter_map(batch).collect()
}

#[test]
fn ticks_go_in_threes_and_at_once_when_the_window_is_used_up() {
    let (mut player, duel) = player();
    assert_eq!(run(&mut player, &duel, 1..=60), [3, 3, 3, 3, 3, 3, 3, 3, 3, 2]);
    assert_eq!(player.well().tick(), 29);
}

#[test]
fn a_held_tick_takes_keys_for_two_seconds_while_gravity_holds() {
    let (mut player, duel) = player();
    run(&mut player, &duel, 1..=149);
    let before = player.well().falling().unwrap();
    assert!(player.act(Action::Left));
    assert_eq!((before.y, player.well().falling()), (19, Some(before.moved(-1, 0))));
    run(&mut player, &duel, 150..=150);
    assert!(player.is_stalled() && !player.act(Action::Left));
}

#[test]
fn actions_past_64_go_to_the_next_tick_and_one_that_changes_nothing_is_not_recorded() {
    let (mut player, duel) = player();
    assert!(player.act(Action::LeftWall) && !player.act(Action::Left));
    [Action::Right, Action::Left]
        .repeat(35)
        .into_iter()
        .for_each(|action| assert!(player.act(action)));
    player.poll(TICK * 3, &duel);
    let ticks = player.take_inputs(ROUND).unwrap().ticks;
    assert_eq!(ticks.iter().map(|input| input.0.len()).collect::<Vec<_>>(), [64, 7, 0]);
}

#[test]
fn a_top_out_is_sent_at_once_and_nothing_after_it() {
    let (mut player, duel) = player();
    while player.act(Action::HardDrop) {}
    assert_eq!(run(&mut player, &duel, 0..=20), [1]);
}
