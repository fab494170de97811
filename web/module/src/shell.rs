//! Joins the app to what a browser has: storage, other tabs, an address bar and a socket.

use std::time::Duration;

use minoduel_frontend::{
    Device, DeviceKind,
    app::{App, Command, Effect, Event, Worker},
    input::KeyEvent,
    online::{self, ServerKind},
    route::Route,
};
use minoduel_session::{Login, Session};
use minoduel_shared::{
    Time, codec,
    protocol::{Role, Who},
};
use minoduel_words::{Language, say};

use crate::{
    address_bar::{AddressBar, take_password},
    identity::{Identity, LEASE_INTERVAL},
    language, migration, random,
    render::{
        self, Ids,
        view::{Page, Update},
    },
    request::Request,
    secrets, settings,
    socket::SocketEvent,
    storage::{Storage, Stores},
    tab::{Place, SILENCE},
    unfinished_duel::UnfinishedDuel,
    versions::Versions,
};

/// While a game needs every frame, all that is around the canvas is looked after only this often.
const LIVE_PAGE_INTERVAL: Duration = Duration::from_millis(200);

/// Where the page has been opened.
pub struct Location<'a> {
    /// Its address up to its `hash`.
    pub url: String,
    pub hash: &'a str,
    /// That of its files.
    pub version: String,
    /// Whether it came from a plain web host, and so has no server.
    pub is_exported: bool,
    /// The browser's, with commas between them.
    pub languages: String,
}

pub struct Shell {
    pub app: App,
    identity: Identity,
    address_bar: AddressBar,
    versions: Versions,
    unfinished_duel: UnfinishedDuel,
    /// The browser's, and the one whose words have been asked for.
    languages: String,
    language: Language,
    /// Until then, a tab that had the place when this one opened may turn out to have crashed.
    doubts_rival_until: Time,
    requests: Vec<Request>,
    /// What the scripts were last given.
    ids: Ids,
    page: Option<Page>,
    socket: Option<u32>,
    /// In a live game, when the page is next looked after.
    page_due_at: Option<Time>,
}

impl Shell {
    /// `date` is in milliseconds since 1970.
    pub fn new(
        now: Time,
        date: u64,
        stores: Box<dyn Stores>,
        Location { url, hash, version, is_exported, languages }: Location,
    ) -> Self {
        let mut storage = Storage::new(stores);
        migration::run(&mut storage);
        let mut app = App::new(
            now,
            Device::new(DeviceKind::Browser, random::number),
            settings::load(&storage),
        );
        if !is_exported {
            let session = Session::new(now, Login::new(Who::Viewer), None).outlasting_restarts();
            let server = ServerKind::Page { page_url: url };
            app.handle(Event::Connecting { session: Box::new(session), server, matches: None });
        }
        let (address_bar, doubts_rival_until, ids, page, socket, page_due_at) = Default::default();
        let requests = Vec::from_iter(take_password(&mut app, hash));
        let mut shell = Self {
            language: language::wanted(app.settings(), &languages),
            languages,
            app,
            identity: Identity::new(storage, date),
            address_bar,
            versions: Versions::new(version),
            unfinished_duel: UnfinishedDuel::default(),
            doubts_rival_until,
            requests,
            ids,
            page,
            socket,
            page_due_at,
        };
        shell.set_clock(now, date);
        match shell.address_bar.read(&mut shell.app, hash) {
            Some(route) if is_exported => shell.go(route),
            Some(route) => shell.start(route),
            None => {}
        }

        shell
    }

    /// Goes back to this tab's place, or to that of one that has just closed, or else to `route`.
    fn start(&mut self, route: Route) {
        let Identity { tab, storage, date, .. } = &self.identity;
        let is_for = |place: &Place| {
            place.play && route.room().is_some() && place.route().room() == route.room()
        };
        let is_for_anywhere = matches!(
            route,
            Route::Lobby | Route::Battle | Route::Room { name: None, role: Role::Play, .. }
        );
        let left = tab.left_behind(storage, *date).filter(|left| is_for_anywhere || is_for(left));
        let rival = self.identity.rival().filter(|rival| rival.play);
        if rival.is_none()
            && let Some(place) = left.or(Some(tab.place.clone()).filter(is_for))
        {
            return self.resume(place);
        }
        let has_missed_the_end =
            self.identity.tab.take_abandoned_match(&mut self.identity.storage, self.identity.date);
        let is_double = rival.as_ref().is_some_and(is_for);
        Versions::forget_run(&mut self.identity.storage);
        self.go(route);
        if is_double || rival.is_some() && is_for_anywhere {
            self.doubts_rival_until = self.app.now() + SILENCE + 2 * LEASE_INTERVAL;
        }
        if has_missed_the_end {
            self.app.handle(Event::Notice(say!(match_abandoned).to_owned()));
        }
        if is_double {
            self.app.handle(Event::Notice(say!(in_other_tab).to_owned()));
        }
    }

