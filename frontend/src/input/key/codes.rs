//! Browsers, and the games that run in them, name a key by its place on a US keyboard: its code.

use super::{Code, Key};

const PUNCTUATION: [(&str, char); 11] = [
    ("Backquote", '`'),
    ("Minus", '-'),
    ("Equal", '='),
    ("BracketLeft", '['),
    ("BracketRight", ']'),
    ("Backslash", '\\'),
    ("Semicolon", ';'),
    ("Quote", '\''),
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
];
const OTHERS: [(&str, Key); 22] = [
    ("ArrowLeft", Key::Left),
    ("ArrowRight", Key::Right),
    ("ArrowUp", Key::Up),
    ("ArrowDown", Key::Down),
    ("Enter", Key::Enter),
    ("NumpadEnter", Key::Enter),
    ("Escape", Key::Esc),
    ("Tab", Key::Tab),
    ("Space", Key::Char(' ')),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("Insert", Key::Insert),
    ("Delete", Key::Delete),
    ("Backspace", Key::Backspace),
    ("ShiftLeft", Key::LeftShift),
    ("ShiftRight", Key::RightShift),
    ("ControlLeft", Key::LeftCtrl),
    ("ControlRight", Key::RightCtrl),
    ("AltLeft", Key::LeftAlt),
    ("AltRight", Key::RightAlt),
];

/// What the number pad types.
const NUMBER_PAD: [(&str, char); 5] = [
    ("NumpadAdd", '+'),
    ("NumpadSubtract", '-'),
    ("NumpadMultiply", '*'),
    ("NumpadDivide", '/'),
    ("NumpadDecimal", '.'),
];

impl Key {
    /// The key in this place, or a gamepad's button.
    pub fn of_code(code: &str) -> Self {
        let letter = code.strip_prefix("Key").or(code.strip_prefix("Digit"));
        if let Some(Ok(letter)) = letter.map(str::parse) {
            Self::Char(letter).normalised()
        } else if let Some(Ok(number)) = code.strip_prefix('F').map(str::parse) {
            Self::F(number)
        } else if let Some(row) = PUNCTUATION.iter().find(|row| row.0 == code) {
            Self::Char(row.1)
        } else if let Some(row) = OTHERS.iter().find(|row| row.0 == code) {
            row.1
        } else if matches!(code, "" | "Unidentified") {
            Self::Other
        } else {
            Code::from(code).map_or(Self::Other, Self::Code)
        }
    }

    /// The codes of a keyboard's keys, the main block before the number pad.
    pub fn codes() -> impl Iterator<Item = String> {
        let digits = |name| (0..=9).map(move |digit| format!("{name}{digit}"));
        let named =
            PUNCTUATION.iter().chain(&NUMBER_PAD).map(|row| row.0).chain(OTHERS.map(|row| row.0));
        ('A'..='Z')
            .map(|letter| format!("Key{letter}"))
            .chain(digits("Digit"))
            .chain(digits("Numpad"))
            .chain((1..=24).map(|number| format!("F{number}")))
            .chain(named.chain(["CapsLock", "IntlBackslash"]).map(str::to_owned))
    }

    /// What a terminal reports for it, if anything.
    pub fn in_terminal(self) -> Option<Self> {
        let Self::Code(code) = self else { return Some(self) };
        let sign = NUMBER_PAD.iter().find(|row| row.0 == &*code).map(|row| row.1);
        sign.or_else(|| code.strip_prefix("Numpad")?.parse().ok()).map(Self::Char)
    }
}
