//! Confirmed frames come in bursts; this plays them out one tick at a time, for drawing.

use std::collections::VecDeque;

use crate::{
    Time,
    engine::{Input, TICK},
    versus::Duel,
};

/// Kept in hand against jitter, besides the batch that is being shown.
const SPARE_TICKS: usize = 3;
/// A server sends no larger batches on purpose, so a larger one has been held up on its way.
const MAX_BATCH_TICKS: usize = 12;
/// Further behind than this, it jumps rather than hurries.
const MAX_TICKS: usize = 40;

#[derive(Clone, Debug)]
pub(super) struct Playout {
    duel: Duel,
    waiting: VecDeque<[Input; 2]>,
    due: Time,
    /// The size of the latest batch.
    batch_ticks: usize,
}

impl Playout {
    pub fn new(duel: &Duel) -> Self {
        Self { duel: duel.clone(), waiting: VecDeque::new(), due: Time::ZERO, batch_ticks: 0 }
    }

    /// The next `ticks` come together.
    pub fn begin_batch(&mut self, ticks: usize) {
        self.batch_ticks = ticks.clamp(SPARE_TICKS, MAX_BATCH_TICKS);
    }

    pub fn push(&mut self, now: Time, inputs: [Input; 2]) {
        if self.waiting.is_empty() {
            // Having run dry, start a tick late, which leaves that much in hand from now on.
            self.due = self.due.max(now + TICK);
        }
        self.waiting.push_back(inputs);
        if self.waiting.len() > MAX_TICKS {
            self.step();
        }
    }

    pub fn poll(&mut self, now: Time) {
        while self.deadline().is_some_and(|due| due <= now) {
            let is_behind = self.waiting.len() > self.batch_ticks + SPARE_TICKS;
            self.due += if is_behind { TICK / 2 } else { TICK };
            self.step();
        }
    }

    /// Shows everything that has been confirmed.
    pub fn finish(&mut self) {
        while !self.waiting.is_empty() {
            self.step();
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        (!self.waiting.is_empty()).then_some(self.due)
    }

    pub fn duel(&self) -> &Duel {
        &self.duel
    }

    fn step(&mut self) {
        if let Some(inputs) = self.waiting.pop_front() {
            self.duel.step(&inputs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Handicap, Rules};

    #[test]
    fn batches_of_any_size_are_shown_a_tick_at_a_time() {
        for batch in [3, 6, 12] {
            let mut playout =
                Playout::new(&Duel::new(Rules::default(), 1, [Handicap::default(); 2]));
            for tick in 0..120 {
                if tick % batch == 0 {
                    playout.begin_batch(batch as usize);
                    (0..batch).for_each(|_| playout.push(TICK * tick, Default::default()));
                }
                playout.poll(TICK * tick);
                assert_eq!(playout.duel().tick(), tick, "in batches of {batch}");
            }
        }
    }
}
