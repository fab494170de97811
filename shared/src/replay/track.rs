//! Writes and reads one player's actions in a round.

use super::v1::Track;
use crate::engine::Input;

/// A byte's high half is the ticks since the byte before, and its low half an action, or this.
const WAIT: u8 = 15;
const MAX_GAP: u32 = 15;

/// A place in a track: the next byte, and the tick of the one before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrackCursor {
    at: usize,
    tick: u32,
}

impl Track {
    pub fn write(&mut self, cursor: &mut TrackCursor, tick: u32, input: &Input) {
        for action in input.iter() {
            while tick - cursor.tick > MAX_GAP {
                self.0.push((MAX_GAP as u8) << 4 | WAIT);
                cursor.tick += MAX_GAP;
            }
            self.0.push(((tick - cursor.tick) as u8) << 4 | action.code());
            cursor.tick = tick;
        }
    }

    /// The input of `tick`, which follows the last one read. `None` if it is not a valid one.
    pub fn read(&self, cursor: &mut TrackCursor, tick: u32) -> Option<Input> {
        let mut input = Input::default();
        while let Some(&byte) =
            self.0.get(cursor.at).filter(|&&byte| cursor.tick + u32::from(byte >> 4) <= tick)
        {
            *cursor = TrackCursor { at: cursor.at + 1, tick: cursor.tick + u32::from(byte >> 4) };
            if byte & 15 != WAIT {
                input.push_code(byte & 15)?;
            }
        }
        Some(input)
    }

    /// Where to go on writing.
    pub fn end(&self) -> TrackCursor {
        TrackCursor { at: self.0.len(), tick: self.0.iter().map(|byte| u32::from(byte >> 4)).sum() }
    }

    pub fn is_used_up(&self, cursor: TrackCursor) -> bool {
        cursor.at == self.0.len()
    }
}
