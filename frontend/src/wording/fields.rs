//! What settings, options and rules are called, and their values. Each is known by its name in a file.

use minoduel_shared::{
    engine::Rules,
    fields::{Choice, Fields, HasFields, Range, Slot},
    protocol::RoomOptions,
};
use minoduel_words::{Language, say};

use super::list;

/// What a number or a seed can be instead.
const WORDS: [&str; 6] = ["none", "instant", "all", "same", "auto", "random"];

pub fn label(name: &str) -> String {
    say!(field_label, name)
}

/// A line about a field, or about its present `value` where that has one of its own.
pub fn help(name: &str, value: &str) -> String {
    let own = say!(choice_help, choice = key(name, value));
    if own.is_empty() { say!(field_help, name) } else { own }
}

/// As the tables of choices have it. Fluent allows no plus sign there.
fn key(name: &str, value: &str) -> String {
    format!("{name}-{}", value.replace('+', "-plus"))
}

/// A value that has no label, such as a number, is given as it is.
pub fn choice(name: &str, value: &str) -> String {
    if name == "language"
        && let Ok(language) = value.parse::<Language>()
    {
        return language.name().to_owned();
    }
    let labels = [say!(choice_label, choice = key(name, value)), say!(value_word, word = value)];
    labels.into_iter().find(|it| !it.is_empty()).unwrap_or(value.to_owned())
}

/// A preset, by its name. A star after that says that some rules have been changed.
pub fn preset(name: &str) -> String {
    match name.strip_suffix('*') {
        Some(name) => say!(rules_changed, rules = choice("rules", name)),
        None => choice("rules", name),
    }
}

/// With its unit.
pub fn value(name: &str, slot: &Slot) -> String {
    match slot {
        Slot::Number(value, _) if **value != Range::UNLIMITED => slot.label(),
        _ => choice(name, &slot.text()),
    }
}

/// What a field reads, for what has been typed in this language, perhaps with a full-width keyboard.
pub fn typed(text: &str) -> String {
    let word = WORDS.into_iter().find(|word| say!(value_word, word) == text.trim());
    let narrow = |c: char| match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '\u{3000}' => ' ',
        _ => c,
    };
    word.unwrap_or(text).chars().map(narrow).collect()
}

/// Changed rules or a handicap, as a list.
pub fn fields(fields: &Fields) -> String {
    list(fields.iter().map(|(name, value)| {
        let value = choice(name, value) + if name == "attack" { "%" } else { "" };
        say!(labelled, label = label(name), value)
    }))
}

/// What matches are played by, and a list, perhaps empty, of how that differs from its preset.
pub fn room_settings(rules: &Rules, options: &RoomOptions) -> (String, String) {
    let nearest = rules.nearest_preset();
    let mut changes = rules.changes_from(&nearest.into());
    changes.extend(options.seed.map(|seed| ("seed".to_owned(), seed.to_string())));
    (say!(terms, rules = preset(nearest.name()), rounds = options.first_to), fields(&changes))
}
