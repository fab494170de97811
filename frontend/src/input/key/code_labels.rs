//! What the keys and buttons that only a browser reports are called.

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

pub fn code_label(code: &str) -> String {
    let button =
        code.strip_prefix("Button").and_then(|number| BUTTONS.get(number.parse::<usize>().ok()?));
    if let Some(name) = button.or_else(|| AXES.iter().find(|row| row.0 == code).map(|row| &row.1)) {
        return (*name).to_owned();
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
