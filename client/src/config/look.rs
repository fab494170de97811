//! The `[look]` section.

use minoduel_shared::fields::{HasFields, Slot};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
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
pub struct Look {
    pub theme: ThemeName,
    pub effects: bool,
    /// Whether the terminal's bell rings when it is your turn.
    pub bell: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { theme: ThemeName::Auto, effects: true, bell: true }
    }
}

impl HasFields for Look {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        vec![
            ("theme", Slot::Choice(&mut self.theme)),
            ("effects", Slot::Flag(&mut self.effects)),
            ("bell", Slot::Flag(&mut self.bell)),
        ]
    }
}
