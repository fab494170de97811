use std::time::Duration;

use super::*;
use crate::{
    Time,
    battle::{
        Cause,
        tests::{lineup, settings},
    },
    codec,
    engine::TICK,
    lockstep::{BeyondWindow, MAX_OUTAGE, OUTAGE_GRACE},
    protocol::{
        Inputs, RoundId, ServerMessage,
        wire::{Action, Input},
    },
    timing::Timing,
    versus::Reason,
};

const SECOND: Duration = Duration::from_secs(1);
const SEEDS: (u64, RoundId) = (7, RoundId(1));

/// A referee, and seats that send whatever a test has them send.
struct Table {
    referee: BattleReferee,
    now: Time,
    sent: Vec<u32>,
    largest_message: usize,
}

impl Table {
    fn new(seats: &str) -> Self {
        let (settings, timing) = (settings(seats, 1), Timing::DEFAULT);
        let referee =
            BattleReferee::new(Time::ZERO, settings, SEEDS, &lineup(seats), 60 * SECOND, &timing);
        let mut table =
            Self { referee, now: Time::ZERO, sent: vec![0; seats.len()], largest_message: 0 };
        table.run(timing.countdown, &[], &[0]);
        table
    }

    fn send(&mut self, seat: usize, ticks: Vec<Input>) -> Result<(), BeyondWindow> {
        let inputs = Inputs { round: SEEDS.1, first_tick: self.sent[seat], ticks };
        self.referee.receive(self.now, seat, &inputs)?;
        self.sent[seat] += inputs.ticks.len() as u32;
        Ok(())
    }

    /// Those who `play` send a tick each tick, and those who `ping` are only heard.
    fn run(&mut self, time: Duration, play: &[usize], ping: &[usize]) {
        for _ in 0..time.div_duration_f64(TICK).round() as u32 {
            self.now += TICK;
            self.referee.advance(self.now);
            play.iter().chain(ping).for_each(|&seat| self.referee.hear(self.now, Some(seat), true));
            play.iter().for_each(|&seat| self.send(seat, vec![Input::default()]).unwrap());
            for message in self.referee.take_messages() {
                self.largest_message =
                    self.largest_message.max(codec::encode::<ServerMessage>(&message).len());
            }
        }
    }

    fn ticks(&self, seat: usize) -> u32 {
        self.referee.series().battle().wells()[seat].tick()
    }
}

#[test]
fn no_seat_is_stepped_past_its_clock_or_may_send_past_its_window() {
    let mut table = Table::new("...");
    assert_eq!(table.send(0, vec![Input::default(); 31]), Err(BeyondWindow(30)));
    table.send(0, vec![Input::default(); 30]).unwrap();
    table.run(10 * TICK, &[], &[0]);
    assert_eq!(table.ticks(0), 10);
}

#[test]
fn lost_time_is_not_made_up_and_twenty_seconds_of_it_put_a_seat_out() {
    let mut table = Table::new("...");
    table.run(5 * SECOND, &[0, 1], &[]);
    assert!((4400..=4500).contains(&table.referee.charged(2).as_millis()));
    for _ in 0..5 {
        // It sends as much as it may, so as to catch up.
        let room = table.ticks(2) + 30 - table.sent[2];
        table.send(2, vec![Input::default(); room as usize]).unwrap();
        table.run(3 * TICK, &[0, 1], &[]);
    }
    assert!(table.ticks(2) <= 30 + 15 && table.ticks(0) > 300);
    table.run(15 * SECOND, &[0, 1], &[]);
    assert!(table.referee.is_playing(2));
    table.run(2 * SECOND, &[0, 1], &[]);
    assert_eq!(table.referee.series().battle().out(2).unwrap().cause, Cause::TimedOut);
    assert_eq!([0, 1].map(|seat| table.referee.charged(seat)), [Duration::ZERO; 2]);
}

#[test]
fn an_outage_pauses_the_round_until_all_are_back_or_their_time_is_up() {
    for (back, pause) in [(&[0, 1, 2][..], TICK), (&[0, 1], OUTAGE_GRACE + 2 * TICK)] {
        let mut table = Table::new("...");
        table.run(SECOND, &[0, 1, 2], &[]);
        table.run(100 * SECOND, &[], &[]);
        table.run(pause - TICK, &[], back);
        assert!(table.referee.is_paused(), "a ping alone has ended it");
        back.iter().for_each(|&seat| table.send(seat, vec![Input::default()]).unwrap());
        table.run(pause - TICK, &[], back);
        assert!(table.referee.is_paused() || pause > TICK);
        table.run(TICK, &[], back);
        assert!(table.referee.halt(table.now).unwrap().countdown.is_some());
        assert!((0..3).all(|seat| table.referee.charged(seat).is_zero()));
    }
    let mut table = Table::new("...");
    table.run(MAX_OUTAGE + 5 * SECOND, &[], &[0]);
    assert_eq!(table.referee.verdict().unwrap().reason, Reason::Aborted);
}

#[test]
fn a_hundred_seats_that_fill_every_tick_make_no_frame_too_large_to_send() {
    let mut table = Table::new(&".".repeat(100));
    table.run(29 * TICK, &[], &[0]);
    let full: Input = [Action::Left, Action::Right].repeat(32).try_into().unwrap();
    (0..100).for_each(|seat| table.send(seat, vec![full.clone(); 30]).unwrap());
    table.run(SECOND, &[], &[0]);
    assert!(table.ticks(99) == 30 && (10_000..32_000).contains(&table.largest_message));
}

#[test]
fn a_battle_comes_back_from_its_saves_paused_and_a_damaged_one_does_not() {
    let (mut table, mut saved) = (Table::new("rrb"), 0);
    table.run(2 * SECOND, &[0, 1], &[]);
    let mut progress = table.referee.progress(&mut saved).unwrap();
    assert!(table.referee.progress(&mut saved).is_none());
    table.run(SECOND, &[0, 1], &[]);
    let later = table.referee.progress(&mut saved).unwrap();
    let restore = |progress| {
        BattleReferee::restore(
            Time::ZERO,
            settings("rrb", 1),
            SEEDS,
            progress,
            60 * SECOND,
            &Timing::DEFAULT,
        )
    };
    assert!(restore(later.clone()).is_err());
    progress.append(later);
    let restored = restore(progress).unwrap();
    assert_eq!(restored.series().battle().checksum(), table.referee.series().battle().checksum());
    assert!(restored.is_paused() && restored.charged(2) > 2 * SECOND);
}
