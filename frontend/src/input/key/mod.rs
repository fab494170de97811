//! Keys, whichever front end they come from, with their names in files and on the screen.

mod code_labels;
mod codes;
mod layouts;

use std::str::FromStr;

use arrayvec::ArrayString;
use minoduel_shared::fields;
use minoduel_words::say;

use self::{code_labels::code_label, layouts::us_key};
use super::Binding;
use crate::wording::capitalised;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    F(u8),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    Backspace,
    LeftShift,
    RightShift,
    LeftCtrl,
    RightCtrl,
    LeftAlt,
    RightAlt,
    Enter,
    Esc,
    Tab,
    /// A key or a gamepad's button that only a browser reports, by its code: `Numpad4`, `Button0`, `Axis0-`.
    Code(Code),
    /// A button on a touch screen.
    Touch(Binding),
    Other,
}

type Code = ArrayString<24>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Keyboard,
    Gamepad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEvent {
    /// A key went down, or repeats. Most terminals cannot say which.
    Press {
        key: Key,
        repeat: bool,
    },
    Release(Key),
    /// Keys now go elsewhere, so no release will come for those that are down.
    FocusLost,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("{}", say!(keys_go_in_list))]
    Several,
    #[error("{}", say!(key_misspelt, name = format!("{name:?}"), nearest))]
    Misspelt { name: String, nearest: &'static str },
    #[error("{}", say!(key_unknown, name = format!("{:?}", .0), names = NAMED.map(|row| row.1).join(", ")))]
    Unbindable(String),
}

/// Keys other than characters and F keys: the name in a file, and on the screen.
/// Esc, Enter and Tab are missing because every screen needs them.
const NAMED: [(Key, &str, &str); 18] = [
    (Key::Left, "left", "←"),
    (Key::Right, "right", "→"),
    (Key::Up, "up", "↑"),
    (Key::Down, "down", "↓"),
    (Key::Char(' '), "space", "Space"),
    (Key::Home, "home", "Home"),
    (Key::End, "end", "End"),
    (Key::PageUp, "page_up", "PgUp"),
    (Key::PageDown, "page_down", "PgDn"),
    (Key::Insert, "insert", "Ins"),
    (Key::Delete, "delete", "Del"),
    (Key::Backspace, "backspace", "Bksp"),
    (Key::LeftShift, "left_shift", "LShift"),
    (Key::RightShift, "right_shift", "RShift"),
    (Key::LeftCtrl, "left_ctrl", "LCtrl"),
    (Key::RightCtrl, "right_ctrl", "RCtrl"),
    (Key::LeftAlt, "left_alt", "LAlt"),
    (Key::RightAlt, "right_alt", "RAlt"),
];

impl Key {
    /// The same key whatever Shift and Caps Lock do to a letter.
    pub fn normalised(self) -> Self {
        match self {
            Self::Char(letter) => Self::Char(letter.to_lowercase().next().unwrap_or(letter)),
            other => other,
        }
    }

    /// The character that a US keyboard has in this key's place, if that can be told.
    pub fn us_char(self) -> Option<char> {
        let Self::Char(letter) = self.normalised() else { return None };
        if letter.is_ascii() { Some(letter) } else { us_key(letter) }
    }

    /// Whether it answers "press any key". A modifier is only on its way to another key.
    pub fn is_any_key(self) -> bool {
        use Key::*;
        !matches!(self, LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt | Other)
    }

    /// Its name in a file, if it can be bound.
    pub fn name(self) -> Option<String> {
        match (NAMED.iter().find(|row| row.0 == self), self) {
            (Some(row), _) => Some(row.1.to_owned()),
            (None, Self::Char(letter)) if !letter.is_control() => Some(letter.to_string()),
            (None, Self::F(number @ 1..=24)) => Some(format!("f{number}")),
            (None, Self::Code(code)) => Some(code.to_string()),
            _ => None,
        }
    }

    /// The key that has this name in a browser's storage.
    pub fn of_name(name: &str) -> Self {
        name.parse().unwrap_or_else(|_| Self::of_code(name))
    }

    pub fn source(self) -> Source {
        match self {
            Self::Code(code) if code.starts_with("Button") || code.starts_with("Axis") => {
                Source::Gamepad
            }
            _ => Source::Keyboard,
        }
    }

    /// A gamepad's Start. Like Enter, it cannot be bound.
    pub fn is_start(self) -> bool {
        self == Self::of_code("Button9")
    }

    pub(crate) fn label_or_dash(key: Option<Self>) -> String {
        key.map_or_else(|| "-".to_owned(), Self::label)
    }

    /// For a hint, where space is short.
    pub fn label(self) -> String {
        match self {
            Self::Enter => "Enter".to_owned(),
            Self::Esc => "Esc".to_owned(),
            Self::Tab => "Tab".to_owned(),
            _ if let Some(row) = NAMED.iter().find(|row| row.0 == self) => row.2.to_owned(),
            Self::Code(code) => code_label(&code),
            // The capital of ß is two letters, and is not what the key shows.
            Self::Char(letter) if letter.to_uppercase().len() > 1 => letter.to_string(),
            _ => self.name().unwrap_or_default().to_uppercase(),
        }
    }

    pub fn long_label(self) -> String {
        let Some(name) = self.name().filter(|name| name.len() > 1 && name.contains('_')) else {
            return self.label();
        };
        name.split('_').map(capitalised).collect::<Vec<_>>().join(" ")
    }
}

impl FromStr for Key {
    type Err = KeyError;

    /// Reads the name of a key that can be bound.
    fn from_str(name: &str) -> Result<Self, KeyError> {
        let (mut letters, folded) = (name.chars(), fields::fold(name));
        let key = match (letters.next(), letters.next(), folded.strip_prefix('f').map(str::parse)) {
            (Some(letter), None, _) => Ok(Self::Char(letter).normalised()),
            (.., Some(Ok(number))) => Ok(Self::F(number)),
            _ => fields::find(name, &NAMED.map(|row| row.1)).map(|index| NAMED[index].0),
        };
        let name = fields::excerpt(name);
        match key {
            Ok(key) if key.name().is_some() => Ok(key),
            Err(_) if name.contains(',') => Err(KeyError::Several),
            Err(nearest) if fields::is_close(&name, nearest) => {
                Err(KeyError::Misspelt { name, nearest })
            }
            _ => Err(KeyError::Unbindable(name)),
        }
    }
}
