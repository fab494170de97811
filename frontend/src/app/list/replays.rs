//! The replays that this device has kept.

use crate::{
    app::{
        command::{Command, FileKind},
        model::Model,
        view::{Button, ListRow, ListView},
    },
    input::Key,
    wording,
};

/// It is made from the name alone, so that a long list opens at once.
fn row(name: &String) -> ListRow {
    let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
    let (label, details) = match stem.split('_').collect::<Vec<_>>()[..] {
        [day, time, ref what @ .., _] if time.len() == 6 && time.is_ascii() && !what.is_empty() => {
            (what.join(" "), vec![format!("{day} {}:{}", &time[..2], &time[2..4])])
        }
        _ => (stem.to_owned(), Vec::new()),
    };
    let play =
        Button::new("Play", Command::PlayReplay(name.clone())).described(format!("Play: {label}"));
    ListRow {
        key: Some(name.clone()),
        label,
        details,
        buttons: vec![play.with_key(Key::Enter)],
        ..ListRow::default()
    }
}

pub(super) fn view(model: &Model) -> ListView {
    let rows: Vec<_> = model.replays.iter().flatten().map(row).collect();
    let is_empty = model.replays.is_some() && rows.is_empty();
    ListView {
        title: "Replays".to_owned(),
        aside: wording::count(rows.len() as u64, "game", "games"),
        rows,
        empty: is_empty.then_some("The games that you play or watch are kept here."),
        buttons: vec![
            Button::new("Open a file", Command::ChooseFile(FileKind::Replay))
                .with_key(Key::Char('o')),
        ],
        ..ListView::default()
    }
}
