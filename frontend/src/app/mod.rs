//! The whole app, for the terminal and the page alike: a stack of screens, and a dialog over them.
//!
//! A front end [sets the clock](App::set_clock), tells it what has [happened](App::handle), and
//! carries out its [effects](App::poll_effect) until there are none. It does the same at the
//! [deadline](App::deadline), and after giving the socket's news to the [session](App::session_mut).
//! Then it sends the session's messages, and draws the [view](App::view).

mod actions;
mod coaching;
mod command;
mod dialog;
mod dialogs;
mod duels;
mod effect;
mod event;
mod games;
mod keys;
mod library;
mod list;
mod model;
mod navigation;
mod questions;
mod screen;
mod server;
mod showing;
pub mod view;

use minoduel_session::Session;
use minoduel_shared::{Time, protocol::Line};
use minoduel_words::say;

use self::{
    dialog::{Dialog, Scope},
    dialogs::Dialogs,
    model::{Model, NOTICE_DURATION},
    screen::Screen,
    view::DialogView,
};
use crate::{
    Context, Device,
    input::KeyEvent,
    local_duel::Setup,
    online::{Online, choice_of_players},
    practice::Practice,
    progress::Request,
    route::Route,
    settings::Settings,
};

pub use self::{
    command::{
        Command, FileKind, ListId, Place, ProfileTab, ProgressTab, Purpose, SeasonTab, Target,
    },
    effect::{Effect, Need, Worker},
    event::{Event, FoundServer, Origin, ServerSearch, ServerStatus, Unreachable},
};
pub struct App {
    model: Model,
    /// The last is in view, and the first is never closed.
    screens: Vec<Screen>,
    dialogs: Dialogs,
    /// There is one for as long as [`Screen::Server`] is in the stack.
    online: Option<Online>,
    /// A line of chat that waits for the connection under the person's new name.
    waiting_line: Option<Line>,
    /// Where to go on the server that is being connected to: to its TV, or where a typed link leads.
    first_route: Option<Route>,
}

impl App {
    /// It starts on the first screen. A page that has a server starts there, once it is told of it.
    pub fn new(now: Time, device: Device, settings: Settings) -> Self {
        let mut model = Model::new(now, device, settings);
        model.emit(Effect::LoadBests);
        model.emit(Effect::Progress(Request::Load));
        Self {
            model,
            screens: vec![Screen::List(ListId::Home)],
            dialogs: Dialogs::default(),
            online: None,
            waiting_line: None,
            first_route: None,
        }
    }

    /// `date` is in seconds since 1970.
    pub fn set_clock(&mut self, now: Time, date: u64) {
        (self.model.now, self.model.date) = (self.model.now.max(now), date);
    }

    pub fn handle(&mut self, event: Event) {
        let model = &mut self.model;
        match event {
            Event::Key(event) => self.key(event, None),
            Event::KeyAt { at, event, gamepad } => {
                let now = std::mem::replace(&mut model.now, at);
                self.key(event, gamepad);
                self.model.now = now;
            }
            Event::Unplugged(gamepad) => self.unplug(gamepad),
            Event::KeyTypes(place, typed) => model.change_settings(|it| it.learn_key(place, typed)),
            Event::Command(command) => self.press(command),
            Event::Navigate(route) => self.navigate(route),
            Event::Hidden(is_hidden) => {
                if let Some(session) = self.session_mut() {
                    session.set_away(is_hidden);
                }
                if is_hidden {
                    self.cover();
                }
            }
            Event::Practise(start) => {
                let practice = Practice::new(model.context(), *start);
                self.push(Screen::Practice(Box::new(practice)));
            }
            Event::Versus { rules, first_to } => {
                let mut setup = Setup::for_two(model.settings.name.clone());
                (setup.settings.rules, setup.settings.first_to) = (*rules, first_to);
                model.versus = Some(setup);
                self.play_versus();
            }
            Event::ResumeDuel { bot, replay } => self.resume_duel(bot, &replay),
            Event::Watch { replay, reviews } => {
                if replay.is_imported() {
                    self.save_replay(replay.to_bytes());
                }
                self.watch(*replay, None, self.model.settings.name.clone(), reviews)
            }
            Event::Connecting { session, server, matches } => {
                let online = Online::new(model.context(), *session, server, matches);
                self.visit(online);
                if let Some(route) = self.first_route.take() {
                    self.open_route(route);
                }
            }
            Event::PageUrl(url) => {
                if let Some(online) = &mut self.online {
                    online.set_page_url(url);
                }
            }
            Event::Approved(command) => self.approved(command),
            Event::PlaceElsewhere(room, command) => self.offer_to_move(room, command),
            Event::Servers(search) => model.servers = search,
            Event::BrowserOpened(url) => {
                let text = say!(browser_address_help).to_owned();
                self.open(Dialog::info(
                    say!(play_in_browser),
                    vec![text],
                    DialogView { code: Some(url), ..DialogView::default() },
                ));
            }
            Event::Players(mut names) => {
                names.retain(|name| model.settings.name.as_ref() != Some(name));
                self.request(choice_of_players(names));
            }
            Event::Named(name) => model.settings.name = Some(name),
            Event::Settings(settings) => model.settings = *settings,
            Event::Bests(bests) => self.bests_loaded(bests),
            Event::Replays(names) => self.replays_listed(names),
            Event::ReplayPeeked { name, file } => self.replay_peeked(&name, file),
            Event::Progress(reply) => self.progress_answered(*reply),
            Event::ProgressFile { name, contents } => self.import_progress(name, contents),
            Event::ReplayFile { name, contents } => self.open_replay_file(&name, contents),
            Event::SettingsFile { name, contents } => self.import_settings(&name, contents),
            Event::RosterFile { name, contents } => self.open_roster(&name, contents),
            Event::Analysed(worker, answer) => self.analysed(worker, answer),
            Event::Failed(why) => {
                self.first_route = None;
                self.warn(&why);
            }
            Event::Notice(text) => model.tell(&text),
        }
    }

