//! Between the address bar and where the person is.

use minoduel_frontend::{
    online::{Command, Intent},
    solo::SoloGame,
};
use minoduel_shared::{
    Time,
    protocol::{JoinRequest, MatchId, Role},
};
use wasm_bindgen::prelude::*;

use super::{App, LEASE_INTERVAL, dialogs::Dialog, offers::Action, solo::SoloRun, viewer::Viewer};
use crate::{
    address::Address,
    storage::Scope,
    tab::{SILENCE, Wish},
    view::Request,
};

#[wasm_bindgen]
impl App {
    /// The address bar has changed: by a link, by typing, or by Back or Forward.
    pub fn navigate(&mut self, hash: &str) {
        self.take_password(hash);
        match hash.parse() {
            // Back first closes what has been opened over a game.
            Ok(Address::Lobby) if self.is_game_covered() => {
                (self.address, self.is_new_step) = (Address::Lobby, true);
                if self.dialog.take().is_none() && self.practice.take().is_none() {
                    self.viewer = None;
                }
            }
            Ok(address) => {
                self.address = address;
                self.ask_to_go(self.address.clone());
            }
            Err(why) => self.refuse_address(&why),
        }
    }
}

impl App {
    /// Goes back to this tab's place, or to that of one that has just closed, or else to `hash`.
    pub(super) fn start(&mut self, hash: &str) {
        let address: Address = match hash.parse() {
            Ok(address) => address,
            Err(why) => return self.refuse_address(&why),
        };
        self.address = address.clone();
        let is_for = |wish: &Wish| {
            wish.play && address.room().is_some() && wish.address().room() == address.room()
        };
        let is_for_anywhere =
            matches!(address, Address::Lobby | Address::Room { name: None, role: Role::Play, .. });
        let left = self
            .tab
            .left_behind(&self.storage, self.date)
            .filter(|left| is_for_anywhere || is_for(left));
        let rival = self.tab.rival(&self.storage, self.date).filter(|rival| rival.play);
        match left.or(Some(self.tab.wish.clone()).filter(is_for)).filter(|_| rival.is_none()) {
            Some(wish) => self.resume(wish),
            None => {
                self.forget_place();
                let is_double = rival.as_ref().is_some_and(is_for);
                // This is a new visit, to which earlier restarts of the server are nothing.
                self.storage.save(Scope::Tab, "run", &());
                let would_resume = is_double || rival.is_some() && is_for_anywhere;
                self.go(address);
                if would_resume {
                    self.doubts_rival_until = self.now + SILENCE + 2 * LEASE_INTERVAL;
                }
                if is_double {
                    self.tell("you are in this room in another tab, so this one only watches");
                }
            }
        }
    }

    fn is_game_covered(&self) -> bool {
        let has_game = self.solo.is_some()
            || self.connection.session().room().is_some()
            || self.connection.online.is_at_tournament();
        has_game
            && (self.viewer.is_some()
                || self
                    .dialog
                    .as_ref()
                    .is_some_and(|dialog| !matches!(dialog, Dialog::Question { .. })))
    }

    fn refuse_address(&mut self, why: &str) {
        self.tell(why);
        self.address = self.current_address();
        self.requests.push(Request::ShowAddress { hash: self.address.to_string(), push: false });
    }

    /// Goes there, after asking if that would cost the person their place.
    pub(super) fn ask_to_go(&mut self, address: Address) {
        let room = self.connection.session().room().filter(|_| !self.is_tv);
        let is_here = room.is_some_and(|room| address.room() == Some(&room.name));
        match address {
            Address::Room { role: Role::Play, .. } if is_here && !self.connection.has_place() => {
                self.request(Command::TakeRole(Role::Play))
            }
            _ if is_here => (self.viewer, self.practice) = (None, None),
            _ if self.connection.has_place() => {
                self.is_new_step = true;
                self.open(self.leaving_question(Action::Go(address)));
            }
            _ => self.go(address),
        }
    }

