//! The keys that work where the person is.

use crate::{
    app::{model::Model, view::DialogView},
    input::{Binding, Source},
    view::{Hint, Text, Tone},
};

const ADVICE: &str = "Clear two or more lines at once to send garbage, or to cancel your own.";

const REPLAY_KEYS: [(&str, &str); 13] = [
    ("Space", "Play or pause"),
    ("← →", "5 seconds back or on"),
    ("↑ ↓", "Faster or slower"),
    (", .", "One tick back or on"),
    ("[ ]", "One piece back or on"),
    ("0-9", "To a tenth of the way"),
    ("Home End", "To the start or end"),
    ("Q W", "Another player"),
    ("E", "All of a battle's seats"),
    ("M", "Review"),
    ("B N", "Mistake before or after"),
    ("P", "Play from here"),
    ("S", "Charts"),
];

fn with_ways_out(model: &Model, mut keys: Vec<Hint>, esc: &'static str) -> DialogView {
    keys.push(Hint::new("Esc", esc));
    if !model.device.is_browser() {
        keys.push(Hint::new("Ctrl+C", "Quit"));
    }
    DialogView { keys, ..DialogView::default() }
}

/// Those that `works` accepts.
pub(in crate::app) fn game_keys(model: &Model, works: impl Fn(Binding) -> bool) -> DialogView {
    let hint = |binding| {
        Hint::new(model.settings.keys.labels(Source::Keyboard, binding), binding.description())
    };
    let keys = Binding::all().filter(|&binding| works(binding)).map(hint).collect();
    DialogView { message: Some(Text::new(ADVICE, Tone::Dim)), ..with_ways_out(model, keys, "Menu") }
}

pub(in crate::app) fn replay_keys(model: &Model, has_link: bool) -> DialogView {
    let mut keys = Vec::from(REPLAY_KEYS.map(|(key, what)| Hint::new(key, what)));
    if has_link {
        keys.push(Hint::new("L", "Share this moment"));
    }
    keys.push(Hint::new("F", "Save the file"));
    with_ways_out(model, keys, "Back")
}
