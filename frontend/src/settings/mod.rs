//! What a person chooses. A terminal keeps it as TOML and a browser as JSON, under the same names.

mod bot;
mod import;
mod look;

use minoduel_shared::{
    fields::{HasFields, Slot},
    protocol::Name,
};
use minoduel_words::say;

use crate::{
    DeviceKind,
    input::{Binding, Handling, Keymap, Source},
};

pub use self::{
    bot::BotSettings,
    look::{LanguageChoice, Look, ThemeName},
};
pub const NAME: &str = "name";
pub const HANDLING: &str = "handling";
pub const LOOK: &str = "look";
pub const BOT: &str = "bot";
/// Under this, each binding's name has the names of its keys.
pub const KEYS: &str = "keys";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub name: Option<Name>,
    pub handling: Handling,
    pub look: Look,
    pub bot: BotSettings,
    pub keys: Keymap,
}

impl Settings {
    pub fn defaults(device: DeviceKind) -> Self {
        match device {
            DeviceKind::Terminal => Self::default(),
            DeviceKind::Browser => Self { keys: Keymap::for_browser(), ..Self::default() },
        }
    }

    /// All that this device can act on but the name and the keys, each with its section and its name.
    pub fn slots(&mut self, device: DeviceKind) -> Vec<(&'static str, &'static str, Slot<'_>)> {
        let lacking: &[_] = match device {
            DeviceKind::Terminal => &["volume", "buzz"],
            DeviceKind::Browser => &["bell"],
        };
        let sections =
            [(HANDLING, self.handling.slots()), (LOOK, self.look.slots()), (BOT, self.bot.slots())];
        let all = sections.into_iter().flat_map(|(section, slots)| {
            slots.into_iter().map(move |(name, slot)| (section, name, slot))
        });
        all.filter(|(_, name, _)| !lacking.contains(name)).collect()
    }

    /// What is wrong with a binding's keys on this device, with the remedy.
    pub fn key_trouble(&self, device: DeviceKind, binding: Binding) -> Option<String> {
        let (keys, what) = (self.keys.labels(Source::Keyboard, binding), binding.description());
        if keys.is_empty() {
            return Some(say!(action_has_no_key, what));
        }
        if device == DeviceKind::Browser
            || self.keys.keys(binding).iter().any(|key| key.is_any_key())
        {
            return None;
        }
        Some(say!(action_has_only_modifiers, what, keys))
    }
}
