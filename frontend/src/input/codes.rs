//! Browsers, and the games that run in them, name a key by its place on a US keyboard: its code.

use super::Key;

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
const OTHERS: [(&str, Key); 25] = [
    ("ArrowLeft", Key::Left),
    ("ArrowRight", Key::Right),
    ("ArrowUp", Key::Up),
    ("ArrowDown", Key::Down),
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
    ("NumpadAdd", Key::Char('+')),
    ("NumpadSubtract", Key::Char('-')),
    ("NumpadMultiply", Key::Char('*')),
    ("NumpadDivide", Key::Char('/')),
    ("NumpadDecimal", Key::Char('.')),
    ("CapsLock", Key::Other),
    ("IntlBackslash", Key::Other),
];

/// Each code with the key that a terminal reports for it, the main block before the number pad.
pub fn all() -> impl Iterator<Item = (String, Key)> {
    let letters = ('a'..='z').map(|c| (format!("Key{}", c.to_ascii_uppercase()), Key::Char(c)));
    let digits = |name| ('0'..='9').map(move |c| (format!("{name}{c}"), Key::Char(c)));
    let named = PUNCTUATION.map(|(code, c)| (code, Key::Char(c))).into_iter().chain(OTHERS);
    letters
        .chain(digits("Digit"))
        .chain(digits("Numpad"))
        .chain((1..=24).map(|number| (format!("F{number}"), Key::F(number))))
        .chain(named.map(|(code, key)| (code.to_owned(), key)))
}

pub fn code_of(key: Key) -> Option<String> {
    all().find(|row| row.1 == key).map(|row| row.0)
}

pub fn key_of(code: &str) -> Option<Key> {
    all().find(|row| row.0 == code).map(|row| row.1)
}

/// What a US keyboard has printed in this place, if other layouts have something else there.
pub fn us_letter(code: &str) -> Option<char> {
    let letter = code.strip_prefix("Key").and_then(|letter| letter.parse().ok());
    letter.or_else(|| PUNCTUATION.iter().find(|row| row.0 == code).map(|row| row.1))
}
