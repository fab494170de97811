//! Going from screen to screen, and the link to where the person is.

use minoduel_shared::protocol::{JoinRequest, Role};
use minoduel_words::say;

use super::{
    App,
    command::{Command, ListId, Place, Target},
    dialog::Scope,
    effect::{Effect, Worker},
    screen::{Screen, StoredReplay},
    view::Layout,
};
use crate::{
    input::Cursor,
    online::{self, Intent, Online},
    practice::{Bookmark, Practice, PracticeLink, Start},
    progress::Request,
    route::Route,
    solo::SoloGame,
};

impl App {
    /// `None` while the person is asked for what a link needs, so that the link stays in the address bar.
    pub fn route(&self) -> Option<Route> {
        if self
            .dialogs
            .view(&self.model, self.online())
            .is_some_and(|it| it.layout == Layout::Prompt)
        {
            return None;
        }
        let mut from_the_top = self.screens.iter().rev();
        let own = from_the_top.clone().filter(|it| !it.is_record()).find_map(Screen::route);
        let on_server = self.online().and_then(|online| {
            let session = online.session();
            match session.following().and_then(|it| it.name.clone()) {
                name if online.is_tv() => Some(Route::Tv(name)),
                Some(name) if online.is_at_tournament() => {
                    Some(Route::Tournament { name, signs_up: false })
                }
                _ => session.current_request().map(|request| Route::of(&request)),
            }
        });
        Some(
            own.or(on_server)
                .or_else(|| from_the_top.find_map(Screen::route))
                .unwrap_or(Route::Lobby),
        )
    }

    /// Follows a link, after asking if that would cost the person their place.
    pub(super) fn navigate(&mut self, route: Route) {
        let room = self.online().filter(|it| !it.is_tv()).and_then(|it| it.session().room());
        let is_here = room.is_some_and(|room| route.room() == Some(&room.name));
        let has_place = self.session().is_some_and(|it| it.has_place());
        match route {
            Route::Lobby if self.uncover_game() => self.model.emit(Effect::Stayed),
            Route::Room { role: Role::Play, .. } if is_here && !has_place => {
                self.request(online::Command::TakeRole(Role::Play))
            }
            _ if is_here => self.raise_server(),
            // Back leads to the screen beneath, which is then as it was left.
            _ if let [.., beneath, _] = &self.screens[..]
                && beneath.is_record()
                && beneath.route().as_ref() == Some(&route) =>
            {
                self.pop()
            }
            _ => {
                if has_place || self.unfinished_duel().is_some() {
                    self.model.emit(Effect::Stayed);
                }
                self.press(Command::Go(route));
            }
        }
    }

    /// Back first closes what has been opened over a game. Returns whether there was anything.
    fn uncover_game(&mut self) -> bool {
        let is_on_server =
            self.online().is_some_and(|it| it.session().room().is_some() || it.is_at_tournament());
        let game = self.screens.iter().rposition(|it| {
            matches!(it, Screen::Solo(..) | Screen::Duel(_))
                || is_on_server && matches!(it, Screen::Server)
        });
        let Some(game) = game else { return false };
        let dialog = self.dialogs.view(&self.model, self.online());
        let is_question = dialog
            .iter()
            .flat_map(|it| &it.buttons)
            .any(|it| matches!(it.command, Command::Confirmed(_)));
        if dialog.is_some() && !is_question {
            self.dialogs.close(&mut self.model);
        } else if game + 1 < self.screens.len() {
            self.pop();
        } else {
            return false;
        }
        true
    }

    pub(super) fn go(&mut self, route: Route) {
        self.leave_place();
        self.open_route(route);
    }

    /// Goes back to the lobby, or with no server to the first screen.
    pub(super) fn leave_place(&mut self) {
        if self.session().is_some_and(|it| it.join_request().is_some()) {
            self.send(online::Command::Leave);
        }
        self.send(online::Command::CloseTournament);
        self.raise_server();
        self.dialogs.close_all(&mut self.model);
        self.model.emit(Effect::LeftPlace);
    }

    pub(super) fn open_route(&mut self, route: Route) {
        use online::Command::{Enter, FetchReplay, GiveHostKey, OpenTournament};
        self.model.notice = None;
        self.dialogs.close_within(&[Scope::Aside]);
        let cx = self.model.context();
        let (level, is_browser) = (cx.bot.level(), self.model.device.is_browser());
        match route {
            _ if is_browser && self.online.is_none() && route.needs_server() => {
                self.model.tell(say!(link_needs_server))
            }
            Route::Lobby => {}
            Route::Tv(name) => {
                self.send(OpenTournament(name, Intent::Tv));
                // This makes a browser connect as a TV.
                if is_browser {
                    self.request(Enter(JoinRequest::new(None, Role::Watch)));
                }
            }
            Route::Tournament { name, signs_up } => {
                self.raise_server();
                self.send(OpenTournament(Some(name.clone()), Intent::Look));
                if signs_up {
                    self.request(OpenTournament(Some(name), Intent::SignUp));
                }
            }
            Route::Host(key) => self.send(GiveHostKey(key.0)),
            Route::Room { name, role, password } => {
                self.request(Enter(JoinRequest { password, ..JoinRequest::new(name, role) }))
            }
            Route::Bot => self.play_bot(level),
            Route::Battle => self.battle_bots(),
            Route::Versus => self.play_versus(),
            Route::Solo(mode, options) => {
                let game = SoloGame::new(cx, mode, options);
                self.push(Screen::Solo(Box::new(game), Cursor::default()));
            }
            Route::Practice(PracticeLink { rules, fumen, page, queue }) => {
                match Start::new(rules.into(), fumen.as_deref(), page, queue) {
                    Ok(start) => self.push(Screen::Practice(Box::new(Practice::new(cx, start)))),
                    Err(why) => self.model.tell(&why.to_string()),
                }
            }
            Route::Lesson(step) => {
                self.push(Screen::Practice(Box::new(Practice::lesson(cx, step))))
            }
            Route::Replays => self.push(Screen::List(ListId::Replays)),
            Route::Course => self.push(Screen::List(ListId::Course)),
            Route::Drill(topic) => {
                if let Some(practice) = Practice::course(cx, topic) {
                    self.push(Screen::Practice(Box::new(practice)));
                }
            }
            Route::Puzzles => self.push(Screen::List(ListId::Puzzles)),
            Route::Progress => self.push(Screen::List(ListId::Progress(Default::default()))),
            Route::Player(name) => self.request(online::Command::ShowProfile(name)),
            Route::Season(name) => self.request(online::Command::ShowSeason(name)),
            Route::Replay { id, tick } => {
                self.push(Screen::Loading(StoredReplay { id, tick }));
                self.send(FetchReplay(id));
            }
            Route::Name(code) => self.press(Command::TakeName(code)),
        }
    }

