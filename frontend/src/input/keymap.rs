//! Which keys do what, and the defaults.

use std::collections::BTreeMap;

use minoduel_shared::{engine::Action, versus::Seat};

use super::{
    Binding,
    Key::{self, *},
    Source,
};

fn default_keys(binding: Binding) -> &'static [Key] {
    match binding {
        Binding::Act(Action::Left) => &[Left],
        Binding::Act(Action::Right) => &[Right],
        Binding::Act(Action::Down) => &[Down],
        Binding::Act(Action::HardDrop) => &[Char(' ')],
        Binding::Act(Action::Clockwise) => &[Up, Char('x')],
        Binding::Act(Action::Anticlockwise) => &[Char('z')],
        Binding::Act(Action::HalfTurn) => &[Char('a')],
        Binding::Act(Action::Hold) => &[Char('c')],
        Binding::Act(Action::LeftWall) => &[Char('d'), Home],
        Binding::Act(Action::RightWall) => &[Char('f'), End],
        Binding::Act(Action::Floor) => &[Char('v'), PageDown],
        Binding::Targeting => &[Char('e')],
        Binding::NextSeat => &[Char('w')],
        Binding::Pause => &[Char('p')],
        Binding::Retry => &[Char('r')],
        Binding::Chat => &[Char('t')],
        // A terminal that reports releases gives Shift+/ as the key, not as the question mark.
        Binding::Help => &[Char('?'), Char('/'), F(1)],
        Binding::Act(_) => &[],
    }
}

/// For two people on one keyboard: the left half's, and the right half's. Every terminal reports them.
const SEAT_DEFAULTS: [(Action, [Key; 2]); 11] = [
    (Action::Left, [Char('a'), Left]),
    (Action::Right, [Char('d'), Right]),
    (Action::Down, [Char('s'), Down]),
    (Action::HardDrop, [Char('w'), Up]),
    (Action::Anticlockwise, [Char('c'), Char(',')]),
    (Action::Clockwise, [Char('v'), Char('.')]),
    (Action::Hold, [Char('b'), Char('/')]),
    (Action::HalfTurn, [Char('f'), Char('l')]),
    (Action::LeftWall, [Char('q'), Home]),
    (Action::RightWall, [Char('e'), End]),
    (Action::Floor, [Char('x'), PageDown]),
];

/// What a browser can report and a terminal cannot, by its codes.
const BROWSER_DEFAULTS: [(&str, Binding); 16] = [
    ("ShiftLeft", Binding::Act(Action::Hold)),
    ("Button14", Binding::Act(Action::Left)),
    ("Axis0-", Binding::Act(Action::Left)),
    ("Button15", Binding::Act(Action::Right)),
    ("Axis0+", Binding::Act(Action::Right)),
    ("Button13", Binding::Act(Action::Down)),
    ("Axis1+", Binding::Act(Action::Down)),
    ("Button12", Binding::Act(Action::HardDrop)),
    ("Button1", Binding::Act(Action::Clockwise)),
    ("Button0", Binding::Act(Action::Anticlockwise)),
    ("Button3", Binding::Act(Action::HalfTurn)),
    ("Button4", Binding::Act(Action::Hold)),
    ("Button5", Binding::Act(Action::Hold)),
    ("Button2", Binding::Targeting),
    ("Button7", Binding::NextSeat),
    ("Button8", Binding::Retry),
];

/// No key has two bindings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    /// In the order of [`Binding::all`].
    keys: [Vec<Key>; Binding::COUNT],
    /// A browser knows a key by the letter that a US keyboard has in its place. For such a letter,
    /// this has what is printed on the person's own keyboard, if that is known to differ.
    pub layout: BTreeMap<char, char>,
}

impl Default for Keymap {
    fn default() -> Self {
        let mut keys = <[Vec<Key>; Binding::COUNT]>::default();
        for (own, binding) in keys.iter_mut().zip(Binding::all()) {
            own.extend(default_keys(binding));
        }
        Self { keys, layout: BTreeMap::new() }
    }
}

impl Keymap {
    pub fn for_browser() -> Self {
        let mut keymap = Self::default();
        // It has no place of its own on a keyboard.
        keymap.remove(|_, key| key == Char('?'));
        for (code, binding) in BROWSER_DEFAULTS {
            keymap.add(binding, Key::of_code(code));
        }
        keymap
    }

    /// The defaults of one of two people on a device.
    pub(crate) fn for_seat(seat: Seat, has_gamepad: bool) -> Self {
        let mut keymap = if has_gamepad { Self::for_browser() } else { Self::default() };
        keymap.remove(|binding, key| {
            key.source() == Source::Keyboard || !matches!(binding, Binding::Act(_))
        });
        for (action, keys) in SEAT_DEFAULTS {
            keymap.add(Binding::Act(action), keys[seat]);
        }
        keymap
    }

