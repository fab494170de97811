//! One seat's handicap.

use super::FieldError;
use crate::fields::{HasFields, Range, Slot, Unit};

/// What one seat gives or is given, so that unequal players get a close game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    pub(crate) attack: u32,
    pub(crate) garbage_rows: u32,
}

impl Handicap {
    /// Sets `attack`, the percentage of its attack that the seat sends, or `garbage_rows`, the
    /// rows that it starts each round with.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), FieldError> {
        self.set_field(name, value)
    }
}

impl Default for Handicap {
    /// No handicap.
    fn default() -> Self {
        Self { attack: 100, garbage_rows: 0 }
    }
}

impl HasFields for Handicap {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        vec![
            ("attack", Slot::Number(&mut self.attack, Range::new(0, 400, Unit::Percent).by(10))),
            ("garbage_rows", Slot::Number(&mut self.garbage_rows, Range::new(0, 15, Unit::Count))),
        ]
    }
}
