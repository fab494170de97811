//! One client after its hello: answers what needs no room, and passes the rest to its room.

mod admission;
mod following;
mod queries;
mod renaming;
mod requests;

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures::FutureExt;
use minoduel_platform::{addresses, clock};
use minoduel_shared::{
    Time, codec,
    protocol::{ClientMessage, Hello, JoinRequest, Line, Millis, Refusal, ServerMessage, Welcome},
};

use self::{admission::Admission, following::Follower};
use crate::{
    identity::{Origin, Profile},
    limits::RateLimiter,
    lobby::{Client, RoomFinder},
    ops::settings::Settings,
    outbox::{ConnId, Outbox},
    room::{Command, MemberKind, RoomHandle},
    state::ServerState,
};

pub use self::queries::Query;
pub(crate) use self::queries::QueryTask;

/// Entering, queueing, lists and replays take the lobby's lock or the store's time.
const REQUESTS_PER_SECOND: u32 = 10;
/// Enough to page through the longest list in one go.
const REQUEST_BURST: u32 = 50;
/// Chat, ready and the like take a room's lock. Nobody's hands come near this.
const ROOM_REQUESTS_PER_SECOND: u32 = 50;
/// A snapshot that is asked for sooner is put off, since its client cannot go on without it.
const SNAPSHOTS_PER_SECOND: u32 = 1;
const SNAPSHOT_BURST: u32 = 5;
/// A room needs to know that a client is alive, but not more often than this.
const PINGS_PER_SECOND: u32 = 4;

/// Runs `work`, and then disconnects the connection that it leaves in its slot, even after a panic.
/// Otherwise that client's seat would be kept for ever.
pub(crate) async fn supervise<T>(
    server: &ServerState,
    work: impl AsyncFnOnce(&mut Option<Connection>) -> T,
) -> Option<T> {
    let mut slot = None;
    let done = AssertUnwindSafe(work(&mut slot)).catch_unwind().await.ok();
    if done.is_none() {
        let line = "a connection was ended by a panic".to_owned();
        server.metrics.incident(clock::now(), &server.metrics.connection_panics, line);
    }
    if let Some(connection) = slot {
        connection.disconnect(clock::now());
    }
    done
}

/// For a welcome: what others give to `minoduel join`, and the address of the page.
fn address_for_others(settings: &Settings, origin: Origin) -> Option<[String; 2]> {
    match &settings.public_url {
        Some(url) => Some([url.join_address().to_owned(), url.to_string()]),
        None if origin.address.is_loopback() => {
            let address = addresses::for_others(settings.listen)?;
            let page_url = addresses::page_url(&address);
            Some([address, page_url])
        }
        None => None,
    }
}

pub struct Connection {
    server: Arc<ServerState>,
    finder: RoomFinder,
    follower: Option<Box<Follower>>,
    /// A new name is forgotten if the connection ends before this time.
    trial_until: Option<Time>,
    request_limiter: RateLimiter,
    room_limiter: RateLimiter,
    snapshot_limiter: RateLimiter,
    wants_snapshot: bool,
    ping_limiter: RateLimiter,
}

impl Connection {
    /// Finds out whose hello this is, and welcomes them. An error ends the connection.
    pub async fn open(
        now: Time,
        server: Arc<ServerState>,
        origin: Origin,
        hello: Hello,
        outbox: Outbox,
    ) -> Result<Self, Refusal> {
        let admission = admission::admit(now, &server, origin, hello).await?;
        let connection = Self::welcome(server, admission, outbox);
        // A ban that came while the store was asked has not found this connection.
        let Client { profile, outbox, .. } = &connection.finder.client;
        if let Err(why) = connection.server.moderator.check_entry(now, profile) {
            outbox.close(why);
        }
        Ok(connection)
    }

    /// For a guest in this very program, of whom nothing is asked.
    pub fn local(server: Arc<ServerState>, hello: &Hello, outbox: Outbox) -> Self {
        let profile = Profile::unchecked(Time::ZERO, hello, Origin::SAME_PROGRAM);
        Self::welcome(server, Admission { profile, token: hello.token, trial_until: None }, outbox)
    }

    fn welcome(server: Arc<ServerState>, admission: Admission, outbox: Outbox) -> Self {
        let (Admission { profile, token, trial_until }, settings) = (admission, &server.settings);
        let address = address_for_others(settings, profile.origin);
        let (shows_password, tv) = server.moderator.tv();
        outbox.send_without_fail(&ServerMessage::Welcome(Box::new(Welcome {
            identity: profile.identity(),
            token,
            greeting: settings.welcome.clone(),
            is_host: profile.is_host,
            address: address.map(|both| both.map(|it| Line::lossy(&it))),
            password: if profile.is_host { settings.password.clone() } else { None },
            shows_password,
            tv,
        })));
        let profile = Arc::new(profile);
        let client = Client::new(server.register(profile.clone(), outbox.clone()), profile, outbox);
        if client.profile.is_host {
            server.exposure.tell_hosts(&server.people);
        }
        Self {
            finder: RoomFinder::new(server.lobby.clone(), client),
            server,
            follower: None,
            trial_until,
            request_limiter: RateLimiter::new(REQUESTS_PER_SECOND, REQUEST_BURST),
            room_limiter: RateLimiter::new(ROOM_REQUESTS_PER_SECOND, 2 * ROOM_REQUESTS_PER_SECOND),
            snapshot_limiter: RateLimiter::new(SNAPSHOTS_PER_SECOND, SNAPSHOT_BURST),
            wants_snapshot: false,
            ping_limiter: RateLimiter::new(PINGS_PER_SECOND, PINGS_PER_SECOND),
        }
    }

