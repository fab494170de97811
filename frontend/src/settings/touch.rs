//! How a touch screen plays.

use std::ops::RangeInclusive;

use minoduel_shared::{
    engine::Action,
    fields::{HasFields, Range, Slot, Unit},
};
use minoduel_words::say;
use strum::{IntoStaticStr, VariantArray};

use crate::input::Binding;

/// In percent.
pub(crate) const BUTTON_SIZES: RangeInclusive<u32> = 70..=140;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "snake_case")
)]
pub enum TouchControls {
    Buttons,
    Swipes,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct TouchSettings {
    pub controls: TouchControls,
    /// Whether the right thumb moves the piece, and the left one rotates it.
    pub is_mirrored: bool,
    /// In percent.
    pub button_size: u32,
}

impl TouchSettings {
    /// The swipe or the tap that does this, if they are switched on.
    pub fn gesture(self, binding: Binding) -> Option<&'static str> {
        let Binding::Act(action) = binding else { return None };
        Some(match action {
            _ if self.controls == TouchControls::Buttons => return None,
            Action::Left => say!(gesture_left),
            Action::Right => say!(gesture_right),
            Action::Down => say!(gesture_soft_drop),
            Action::HardDrop => say!(gesture_hard_drop),
            Action::Clockwise => say!(gesture_clockwise),
            Action::Anticlockwise => say!(gesture_anticlockwise),
            Action::HalfTurn => say!(gesture_half_turn),
            Action::Hold => say!(gesture_hold),
            _ => return None,
        })
    }
}

impl Default for TouchSettings {
    fn default() -> Self {
        Self { controls: TouchControls::Buttons, is_mirrored: false, button_size: 100 }
    }
}

impl HasFields for TouchSettings {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        let sizes = Range::new(*BUTTON_SIZES.start(), *BUTTON_SIZES.end(), Unit::Percent);
        vec![
            ("touch_controls", Slot::Choice(&mut self.controls)),
            ("mirror_buttons", Slot::Flag(&mut self.is_mirrored)),
            ("button_size", Slot::Number(&mut self.button_size, sizes)),
        ]
    }
}
