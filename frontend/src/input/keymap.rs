//! Which keys do what, and the defaults.

use minoduel_shared::engine::Action;

use super::Key::{self, *};

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Act(Action),
    Targeting,
    NextSeat,
    Pause,
    Retry,
    Chat,
    Help,
}

/// Each binding's name in a file, what it does, and its default keys.
const BINDINGS: [(Binding, &str, &str, &[Key]); 17] = [
    (Binding::Act(Action::Left), "left", "Move left", &[Left]),
    (Binding::Act(Action::Right), "right", "Move right", &[Right]),
    (Binding::Act(Action::Down), "soft_drop", "Soft drop", &[Down]),
    (Binding::Act(Action::HardDrop), "hard_drop", "Hard drop", &[Char(' ')]),
    (Binding::Act(Action::Clockwise), "turn_right", "Rotate clockwise", &[Up, Char('x')]),
    (Binding::Act(Action::Anticlockwise), "turn_left", "Rotate counter-clockwise", &[Char('z')]),
    (Binding::Act(Action::HalfTurn), "half_turn", "Rotate 180", &[Char('a')]),
    (Binding::Act(Action::Hold), "hold", "Hold", &[Char('c')]),
    (Binding::Act(Action::LeftWall), "left_wall", "To left wall", &[Char('d'), Home]),
    (Binding::Act(Action::RightWall), "right_wall", "To right wall", &[Char('f'), End]),
    (Binding::Act(Action::Floor), "floor", "Sonic drop", &[Char('v'), PageDown]),
    (Binding::Targeting, "targeting", "Targeting mode", &[Char('e')]),
    (Binding::NextSeat, "next_seat", "Pick a seat", &[Char('w')]),
    (Binding::Pause, "pause", "Pause (solo)", &[Char('p')]),
    (Binding::Retry, "retry", "Retry (solo)", &[Char('r')]),
    (Binding::Chat, "chat", "Chat", &[Char('t')]),
    // A terminal that reports releases gives Shift+/ as the key, not as the question mark.
    (Binding::Help, "help", "Help", &[Char('?'), Char('/'), F(1)]),
];

impl Binding {
    pub fn all() -> impl Iterator<Item = Self> {
        BINDINGS.iter().map(|row| row.0)
    }

    /// Its name in a file.
    pub fn name(self) -> &'static str {
        BINDINGS.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    pub fn description(self) -> &'static str {
        BINDINGS.iter().find(|row| row.0 == self).map_or("", |row| row.2)
    }
}

/// The keys of each binding, in the order of [`Binding::all`]. No key is in two lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap([Vec<Key>; BINDINGS.len()]);

impl Default for Keymap {
    fn default() -> Self {
        Self(BINDINGS.map(|row| row.3.to_vec()))
    }
}

impl Keymap {
    /// Adds a key to a binding, and takes it from any other. Returns whether it can be bound.
    pub fn add(&mut self, binding: Binding, key: Key) -> bool {
        let key = key.normalised();
        let is_bindable = key.name().is_some() || matches!(key, Numbered(_));
        for (each, keys) in Binding::all().zip(&mut self.0).filter(|_| is_bindable) {
            keys.retain(|&other| other != key);
            keys.extend((each == binding).then_some(key));
        }
        is_bindable
    }

    /// Gives these bindings these keys and no others. The keys leave whatever had them.
    pub fn replace(&mut self, bindings: &[(Binding, Vec<Key>)]) {
        for (binding, keys) in bindings {
            self.clear(*binding);
            keys.iter().for_each(|&key| _ = self.add(*binding, key));
        }
    }

    pub fn clear(&mut self, binding: Binding) {
        if let Some(index) = Binding::all().position(|each| each == binding) {
            self.0[index].clear();
        }
    }

    pub fn keys(&self, binding: Binding) -> &[Key] {
        Binding::all().position(|each| each == binding).map_or(&[], |index| &self.0[index])
    }

    /// The key that hints show: the first that works in every terminal, if there is one.
    pub fn main_key(&self, binding: Binding) -> Option<Key> {
        let keys = self.keys(binding);
        keys.iter().find(|key| key.is_any_key()).or(keys.first()).copied()
    }

    pub fn label(&self, binding: Binding) -> String {
        Key::label_or_dash(self.main_key(binding))
    }

    /// Every key of a binding.
    pub fn labels(&self, binding: Binding) -> String {
        self.keys(binding).iter().map(|key| key.label()).collect::<Vec<_>>().join(" ")
    }

    /// What a key does: by its own letter, or else by its place on the keyboard.
    pub fn lookup(&self, key: Key) -> Option<Binding> {
        let find = |key| Binding::all().zip(&self.0).find(|(_, keys)| keys.contains(&key));
        let found = find(key.normalised()).or_else(|| find(Char(key.us_char()?)));
        found.map(|(binding, _)| binding)
    }

    /// Whether a key plays a board.
    pub fn plays(&self, key: Key) -> bool {
        matches!(self.lookup(key), Some(Binding::Act(_)))
    }

    /// Whether a letter is left for a screen's own use, because it neither plays nor opens anything.
    pub fn is_free(&self, letter: char) -> bool {
        matches!(self.lookup(Char(letter)), None | Some(Binding::Pause | Binding::Retry))
    }
}
