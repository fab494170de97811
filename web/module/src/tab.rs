//! This tab among the browser's others. One person has one name, so only one tab is in a room under
//! it. That tab says so in storage every second, and leaves its place there when it closes.

use std::time::Duration;

use minoduel_frontend::route::Route;
use minoduel_shared::protocol::{Fields, JoinRequest, Line, Role, RoomSetup, ServerKey, Token};
use serde::{Deserialize, Serialize};

use crate::{
    random, secrets,
    storage::{Scope, Storage},
};

/// A tab that has said nothing for this long has crashed, or is frozen.
pub const SILENCE: Duration = Duration::from_secs(5);
/// As long as a server waits for a player by default.
const RESUME_WITHIN: Duration = Duration::from_secs(60);

/// Among a stored room's options, it says that the room must not be made again.
const EXISTING_ONLY: &str = "existing_only";

/// The names of the entries, as releases have stored them.
const LEASE: &str = "bequest";
const PLACE: &str = "wish";

/// The room that a tab is in, or has asked for.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    hash: String,
    pub play: bool,
    password: Option<Line>,
    setup: Setup,
    is_unlisted: bool,
    pub rank: Option<usize>,
    pub is_in_match: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Setup {
    options: Fields,
    rules: Option<Fields>,
}

impl Place {
    pub fn new(request: JoinRequest, rank: Option<usize>) -> Self {
        let hash = Route::of(&request).to_string();
        let RoomSetup { mut options, rules } = request.setup;
        if request.is_for_existing {
            options.push((EXISTING_ONLY.to_owned(), "true".to_owned()));
        }
        Self {
            hash,
            play: request.role == Role::Play,
            password: request.password,
            setup: Setup { options, rules },
            is_unlisted: request.is_unlisted,
            rank,
            is_in_match: false,
        }
    }

    pub fn route(&self) -> Route {
        self.hash.parse().unwrap_or(Route::Lobby)
    }

    pub fn request(&self) -> JoinRequest {
        let Setup { mut options, rules } = self.setup.clone();
        options.retain(|(name, _)| name != EXISTING_ONLY);
        JoinRequest {
            room: self.route().room().cloned(),
            role: if self.play { Role::Play } else { Role::Watch },
            password: self.password.clone(),
            is_unlisted: self.is_unlisted,
            is_for_existing: options.len() < self.setup.options.len(),
            setup: RoomSetup { options, rules },
        }
    }
}

/// What the tab with the name last said. Times are in milliseconds since 1970.
#[derive(Serialize, Deserialize)]
struct Lease {
    token: Token,
    #[serde(default)]
    server_key: Option<String>,
    #[serde(rename = "wish")]
    place: Place,
    at: u64,
    /// When its tab took it. Of two tabs that both think it theirs, the later one is right.
    #[serde(default)]
    since: u64,
    #[serde(default)]
    open: bool,
}

impl Lease {
    fn age(&self, now: u64) -> Duration {
        Duration::from_millis(now.abs_diff(self.at))
    }
}

fn lease(storage: &Storage) -> Option<Lease> {
    storage.load(Scope::Browser, LEASE)
}

pub struct Tab {
    /// It proves the person's place in a room.
    pub token: Token,
    /// The server that the token and the place are for. With none, it is the first that answered.
    server_key: Option<String>,
    pub place: Place,
    /// When this tab took the lease, if it has it.
    since: Option<u64>,
}

impl Tab {
    pub fn load(storage: &mut Storage) -> Self {
        let (token, server_key) = match storage.load(Scope::Tab, "seat") {
            Some(token) => (token, storage.load(Scope::Tab, "seat_server_key")),
            None => (random::token(), secrets::trusted_key(storage)),
        };
        let place = storage.load(Scope::Tab, PLACE).unwrap_or_default();
        let tab = Self { token, server_key, place, since: None };
        tab.save_token(storage);
        tab
    }

