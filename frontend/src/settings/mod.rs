//! What a person chooses. A terminal keeps it as TOML and a browser as JSON, under the same names.

mod bot;
mod import;
mod look;
mod players;
mod touch;

use minoduel_shared::{
    fields::{HasFields, Slot},
    protocol::Name,
};
use minoduel_words::say;

use crate::{
    DeviceKind,
    input::{Binding, Handling, Key, Keymap, Source},
};

pub(crate) use self::touch::BUTTON_SIZES;
pub use self::{
    bot::BotSettings,
    look::{LanguageChoice, Look, ThemeName},
    players::{ControlSet, PlayerSettings},
    touch::{TouchControls, TouchSettings},
};
pub const NAME: &str = "name";
pub const LOOK: &str = "look";
pub const BOT: &str = "bot";
pub const TOUCH: &str = "touch";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub name: Option<Name>,
    pub handling: Handling,
    pub look: Look,
    pub bot: BotSettings,
    pub touch: TouchSettings,
    pub keys: Keymap,
    /// For two people on this device, by seat. They have no key of the keyboard in common.
    pub players: [PlayerSettings; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self::defaults(DeviceKind::Terminal)
    }
}

impl Settings {
    pub fn defaults(device: DeviceKind) -> Self {
        let keys = match device {
            DeviceKind::Terminal => Keymap::default(),
            DeviceKind::Browser => Keymap::for_browser(),
        };
        let (name, handling, look, bot, touch) = Default::default();
        Self { name, handling, look, bot, touch, keys, players: PlayerSettings::defaults(device) }
    }

    /// All that this device can act on but the name and the keys, each with its section and its name.
    pub fn slots(&mut self, device: DeviceKind) -> Vec<(&'static str, &'static str, Slot<'_>)> {
        let lacking: &[_] = match device {
            DeviceKind::Terminal => &["volume", "buzz", TOUCH],
            DeviceKind::Browser => &["bell"],
        };
        let ([one, two], handling) =
            (&mut self.players, ControlSet::ALL.map(ControlSet::handling_section));
        let sections = [
            (handling[0], self.handling.slots()),
            (LOOK, self.look.slots()),
            (BOT, self.bot.slots()),
            (TOUCH, self.touch.slots()),
            (handling[1], one.handling.slots()),
            (handling[2], two.handling.slots()),
        ];
        let all = sections.into_iter().flat_map(|(section, slots)| {
            slots.into_iter().map(move |(name, slot)| (section, name, slot))
        });
        all.filter(|(section, name, _)| !lacking.contains(name) && !lacking.contains(section))
            .collect()
    }

    pub fn handling_mut(&mut self, set: ControlSet) -> &mut Handling {
        match set {
            ControlSet::Own => &mut self.handling,
            ControlSet::Player(seat) => &mut self.players[seat].handling,
        }
    }

    pub fn keymap(&self, set: ControlSet) -> &Keymap {
        match set {
            ControlSet::Own => &self.keys,
            ControlSet::Player(seat) => &self.players[seat].keys,
        }
    }

    /// A key that one of two players gets is taken from the other.
    pub fn change_keys(&mut self, set: ControlSet, change: impl FnOnce(&mut Keymap)) {
        let ControlSet::Player(seat) = set else { return change(&mut self.keys) };
        change(&mut self.players[seat].keys);
        let own = self.players[seat].keys.clone();
        let is_taken = |_, key: Key| key.source() == Source::Keyboard && own.plays(key);
        self.players[seat.other()].keys.remove(is_taken);
    }

    /// All the keymaps are on the same keyboard, so they learn its layout together.
    pub fn learn_key(&mut self, place: Key, typed: char) {
        let of_players = self.players.iter_mut().map(|player| &mut player.keys);
        of_players.chain([&mut self.keys]).for_each(|keys| _ = keys.learn(place, typed));
    }

    /// Keeps what was never chosen, and the language: someone who could not read another one would
    /// not find the way back.
    pub(crate) fn reset(&mut self, device: DeviceKind) {
        let before = std::mem::replace(self, Self::defaults(device));
        (self.name, self.look.language) = (before.name, before.look.language);
        before.keys.layout.into_iter().for_each(|(us, own)| self.learn_key(Key::Char(us), own));
    }

    /// What is wrong with a binding's keys on this device, with the remedy.
    pub fn key_trouble(
        &self,
        device: DeviceKind,
        set: ControlSet,
        binding: Binding,
    ) -> Option<String> {
        let keymap = self.keymap(set);
        let (keys, what) = (keymap.labels(Source::Keyboard, binding), binding.description());
        if keys.is_empty() {
            return Some(say!(action_has_no_key, what));
        }
        if device == DeviceKind::Browser || keymap.keys(binding).iter().any(|key| key.is_any_key())
        {
            return None;
        }
        Some(say!(action_has_only_modifiers, what, keys))
    }
}
