//! What a room's owner chooses, apart from the rules.

use crate::fields::{HasFields, Range, Slot, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomOptions {
    /// Rounds that win a match.
    pub first_to: u32,
    /// What the rounds' seeds are derived from, if not from chance.
    pub seed: Option<u64>,
}

impl RoomOptions {
    pub const MAX_FIRST_TO: u32 = 25;
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self { first_to: 2, seed: None }
    }
}

impl HasFields for RoomOptions {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        let rounds = Range::new(1, Self::MAX_FIRST_TO, Unit::Count);
        vec![
            ("first_to", Slot::Number(&mut self.first_to, rounds)),
            ("seed", Slot::Seed(&mut self.seed)),
        ]
    }
}
