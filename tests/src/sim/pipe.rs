//! One direction of a connection. Like TCP, it may be late but keeps the order.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{Time, engine::Pcg32};

use super::LinkProfile;

pub(super) struct Pipe<T> {
    link: LinkProfile,
    held_until: Time,
    items: VecDeque<(Time, T)>,
}

impl<T> Pipe<T> {
    pub fn new(link: LinkProfile) -> Self {
        Self { link, held_until: Time::ZERO, items: VecDeque::new() }
    }

    pub fn put(&mut self, now: Time, random: &mut Pcg32, item: T) {
        let LinkProfile { round_trip, jitter, burst } = self.link;
        let wobble = Duration::from_micros(random.below(2 * jitter.as_micros() as u32 + 1).into());
        let due = now + (round_trip / 2 + wobble).saturating_sub(jitter);
        let due = due.as_nanos().next_multiple_of(burst.as_nanos().max(1));
        self.items.push_back((Duration::from_nanos(due as u64), item));
    }

    pub fn hold_until(&mut self, time: Time) {
        self.held_until = self.held_until.max(time);
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn due(&self) -> Option<Time> {
        self.items.front().map(|&(due, _)| due.max(self.held_until))
    }

    pub fn take(&mut self, now: Time) -> Option<T> {
        self.due().filter(|&due| due <= now)?;
        self.items.pop_front().map(|(_, item)| item)
    }
}
