//! Who the page is connected as: when it needs a name, and which tab may use it.

use minoduel_frontend::online::{Command, Intent};
use minoduel_shared::protocol::{JoinRequest, Role, Who};
use wasm_bindgen::prelude::*;

use super::{App, LEASE_INTERVAL, dialogs::Dialog, offers::Action};
use crate::{address::Address, settings::Settings, tab::Wish};

#[wasm_bindgen]
impl App {
    /// Another tab has written to storage.
    #[wasm_bindgen(js_name = storageChanged)]
    pub fn storage_changed(&mut self) {
        // After a rename there, the old name has no token.
        self.settings.name = Settings::stored_name(&self.storage);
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
    pub(super) fn connect_as(&mut self, who: Who) {
        self.connection.connect_as(self.now, who, self.tab.token);
    }

    /// Takes up the name that is in the settings, unless that would cost a place or a room.
    pub(super) fn settle_identity(&mut self) {
        let session = self.connection.session();
        let plays = session.current_request().is_some_and(|request| request.role == Role::Play);
        if plays || session.is_trying_code() || session.room().is_some_and(|room| room.is_mine()) {
            return;
        }
        let who = match self.is_tv {
            true => Who::Tv,
            false if session.join_request().is_some() => self.watcher(),
            false => self.settings.name.clone().map_or(Who::Viewer, Who::Person),
        };
        self.connect_as(who);
    }

    /// Who to watch a room as. The name stays with a tab that has it.
    fn watcher(&mut self) -> Who {
        if self.settings.name.is_none() || self.tab.rival(&self.storage, self.date).is_some() {
            return Who::Viewer;
        }
        self.player()
    }

    fn player(&mut self) -> Who {
        self.tab.take_lease(&mut self.storage, self.date);
        self.settings.name.clone().map_or_else(|| Who::Guest(self.guest_name.clone()), Who::Person)
    }

    /// Gives a command, as whoever it takes. It asks first for a name, or about another tab.
    pub(super) fn request(&mut self, command: Command) {
        let needs_name = match &command {
            Command::Enter(JoinRequest { role: Role::Watch, .. }) => {
                let who = self.watcher();
                self.connect_as(who);
                return self.command(command);
            }
            Command::Rename(name) => return self.rename(name.clone()),
            Command::SwitchPlayer(_) | Command::EnterCode(_) => return self.ask_to_switch(command),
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
            let who = self.player();
            self.connect_as(who);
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
        let who = self.player();
        self.connect_as(who);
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
        let wish = match request {
            // If the server's key has changed, the request has a password that is not for this one.
            Some(_) if self.connection.has_failed() => Some(self.tab.wish.clone()),
            Some(request) => Some(Wish::new(request, session.rank())),
            None => None,
        };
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
        self.connect_as(Who::Viewer);
        self.connection.online.session_mut().hand_over(self.tab.wish.request());
        self.tell("you have gone on in another tab, so this one only watches");
    }
}