    fn go(&mut self, route: Route) {
        self.app.handle(Event::Command(Command::Confirmed(Box::new(Command::Go(route)))));
        self.settle();
    }

    /// Goes back to a place that this tab or another had.
    fn resume(&mut self, place: Place) {
        self.go(Route::Lobby);
        self.identity.tab.set_place(&mut self.identity.storage, place.clone());
        self.identity.connect_as_player(&mut self.app);
        self.app.handle(Event::Approved(online::Command::Enter(place.request())));
        if let Some(session) = self.app.session_mut() {
            session.expect_rank(place.rank);
        }
    }

    pub fn set_clock(&mut self, now: Time, date: u64) {
        self.app.set_clock(now, date / 1000);
        self.identity.date = date;
    }

    /// The address bar has changed: by a link, by typing, or by Back or Forward.
    pub fn navigate(&mut self, hash: &str) {
        self.requests.extend(take_password(&mut self.app, hash));
        if let Some(route) = self.address_bar.read(&mut self.app, hash) {
            self.app.handle(Event::Navigate(route));
        }
    }

    /// A button has been pressed, or a field has been given a `text`.
    pub fn press(&mut self, id: u32, text: Option<String>) {
        match (self.ids.command(id), text) {
            (Some(Command::Edit(field, _)), Some(text)) => {
                self.app.handle(Event::Command(Command::Edit(field, text)))
            }
            (Some(command), None) => {
                self.address_bar.is_new_step = true;
                self.app.handle(Event::Command(command));
            }
            _ => {}
        }
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.app.handle(Event::Hidden(is_hidden));
        if is_hidden {
            // A phone may end a hidden tab without a word.
            self.store_duel();
        } else {
            self.unfinished_duel.forget(&mut self.identity.storage);
            (self.identity.is_closing, self.identity.renew_lease_at) = (false, self.app.now());
            self.storage_changed();
        }
    }

    /// Another tab has written to storage.
    pub fn storage_changed(&mut self) {
        self.settle();
        let Identity { tab, storage, renew_lease_at, .. } = &mut self.identity;
        self.app.handle(Event::Settings(Box::new(settings::load(storage))));
        self.app.handle(Event::Bests(Ok(settings::load_bests(storage))));
        if tab.is_displaced(storage) {
            *renew_lease_at = self.app.now();
        }
    }

    /// The tab is closing, reloading or going to another site.
    pub fn close(&mut self) {
        self.store_duel();
        let Identity { tab, storage, date, is_closing, .. } = &mut self.identity;
        *is_closing = true;
        tab.renew_lease(storage, *date, false);
    }

    fn store_duel(&mut self) {
        self.app.handle(Event::Key(KeyEvent::FocusLost));
        let Identity { storage, date, .. } = &mut self.identity;
        self.unfinished_duel.store(&self.app, storage, *date / 1000);
    }

    /// The service worker of an exported page has said which `version` it keeps.
    pub fn worker_answered(&mut self, version: String) {
        self.versions.hear_worker(&mut self.app, version);
    }

    /// Takes the answer to `page/about`, which comes before each socket.
    pub fn server_answered(&mut self, text: &str) {
        if !self.versions.hear(&mut self.app, &mut self.identity.storage, text) {
            self.on_socket(SocketEvent::Closed(say!(not_the_server).to_owned()));
        }
    }

    pub fn on_socket(&mut self, event: SocketEvent) {
        if let (now, Some(session)) = (self.app.now(), self.app.session_mut()) {
            self.identity.socket.handle(now, session, event);
        }
    }

    pub fn next_frame(&mut self) -> Option<Vec<u8>> {
        self.identity.socket.outgoing.pop_front()
    }

