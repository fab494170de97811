//! A tournament, for those who are at it.

use minoduel_frontend::{
    app::{self, view::Button},
    online::{Command, Online, TournamentTab, TournamentView},
    route::Route,
    tournament::BracketView,
};
use minoduel_words::say;

use super::{
    frame::{Shown, help_button, offered},
    ids::Ids,
    view::{Screen, TournamentScreen},
};

/// A bracket that starts with more matches than this is shown from the round that matters.
const MAX_WHOLE: usize = 8;
/// Of a round robin, which has one for each entrant.
const MAX_ROUNDS: usize = 16;

pub fn screen(online: &Online, ids: &mut Ids, mut view: TournamentView) -> Shown {
    let tab = |&(tab, label): &(TournamentTab, _)| Button {
        is_primary: tab == view.tab,
        ..Button::new(label, Command::ShowTab(tab))
    };
    let tabs = ids.buttons(view.tabs.iter().map(tab));
    let rounds = match (view.tab, view.brackets.first_mut()) {
        (TournamentTab::Now, _) | (_, None) => Vec::new(),
        (_, Some(side)) => choose_rounds(side, view.first_round),
    };
    let (place, buttons) = (view.title.clone(), ids.buttons(offered(online.offers())));
    let screen = TournamentScreen { view, tabs, buttons, rounds: ids.buttons(rounds) };
    let header = [help_button(), Button::new(say!(lobby), app::Command::Go(Route::Lobby))];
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
