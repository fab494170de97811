//! Confirmed frames come in bursts; this plays them out one tick at a time, for drawing.

use std::collections::VecDeque;

use crate::{
    Time,
    engine::{Input, TICK},
    versus::Duel,
};

/// Two batches: one being shown, and one in hand against jitter.
const COMFORTABLE_TICKS: usize = 6;
/// Further behind than this, it jumps rather than hurries.
const MAX_TICKS: usize = 40;

#[derive(Clone, Debug)]
pub(super) struct Playout {
    duel: Duel,
    waiting: VecDeque<[Input; 2]>,
    due: Time,
}

impl Playout {
    pub fn new(duel: &Duel) -> Self {
        Self { duel: duel.clone(), waiting: VecDeque::new(), due: Time::ZERO }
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
            self.due += if self.waiting.len() > COMFORTABLE_TICKS { TICK / 2 } else { TICK };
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
