//! One seat's tick of a duel, while its keys are still coming.

use super::{Duel, Seat};
use crate::engine::{Action, Controls, Input, Well};

/// Shows each action at once on a copy of the seat's well, and notes it for [`Duel::step`].
#[derive(Clone, Debug)]
pub struct OpenTick {
    well: Well,
    in_flight: u32,
    pub(crate) input: Input,
}

impl OpenTick {
    /// The duel's next tick, with the garbage that arrives in it.
    pub(crate) fn new(duel: &Duel, seat: Seat) -> Self {
        let (mut well, mut exchange) = (duel.well(seat).clone(), duel.exchange.clone());
        exchange.deliver(duel.tick(), |to, lines| {
            if to == seat {
                well.receive(lines);
            }
        });
        Self { well, in_flight: exchange.toward(seat), input: Input::default() }
    }

    /// Lines that are still on their way here.
    pub fn in_flight(&self) -> u32 {
        self.in_flight
    }
}

impl Controls for OpenTick {
    fn well(&self) -> &Well {
        &self.well
    }

    fn act(&mut self, action: Action) -> bool {
        !self.input.is_full() && self.well.act(action).is_some() && self.input.push(action)
    }
}