    fn save_token(&self, storage: &mut Storage) {
        storage.save(Scope::Tab, "seat", &self.token);
        storage.save(Scope::Tab, "seat_server_key", &self.server_key);
    }

    /// This server has answered. If the tab's place was on another, it drops the token and the
    /// room's password that it had there, and returns true.
    pub fn bind(&mut self, storage: &mut Storage, key: ServerKey) -> bool {
        let before = self.server_key.replace(key.to_string());
        let before = before.or_else(|| secrets::known_keys(storage).into_iter().next());
        let was_elsewhere = before.is_some() && before != self.server_key;
        if was_elsewhere {
            self.token = random::token();
            self.set_place(storage, Place { password: None, ..self.place.clone() });
        }
        self.save_token(storage);
        was_elsewhere
    }

    pub fn set_place(&mut self, storage: &mut Storage, place: Place) {
        if place != self.place {
            storage.save(Scope::Tab, PLACE, &place);
            self.place = place;
        }
    }

    pub fn has_lease(&self) -> bool {
        self.since.is_some()
    }

    /// The place of another open tab that is in a room under the name.
    pub fn rival(&self, storage: &Storage, now: u64) -> Option<Place> {
        let others = lease(storage).filter(|lease| Some(lease.since) != self.since)?;
        (others.open && others.age(now) < SILENCE).then_some(others.place)
    }

    /// The place of a tab that has just gone.
    pub fn left_behind(&self, storage: &Storage, now: u64) -> Option<Place> {
        let left =
            lease(storage).filter(|left| left.place.play && left.age(now) < RESUME_WITHIN)?;
        self.rival(storage, now).is_none().then_some(left.place)
    }

    /// Whether a tab was closed in a match, too long ago to go back to it. It is true only once.
    pub fn take_abandoned_match(&self, storage: &mut Storage, now: u64) -> bool {
        let is_abandoned =
            lease(storage).is_some_and(|it| it.place.is_in_match && it.age(now) >= RESUME_WITHIN);
        if is_abandoned {
            storage.save(Scope::Browser, LEASE, &());
        }
        is_abandoned
    }

    /// The place of a tab that has fallen silent without saying that it closed.
    pub fn crashed_rival(&self, storage: &Storage, now: u64) -> Option<Place> {
        if lease(storage)?.open { self.left_behind(storage, now) } else { None }
    }

    /// Takes the lease. With it comes the token of the tab that had it, and so any place that the
    /// server still keeps for that one, unless this tab is going back to a place of its own.
    pub fn take_lease(&mut self, storage: &mut Storage, now: u64) {
        if self.has_lease() {
            return;
        }
        let before = lease(storage);
        if let Some(before) = before.as_ref().filter(|before| before.place.play || !self.place.play)
        {
            (self.token, self.server_key) = (before.token, before.server_key.clone());
            self.save_token(storage);
        }
        self.since = Some(before.map_or(now, |before| now.max(before.since.saturating_add(1))));
        self.renew_lease(storage, now, true);
    }

    /// Says that this tab is still `open`, or that it is closing. Returns false if it has just
    /// found that another tab has taken over.
    pub fn renew_lease(&mut self, storage: &mut Storage, now: u64, open: bool) -> bool {
        if self.is_displaced(storage) {
            self.since = None;
            return false;
        }
        let Some(since) = self.since else { return true };
        let (server_key, place) = (self.server_key.clone(), self.place.clone());
        let lease = Lease { token: self.token, server_key, place, at: now, since, open };
        storage.save(Scope::Browser, LEASE, &lease);
        true
    }

    pub fn is_displaced(&self, storage: &Storage) -> bool {
        self.since.is_some_and(|since| lease(storage).is_some_and(|lease| lease.since > since))
    }

    pub fn give_up_lease(&mut self, storage: &mut Storage) {
        if self.has_lease() && !self.is_displaced(storage) {
            storage.save(Scope::Browser, LEASE, &());
        }
        self.since = None;
    }
}
