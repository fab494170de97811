//! How a player wants held keys to act.

use minoduel_shared::fields::{HasFields, Range, Slot, Unit};
use strum::{IntoStaticStr, VariantArray};

/// When a rotation or a hold acts on a piece as it spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Initial {
    Off,
    /// If its key was pressed while the piece was awaited, which is in the countdown.
    Tap,
    /// If its key is down.
    Hold,
}

/// Whose rules the soft drop factor and the DAS cut follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Feel {
    /// The DAS cut acts on every new piece.
    Standard,
    /// Soft drop is faster at low gravity. The DAS cut acts only once a piece has met a wall, and
    /// then after a rotation too.
    Tetrio,
}

/// A player's preferences. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// How long a direction is held before it repeats.
    pub das: u32,
    /// The time between repeats. At 0 the piece goes to the wall.
    pub arr: u32,
    /// How many times faster than gravity, or [`Range::UNLIMITED`] for at once.
    pub soft_drop: u32,
    /// How long a new piece waits before a held direction moves it.
    pub das_cut: u32,
    /// How long hard drop is ignored after a piece has locked by itself.
    pub drop_guard: u32,
    pub irs: Initial,
    pub ihs: Initial,
    pub feel: Feel,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: 133,
            arr: 10,
            soft_drop: 20,
            das_cut: 20,
            drop_guard: 100,
            irs: Initial::Off,
            ihs: Initial::Off,
            feel: Feel::Standard,
        }
    }
}

impl HasFields for Handling {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        let millis = |max| Range::new(0, max, Unit::Millis);
        let speed = Range::new(1, 80, Unit::Times).or("instant");
        vec![
            ("das", Slot::Number(&mut self.das, millis(1000))),
            ("arr", Slot::Number(&mut self.arr, millis(500))),
            ("soft_drop", Slot::Number(&mut self.soft_drop, speed)),
            ("das_cut", Slot::Number(&mut self.das_cut, millis(500))),
            ("drop_guard", Slot::Number(&mut self.drop_guard, millis(500).by(10))),
            ("irs", Slot::Choice(&mut self.irs)),
            ("ihs", Slot::Choice(&mut self.ihs)),
            ("feel", Slot::Choice(&mut self.feel)),
        ]
    }
}
