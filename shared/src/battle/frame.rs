//! A frame of a battle, at a byte for each seat and one for each action.

use serde::{Deserialize, Serialize};

use super::Targeting;
use crate::engine::Input;

/// A byte's high half is the seat's ticks that end before it. Its low half is an action or one of these.
const NEXT_SEAT: u8 = 14;
const WAIT: u8 = 15;
const MAX_GAP: u8 = 15;

/// What a seat does, or what befalls it, between its ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatEvent {
    Target(Targeting),
    /// Its clock falls behind the round's by so many ticks, for good.
    Lost(u32),
    Left,
    TimedOut,
}

/// The events come first, and then each seat's ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleFrame {
    pub events: Vec<(u8, SeatEvent)>,
    pub moves: Moves,
}

/// Replays hold these bytes, so their packing never changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moves(pub Vec<u8>);

impl Moves {
    /// Adds the ticks of the next seat.
    pub fn add_seat(&mut self, ticks: impl IntoIterator<Item = Input>) {
        let mut gap = 0;
        for input in ticks {
            for action in input.iter() {
                self.0.push(std::mem::take(&mut gap) << 4 | action.code());
            }
            if gap == MAX_GAP {
                self.0.push(std::mem::take(&mut gap) << 4 | WAIT);
            }
            gap += 1;
        }
        self.0.push(gap << 4 | NEXT_SEAT);
    }

    /// Leaves out the seats at the end that have no ticks.
    pub fn trim(&mut self) {
        while self.0.pop_if(|byte| *byte == NEXT_SEAT).is_some() {}
    }

    /// Gives `step` each tick with its seat. `None` if that does, or if the bytes are no moves.
    pub fn read(&self, mut step: impl FnMut(usize, &Input) -> Option<()>) -> Option<()> {
        let (mut seat, mut input) = (0, Input::default());
        for &byte in &self.0 {
            for _ in 0..byte >> 4 {
                step(seat, &input)?;
                input = Input::default();
            }
            match byte & 15 {
                NEXT_SEAT if input.is_empty() => seat += 1,
                WAIT => {}
                code => input.push_code(code)?,
            }
        }
        input.is_empty().then_some(())
    }
}
