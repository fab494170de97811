//! A duel that needs no server.

use minoduel_frontend::{
    app::{App, Command, view::Button},
    input::Binding,
    local_duel::{self, DuelView, LocalDuel, Panel},
    view::{Text, Tone},
};
use minoduel_words::say;

use super::{
    frame::{Shown, help_button, key_hints, keys_of, pads, working},
    ids::Ids,
    view::{Card, GameMode, GameScreen},
};

/// The main one, and two others.
const MAX_BUTTONS: usize = 3;

fn button(label: &str, command: local_duel::Command) -> Button {
    Button::new(label, Command::Duel(command))
}

/// The card's buttons. Before two people start, their keys take the place of More.
fn offers(app: &App, is_warm_up: bool) -> Vec<Button> {
    let menu = app.duel().into_iter().flat_map(LocalDuel::menu).take(MAX_BUTTONS);
    let mut buttons: Vec<_> = menu.map(|(command, label)| button(label, command)).collect();
    buttons[0].is_primary = true;
    if is_warm_up {
        for (place, keys) in (1..).zip(app.controls_buttons()) {
            buttons.insert(place, keys);
        }
    } else {
        buttons.push(button(say!(more), local_duel::Command::ShowMenu));
    }
    buttons
}

pub fn screen(app: &App, ids: &mut Ids, view: DuelView) -> Shown {
    // That is how two people find out whose gamepad has which board.
    let is_warm_up = view.is_for_two && matches!(view.panel, Some(Panel::Ready(..)));
    let card = view.panel.map(|panel| match panel {
        Panel::Ready(lines, _) => Card { lines, ..Card::new(Text::new(view.title, Tone::Plain)) },
        Panel::Paused(_) => Card::new(Text::new(say!(paused), Tone::Warning)),
        Panel::Result(result) => result.into(),
    });
    let header = match card {
        Some(_) => vec![help_button(), button(say!(leave), local_duel::Command::Leave)],
        None => vec![button(say!(pause), local_duel::Command::Pause)],
    };
    let card = card.map(|card| Card { buttons: ids.buttons(offers(app, is_warm_up)), ..card });
    let screen = if view.is_for_two {
        let sides = app.settings().players.iter().map(|it| keys_of(&it.keys, working(app, &[])));
        GameScreen { sides: sides.collect(), ..GameScreen::default() }
    } else {
        let keys = key_hints(app, &[Binding::Pause]);
        GameScreen { keys, pads: pads(app), ..GameScreen::default() }
    };
    let screen = GameScreen { mode: GameMode::Match, card, is_warm_up, ..screen };
    Shown { header, status: Vec::from_iter(view.status), ..Shown::game(view.title, screen) }
}
