//! Garbage in flight toward one well.

use std::collections::VecDeque;

use crate::engine::{Attacks, Pending};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flight {
    /// In the target's own ticks.
    pub due: u32,
    pub lines: u32,
    pub from: usize,
}

/// Oldest first, and so also in the order in which they are due.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flights(pub VecDeque<Flight>);

impl Flights {
    /// Flights merge only when they are too many to be kept apart on arrival, or lag would turn many
    /// holes into one. And only if due together: the target may have opened the earlier tick.
    pub fn add(&mut self, flight: Flight) {
        let is_crowded = self.0.len() >= Pending::MAX;
        match self.0.back_mut().filter(|last| is_crowded && last.due == flight.due) {
            Some(last) => {
                *last = Flight { lines: last.lines.saturating_add(flight.lines), ..flight }
            }
            None => self.0.push_back(flight),
        }
    }

    /// The next flight that arrives at the start of `tick`.
    pub fn take_due(&mut self, tick: u32) -> Option<Flight> {
        self.0.pop_front_if(|flight| flight.due <= tick)
    }

    /// Spends the target's `attacks` on the oldest flights. Returns the lines cancelled.
    pub fn cancel(&mut self, attacks: &mut Attacks) -> u32 {
        let before = attacks.total();
        while attacks.total() > 0
            && let Some(oldest) = self.0.front_mut()
        {
            oldest.lines -= attacks.spend(oldest.lines);
            self.0.pop_front_if(|oldest| oldest.lines == 0);
        }
        before - attacks.total()
    }

    pub fn lines(&self) -> u32 {
        self.0.iter().fold(0, |sum, flight| sum.saturating_add(flight.lines))
    }
}