    /// Gives back a request that has to wait, so that this client's inputs need not. An error ends
    /// the connection.
    pub fn handle(&mut self, now: Time, message: ClientMessage) -> Result<Option<Query>, Refusal> {
        let conn = self.id();
        // A client that reads nothing would otherwise stay after it has been put out.
        if !matches!(message, ClientMessage::Inputs(_))
            && let Some(why) = self.finder.client.outbox.closed()
        {
            return Err(why);
        }
        match message {
            ClientMessage::Inputs(inputs) => {
                self.finder.tell_room(now, Command::Inputs(conn, inputs))
            }
            ClientMessage::Target(target) => {
                self.finder.tell_room(now, Command::Target(conn, target))
            }
            ClientMessage::Ping { stamp, round_trip } => self.ping(now, stamp, round_trip),
            ClientMessage::Request(id, request) => return Ok(self.request(now, id, request)),
            ClientMessage::Hello(_) => return Err(Refusal::malformed("hello comes only once")),
        }
        Ok(None)
    }

    /// Puts the client straight into `room`, with no regard to its name.
    pub fn join(
        &mut self,
        now: Time,
        room: RoomHandle,
        kind: MemberKind,
        request: JoinRequest,
    ) -> Result<(), Refusal> {
        self.finder.join(now, room, kind, request)
    }

    pub(crate) fn id(&self) -> ConnId {
        self.finder.client.conn
    }

    /// When to call [`Connection::advance`].
    pub fn deadline(&self) -> Option<Time> {
        let snapshot = self.wants_snapshot.then(|| self.snapshot_limiter.next_at());
        let news = self.follower.as_ref().map(|follower| follower.due);
        [snapshot, news, self.finder.deadline()].into_iter().flatten().min()
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        if self.wants_snapshot && self.snapshot_limiter.spend(now) {
            self.wants_snapshot = false;
            self.finder.tell_room(now, Command::Resync(self.id()));
        }
        self.finder.search(now);
        self.send_news(now);
    }

    /// Brings the client up to date after its outbox overflowed.
    pub fn refresh(&mut self, now: Time) {
        if let Some(follower) = &mut self.follower {
            follower.forget();
        }
        let Client { conn, outbox, .. } = &self.finder.client;
        if !self.finder.room().is_some_and(|room| room.refresh(now, *conn, outbox)) {
            outbox.reopen();
        }
    }

    /// The connection has ended. A seat is kept for a while, unless the host has put its holder out.
    pub fn disconnect(mut self, now: Time) {
        self.server.people.remove(self.id());
        let profile = self.finder.client.profile.clone();
        if self.server.moderator.sanctions.check_entry(now, &profile).is_err() {
            self.finder.leave(now);
        }
        self.finder.tell_room(now, Command::Gone(self.id()));
        if self.trial_until.is_some_and(|until| now < until)
            && !self.server.people.is_connected(profile.id)
        {
            self.server.people.forget_visit(profile.id);
            self.server.store.forget(profile.id);
        }
    }

    /// Takes up any new name, also in a room where the player only watches.
    fn update_profile(&mut self, now: Time) {
        let Some(profile) = self.server.people.profile(self.id()) else { return };
        let before = std::mem::replace(&mut self.finder.client.profile, profile.clone());
        if let Some(name) = profile.name().filter(|&name| before.name() != Some(name)) {
            self.finder.tell_room(now, Command::Rename(profile.id, name.clone()));
        }
    }

    fn ping(&mut self, now: Time, stamp: u32, round_trip: Option<Millis>) {
        let client = &mut self.finder.client;
        client.outbox.deliver(Some(&codec::encode(&ServerMessage::Pong { stamp }).into()));
        if !self.ping_limiter.spend(now) {
            return;
        }
        // A ping that only wobbles is not worth a message to everyone in the room.
        let differs = |new: &Millis| {
            client.round_trip.is_none_or(|old| old.0.abs_diff(new.0) > 2 + old.0 / 8)
        };
        let news = round_trip.filter(differs);
        client.round_trip = news.or(client.round_trip);
        self.finder.tell_room(now, Command::Ping(self.id(), news));
        self.update_profile(now);
    }
}

#[cfg(test)]
mod tests;
