//! How the game looks and sounds.

use minoduel_shared::fields::{Choice, HasFields, Range, Slot, Unit};
use minoduel_words::Language;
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
    #[cfg_attr(feature = "page", serde(skip))]
    pub language: LanguageChoice,
    pub theme: ThemeName,
    pub effects: bool,
    /// Whether a solo game and practice say when a piece took more keys than it needs.
    pub finesse: bool,
    /// Whether the terminal's bell rings when it is your turn.
    pub bell: bool,
    /// In percent.
    pub volume: u32,
    /// Whether a phone vibrates.
    pub buzz: bool,
}

/// With none, it is that of the system or the browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LanguageChoice(pub Option<Language>);

impl Choice for LanguageChoice {
    fn names(&self) -> Vec<&'static str> {
        ["auto"].into_iter().chain(Language::all().map(Language::code)).collect()
    }

    fn name(&self) -> &'static str {
        self.0.map_or("auto", Language::code)
    }

    fn choose(&mut self, index: usize) {
        self.0 = index.checked_sub(1).and_then(|index| Language::all().nth(index));
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            language: LanguageChoice(None),
            theme: ThemeName::Auto,
            effects: true,
            finesse: false,
            bell: true,
            volume: 50,
            buzz: true,
        }
    }
}

impl HasFields for Look {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        vec![
            ("language", Slot::Choice(&mut self.language)),
            ("theme", Slot::Choice(&mut self.theme)),
            ("effects", Slot::Flag(&mut self.effects)),
            ("finesse", Slot::Flag(&mut self.finesse)),
            ("bell", Slot::Flag(&mut self.bell)),
            ("volume", Slot::Number(&mut self.volume, Range::new(0, 100, Unit::Percent))),
            ("buzz", Slot::Flag(&mut self.buzz)),
        ]
    }
}
