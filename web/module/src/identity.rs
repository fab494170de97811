//! Who this tab is connected as. The browser's tabs share one player, so only one has a place at a
//! time, and the others watch with no name.

use std::time::Duration;

use minoduel_frontend::{
    app::{App, Event, Need},
    online::{Command, Naming},
};
use minoduel_session::{SecretsQuery, Session};
use minoduel_shared::{
    Time,
    protocol::{JoinRequest, Name, Role, Token, Who},
};
use minoduel_words::say;

use crate::{
    random, secrets, settings,
    socket::Socket,
    storage::Storage,
    tab::{Place, Tab},
};

pub const LEASE_INTERVAL: Duration = Duration::from_secs(1);

pub struct Identity {
    pub storage: Storage,
    pub tab: Tab,
    pub socket: Socket,
    /// In milliseconds since 1970.
    pub date: u64,
    pub renew_lease_at: Time,
    pub is_closing: bool,
    /// The tab's token, if the session has been given it.
    seat: Option<Token>,
    /// For playing a bot before a name has been chosen.
    guest_name: Name,
}

impl Identity {
    pub fn new(mut storage: Storage, date: u64) -> Self {
        let guest_name = Name::lossy(&say!(guest_name, number = random::number() % 9000 + 1000));
        Self {
            tab: Tab::load(&mut storage),
            storage,
            socket: Socket::default(),
            date,
            renew_lease_at: Time::ZERO,
            is_closing: false,
            seat: None,
            guest_name,
        }
    }

    /// The place of another open tab that is in a room under the name.
    pub fn rival(&self) -> Option<Place> {
        self.tab.rival(&self.storage, self.date)
    }

    /// Makes a new connection, unless the one that there is will do.
    fn connect_as(&mut self, app: &mut App, who: Who) {
        let (now, Some(session)) = (app.now(), app.session_mut()) else { return };
        if who != *session.who()
            || self.seat.is_some_and(|it| it != self.tab.token)
            || session.has_failed()
        {
            // What has been said so far still goes out on the old socket.
            self.socket.flush(now, session);
            self.seat = None;
            session.reconnect_as(now, who);
        }
    }

    pub fn connect_as_player(&mut self, app: &mut App) {
        self.tab.take_lease(&mut self.storage, self.date);
        let who = app
            .settings()
            .name
            .clone()
            .map_or_else(|| Who::Guest(self.guest_name.clone()), Who::Person);
        self.connect_as(app, who);
    }

    /// The name stays with a tab that has it.
    fn connect_as_watcher(&mut self, app: &mut App) {
        if app.online().is_some_and(|it| it.is_tv()) {
            self.connect_as(app, Who::Tv);
        } else if app.settings().name.is_none() || self.rival().is_some() {
            self.connect_as(app, Who::Viewer);
        } else {
            self.connect_as_player(app);
        }
    }

    /// Takes up the name that is in the settings, unless that would cost a place or a room.
    pub fn settle(&mut self, app: &mut App) {
        let Some((online, session)) = app.online().zip(app.session()) else { return };
        let plays = session.current_request().is_some_and(|request| request.role == Role::Play);
        if plays || session.is_trying_code() || session.room().is_some_and(|room| room.is_mine()) {
            return;
        }
        if online.is_tv() || session.join_request().is_some() {
            self.connect_as_watcher(app);
        } else {
            let who = app.settings().name.clone().map_or(Who::Viewer, Who::Person);
            self.connect_as(app, who);
        }
    }

    pub fn identify(&mut self, app: &mut App, need: Need, mut command: Command) -> Event {
        match need {
            Need::Nothing => self.connect_as_watcher(app),
            Need::Name => self.settle(app),
            Need::Place if let Some(rival) = self.rival().filter(|rival| rival.play) => {
                return Event::PlaceElsewhere(rival.route().room().cloned(), command);
            }
            Need::Place => self.connect_as_player(app),
        }
        // Going back to a room does not ask for its password again.
        if let (Command::Enter(request), before) = (&mut command, self.tab.place.request())
            && request.room == before.room
        {
            request.password = request.password.take().or(before.password);
        }
        Event::Approved(command)
    }

    /// The room's password is still remembered, for Back.
    pub fn forget_place(&mut self) {
        let request = JoinRequest {
            role: Role::Watch,
            setup: Default::default(),
            ..self.tab.place.request()
        };
        self.tab.set_place(&mut self.storage, Place::new(request, None));
        self.tab.give_up_lease(&mut self.storage);
    }

    /// Keeps the person's place in storage, for a reload and for other tabs.
    pub fn keep_place(&mut self, app: &mut App, is_due: bool) {
        let (false, Some(session)) = (self.is_closing, app.session()) else { return };
        let place = match session.current_request() {
            // If the server's key has changed, the request has a password that is not for this one.
            Some(_) if session.has_failed() => self.tab.place.clone(),
            Some(request) => {
                let mut place = Place::new(request, session.rank());
                place.is_in_match = session.own_match().is_some();
                place
            }
            None if self.tab.has_lease() => {
                self.forget_place();
                return self.settle(app);
            }
            None => return,
        };
        if is_due || place != self.tab.place {
            self.tab.set_place(&mut self.storage, place);
            if !self.tab.renew_lease(&mut self.storage, self.date, true) {
                self.stand_down(app);
            }
        }
    }

    /// Another tab has the person's place now. To leave it would take it from that one.
    fn stand_down(&mut self, app: &mut App) {
        self.forget_place();
        self.connect_as(app, Who::Viewer);
        if let Some(session) = app.session_mut() {
            session.hand_over(self.tab.place.request());
        }
        app.handle(Event::Notice(say!(moved_to_other_tab).to_owned()));
    }

    pub fn give_secrets(&mut self, session: &mut Session, query: &SecretsQuery) {
        let was_elsewhere = self.tab.bind(&mut self.storage, query.key);
        // A tab that only watches can have the token of one that plays, and would take its place with it.
        self.seat = session.who().name().map(|_| self.tab.token);
        let mut secrets =
            secrets::load(&mut self.storage, query, self.seat.unwrap_or_else(random::token));
        secrets.is_new_key |= was_elsewhere;
        session.give_secrets(query, secrets);
    }

    pub fn save_name(&mut self, app: &mut App, name: Name, naming: Naming) {
        match (naming, settings::load(&self.storage).name) {
            // Each server that has not been told is asked for the name at the next connection to it.
            (Naming::Chosen | Naming::Renamed, Some(old)) => {
                secrets::note_rename(&mut self.storage, &old, &name)
            }
            (Naming::Switched, Some(old)) => settings::remember_player(&mut self.storage, old),
            (Naming::Kept, Some(asked))
                if let Some(session) = app.session()
                    && let Some(((key, _), player)) = session.server().zip(session.name_code()) =>
            {
                secrets::follow_name(&mut self.storage, *key, &asked, &player)
            }
            _ => {}
        }
        settings::save_name(&mut self.storage, &name);
        let who = app.session().map(|session| session.who().clone());
        app.handle(Event::Named(name.clone()));
        match (naming, who) {
            (Naming::Chosen, Some(Who::Person(_))) => self.connect_as(app, Who::Person(name)),
            (Naming::Chosen, Some(Who::Viewer | Who::Tv)) => self.settle(app),
            _ => {}
        }
    }
}
