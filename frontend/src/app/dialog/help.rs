//! The keys that work where the person is, and what the game's terms mean.

use minoduel_shared::versus::Seat;
use minoduel_words::say;

use crate::{
    app::{
        command::Command,
        model::Model,
        view::{Button, DialogView, Field, Input, Section},
    },
    form::FieldId,
    input::{Binding, Key, Pointer, Source},
    settings::ControlSet,
    view::{Hint, Text, Tone},
};

fn replay_table() -> [(&'static str, &'static str); 13] {
    [
        ("Space", say!(key_play)),
        ("← →", say!(key_jump)),
        ("↑ ↓", say!(key_speed)),
        (", .", say!(key_frame)),
        ("[ ]", say!(key_piece)),
        ("0-9", say!(key_tenth)),
        ("Home End", say!(key_ends)),
        ("Q W", say!(next_player)),
        ("E", say!(all_players)),
        ("M", say!(review)),
        ("B N", say!(key_mistake)),
        ("P", say!(play_from_here)),
        ("S", say!(charts)),
    ]
}

/// Each message is the term, and after a colon what it means.
pub(super) fn terms() -> Section {
    let terms = [
        say!(term_garbage),
        say!(term_top_out),
        say!(term_hold),
        say!(term_drops),
        say!(term_quad),
        say!(term_t_spin),
        say!(term_back_to_back),
        say!(term_combo),
        say!(term_perfect_clear),
        say!(term_bag),
        say!(term_opener),
        say!(term_pps),
        say!(term_apm),
        say!(term_app),
        say!(term_vs),
        say!(term_ko),
        say!(term_finesse),
        say!(term_split),
        say!(term_accuracy),
        say!(term_fumen),
        say!(term_first_to),
        say!(term_rating),
        say!(term_seed),
        say!(term_bye),
        say!(term_walkover),
        say!(term_no_show),
    ];
    let field = |(place, text): (usize, &str)| {
        let (term, meaning) = text.split_once(": ").unwrap_or((text, ""));
        Field {
            help: Some(meaning.to_owned()),
            ..Field::new(FieldId::Term(place), term, "", Input::Fixed)
        }
    };
    Section { fields: terms.into_iter().enumerate().map(field).collect(), ..Section::default() }
}

/// A terminal has no space for the terms beside the keys.
fn with_terms(model: &Model, mut keys: Vec<Hint>, esc: &'static str) -> DialogView {
    if model.device.pointer != Pointer::Touch {
        keys.push(Hint::new("Esc", esc));
    }
    if !model.device.is_browser() {
        keys.push(Hint::new("Ctrl+C", say!(quit)));
        let terms = Button::new(say!(terms_title), Command::ShowTerms).with_key(Key::Tab);
        return DialogView { keys, buttons: vec![terms], ..DialogView::default() };
    }

    DialogView {
        keys,
        sections: vec![Section { title: say!(terms_title), ..terms() }],
        ..DialogView::default()
    }
}

/// Those that `works` accepts.
pub(in crate::app) fn game_keys(model: &Model, works: impl Fn(Binding) -> bool) -> DialogView {
    let hint = |binding: Binding| {
        let keys = match model.device.pointer {
            Pointer::Touch => model.settings.touch.gesture(binding)?.to_owned(),
            _ => model.settings.keys.labels(Source::Keyboard, binding),
        };
        Some(Hint::new(keys, binding.description()))
    };
    let keys = Binding::all().filter(|&binding| works(binding)).filter_map(hint).collect();
    DialogView {
        message: Some(Text::new(say!(advice), Tone::Dim)),
        ..with_terms(model, keys, say!(menu))
    }
}

/// The same for two people on one keyboard, side by side.
pub(in crate::app) fn keys_of_two(model: &Model, works: impl Fn(Binding) -> bool) -> DialogView {
    let hint = |binding: Binding| {
        let keys = model.settings.players.each_ref().map(|it| it.keys.label(binding));
        Hint::new(keys.join(" | "), binding.description())
    };
    let moves = ControlSet::Player(Seat::One).bindings().filter(|&it| works(it));
    DialogView {
        message: Some(Text::new(say!(keys_of_two), Tone::Dim)),
        ..with_terms(model, moves.map(hint).collect(), say!(menu))
    }
}

pub(in crate::app) fn replay_keys(model: &Model, has_link: bool) -> DialogView {
    if model.device.pointer == Pointer::Touch {
        return with_terms(model, Vec::new(), say!(back));
    }
    let mut keys = Vec::from(replay_table().map(|(key, what)| Hint::new(key, what)));
    if has_link {
        keys.push(Hint::new("L", say!(share_moment)));
    }
    keys.push(Hint::new("F", say!(save_file)));
    with_terms(model, keys, say!(back))
}
