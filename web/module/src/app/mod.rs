//! The whole page as one state machine. A script sets the clock, tells it an event, and then calls
//! [`App::update`], as it also does at the [deadline](App::deadline).

mod actions;
mod analysis;
mod credentials;
mod dialogs;
mod identity;
mod import;
mod keyboard;
mod navigation;
mod offers;
mod player;
mod practice;
mod screens;
mod server;
mod solo;
mod viewer;

use std::time::Duration;

use minoduel_frontend::{input::Pointer, wording};
use minoduel_shared::{
    Time,
    protocol::{Line, Name},
};
use wasm_bindgen::prelude::*;

use self::{
    dialogs::Dialog, offers::Offers, practice::PracticeRun, server::About, solo::SoloRun,
    viewer::Viewer,
};
use crate::{
    address::Address,
    connection::Connection,
    json::json,
    random,
    settings::Settings,
    storage::Storage,
    tab::Tab,
    view::{Page, Request, Scene, Update},
};

const LEASE_INTERVAL: Duration = Duration::from_secs(1);
/// While a game needs every frame, all that is around the canvas is looked after only this often.
const LIVE_PAGE_INTERVAL: Duration = Duration::from_millis(200);
const FIRST_RECORDS: usize = 8;

#[wasm_bindgen]
pub struct App {
    now: Time,
    /// In milliseconds since 1970.
    date: u64,
    storage: Storage,
    settings: Settings,
    tab: Tab,
    renew_lease_at: Time,
    is_closing: bool,
    /// Until then, a tab that had the place when this one opened may turn out to have crashed.
    doubts_rival_until: Time,
    connection: Connection,
    about: About,

    /// What the address bar has, and whether its next change is a step for Back to undo.
    address: Address,
    is_new_step: bool,
    is_tv: bool,
    solo: Option<SoloRun>,
    /// It is in front of any solo game or room.
    viewer: Option<Viewer>,
    /// It is in front of all three.
    practice: Option<PracticeRun>,
    /// Whether a worker has been asked for a review since the viewer opened.
    has_reviewer: bool,
    dialog: Option<Dialog>,
    /// It waits while the person is asked what the server needs to let them in.
    postponed_dialog: Option<Dialog>,
    /// Why the dialog could not do what it is for.
    refusal: Option<String>,
    notice: Option<String>,
    /// How many rows of each of the records are shown.
    records_shown: [usize; 3],
    /// The round of a bracket that the person has chosen to see from.
    first_round: Option<usize>,
    /// For playing a bot before a name has been chosen.
    guest_name: Name,
    /// A line that waits for the connection under the person's new name.
    waiting_line: Option<Line>,

    requests: Vec<Request>,
    /// What the scripts were last given.
    offers: Offers,
    page: Option<Page>,
    scene: Scene,
    socket: Option<u32>,
    /// In a live game, when the page is next looked after.
    page_due_at: Option<Time>,
}

fn pointer(is_touch: bool) -> Pointer {
    if is_touch { Pointer::Touch } else { Pointer::Mouse }
}

fn time(millis: f64) -> Time {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}

#[wasm_bindgen]
impl App {
    /// `url` is the page's own address up to its `hash`, and `version` that of its files.
    #[wasm_bindgen(constructor)]
    pub fn new(
        now: f64,
        date: f64,
        url: String,
        hash: &str,
        version: String,
        is_touch: bool,
    ) -> Self {
        let (now, mut storage) = (time(now), Storage::default());
        let settings = Settings::load(&storage, pointer(is_touch));
        let mut app = Self {
            now,
            date: date as u64,
            tab: Tab::load(&mut storage),
            renew_lease_at: now,
            is_closing: false,
            doubts_rival_until: Time::ZERO,
            connection: Connection::new(settings.context(now)),
            about: About::new(url, version),
            storage,
            settings,
            address: Address::Lobby,
            is_new_step: false,
            is_tv: false,
            solo: None,
            viewer: None,
            practice: None,
            has_reviewer: false,
            dialog: None,
            postponed_dialog: None,
            refusal: None,
            notice: None,
            records_shown: [FIRST_RECORDS; 3],
            first_round: None,
            guest_name: Name::lossy(&format!("guest {}", random::number() % 9000 + 1000)),
            waiting_line: None,
            requests: Vec::new(),
            offers: Offers::default(),
            page: None,
            scene: Scene::default(),
            socket: None,
            page_due_at: None,
        };
        app.take_password(hash);
        app.start(hash);
        app
    }

    /// `now` is on the clock of `performance.now()`, and `date` on that of `Date.now()`.
    #[wasm_bindgen(js_name = setClock)]
    pub fn set_clock(&mut self, now: f64, date: f64) {
        (self.now, self.date) = (self.now.max(time(now)), date as u64);
    }

    #[wasm_bindgen(js_name = setTouch)]
    pub fn set_touch(&mut self, is_touch: bool) {
        self.settings.pointer = pointer(is_touch);
    }

    #[wasm_bindgen(js_name = setHidden)]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.connection.online.session_mut().set_away(is_hidden);
        if is_hidden {
            self.lose_focus();
            self.pause_replay();
        } else {
            // Another tab may have changed them.
            self.settings = Settings::load(&self.storage, self.settings.pointer);
            (self.is_closing, self.renew_lease_at) = (false, self.now);
        }
    }

    /// Does all that is due, and leaves frames for `nextFrame`. Gives an `Update` as JSON, if
    /// there is anything new in it.
    pub fn update(&mut self) -> Option<String> {
        self.advance_online();
        self.advance_solo(None);
        self.advance_viewer();
        self.advance_practice(None);
        self.dismiss_reviewer();
        let is_page_new = !self.can_page_wait() && self.update_page();
        let socket = self.connection.flush(self.now);
        let is_socket_new = std::mem::replace(&mut self.socket, socket) != self.socket;
        (is_page_new || is_socket_new || !self.requests.is_empty()).then(|| {
            json(&Update {
                page: self.page.as_ref().filter(|_| is_page_new),
                requests: std::mem::take(&mut self.requests),
                socket,
            })
        })
    }

    /// When to update again, on the clock of `performance.now()`.
    pub fn deadline(&self) -> f64 {
        let deadlines = [
            self.connection.online.deadline(),
            self.solo.as_ref().and_then(|solo| solo.game.deadline()),
            self.viewer.as_ref().and_then(Viewer::deadline),
            self.practice.as_ref().and_then(|run| run.practice.deadline()),
            self.page_due_at,
        ];
        deadlines.into_iter().flatten().fold(self.renew_lease_at, Time::min).as_secs_f64() * 1000.0
    }
}

impl App {
    fn has_only_the_game(&self) -> bool {
        self.is_live() && self.dialog.is_none()
    }

    fn can_page_wait(&self) -> bool {
        self.page_due_at.is_some_and(|due| self.now < due.min(self.renew_lease_at))
            && self.has_only_the_game()
            && !self.is_new_step
    }

    /// Returns whether it has changed.
    fn update_page(&mut self) -> bool {
        self.keep_place();
        self.reopen_postponed_dialog();
        self.show_address();
        self.reload_if_outdated();
        self.withdraw_question();
        self.page_due_at = self.has_only_the_game().then_some(self.now + LIVE_PAGE_INTERVAL);

        let mut offers = Offers::default();
        let page = self.view(&mut offers);
        self.offers = offers;
        self.page.replace(page) != self.page
    }

    fn tell(&mut self, text: &str) {
        self.notice = Some(wording::capitalised(text));
    }
}
