//! Who the page is connected as: when it needs a name, and which tab may use it.

use minoduel_frontend::{
    name_code::NameCode,
    online::{Command, Intent},
};
use minoduel_shared::protocol::{Anonymous, JoinRequest, Role};
use wasm_bindgen::prelude::*;

use super::{App, LEASE_INTERVAL, actions::Action, dialogs::Dialog};
use crate::{address::Address, connection::Identity, tab::Wish};

const VIEWER: Identity = Identity::Anonymous(Anonymous::Viewer);

#[wasm_bindgen]
impl App {
    /// Another tab has written to storage.
    #[wasm_bindgen(js_name = storageChanged)]
    pub fn storage_changed(&mut self) {
        if self.tab.is_displaced(&self.storage) {
            self.renew_lease_at = self.now;
        }
    }

    /// The tab is closing, reloading or going to another site.
    pub fn close(&mut self) {
        self.is_closing = true;
        self.tab.renew_lease(&mut self.storage, self.date, false);
    }
}

impl App {
    fn person(&self) -> Option<Identity> {
        self.settings.name.clone().map(|name| Identity::Person(name, self.tab.token))
    }

    /// Takes up the name that is in the settings, unless that would cost a place or a room.
    /// Returns whether it has.
    pub(super) fn settle_identity(&mut self) -> bool {
        let session = self.connection.session();
        let plays = session.current_request().is_some_and(|request| request.role == Role::Play);
        if plays
            || session.room().is_some_and(|room| room.is_mine())
            || self.name_on_trial.is_some()
        {
            return false;
        }
        let identity = match self.is_tv {
            true => Identity::Anonymous(Anonymous::Tv),
            false if session.join_request().is_some() => self.watcher(),
            false => self.person().unwrap_or(VIEWER),
        };
        self.connection.connect_as(self.now, identity);
        true
    }

    /// Who to watch a room as. The name stays with a tab that has it.
    fn watcher(&mut self) -> Identity {
        if self.settings.name.is_none() || self.tab.rival(&self.storage, self.date).is_some() {
            return VIEWER;
        }
        self.player()
    }

    fn player(&mut self) -> Identity {
        self.name_on_trial = None;
        self.tab.take_lease(&mut self.storage, self.date);
        self.person().unwrap_or(Identity::Guest(self.tab.token))
    }

    /// Gives a command, as whoever it takes. It asks first for a name, or about another tab.
    pub(super) fn request(&mut self, command: Command) {
        let needs_name = match &command {
            Command::Enter(JoinRequest { role: Role::Watch, .. }) => {
                let identity = self.watcher();
                self.connection.connect_as(self.now, identity);
                return self.command(command);
            }
            Command::PlayBots { .. } => false,
            Command::Enter(_) | Command::NewRoom | Command::NextOpponent => true,
            // Neither takes a place, so another tab may have one.
            Command::NewTournament | Command::OpenTournament(_, Intent::SignUp)
                if self.settings.name.is_some() =>
            {
                self.settle_identity();
                return self.command(command);
            }
            Command::NewTournament | Command::OpenTournament(_, Intent::SignUp) => true,
            Command::TakeRole(Role::Play) | Command::Chat(_) if self.connection.is_anonymous() => {
                true
            }
            _ => return self.command(command),
        };
        if needs_name && self.settings.name.is_none() {
            return self.open(Dialog::Name(String::new(), Box::new(command)));
        }
        if let Some(rival) = self.tab.rival(&self.storage, self.date).filter(|rival| rival.play) {
            if let Command::Chat(line) = command {
                self.restore_chat(&line);
            }
            let room = rival.address().room().map_or("a room".to_owned(), |name| name.to_string());
            let text =
                format!("You have a place in {room} in another tab, and only one tab can play.");
            return self.open(Dialog::Question {
                title: "Play in this tab?",
                text,
                yes: ("Move here", Box::new(Action::Resume(rival))),
                no: "Cancel",
                loses_match: false,
            });
        }
        if command == Command::NewRoom {
            self.settle_identity();
        } else {
            let identity = self.player();
            self.connection.connect_as(self.now, identity);
        }
        let session = self.connection.session();
        match (command, session.current_request()) {
            (Command::Chat(line), _) => self.waiting_line = Some(line),
            (Command::TakeRole(role), Some(request)) => {
                let room = session.room().map(|room| room.name.clone()).or(request.room.clone());
                self.command(Command::Enter(JoinRequest { room, role, ..request }));
            }
            (command, _) => self.command(command),
        }
    }