    /// Does all that is due, and gives the next thing for the front end to do.
    pub fn poll_effect(&mut self) -> Option<Effect> {
        if self.model.effects.is_empty() {
            self.advance_server();
            self.advance_games();
            let session = self.online.as_ref().map(Online::session);
            let is_in_duel = self.unfinished_duel().is_some();
            self.dialogs.advance(&mut self.model, session, is_in_duel);
            let (now, is_away) = (self.model.now, session.is_some_and(Session::is_away));
            match &mut self.model.notice {
                Some((_, until)) if is_away => *until = now + NOTICE_DURATION,
                notice => _ = notice.take_if(|(_, until)| *until <= now),
            }
        }
        self.model.effects.pop_front()
    }

    pub fn deadline(&self) -> Option<Time> {
        let others = [
            self.online.as_ref().and_then(Online::deadline),
            self.dialogs.deadline(),
            self.model.notice.as_ref().map(|&(_, until)| until),
        ];
        self.screens.iter().map(|it| it.deadline(self.model.now)).chain(others).flatten().min()
    }

    /// The program is ending: because the person has chosen so, or because the system has.
    pub fn close(&mut self, on_purpose: bool) {
        self.advance_games();
        self.close_screens(1, !on_purpose);
    }

    pub fn now(&self) -> Time {
        self.model.now
    }

    pub fn context(&self) -> Context<'_> {
        self.model.context()
    }

    pub fn settings(&self) -> &Settings {
        &self.model.settings
    }

    pub fn device_mut(&mut self) -> &mut Device {
        &mut self.model.device
    }

    pub fn online(&self) -> Option<&Online> {
        self.online.as_ref()
    }

    pub fn session(&self) -> Option<&Session> {
        self.online.as_ref().map(Online::session)
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.online.as_mut().map(Online::session_mut)
    }

    /// Whether the program can end, or be suspended, at no cost to anyone.
    pub fn may_quit(&self) -> bool {
        questions::cost_of_quitting(self.session(), self.model.device.hosting).is_none()
    }

    /// Whether a game is running that needs every key.
    pub fn is_live(&self) -> bool {
        match self.top() {
            Screen::Solo(game, _) => game.is_running(),
            Screen::Duel(duel) => duel.is_running(),
            Screen::Server => self.session().is_some_and(|it| it.own_match().is_some()),
            _ => false,
        }
    }

    /// Whether nothing is open over the first screen that starting afresh would cut short.
    pub fn is_idle(&self) -> bool {
        self.screens.len() == 1 && self.dialogs.scope() != Some(Scope::Aside)
    }

    pub fn has_dialog(&self) -> bool {
        self.dialogs.open().is_some()
    }

    /// Whether the person is being asked to confirm that they quit.
    pub fn asks_about_quitting(&self) -> bool {
        self.dialogs.scope() == Some(Scope::Quit)
    }

    fn top(&self) -> &Screen {
        &self.screens[self.screens.len() - 1]
    }

    fn open(&mut self, dialog: Dialog) {
        self.cover();
        self.dialogs.show(&mut self.model, dialog);
    }

    /// The keys go elsewhere, and whatever can pause does.
    fn cover(&mut self) {
        self.play(KeyEvent::FocusLost, None);
        if let Some(Screen::Replay(player, _)) = self.screens.last_mut() {
            player.pause();
        }
    }

    /// Says what has gone wrong, where the person is looking.
    fn warn(&mut self, text: &str) {
        match (self.dialogs.open_mut(), self.screens.last_mut(), &mut self.online) {
            (Some(dialog), ..) if dialog.scope == Scope::Aside => {
                dialog.trouble = Some(text.to_owned())
            }
            (_, Some(Screen::Solo(game, _)), _) => game.warn(text.to_owned()),
            (_, Some(Screen::Duel(duel)), _) => duel.warn(text.to_owned()),
            (_, Some(Screen::Server), Some(online)) => online.warn(self.model.now, text),
            _ => self.model.tell(text),
        }
    }
}

#[cfg(test)]
mod tests;
