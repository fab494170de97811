//! Which screen is in view, and what is around it.

mod lobby;
mod offline;
mod room;
mod scene;
mod tournament;
mod training;

use minoduel_frontend::{
    input::{Binding, Pointer},
    online::PageView,
    replay::{GameView, ReplayView},
    view::{Hint, Text},
};

use super::{
    App,
    offers::{Action, Offers},
    viewer::Viewer,
};
use crate::{
    keys::Device,
    view::{Button, GameScreen, Page, Screen},
};

/// The moves that a newcomer needs come first among the bindings.
const MAIN_MOVES: usize = 8;

/// What differs from screen to screen.
struct Shown {
    place: String,
    header: Vec<Button>,
    screen: Screen,
    warning: Option<Text>,
}

impl Shown {
    fn game(place: String, screen: GameScreen) -> Self {
        Self { place, header: Vec::new(), screen: Screen::Game(Box::new(screen)), warning: None }
    }
}

impl App {
    pub(super) fn view(&self, offers: &mut Offers) -> Page {
        let (cx, session) = (self.settings.context(self.now), self.connection.session());
        let online = self.connection.online.view(cx);
        let news =
            self.connection.online.news().filter(|&news| Some(news) != online.status.as_ref());
        let status = online
            .status
            .iter()
            .chain(news)
            .filter(|_| {
                self.solo.is_none()
                    && self.practice.as_ref().is_none_or(|run| run.address.is_none())
            })
            .cloned()
            .collect::<Vec<_>>();
        let mut shown = match (&self.viewer, &self.solo, &online.page) {
            _ if let Some(run) = &self.practice => self.practice_screen(&run.practice, offers),
            (Some(Viewer::Open { player, id }), ..) => match player.view() {
                ReplayView { game: GameView::Review(review, _), .. } => {
                    self.review_screen(*review, offers)
                }
                view => offline::replay(player, view, id.is_some(), offers),
            },
            (Some(Viewer::Loading { .. }), ..) => offline::loading(offers),
            (_, Some(solo), _) => self.solo_screen(solo, offers),
            (.., PageView::Tournament(view)) if session.tournament().is_some() => {
                self.tournament_screen(&online.server, (**view).clone(), offers)
            }
            (.., PageView::Lobby(lobby)) if !self.is_tv => {
                self.lobby_screen(&online.server, Some(lobby), offers)
            }
            _ if session.join_request().is_none()
                && !self.connection.online.is_at_tournament()
                && !self.connection.has_failed() =>
            {
                self.lobby_screen(&online.server, None, offers)
            }
            _ => self.room_screen(online, offers),
        };
        if !self.is_tv {
            shown.header.push(offers.button("header", "Settings", Action::ShowSettings));
        }
        let call = match session.room() {
            Some(room) if room.is_my_turn() => "Your turn! · ",
            _ if session.way_to_match().is_some() && !self.is_tv => "Your turn! · ",
            _ if session.own_match().is_some() && session.is_away() => "Your match is waiting! · ",
            _ => "",
        };
        Page {
            title: format!("{call}{} · minoduel", shown.place),
            place: shown.place,
            header: shown.header,
            notice: self.notice.clone().map(|text| {
                (text, offers.described("×", "Dismiss".to_owned(), Action::DismissNotice))
            }),
            status: status.into_iter().chain(shown.warning).collect(),
            screen: shown.screen,
            dialog: self.dialog_view(offers),
            look: self.settings.look,
            is_live: self.is_live(),
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.viewer.is_none()
            && (self.connection.session().own_match().is_some()
                || self.solo.as_ref().is_some_and(|solo| solo.game.is_running()))
    }

    /// The keys for the board, and for `others`. A touch screen has its buttons instead.
    fn key_hints(&self, others: &[Binding]) -> Vec<Hint> {
        let bindings = Binding::all().take(MAIN_MOVES).chain(others.iter().copied());
        self.hints(bindings.map(|binding| (binding, binding.description())))
    }

    fn hints(&self, bindings: impl IntoIterator<Item = (Binding, &'static str)>) -> Vec<Hint> {
        let bindings = bindings.into_iter().filter(|_| self.settings.pointer != Pointer::Touch);
        let hints = bindings.map(|(binding, action)| {
            Hint::new(self.settings.keys.labels(binding, Device::Keyboard).join(", "), action)
        });
        hints
            .map(|hint| if hint.key.is_empty() { Hint::new("no key", hint.action) } else { hint })
            .collect()
    }
}
