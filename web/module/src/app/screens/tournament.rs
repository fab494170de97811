//! A tournament, for those at it and for a TV.

use minoduel_frontend::{
    online::{Command, TournamentTab, TournamentView},
    tournament::BracketView,
};
use minoduel_shared::protocol::{JoinRequest, Role};
use wasm_bindgen::prelude::*;

use super::Shown;
use crate::{
    address::Address,
    app::{
        App,
        offers::{Action, Offers},
    },
    view::{Button, Screen, TournamentScreen},
};

/// A bracket that starts with more matches than this is shown from the round that matters.
const MAX_WHOLE: usize = 8;
/// Of a round robin, which has one for each entrant.
const MAX_ROUNDS: usize = 16;

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(js_name = pickMatch)]
    pub fn pick_match(&mut self, number: u32) {
        self.command(Command::ShowMatchMenu(number));
    }

    #[wasm_bindgen(js_name = pickEntrant)]
    pub fn pick_entrant(&mut self, name: String) {
        self.command(Command::ShowEntrantMenu(name));
    }

    #[wasm_bindgen(js_name = watchRoom)]
    pub fn watch_room(&mut self, name: &str) {
        if let Ok(name) = name.parse() {
            self.request(Command::Enter(JoinRequest::existing(name, Role::Watch)));
        }
    }
}

impl App {
    pub(super) fn tournament_screen(
        &self,
        server: &str,
        mut view: TournamentView,
        offers: &mut Offers,
    ) -> Shown {
        let online = &self.connection.online;
        let tab = |&(tab, label): &(TournamentTab, &str)| Button {
            is_primary: tab == view.tab,
            ..offers.button("tab", label, Action::Online(Command::ShowTab(tab)))
        };
        let tabs = view.tabs.iter().filter(|_| !self.is_tv).map(tab).collect();
        let side = view.brackets.first_mut().filter(|_| view.tab != TournamentTab::Now);
        let rounds = side.map(|side| self.choose_rounds(side, offers)).unwrap_or_default();

        // What is seldom needed, or hard to undo, is under More.
        let (mut items, mut buttons) = (online.tournament_offers(), Vec::new());
        items.retain(|item| item.is_prominent());
        for item in items {
            let is_primary = buttons.is_empty() && item.command != Command::SwitchView;
            buttons.push(Button {
                is_primary,
                ..offers.button("tournament", &item.label, Action::Online(item.command))
            });
        }
        buttons.extend(
            (!self.is_tv)
                .then(|| offers.button("tournament", "More", Action::Online(Command::ShowMenu))),
        );

        let name = online.session().tournament().map(|info| info.name().clone());
        let is_open =
            online.session().tournament().is_some_and(|info| !info.state.summary.state.is_over());
        let invitation = name.clone().filter(|_| is_open && view.tab == TournamentTab::Now);
        let mut exports = Vec::new();
        if let Some(name) = name
            && !self.is_tv
            && view.tab == TournamentTab::Standings
        {
            for (label, is_csv) in [("Export as JSON", false), ("Export as CSV", true)] {
                let export = Command::Export { name: name.clone(), is_csv };
                exports.push(offers.button("export", label, Action::Online(export)));
            }
        }
        let place = format!("{} on {server}", view.title);
        let invitation =
            invitation.map(|name| self.public_link(&Address::Tournament { name, signs_up: true }));
        let screen = TournamentScreen { view, tabs, buttons, rounds, invitation, exports };
        let header =
            (!self.is_tv).then(|| offers.button("header", "Lobby", Action::Go(Address::Lobby)));
        Shown {
            place,
            header: Vec::from_iter(header),
            screen: Screen::Tournament(Box::new(screen)),
            warning: None,
        }
    }

    /// Leaves out the rounds before the chosen one, which closes up the rest. Gives a button for each.
    fn choose_rounds(&self, side: &mut BracketView, offers: &mut Offers) -> Vec<Button> {
        let is_small =
            side.is_tree && side.rounds.first().is_none_or(|round| round.cards.len() <= MAX_WHOLE);
        let first = self
            .first_round
            .unwrap_or(if is_small { 0 } else { side.focus.0 })
            .min(side.rounds.len().saturating_sub(1));
        let skipped = first.saturating_sub(MAX_ROUNDS / 2);
        let buttons =
            side.rounds.iter().enumerate().skip(skipped).take(MAX_ROUNDS).map(|(at, round)| {
                Button {
                    is_primary: at == first,
                    ..offers.button("round", &round.title, Action::ShowRound(at))
                }
            });
        let buttons = buttons.collect();
        side.rounds = side.rounds.drain(first..).take(MAX_ROUNDS / 2 + 2).collect();
        side.focus = side.focus.0.checked_sub(first).map_or((0, 0), |round| (round, side.focus.1));
        buttons
    }
}
