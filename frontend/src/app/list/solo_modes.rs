//! The solo modes, with the personal best of each.

use minoduel_shared::{fields::Choice, solo::Mode};
use minoduel_words::say;
use strum::VariantArray;

use crate::{
    app::{
        command::Command,
        model::Model,
        view::{Button, ListRow, ListView},
    },
    input::Key,
    route::Route,
    solo::{SoloOptions, goal, personal_best},
    view::{Text, Tone},
    wording,
};

pub(super) fn view(model: &Model, options: SoloOptions) -> ListView {
    let row = |&mode: &Mode| {
        let (label, best) = (
            wording::choice("mode", mode.name()),
            model.bests.as_ref().ok().and_then(|bests| bests.of(mode)),
        );
        let play =
            Button::new(say!(play), Command::Open(Route::Solo(mode, options))).described(&label);
        ListRow {
            label,
            figure: best.map(|best| say!(best_is, best = personal_best(mode, Some(&best)))),
            help: Some(Text::new(goal(mode), Tone::Dim)),
            is_action: true,
            buttons: vec![play.with_key(Key::Enter)],
            ..ListRow::default()
        }
    };
    let trouble =
        model.bests.as_ref().err().map(|why| Text::new(wording::capitalised(why), Tone::Bad));
    ListView {
        title: say!(solo).to_owned(),
        rows: Mode::VARIANTS.iter().map(row).collect(),
        notes: Vec::from_iter(trouble),
        ..ListView::default()
    }
}
