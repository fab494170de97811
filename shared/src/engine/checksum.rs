//! The hash by which two copies of a game are compared. `docs/protocol.md` specifies it, and
//! stored replays hold its values, so it never changes.

use super::Well;

/// FNV-1a, 64 bits, over values that are each written as eight bytes, lowest first.
pub(crate) struct Checksum(pub u64);

impl Checksum {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn add<T: Into<u64>>(&mut self, values: impl IntoIterator<Item = T>) {
        values.into_iter().for_each(|value| self.add_bytes(&value.into().to_le_bytes()));
    }

    pub fn add_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

/// 0 for nothing, and otherwise one more than the value.
fn optional(value: Option<u32>) -> u64 {
    value.map_or(0, |value| u64::from(value) + 1)
}

impl Well {
    /// A hash of everything that bears on how this well plays on, and of its totals.
    pub fn checksum(&self) -> u64 {
        let (falling, at) = (&self.falling, self.falling.position);
        let mut sum = Checksum::new();
        sum.add(self.stack.board.columns);
        sum.add([at.piece as u8, at.facing as u8, at.x as u8, at.y as u8, falling.spin as u8]);
        sum.add([falling.fall, falling.lowest as u32, falling.rested.into()]);
        sum.add([falling.lock_ticks, falling.resets]);
        sum.add([optional(self.held.map(|piece| piece as u32)), self.hold_used.into()]);
        sum.add(self.queue.upcoming.map(|piece| piece as u8));
        sum.add([self.queue.bag.into(), self.queue.random.state]);
        sum.add([self.pending.attacks.len() as u64]);
        sum.add(self.pending.attacks.iter().flat_map(|attack| [attack.lines, attack.hole.into()]));
        sum.add([self.pending.holes.state]);
        sum.add([self.streak.combo, self.streak.back_to_back].map(optional));
        sum.add([self.attack_carry.into(), optional(self.loss.map(|loss| loss as u32))]);
        sum.add(self.totals.to_array());
        sum.0
    }
}
