//! The screens that need no room: a solo game and a replay.

use minoduel_frontend::{
    app::{App, Command, view::Button},
    input::Binding,
    replay::ReplayView,
    solo::{self, SoloView},
    view::{ResultRow, Text, Tone},
};

use super::{
    frame::{Shown, key_hints, pads},
    ids::Ids,
    view::{Card, GameMode, GameScreen, Transport},
};

fn solo_card(ids: &mut Ids, view: &SoloView, selected: usize) -> Card {
    let buttons = view.menu.iter().enumerate().map(|(place, &(command, label))| Button {
        is_primary: place == selected,
        ..Button::new(label, Command::Solo(command))
    });
    let stats = view.result.as_ref().map_or(&view.stats, |result| &result.stats);
    let stats = stats.iter().map(|stat| (stat.label.to_owned(), &stat.value));
    let splits = view.result.iter().flat_map(|result| &result.splits);
    let rows = stats.chain(splits.map(|(lines, time)| (format!("At {lines} lines"), time)));
    let row = |(label, value): (_, &String)| ResultRow {
        label: Text::new(label, Tone::Dim),
        values: vec![value.clone()],
    };
    Card {
        rows: rows.map(row).collect(),
        chart: view.result.as_ref().map(|result| result.chart.clone()),
        buttons: ids.buttons(buttons),
        ..Card::new(view.headline.clone())
    }
}

pub fn solo(app: &App, ids: &mut Ids, view: &SoloView, selected: usize) -> Shown {
    let keys = key_hints(app, &[Binding::Pause, Binding::Retry]);
    let mut screen =
        GameScreen { mode: GameMode::Solo, keys, pads: pads(app), ..GameScreen::default() };
    let mut header = Vec::new();
    if app.is_live() {
        header.push(Button::new("Pause", Command::Solo(solo::Command::Pause)));
    } else {
        screen.card = Some(solo_card(ids, view, selected));
    }
    let goal = view.board.countdown.map(|_| Text::new(&view.headline.text, Tone::Plain));
    let warning = view.warning.as_ref().map(|text| Text::new(text, Tone::Warning));
    Shown {
        header,
        status: Vec::from_iter(warning.or(view.finesse.clone()).or(goal)),
        ..Shown::game(&view.mode, screen)
    }
}

pub fn waiting(ids: &mut Ids, text: &str) -> Shown {
    let card = Card {
        buttons: ids.buttons([Button::new("Cancel", Command::Back)]),
        ..Card::new(Text::new(text, Tone::Plain))
    };
    Shown::game("Replay", GameScreen { card: Some(card), ..GameScreen::default() })
}

pub fn replay(
    app: &App,
    ids: &mut Ids,
    ReplayView { position, ticks, clock, speed, .. }: ReplayView,
) -> Shown {
    let transport = Some(Transport {
        position,
        ticks,
        clock,
        speed,
        buttons: ids.buttons(app.replay_buttons()),
    });
    let screen = GameScreen { mode: GameMode::Replay, transport, ..GameScreen::default() };
    Shown::game("Replay", screen).with_header([Button::new("Close", Command::Back)])
}
