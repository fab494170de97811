//! A tournament, for those at it and for a TV.

use minoduel_frontend::{
    app::{self, view::Button},
    online::{Command, Online, TournamentTab, TournamentView},
    route::Route,
    tournament::BracketView,
};

use super::{
    frame::Shown,
    ids::Ids,
    view::{Screen, TournamentScreen},
};

/// A bracket that starts with more matches than this is shown from the round that matters.
const MAX_WHOLE: usize = 8;
/// Of a round robin, which has one for each entrant.
const MAX_ROUNDS: usize = 16;

pub fn screen(online: &Online, ids: &mut Ids, server: &str, mut view: TournamentView) -> Shown {
    let (mut header, mut tabs, mut buttons, mut exports) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    // What is seldom needed, or hard to undo, is under More.
    for item in online.offers() {
        if item.is_prominent() {
            buttons.push(Button {
                is_primary: buttons.is_empty() && item.command != Command::SwitchView,
                ..item.into()
            });
        } else if matches!(item.command, Command::Export { .. })
            && view.tab == TournamentTab::Standings
        {
            exports.push(item);
        }
    }
    if !view.is_tv {
        header.push(Button::new("Lobby", app::Command::Go(Route::Lobby)));
        tabs.extend(view.tabs.iter().map(|&(tab, label)| Button {
            is_primary: tab == view.tab,
            ..Button::new(label, Command::ShowTab(tab))
        }));
        buttons.push(Button::new("More", Command::ShowMenu));
    }
    let open = online.session().tournament().filter(|info| !info.state.summary.state.is_over());
    let (rounds, invitation) = match (view.tab, view.brackets.first_mut()) {
        (TournamentTab::Now, _) => (
            Vec::new(),
            open.and_then(|info| {
                online.public_link(&Route::Tournament { name: info.name().clone(), signs_up: true })
            }),
        ),
        (_, side) => {
            (side.map(|side| choose_rounds(side, view.first_round)).unwrap_or_default(), None)
        }
    };
    let place = format!("{} on {server}", view.title);
    let screen = TournamentScreen {
        view,
        tabs: ids.buttons(tabs),
        buttons: ids.buttons(buttons),
        rounds: ids.buttons(rounds),
        invitation,
        exports: ids.buttons(exports),
    };
    Shown::new(place, Screen::Tournament(Box::new(screen))).with_header(header)
}

/// Leaves out the rounds before the `chosen` one, which closes up the rest. Gives a button for each.
fn choose_rounds(side: &mut BracketView, chosen: Option<usize>) -> Vec<Button> {
    let is_small =
        side.is_tree && side.rounds.first().is_none_or(|round| round.cards.len() <= MAX_WHOLE);
    let first = chosen
        .unwrap_or(if is_small { 0 } else { side.focus.0 })
        .min(side.rounds.len().saturating_sub(1));
    let near =
        side.rounds.iter().enumerate().skip(first.saturating_sub(MAX_ROUNDS / 2)).take(MAX_ROUNDS);
    let buttons = near
        .map(|(at, round)| Button {
            is_primary: at == first,
            ..Button::new(&round.title, Command::ShowRound(at))
        })
        .collect();
    side.rounds = side.rounds.drain(first..).take(MAX_ROUNDS / 2 + 2).collect();
    side.focus = side.focus.0.checked_sub(first).map_or((0, 0), |round| (round, side.focus.1));
    buttons
}