    /// Goes back to a place that this tab or another had.
    pub(super) fn resume(&mut self, wish: Wish) {
        self.go(Address::Lobby);
        self.tab.set_wish(&mut self.storage, wish.clone());
        let identity = self.player();
        self.connection.connect_as(self.now, identity);
        self.command(Command::Enter(wish.request()));
        self.connection.online.session_mut().expect_rank(wish.rank);
    }

    /// The room's password is still remembered, for Back.
    pub(super) fn forget_place(&mut self) {
        let request =
            JoinRequest { role: Role::Watch, setup: Default::default(), ..self.tab.wish.request() };
        self.tab.set_wish(&mut self.storage, Wish::new(request, None));
        self.tab.give_up_lease(&mut self.storage);
    }

    /// Keeps the person's place in storage, for a reload and for other tabs.
    pub(super) fn keep_place(&mut self) {
        let session = self.connection.session();
        let (request, is_due) = (session.current_request(), self.now >= self.renew_lease_at);
        let wish = request.map(|request| Wish::new(request, session.rank()));
        if is_due {
            self.renew_lease_at = self.now + LEASE_INTERVAL;
            if self.now < self.doubts_rival_until
                && let Some(left) = self.tab.crashed_rival(&self.storage, self.date)
            {
                return self.resume(left);
            }
        }
        match wish {
            _ if self.is_closing => {}
            // A room may have been too full for it.
            None if self.is_tv && is_due && self.connection.session().tournament().is_none() => {
                self.follow_matches()
            }
            None if self.tab.has_lease() => {
                self.forget_place();
                self.settle_identity();
            }
            Some(wish) if is_due || wish != self.tab.wish => {
                self.tab.set_wish(&mut self.storage, wish);
                if !self.tab.renew_lease(&mut self.storage, self.date, true) {
                    self.stand_down();
                }
            }
            _ => {}
        }
    }

    /// Another tab has the person's place now. To leave it would take it from that one.
    fn stand_down(&mut self) {
        self.forget_place();
        self.connection.connect_as(self.now, VIEWER);
        self.connection.online.session_mut().hand_over(self.tab.wish.request());
        self.tell("you have gone on in another tab, so this one only watches");
    }

    pub(super) fn ask_to_take_name(&mut self, code: NameCode) {
        let text =
            format!("This browser would play as {} here, with that name's rating.", code.name);
        self.open(Dialog::Question {
            title: "Take this name?",
            text,
            yes: ("Take it", Box::new(Action::TakeName(code))),
            no: "Cancel",
            loses_match: false,
        });
    }

    /// A code is stored only once the server has taken it, so a wrong one replaces no right one.
    pub(super) fn try_name(&mut self, code: NameCode) {
        self.go(Address::Lobby);
        self.connection.connect_as(self.now, Identity::Person(code.name.clone(), self.tab.token));
        self.connection.reconnect(self.now);
        self.name_on_trial = Some(code);
    }

    pub(super) fn identified(&mut self, is_owner: bool) {
        let name = self.connection.online.name().clone();
        match self.name_on_trial.take().filter(|code| code.name == name) {
            Some(code) if is_owner => {
                let saved = self.settings.take_name(&mut self.storage, code);
                self.tell(&format!(
                    "you are {name} here now{}",
                    saved.err().map(|why| format!(", but {why}")).unwrap_or_default()
                ));
            }
            Some(code) => {
                self.tell(&code.refusal());
                self.settle_identity();
                self.connection.reconnect(self.now);
            }
            None if !is_owner && matches!(self.connection.identity(), Identity::Person(..)) => {
                self.tell(&format!("you are a guest, and unrated. If the name {name} is yours, enter its code in Settings"));
            }
            None => {}
        }
    }
}