    /// Adds a key to a binding, and takes it from any other. Returns whether it can be bound.
    pub fn add(&mut self, binding: Binding, key: Key) -> bool {
        let key = key.normalised();
        if key.name().is_none() {
            return false;
        }
        self.remove(|_, other| other == key);
        if let Some(index) = Binding::all().position(|each| each == binding) {
            self.keys[index].push(key);
        }
        true
    }

    /// Gives these bindings these keys and no others. The keys leave whatever had them.
    pub fn replace(&mut self, bindings: &[(Binding, Vec<Key>)]) {
        for (binding, keys) in bindings {
            self.remove(|each, _| each == *binding);
            keys.iter().for_each(|&key| _ = self.add(*binding, key));
        }
    }

    /// Unbinds the keys that are `unwanted`.
    pub fn remove(&mut self, unwanted: impl Fn(Binding, Key) -> bool) {
        for (binding, keys) in Binding::all().zip(&mut self.keys) {
            keys.retain(|&key| !unwanted(binding, key));
        }
    }

    /// Gives the keyboard, or the gamepad, the bindings that it has in `defaults`.
    pub fn reset(&mut self, source: Source, defaults: &Self) {
        self.remove(|_, key| key.source() == source);
        for binding in Binding::all() {
            defaults.keys_on(source, binding).for_each(|key| _ = self.add(binding, key));
        }
    }

    pub fn keys(&self, binding: Binding) -> &[Key] {
        Binding::all().position(|each| each == binding).map_or(&[], |index| &self.keys[index])
    }

    pub fn keys_on(&self, source: Source, binding: Binding) -> impl Iterator<Item = Key> {
        self.keys(binding).iter().copied().filter(move |key| key.source() == source)
    }

    /// The key that hints show: the first that works in every terminal, if there is one.
    pub fn main_key(&self, binding: Binding) -> Option<Key> {
        let keys = || self.keys_on(Source::Keyboard, binding);
        keys().find(|key| key.is_any_key()).or(keys().next()).map(|key| self.printed(key))
    }

    pub fn label(&self, binding: Binding) -> String {
        Key::label_or_dash(self.main_key(binding))
    }

    /// Every key that a binding has on the keyboard, or on the gamepad.
    pub fn labels(&self, source: Source, binding: Binding) -> String {
        self.keys_on(source, binding).map(|key| self.name_of(key)).collect::<Vec<_>>().join(", ")
    }

    /// What the person would call a key.
    pub fn name_of(&self, key: Key) -> String {
        self.printed(key).long_label()
    }

    fn printed(&self, key: Key) -> Key {
        let Char(us) = key else { return key };
        // Where this key's letter has moved, the two have most likely changed places.
        let swapped = || self.layout.iter().find(|(_, letter)| **letter == us).map(|it| it.0);
        Char(*self.layout.get(&us).or_else(swapped).unwrap_or(&us))
    }

    /// Notes what the key in this place types when it is pressed by itself. Returns whether that is news.
    pub fn learn(&mut self, place: Key, typed: char) -> bool {
        let (Char(us), Char(typed)) = (place, Char(typed).normalised()) else { return false };
        // Every layout has its digits in the same places.
        if us.is_ascii_digit() || *self.layout.get(&us).unwrap_or(&us) == typed {
            return false;
        }
        if typed == us {
            self.layout.remove(&us);
        } else {
            self.layout.insert(us, typed);
        }
        true
    }

    /// What a key does: by its own letter, or else by its place on the keyboard.
    pub fn lookup(&self, key: Key) -> Option<Binding> {
        if let Touch(binding) = key {
            return Some(binding);
        }
        let find = |key| Binding::all().zip(&self.keys).find(|(_, keys)| keys.contains(&key));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_what_is_printed_on_it() {
        let mut german = Keymap::for_browser();
        assert!(
            german.learn(Key::of_code("KeyY"), 'z') && german.learn(Key::of_code("Semicolon"), 'Ö')
        );
        assert!(
            !german.learn(Key::of_code("KeyX"), 'x') && german.learn(Key::of_code("Minus"), 'ß')
        );
        for (code, expected) in [
            ("KeyY", "Z"),
            ("KeyZ", "Y"),
            ("KeyX", "X"),
            ("Semicolon", "Ö"),
            ("Minus", "ß"),
            ("BracketLeft", "["),
            ("ShiftLeft", "Left Shift"),
            ("ArrowLeft", "←"),
            ("Numpad4", "Numpad 4"),
            ("F1", "F1"),
            ("Button4", "LB"),
            ("Button17", "Button 17"),
            ("Axis0-", "Stick ←"),
        ] {
            assert_eq!(german.name_of(Key::of_code(code)), expected);
        }
    }
}
