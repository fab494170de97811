//! The shortest time in which a seat has placed a run of pieces.

use std::collections::VecDeque;

use crate::protocol::Unrated;

#[derive(Clone, Debug, Default)]
pub(super) struct Burst {
    /// The match's tick for each of the latest pieces.
    placed_at: VecDeque<u32>,
    pub fewest_ticks: Option<u32>,
}

impl Burst {
    pub fn add_piece(&mut self, tick: u32) {
        if self.placed_at.len() == Unrated::BURST_PIECES as usize {
            let ticks = self.placed_at.pop_front().map(|first| tick - first);
            self.fewest_ticks = self.fewest_ticks.into_iter().chain(ticks).min();
        }
        self.placed_at.push_back(tick);
    }
}
