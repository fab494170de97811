//! The solo modes, with the personal best of each.

use minoduel_shared::solo::Mode;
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
        let (label, best) =
            (wording::mode(mode), model.bests.as_ref().ok().and_then(|bests| bests.of(mode)));
        let play = Button::new("Play", Command::Open(Route::Solo(mode, options))).described(&label);
        ListRow {
            label,
            figure: best.map(|best| format!("Best {}", personal_best(mode, Some(&best)))),
            help: Some(Text::new(goal(mode), Tone::Dim)),
            buttons: vec![play.with_key(Key::Enter)],
            ..ListRow::default()
        }
    };
    let trouble =
        model.bests.as_ref().err().map(|why| Text::new(wording::capitalised(why), Tone::Bad));
    ListView {
        title: "Solo".to_owned(),
        rows: Mode::VARIANTS.iter().map(row).collect(),
        notes: Vec::from_iter(trouble),
        ..ListView::default()
    }
}
