//! Which screen is in view, and what is around it.

mod lobby;
mod offline;
mod room;

use minoduel_frontend::{
    input::{Binding, Pointer},
    online::PageView,
    view::{BoardView, Hint, MatchView, PlayerView, Text},
};

use super::{
    App,
    actions::{Action, Offers},
    viewer::Viewer,
};
use crate::{
    keys::Device,
    view::{Button, GameScreen, Page, Scene, Screen},
};

/// The moves that a newcomer needs come first among the bindings.
const MAIN_MOVES: usize = 8;

/// What differs from screen to screen.
struct Shown {
    place: String,
    header: Vec<Button>,
    screen: Screen,
    scene: Scene,
    warning: Option<Text>,
}

impl Shown {
    fn game(place: String, screen: GameScreen, scene: Scene) -> Self {
        Self {
            place,
            header: Vec::new(),
            screen: Screen::Game(Box::new(screen)),
            scene,
            warning: None,
        }
    }
}

fn match_scene(key: String, game: MatchView, has_own_board: bool) -> Scene {
    let caption = format!("{} · first to {}", game.clock, game.first_to);
    Scene { key, players: game.players, has_own_board, caption, stats: Vec::new() }
}

fn lone_scene(title: String, board: BoardView, has_own_board: bool) -> Scene {
    let player = PlayerView { name: title.clone(), ping: None, score: 0, board };
    Scene { key: title, players: vec![player], has_own_board, ..Scene::default() }
}

impl App {
    pub(super) fn view(&self, offers: &mut Offers) -> (Page, Scene) {
        let (cx, session) = (self.settings.context(self.now), self.connection.session());
        let online = self.connection.online.view(cx);
        let news =
            self.connection.online.news().filter(|&news| Some(news) != online.status.as_ref());
        let status = online
            .status
            .iter()
            .chain(news)
            .filter(|_| self.solo.is_none())
            .cloned()
            .collect::<Vec<_>>();
        let mut shown = match (&self.viewer, &self.solo, &online.page) {
            (Some(Viewer::Open { player, id, .. }), ..) => {
                offline::replay(player, id.is_some(), offers)
            }
            (Some(Viewer::Loading { .. }), ..) => offline::loading(offers),
            (_, Some(solo), _) => self.solo_screen(solo, offers),
            (.., PageView::Lobby(lobby)) if !self.is_tv => {
                self.lobby_screen(&online.server, Some(lobby), offers)
            }
            _ if session.join_request().is_none()
                && !self.is_tv
                && !self.connection.has_failed() =>
            {
                self.lobby_screen(&online.server, None, offers)
            }
            _ => self.room_screen(online, offers),
        };
        let is_live = self.viewer.is_none()
            && (session.own_match().is_some()
                || self.solo.as_ref().is_some_and(|solo| solo.game.is_running()));
        if !self.is_tv {
            shown.header.push(offers.button("header", "Settings", Action::ShowSettings));
        }
        let call = match session.room() {
            Some(room) if room.is_my_turn() => "Your turn! · ",
            _ if session.own_match().is_some() && session.is_away() => "Your match is waiting! · ",
            _ => "",
        };
        let page = Page {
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
            is_live,
        };
        (page, shown.scene)
    }

    /// The keys for the board, and for `others`. A touch screen has its buttons instead.
    fn key_hints(&self, others: &[Binding]) -> Vec<Hint> {
        let bindings = Binding::all().take(MAIN_MOVES).chain(others.iter().copied());
        let hints = bindings.filter(|_| self.settings.pointer != Pointer::Touch).map(|binding| {
            Hint::new(
                self.settings.keys.labels(binding, Device::Keyboard).join(", "),
                binding.description(),
            )
        });
        hints
            .map(|hint| if hint.key.is_empty() { Hint::new("no key", hint.action) } else { hint })
            .collect()
    }
}
