//! The screens that need no room: a solo game and a replay.

use minoduel_frontend::{
    app::{App, Command, view::Button},
    input::Binding,
    replay::ReplayView,
    solo::{self, SoloView},
    view::{Text, Tone},
};
use minoduel_words::say;

use super::{
    frame::{Shown, help_button, key_hints, pads},
    ids::Ids,
    view::{Card, GameMode, GameScreen, Transport},
};

fn solo_card(ids: &mut Ids, view: &SoloView, selected: usize) -> Card {
    let buttons = view.menu.iter().enumerate().map(|(place, &(command, label))| Button {
        is_primary: place == selected,
        ..Button::new(label, Command::Solo(command))
    });
    let stats = view.result.as_ref().map_or(&view.stats, |result| &result.stats);
    let stats = stats.iter().map(|stat| (stat.label.to_owned(), Text::new(&stat.value, stat.tone)));
    let splits = view.result.iter().flat_map(|result| &result.splits);
    let splits = splits.map(|(lines, time)| (say!(split_at, lines), time.clone()));
    Card {
        stats: stats.chain(splits).collect(),
        lines: Vec::from_iter(view.finesse.clone()),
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
        header.push(Button::new(say!(pause), Command::Solo(solo::Command::Pause)));
    } else {
        header.push(help_button());
        screen.card = Some(solo_card(ids, view, selected));
    }
    let goal = view.board.countdown.map(|_| Text::new(&view.headline.text, Tone::Plain));
    let warning = view.warning.as_ref().map(|text| Text::new(text, Tone::Warning));
    Shown {
        header,
        status: Vec::from_iter(
            warning.or(if app.is_live() { view.finesse.clone() } else { None }).or(goal),
        ),
        ..Shown::game(&view.mode, screen)
    }
}

pub fn waiting(ids: &mut Ids, text: &str) -> Shown {
    let card = Card {
        buttons: ids.buttons([Button::new(say!(cancel), Command::Back)]),
        ..Card::new(Text::new(text, Tone::Plain))
    };
    Shown::game(say!(replay), GameScreen { card: Some(card), ..GameScreen::default() })
}

pub fn replay(
    app: &App,
    ids: &mut Ids,
    ReplayView { position, ticks, clock, .. }: ReplayView,
) -> Shown {
    let transport = Some(Transport {
        position,
        ticks,
        clock,
        speeds: ids.buttons(app.replay_speeds()),
        buttons: ids.buttons(app.replay_buttons()),
    });
    let screen = GameScreen { mode: GameMode::Replay, transport, ..GameScreen::default() };
    Shown::game(say!(replay), screen).with_header([Button::new(say!(close), Command::Back)])
}