    /// On the server that the person is on, or else on one of this program's own.
    fn battle_bots(&mut self) {
        let bot = self.model.settings.bot;
        if self.online.is_none() {
            let target = Target::Private { level: bot.level(), setup: bot.room() };
            return self.model.emit(Effect::Connect(target));
        }
        self.raise_server();
        self.request(online::Command::BattleBots(bot.level()));
    }

    pub(super) fn visit(&mut self, online: Online) {
        self.model.place = Place::Play;
        self.close_server();
        // A page has no screen but its server to go back to.
        if self.model.device.is_browser() {
            self.screens = vec![Screen::Server];
        } else {
            self.push(Screen::Server);
        }
        self.online = Some(online);
    }

    pub(super) fn back(&mut self) {
        match self.screens.last_mut() {
            Some(Screen::Replay(player, _)) if player.can_go_back() => player.back(),
            Some(Screen::Server) => self.send(online::Command::Back),
            _ => self.pop(),
        }
    }

    pub(super) fn push(&mut self, screen: Screen) {
        self.cover();
        self.left_view();
        self.screens.push(screen);
        self.came_into_view();
    }

    pub(super) fn pop(&mut self) {
        self.close_screens(self.screens.len() - 1, false);
    }

    fn server_index(&self) -> Option<usize> {
        self.screens.iter().position(|it| matches!(it, Screen::Server))
    }

    /// Closes all that is over the server, or with none over the first screen.
    pub(super) fn raise_server(&mut self) {
        self.close_screens(self.server_index().unwrap_or(0) + 1, false);
    }

    pub(super) fn close_server(&mut self) {
        match self.server_index() {
            Some(0) => self.leave_place(),
            Some(index) => self.close_screens(index, false),
            None => {}
        }
    }

    /// Closes every screen from this place in the stack up.
    pub(super) fn close_screens(&mut self, first: usize, keeps_place: bool) {
        if first.max(1) >= self.screens.len() {
            return;
        }
        self.left_view();
        for screen in self.screens.split_off(first.max(1)).into_iter().rev() {
            match screen {
                Screen::Solo(game, _) => self.give_up(*game),
                Screen::Duel(duel) => self.leave_duel(*duel),
                Screen::Practice(practice) => self.leave_practice(&practice),
                // A review that nobody waits for must not slow the next game.
                Screen::Replay(..) => self.model.emit(Effect::Analyse(Worker::Review, None)),
                Screen::Server => self.disconnect(keeps_place),
                Screen::List(_) | Screen::Loading(_) => {}
            }
        }
        self.came_into_view();
    }

    /// What is unfinished is there when the person comes back.
    fn leave_practice(&mut self, practice: &Practice) {
        let is_kept = practice.is_unfinished();
        match practice.bookmark() {
            Some(Bookmark::Lesson(step)) => self.model.lesson_step = if is_kept { step } else { 0 },
            Some(Bookmark::Board(link)) => {
                self.model.practice = if is_kept {
                    link
                } else {
                    PracticeLink { rules: link.rules, ..PracticeLink::default() }
                }
            }
            Some(Bookmark::Course(_)) | None => {}
        }
        self.model.emit(Effect::Analyse(Worker::Practice, None));
    }

    /// A list gets what it shows afresh whenever it is in view again.
    fn came_into_view(&mut self) {
        match self.top() {
            Screen::List(ListId::Servers(_)) => self.model.emit(Effect::SearchServers(true)),
            Screen::List(ListId::SoloModes(_)) => self.model.emit(Effect::LoadBests),
            Screen::List(ListId::Replays) => self.model.emit(Effect::ListReplays),
            Screen::List(ListId::Progress(_) | ListId::Puzzles | ListId::Course) => {
                self.model.emit(Effect::LoadBests);
                self.model.emit(Effect::Progress(Request::Load));
            }
            _ => {}
        }
    }

    fn left_view(&mut self) {
        if let Screen::List(ListId::Servers(_)) = self.top() {
            self.model.emit(Effect::SearchServers(false));
        }
    }
}
