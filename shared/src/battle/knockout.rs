//! How a seat goes out, and who gets the credit.

use arrayvec::ArrayVec;

use crate::engine::Pending;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    ToppedOut,
    Left,
    TimedOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Out {
    pub cause: Cause,
    /// The round's frame in which it happened, from 0.
    pub frame: u32,
}

/// Who sent each of a well's pending attacks, and the lines left of it. Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Senders(pub ArrayVec<(usize, u32), { Pending::MAX }>);

impl Senders {
    pub fn add(&mut self, from: usize, lines: u32) {
        let joined = self.0.is_full().then(|| self.0.pop()).flatten().map_or(0, |(_, lines)| lines);
        self.0.push((from, lines.saturating_add(joined)));
    }

    /// Drops the oldest lines until only `pending` are left. Gives the sender of the last.
    pub fn shrink_to(&mut self, pending: u32) -> Option<usize> {
        let total = self.0.iter().fold(0u32, |sum, &(_, lines)| sum.saturating_add(lines));
        let (mut surplus, mut last) = (total.saturating_sub(pending), None);
        self.0.retain(|(from, lines)| {
            let dropped = surplus.min(*lines);
            (surplus, *lines) = (surplus - dropped, *lines - dropped);
            last = (dropped > 0).then_some(*from).or(last);
            *lines > 0
        });
        last
    }
}
