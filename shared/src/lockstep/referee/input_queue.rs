//! One seat's inputs that wait for the other's.

use std::collections::VecDeque;

use crate::engine::{Action, Input};

/// An [`Input`] is over a cache line long and mostly empty, so they wait at a byte an action.
#[derive(Clone, Debug, Default)]
pub(super) struct InputQueue {
    /// `None` ends a tick.
    actions: VecDeque<Option<Action>>,
    ticks: u32,
}

impl InputQueue {
    pub fn push(&mut self, input: &Input) {
        self.actions.extend(input.iter().copied().map(Some).chain([None]));
        self.ticks += 1;
    }

    pub fn pop(&mut self) -> Option<Input> {
        self.ticks = self.ticks.checked_sub(1)?;
        let mut input = Input::default();
        while let Some(Some(action)) = self.actions.pop_front() {
            input.push(action);
        }
        Some(input)
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }
}
