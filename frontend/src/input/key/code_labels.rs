//! What the keys and buttons that only a browser reports are called.

use minoduel_words::say;

/// By their numbers in the standard layout of a gamepad, as they are printed on it. The d-pad's come next.
const BUTTONS: [&str; 12] =
    ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "L3", "R3"];
const PAD: [char; 4] = ['↑', '↓', '←', '→'];
const AXES: [(&str, char); 4] =
    [("Axis0-", '←'), ("Axis0+", '→'), ("Axis1-", '↑'), ("Axis1+", '↓')];

fn gamepad_label(code: &str) -> Option<String> {
    if let Some((_, arrow)) = AXES.iter().find(|row| row.0 == code) {
        return Some(say!(gamepad_stick, arrow));
    }
    let number: usize = code.strip_prefix("Button")?.parse().ok()?;
    match BUTTONS.get(number) {
        Some(&name) => Some(name.to_owned()),
        None => PAD.get(number - BUTTONS.len()).map(|arrow| say!(gamepad_pad, arrow)),
    }
}

pub fn code_label(code: &str) -> String {
    if let Some(label) = gamepad_label(code) {
        return label;
    }
    let mut words = String::new();
    for letter in code.chars() {
        if words.ends_with(char::is_lowercase) && !letter.is_lowercase() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}
