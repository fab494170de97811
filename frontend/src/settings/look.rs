//! How the game looks and sounds.

use minoduel_shared::fields::{HasFields, Range, Slot, Unit};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "snake_case")
)]
pub enum ThemeName {
    Auto,
    TrueColour,
    #[strum(serialize = "256")]
    Indexed,
    #[strum(serialize = "16")]
    Sixteen,
    Light,
    ColourBlind,
    Mono,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Look {
    pub theme: ThemeName,
    pub effects: bool,
    /// Whether the terminal's bell rings when it is your turn.
    pub bell: bool,
    /// In percent.
    pub volume: u32,
    /// Whether a phone vibrates.
    pub buzz: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { theme: ThemeName::Auto, effects: true, bell: true, volume: 50, buzz: true }
    }
}

impl HasFields for Look {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        vec![
            ("theme", Slot::Choice(&mut self.theme)),
            ("effects", Slot::Flag(&mut self.effects)),
            ("bell", Slot::Flag(&mut self.bell)),
            ("volume", Slot::Number(&mut self.volume, Range::new(0, 100, Unit::Percent))),
            ("buzz", Slot::Flag(&mut self.buzz)),
        ]
    }
}