    /// Does all that is due, and leaves frames for `next_frame`. Gives what is new, if anything is.
    pub fn update(&mut self) -> Option<Update<'_>> {
        let Identity { storage, date, .. } = &mut self.identity;
        self.unfinished_duel.resume(&mut self.app, storage, *date / 1000);
        self.settle();
        let (now, has_only_the_game) =
            (self.app.now(), self.app.is_live() && !self.app.has_dialog());
        let is_page_due =
            self.page_due_at.is_none_or(|due| now >= due.min(self.identity.renew_lease_at));
        let mut is_page_new = false;
        if is_page_due || !has_only_the_game || self.address_bar.is_new_step {
            self.keep_place();
            self.settle();
            // A reload goes to whatever the address bar says by then.
            self.requests.extend(self.address_bar.follow(&self.app));
            self.requests.extend(
                self.versions.reload_if_outdated(&mut self.app, &mut self.identity.storage),
            );
            let wanted = language::wanted(self.app.settings(), &self.languages);
            if std::mem::replace(&mut self.language, wanted) != wanted {
                self.requests.push(Request::LoadLanguage { code: wanted.code() });
            }
            self.page_due_at = has_only_the_game.then_some(now + LIVE_PAGE_INTERVAL);
            is_page_new = self.page.replace(render::page(&self.app, &mut self.ids)) != self.page;
        }
        if let Some(session) = self.app.session_mut() {
            self.identity.socket.flush(now, session);
        }
        let is_socket_new =
            std::mem::replace(&mut self.socket, self.identity.socket.number) != self.socket;
        if !is_page_new && !is_socket_new && self.requests.is_empty() {
            return None;
        }
        let page = if is_page_new { self.page.as_ref() } else { None };
        Some(Update { page, requests: std::mem::take(&mut self.requests), socket: self.socket })
    }

    /// When to update again.
    pub fn deadline(&self) -> Time {
        [self.app.deadline(), self.page_due_at]
            .into_iter()
            .flatten()
            .fold(self.identity.renew_lease_at, Time::min)
    }

    fn keep_place(&mut self) {
        let now = self.app.now();
        let is_due = now >= self.identity.renew_lease_at;
        if is_due {
            let Identity { tab, storage, date, renew_lease_at, .. } = &mut self.identity;
            *renew_lease_at = now + LEASE_INTERVAL;
            if now < self.doubts_rival_until
                && let Some(left) = tab.crashed_rival(storage, *date)
            {
                return self.resume(left);
            }
        }
        self.identity.keep_place(&mut self.app, is_due);
    }

    fn settle(&mut self) {
        while let Some(effect) = self.app.poll_effect() {
            if let Some(request) = self.carry_out(effect) {
                self.requests.push(request);
            }
        }
    }

    /// Gives whatever only a script can do.
    fn carry_out(&mut self, effect: Effect) -> Option<Request> {
        let (app, identity) = (&mut self.app, &mut self.identity);
        match effect {
            Effect::Identify(need, command) => {
                self.doubts_rival_until = Time::ZERO;
                let answer = identity.identify(app, need, command);
                app.handle(answer);
            }
            Effect::LeftPlace => {
                self.doubts_rival_until = Time::ZERO;
                identity.forget_place();
                identity.settle(app);
            }
            Effect::MovePlaceHere => {
                let place = identity
                    .rival()
                    .or(identity.tab.left_behind(&identity.storage, identity.date))?;
                self.resume(place);
            }
            Effect::LoadSecrets(query) => identity.give_secrets(app.session_mut()?, &query),
            Effect::SaveSecrets(accepted) => secrets::save(&mut identity.storage, &accepted),
            Effect::SaveName(name, naming) => identity.save_name(app, name, naming),
            Effect::SaveSettings(new) => {
                // A layout is learnt again, so failing to store that is not worth a word.
                if !settings::save(&mut identity.storage, &new) && app.has_dialog() {
                    app.handle(Event::Failed(say!(browser_will_not_store).to_owned()));
                }
            }
            Effect::LoadBests => {
                app.handle(Event::Bests(Ok(settings::load_bests(&identity.storage))))
            }
            Effect::Progress(request) => {
                app.handle(Event::Progress(Box::new(request.answer(&mut identity.storage))))
            }
            Effect::SaveBests(bests) => {
                if !settings::record_bests(&mut identity.storage, &bests) {
                    app.handle(Event::Failed(say!(
                        labelled,
                        label = say!(best_not_saved),
                        value = say!(browser_will_not_store)
                    )));
                }
                return self.carry_out(Effect::LoadBests);
            }
            Effect::ListPlayers => {
                app.handle(Event::Players(settings::earlier_players(&identity.storage)))
            }
            Effect::Stayed => self.address_bar.is_new_step = true,
            effect => return request(effect),
        }
        None
    }
}

fn request(effect: Effect) -> Option<Request> {
    Some(match effect {
        Effect::SaveReplay { ended, stem, bytes } => Request::SaveReplay { ended, stem, bytes },
        Effect::ListReplays => Request::ListReplays,
        Effect::LoadReplay(name) => Request::LoadReplay { name },
        Effect::PeekReplay(name) => Request::PeekReplay { name },
        Effect::ChooseFile => Request::ChooseFile,
        Effect::Download { name, bytes } => Request::Download { name, bytes },
        Effect::Analyse(worker, task) => Request::Analyse {
            worker: worker as usize,
            waits_its_turn: worker == Worker::Bot && task.is_some(),
            task: task.as_ref().map(codec::encode),
        },
        Effect::OpenChat => Request::FocusChat,
        Effect::CloseChat => Request::LeaveChat,
        Effect::RestoreChat(text) => Request::RestoreChat { text },
        Effect::Alert(_) => Request::Alert,
        Effect::SampleSound => Request::SampleSound,
        Effect::Log(text) => Request::Log { text },
        // The rest are for a terminal. The page's links have a button to copy them.
        _ => return None,
    })
}
