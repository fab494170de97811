//! What keys and buttons are called.

use std::collections::BTreeMap;

use minoduel_frontend::input::{Key, codes};

/// By their numbers in the standard layout of a gamepad.
const BUTTONS: [&str; 16] = [
    "A",
    "B",
    "X",
    "Y",
    "LB",
    "RB",
    "LT",
    "RT",
    "Select",
    "Start",
    "Left stick",
    "Right stick",
    "Pad up",
    "Pad down",
    "Pad left",
    "Pad right",
];
const AXES: [(&str, &str); 4] = [
    ("Axis0-", "Stick left"),
    ("Axis0+", "Stick right"),
    ("Axis1-", "Stick up"),
    ("Axis1+", "Stick down"),
];

/// A key as the replay viewer knows it: by what it types, or else by its place.
pub fn key_of(code: &str, typed: &str) -> Option<Key> {
    use Key::*;
    let steers = |key: &Key| matches!(key, Left | Right | Up | Down | Home | End);
    typed.parse().ok().map(Char).or_else(|| codes::key_of(code).filter(steers))
}

/// `letters` has what is printed on those keys that are known to differ from a US keyboard.
pub fn label(code: &str, letters: &BTreeMap<String, String>) -> String {
    if let Some(us) = codes::us_letter(code).map(String::from) {
        // Where this key's letter has moved, the two have most likely changed places.
        let swapped = || {
            letters
                .iter()
                .find(|(_, letter)| **letter == us)
                .and_then(|(other, _)| codes::us_letter(other))
                .map(String::from)
        };
        return letters.get(code).cloned().or_else(swapped).unwrap_or(us);
    }
    let button =
        code.strip_prefix("Button").and_then(|number| BUTTONS.get(number.parse::<usize>().ok()?));
    if let Some(name) = button.or_else(|| AXES.iter().find(|row| row.0 == code).map(|row| &row.1)) {
        return (*name).to_owned();
    }
    let name = code.trim_start_matches("Arrow").trim_start_matches("Digit");
    let side = ["Left", "Right"]
        .into_iter()
        .find_map(|side| Some(format!("{side}{}", name.strip_suffix(side)?)));
    let mut words = String::new();
    for letter in side.as_deref().unwrap_or(name).chars() {
        let starts_word = words.ends_with(char::is_lowercase) && !letter.is_lowercase();
        words.extend(starts_word.then_some(' ').into_iter().chain([letter]));
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_what_is_printed_on_it() {
        let german = [("KeyY", "Z"), ("Semicolon", "Ö")]
            .map(|(code, letter)| (code.into(), letter.into()))
            .into();
        for (code, expected) in [
            ("KeyY", "Z"),
            ("KeyZ", "Y"),
            ("KeyX", "X"),
            ("Semicolon", "Ö"),
            ("BracketLeft", "["),
            ("ShiftLeft", "Left Shift"),
            ("ArrowLeft", "Left"),
            ("Numpad4", "Numpad 4"),
            ("F1", "F1"),
            ("Button4", "LB"),
            ("Button17", "Button 17"),
        ] {
            assert_eq!(label(code, &german), expected);
        }
    }
}