    pub(super) fn leaving_question(&self, leave: Action) -> Dialog {
        let session = self.connection.session();
        let (title, loss) = match session.room().and_then(|room| room.my_place()) {
            _ if session.own_match().is_some() => ("Leave the match?", "You would lose it."),
            Some(_) => ("Leave the queue?", "You would lose your place in it."),
            None => ("Leave the room?", "You would lose your seat."),
        };
        Dialog::Question {
            title,
            text: loss.to_owned(),
            yes: ("Leave", Box::new(leave)),
            no: "Stay",
            loses_match: session.own_match().is_some(),
        }
    }

    pub(super) fn go(&mut self, address: Address) {
        if self.connection.session().join_request().is_some() {
            self.command(Command::Leave);
        }
        self.command(Command::CloseTournament);
        self.forget_place();
        (self.solo, self.viewer, self.dialog, self.notice, self.practice) = Default::default();
        (self.doubts_rival_until, self.postponed_dialog) = (Time::ZERO, None);
        (self.is_tv, self.first_round) = (matches!(address, Address::Tv(_)), None);
        self.settle_identity();
        match address {
            Address::Lobby => {}
            Address::Tv(name) => {
                self.command(Command::OpenTournament(name, Intent::Tv));
                self.follow_matches();
            }
            Address::Tournament { name, signs_up } => {
                self.command(Command::OpenTournament(Some(name.clone()), Intent::Look));
                if signs_up {
                    self.request(Command::OpenTournament(Some(name), Intent::SignUp));
                }
            }
            Address::Host(key) => self.command(Command::GiveHostKey(key.0)),
            Address::Room { name, role, password } => {
                let known = Some(self.tab.wish.request()).filter(|before| before.room == name);
                let password = password.or(known.and_then(|before| before.password));
                self.request(Command::Enter(JoinRequest {
                    password,
                    ..JoinRequest::new(name, role)
                }));
            }
            Address::Bots { is_battle } => {
                self.request(Command::PlayBots { level: self.settings.bot_level, is_battle })
            }
            Address::Solo { mode, seed, restarts_on_fault } => {
                let game = SoloGame::new(self.settings.context(self.now), mode, seed)
                    .restarting_on_fault(restarts_on_fault);
                self.solo = Some(SoloRun { game, mode, seed });
            }
            Address::Practice(link) => self.open_practice(link),
            Address::Lesson => self.open_lesson(),
            Address::Replay { id, tick } => self.fetch_replay(id, tick),
            Address::Name(code) => self.ask_to_take_name(code),
        }
    }

    pub(super) fn fetch_replay(&mut self, id: MatchId, tick: Option<u32>) {
        self.viewer = Some(Viewer::Loading { id, tick });
        self.command(Command::FetchReplay(id));
    }

    pub(super) fn follow_matches(&mut self) {
        self.command(Command::Enter(JoinRequest::new(None, Role::Watch)));
    }

    fn current_address(&self) -> Address {
        let (request, replay) = (
            self.connection.session().current_request(),
            self.viewer.as_ref().and_then(Viewer::id),
        );
        let followed = self.connection.session().following().and_then(|it| it.name.clone());
        match (&self.solo, request, replay) {
            _ if self.is_tv => Address::Tv(followed),
            _ if let Some(address) = self.practice.as_ref().and_then(|run| run.address.clone()) => {
                address
            }
            (None, ..)
                if let Some(name) =
                    followed.filter(|_| self.connection.online.is_at_tournament()) =>
            {
                Address::Tournament { name, signs_up: false }
            }
            (Some(SoloRun { game, mode, seed }), ..) => Address::Solo {
                mode: *mode,
                seed: *seed,
                restarts_on_fault: game.restarts_on_fault(),
            },
            (_, Some(request), _) => Address::of(&request),
            (.., Some(id)) if matches!(self.address, Address::Replay { id: shown, .. } if shown == id) => {
                self.address.clone()
            }
            (.., Some(id)) => Address::Replay { id, tick: None },
            (None, None, None) => Address::Lobby,
        }
    }

    /// A link stays in the address bar while the person is asked what it needs.
    pub(super) fn show_address(&mut self) {
        let (address, push) = (self.current_address(), std::mem::take(&mut self.is_new_step));
        if address != self.address
            && !matches!(self.dialog, Some(Dialog::Name(..) | Dialog::Prompt(..)))
        {
            self.requests.push(Request::ShowAddress { hash: address.to_string(), push });
            self.address = address;
        }
    }
}
