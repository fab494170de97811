//! A frame of a battle, at a byte for each seat and one for each action.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::battle::SeatEvent;
use crate::protocol::v1::{
    Action, Input,
    ids::{Millis, RoundId},
};

/// A byte's high half is the seat's ticks that end before it. Its low half is an action or one of these.
const NEXT_SEAT: u8 = 14;
const WAIT: u8 = 15;
const MAX_GAP: u8 = 15;

/// A frame as it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConfirmedFrame {
    pub round: RoundId,
    /// In its round, from 0.
    pub number: u32,
    /// The round clock as this was sent.
    pub clock: Millis,
    pub frame: BattleFrame,
    /// The battle's checksum after it: once a second, and after the round's last frame.
    pub checksum: Option<u64>,
}

/// The events come first, and then each seat's ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleFrame {
    pub events: Vec<(u8, SeatEvent)>,
    pub moves: Moves,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moves(pub Vec<u8>);

impl Moves {
    /// Adds the ticks of the next seat.
    pub fn add_seat(&mut self, ticks: impl IntoIterator<Item = Input>) {
        let mut gap = 0;
        for input in ticks {
            for action in input.0 {
                self.0.push(std::mem::take(&mut gap) << 4 | action as u8);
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
                input.0.clear();
            }
            match byte & 15 {
                NEXT_SEAT if input.0.is_empty() => seat += 1,
                WAIT => {}
                action => input.0.try_push(*Action::VARIANTS.get(usize::from(action))?).ok()?,
            }
        }
        input.0.is_empty().then_some(())
    }
}
