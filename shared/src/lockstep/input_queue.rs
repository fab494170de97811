//! One seat's inputs that wait to be confirmed.

use std::collections::VecDeque;

use crate::{
    engine::{Action, Input},
    protocol::Inputs,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("inputs reach beyond the window, which ends before tick {0}")]
pub struct BeyondWindow(pub u32);

/// An [`Input`] is over a cache line long and mostly empty, so they wait at a byte an action.
#[derive(Clone, Debug, Default)]
pub(super) struct InputQueue {
    /// `None` ends a tick.
    actions: VecDeque<Option<Action>>,
    ticks: u32,
}

impl InputQueue {
    /// Takes the ticks that continue those held, which begin at `confirmed`. Repeated ticks and ticks
    /// after a gap are what a reconnection leaves behind, and are dropped quietly.
    pub fn receive(
        &mut self,
        inputs: &Inputs,
        confirmed: u32,
        travel: u32,
    ) -> Result<(), BeyondWindow> {
        let window_end = confirmed + travel;
        if u64::from(inputs.first_tick) + inputs.ticks.len() as u64 > u64::from(window_end) {
            return Err(BeyondWindow(window_end));
        }
        if let Some(repeated) = (confirmed + self.ticks).checked_sub(inputs.first_tick) {
            inputs.ticks.iter().skip(repeated as usize).for_each(|input| self.push(&input.into()));
        }
        Ok(())
    }

    fn push(&mut self, input: &Input) {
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

    pub fn to_vec(&self) -> Vec<Input> {
        let mut rest = self.clone();
        std::iter::from_fn(|| rest.pop()).collect()
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }
}
