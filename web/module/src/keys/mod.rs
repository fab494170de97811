//! Which keys, gamepad buttons and touch buttons do what. Each is known by a code: `KeyZ`,
//! `Button0`, `Axis0-` or `TouchLeft`.

pub mod names;

use std::collections::BTreeMap;

use minoduel_frontend::input::{Binding, Key, Keymap, codes};
use minoduel_shared::engine::Action;
use serde_json::{Map, Value};

use crate::storage::{Scope, Storage};

/// Like Enter, it cannot be bound.
pub const START: &str = "Button9";

const GAMEPAD: [(&str, Binding); 15] = [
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Gamepad,
}

impl Device {
    pub const ALL: [Self; 2] = [Self::Keyboard, Self::Gamepad];

    pub fn of(code: &str) -> Self {
        if code.starts_with("Button") || code.starts_with("Axis") {
            Self::Gamepad
        } else {
            Self::Keyboard
        }
    }

    fn storage_key(self) -> &'static str {
        ["keys", "gamepad"][self as usize]
    }

    fn defaults(self) -> Vec<(String, Binding)> {
        if self == Self::Gamepad {
            return GAMEPAD.map(|(code, binding)| (code.to_owned(), binding)).into();
        }
        let keymap = Keymap::default();
        let codes = |binding| {
            keymap
                .keys(binding)
                .iter()
                .filter_map(move |&key| Some((codes::code_of(key)?, binding)))
        };
        // Few terminals can report Shift by itself.
        Binding::all()
            .flat_map(codes)
            .chain([("ShiftLeft".to_owned(), Binding::Act(Action::Hold))])
            .collect()
    }
}

/// A binding's name in storage, and in the code of its touch button.
pub fn stored_name(binding: Binding) -> String {
    match binding {
        Binding::Act(action) => format!("{action:?}"),
        other => format!("{other:?}"),
    }
}

#[derive(Default)]
pub struct Keys {
    /// The place of a code here is its number in the keymap.
    bound: Vec<(String, Binding)>,
    touch: Vec<(String, Binding)>,
    pub keymap: Keymap,
    letters: BTreeMap<String, String>,
}

impl Keys {
    pub fn load(storage: &Storage) -> Self {
        let bound: Vec<_> =
            Device::ALL.into_iter().flat_map(|device| Self::load_device(storage, device)).collect();
        let touch: Vec<_> = Binding::all()
            .map(|binding| (format!("Touch{}", stored_name(binding)), binding))
            .collect();
        let mut keymap = Keymap::default();
        for (number, &(_, binding)) in (0..=u16::MAX).zip(touch.iter().chain(&bound)) {
            keymap.add(binding, Key::Numbered(number));
        }
        Self {
            bound,
            touch,
            keymap,
            letters: storage.load(Scope::Browser, "letters").unwrap_or_default(),
        }
    }

    fn load_device(storage: &Storage, device: Device) -> Vec<(String, Binding)> {
        let Some(stored) = storage.load::<Map<_, _>>(Scope::Browser, device.storage_key()) else {
            return device.defaults();
        };
        let binding = |name: &Value| Binding::all().find(|&binding| *name == stored_name(binding));
        let mut bound: Vec<_> =
            stored.iter().filter_map(|(code, name)| Some((code.clone(), binding(name)?))).collect();
        // Keys that were stored before these could be bound have only moves among them.
        if device == Device::Keyboard
            && bound.iter().all(|(_, binding)| matches!(binding, Binding::Act(_)))
        {
            let is_free = |(code, binding): &(String, Binding)| {
                !matches!(binding, Binding::Act(_)) && !stored.contains_key(code)
            };
            bound.extend(device.defaults().into_iter().filter(is_free));
        }
        bound
    }

    fn save(&mut self, storage: &mut Storage, device: Device) {
        self.store(storage, device);
        *self = Self::load(storage);
    }

    fn store(&self, storage: &mut Storage, device: Device) {
        let own = self.bound.iter().filter(|(code, _)| Device::of(code) == device);
        let stored: Map<_, _> =
            own.map(|(code, binding)| (code.clone(), stored_name(*binding).into())).collect();
        storage.save(Scope::Browser, device.storage_key(), &stored);
    }

    /// The key for the keymap, if this code is bound.
    pub fn key(&self, code: &str) -> Option<Key> {
        let number = self.touch.iter().chain(&self.bound).position(|(each, _)| each == code)?;
        number.try_into().ok().map(Key::Numbered)
    }

    pub fn labels(&self, binding: Binding, device: Device) -> Vec<String> {
        let own =
            self.bound.iter().filter(|(code, each)| *each == binding && Device::of(code) == device);
        own.map(|(code, _)| names::label(code, &self.letters)).collect()
    }

    /// Notes what a key types when it is pressed by itself.
    pub fn learn(&mut self, storage: &mut Storage, code: &str, typed: char) {
        let Some(us) = codes::us_letter(code).map(String::from) else { return };
        // The capital of ß is two letters, and is not what the key shows.
        let capital = typed.to_uppercase().collect::<String>().parse().unwrap_or(typed).to_string();
        if *self.letters.get(code).unwrap_or(&us) != capital {
            self.letters.remove(code);
            self.letters.extend((capital != us).then(|| (code.to_owned(), capital)));
            storage.save(Scope::Browser, "letters", &self.letters);
        }
    }

    /// Gives `code` to `binding`. Either way it says what a person would not expect.
    pub fn bind(
        &mut self,
        storage: &mut Storage,
        binding: Binding,
        code: &str,
    ) -> Result<Option<String>, String> {
        let (device, label) = (Device::of(code), names::label(code, &self.letters));
        let why_not = match code {
            "Enter" | "NumpadEnter" | "Tab" | START => {
                Some(format!("{label} is needed for the menus"))
            }
            "MetaLeft" | "MetaRight" | "OSLeft" | "OSRight" => {
                Some("the system keeps the Windows or Command key for itself".to_owned())
            }
            "" | "Unidentified" => Some("the browser does not say which key that is".to_owned()),
            _ => None,
        };
        if let Some(why) = why_not {
            return Err(format!("{why}; press another"));
        }
        let before =
            self.bound.iter().position(|(each, _)| each == code).map(|at| self.bound.remove(at).1);
        self.bound.push((code.to_owned(), binding));
        self.save(storage, device);
        Ok(before.filter(|&before| before != binding).map(|before| {
            let rest = if self.labels(before, device).is_empty() {
                ", which now has nothing; give it another"
            } else {
                ""
            };
            format!("{label} was taken from {}{rest}", before.description())
        }))
    }

    /// Gives these bindings these codes. A binding keeps those of a device that it gets none for.
    pub fn replace(&mut self, storage: &mut Storage, bindings: &[(Binding, Vec<String>)]) {
        for (binding, codes) in bindings {
            self.bound.retain(|(old, each)| {
                let is_outdated = |new: &String| {
                    new == old || each == binding && Device::of(new) == Device::of(old)
                };
                !codes.iter().any(is_outdated)
            });
            self.bound.extend(codes.iter().map(|code| (code.clone(), *binding)));
        }
        Device::ALL.into_iter().for_each(|device| self.store(storage, device));
        *self = Self::load(storage);
    }

    pub fn clear(&mut self, storage: &mut Storage, binding: Binding, device: Device) {
        self.bound.retain(|(code, each)| *each != binding || Device::of(code) != device);
        self.save(storage, device);
    }

    pub fn reset(&mut self, storage: &mut Storage, device: Device) {
        storage.save(Scope::Browser, device.storage_key(), &());
        *self = Self::load(storage);
    }
}
