//! One round.

use super::{Exchange, Seat, Step};
use crate::engine::{Checksum, Handicap, Input, Rules, TICKS_PER_SECOND, Well};

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The other seat topped out first.
    Won(Seat),
    /// Both topped out in the same tick, or the round reached [`Duel::MAX_TICKS`].
    Drawn,
}

/// Two wells with the same pieces, and the garbage between them.
#[derive(Clone, Debug)]
pub struct Duel {
    pub(crate) wells: [Well; 2],
    pub(crate) exchange: Exchange,
}

impl Duel {
    /// A round is drawn after this many ticks: 30 minutes.
    pub const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;

    /// A round before its first tick.
    pub fn new(rules: Rules, seed: u64, handicaps: [Handicap; 2]) -> Self {
        let wells = handicaps.map(|handicap| Well::with_handicap(rules, seed, handicap));
        Self { wells, exchange: Exchange::default() }
    }

    /// Plays one tick: delivers garbage, applies the inputs, runs gravity, exchanges attacks.
    /// Does nothing once the round is over.
    pub fn step(&mut self, inputs: &[Input; 2]) -> Step {
        self.step_watched(inputs, |_, _, _| {})
    }

    /// After each lock, `on_lock` gets the seat, its well and the lines in flight toward it.
    pub(crate) fn step_watched(
        &mut self,
        inputs: &[Input; 2],
        mut on_lock: impl FnMut(usize, &Well, u32),
    ) -> Step {
        if self.outcome().is_some() {
            return Step::default();
        }
        let (tick, travel) = (self.tick(), self.rules().travel());
        self.exchange.deliver(tick, |seat, lines| self.wells[seat].receive(lines));
        let attacks = Seat::BOTH.map(|seat| {
            self.wells[seat].play(&inputs[seat], |well, _| {
                on_lock(seat as usize, well, self.exchange.toward(seat));
            })
        });
        self.exchange.settle(attacks, tick + travel)
    }

    /// How the round ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.wells.each_ref().map(|well| well.loss().is_some()) {
            [false, true] => Some(Outcome::Won(Seat::One)),
            [true, false] => Some(Outcome::Won(Seat::Two)),
            [true, true] => Some(Outcome::Drawn),
            [false, false] => (self.tick() >= Self::MAX_TICKS).then_some(Outcome::Drawn),
        }
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.wells[0].tick()
    }

    /// The rules of both wells.
    pub fn rules(&self) -> &Rules {
        self.wells[0].rules()
    }

    /// One seat's well.
    pub fn well(&self, seat: Seat) -> &Well {
        &self.wells[seat]
    }

    /// Lines on their way to `seat`.
    pub fn in_flight(&self, seat: Seat) -> u32 {
        self.exchange.toward(seat)
    }

    /// A hash of the whole round's state, the same on every platform and in every release.
    pub fn checksum(&self) -> u64 {
        let mut sum = Checksum::new();
        sum.add([self.tick()]);
        sum.add(self.wells.each_ref().map(Well::checksum));
        for flight in &self.exchange.flights {
            sum.add([flight.due, flight.lines.into(), flight.to as u32]);
        }
        sum.0
    }
}
