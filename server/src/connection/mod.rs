//! One client after its hello: answers what needs no room, and passes the rest to its room.

mod admission;
mod following;
mod identity;
mod queries;

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures::FutureExt;
use minoduel_platform::clock;
use minoduel_shared::{
    Time,
    protocol::{Anonymous, ClientMessage, Hello, JoinRequest, Millis, Role, ServerMessage, Token},
};

use self::following::Follower;
pub use self::queries::Query;
pub(crate) use self::queries::QueryTask;
use crate::{
    lobby::{Client, RoomFinder},
    origin::{Distance, Origin},
    outbox::{ConnId, Outbox},
    rate_limiter::RateLimiter,
    refusal::Refusal,
    room::{Command, MemberKind, RoomHandle},
    secret::SecretHash,
    state::ServerState,
    store::PlayerId,
};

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

pub struct Connection {
    server: Arc<ServerState>,
    finder: RoomFinder,
    claim: Option<Token>,
    /// Whether it has given the server's password, if there is one.
    is_admitted: bool,
    has_credentials: bool,
    device: Option<SecretHash>,
    follower: Option<Box<Follower>>,
    /// Whether the store has been asked about its name, and whether it has answered.
    is_identified: bool,
    is_name_settled: bool,
    /// A new name that is forgotten if the connection ends before this time.
    on_trial: Option<(PlayerId, Time)>,
    request_limiter: RateLimiter,
    room_limiter: RateLimiter,
    snapshot_limiter: RateLimiter,
    wants_snapshot: bool,
    ping_limiter: RateLimiter,
}

impl Connection {
    pub fn new(server: Arc<ServerState>, mut origin: Origin, hello: Hello, outbox: Outbox) -> Self {
        outbox.send(&ServerMessage::Welcome(server.welcome()));
        if hello.token == server.host_token {
            origin.distance = Distance::SameProgram;
        }
        let client = Client::new(server.register(outbox.clone()), origin, hello, outbox);
        Self {
            finder: RoomFinder::new(server.lobby.clone(), client),
            server,
            claim: None,
            is_admitted: false,
            has_credentials: false,
            device: None,
            is_name_settled: false,
            follower: None,
            is_identified: false,
            on_trial: None,
            request_limiter: RateLimiter::new(REQUESTS_PER_SECOND, REQUEST_BURST),
            room_limiter: RateLimiter::new(ROOM_REQUESTS_PER_SECOND, 2 * ROOM_REQUESTS_PER_SECOND),
            snapshot_limiter: RateLimiter::new(SNAPSHOTS_PER_SECOND, SNAPSHOT_BURST),
            wants_snapshot: false,
            ping_limiter: RateLimiter::new(PINGS_PER_SECOND, PINGS_PER_SECOND),
        }
    }

    /// One that is `anonymous` only watches, and has no name to settle.
    pub fn with_anonymity(mut self, anonymous: Option<Anonymous>) -> Self {
        (self.finder.client.anonymous, self.is_identified) = (anonymous, anonymous.is_some());
        self
    }

    /// With the version of the protocol that has been agreed.
    pub fn with_version(mut self, version: u32) -> Self {
        self.finder.client.version = version;
        self
    }

    /// Gives back a query for the store, so that this client's inputs need not wait for the disk.
    /// An error ends the connection.
    pub async fn handle(
        &mut self,
        now: Time,
        mut message: ClientMessage,
    ) -> Result<Option<Query>, Refusal> {
        self.screen(now, &mut message)?;
        let Client { conn, ref outbox, anonymous, .. } = self.finder.client;
        let knows_battles = self.finder.client.knows_battles();
        match message {
            ClientMessage::Inputs(_) => self.finder.tell_room(now, Command::Request(conn, message)),
            ClientMessage::Ping { stamp, round_trip } => self.ping(now, stamp, round_trip),
            ClientMessage::Hello(_) => return Err(Refusal::Unexpected("hello comes only once")),
            ClientMessage::Leave => self.finder.leave(now),
            ClientMessage::Resync => {
                self.wants_snapshot = true;
                self.advance(now);
            }
            ClientMessage::Claim(_)
            | ClientMessage::Chat(_)
            | ClientMessage::NextOpponent
            | ClientMessage::TakeRole(_)
            | ClientMessage::Enter(JoinRequest { role: Role::Play, .. })
                if anonymous.is_some() =>
            {
                outbox.refuse(&Refusal::Anonymous)
            }
            ClientMessage::Claim(_) if self.is_identified || self.claim.is_some() => {
                return Err(Refusal::Unexpected("a claim comes once, before entering a room"));
            }
            ClientMessage::Claim(token) => {
                (self.claim, self.finder.client.secret) = (Some(token), token.into());
                if self.is_admitted {
                    // Boxed so that every connection's task does not have to hold room for it.
                    Box::pin(self.identify(now)).await?;
                }
            }
            ClientMessage::Enter(request) if self.finder.is_return(&request) => {
                Box::pin(self.enter(now, request)).await?
            }
            ClientMessage::Enter(_)
            | ClientMessage::NextOpponent
            | ClientMessage::Credentials(_)
            | ClientMessage::Tournament(_)
            | ClientMessage::Host(_)
            | ClientMessage::ListWins
            | ClientMessage::TakeRole(_)
            | ClientMessage::ListRooms { .. }
            | ClientMessage::ListPlayers { .. }
            | ClientMessage::ListMatches { .. }
            | ClientMessage::FetchReplay { .. }
                if !self.request_limiter.spend(now) =>
            {
                self.finder.refuse(now, &Refusal::TooManyRequests(REQUESTS_PER_SECOND));
            }
            ClientMessage::Enter(request) => Box::pin(self.enter(now, request)).await?,
            ClientMessage::ListRooms { offset } => {
                let list = self.server.lobby.list(now);
                outbox.send(&match knows_battles {
                    true => ServerMessage::AllRooms(list.page(offset)),
                    false => ServerMessage::Rooms(list.page_of_duels(offset)),
                });
            }
            ClientMessage::NextOpponent => {
                if !self.is_identified {
                    Box::pin(self.identify(now)).await?;
                }
                self.finder.next_opponent(now);
            }
            ClientMessage::Credentials(credentials) => self.present(now, credentials)?,
            ClientMessage::Tournament(request) => {
                return Box::pin(self.ask_about_tournament(now, request)).await;
            }
            ClientMessage::Host(action) => {
                return Ok(self
                    .act_as_host(now, action)
                    .inspect_err(|why| self.finder.refuse(now, why))
                    .ok());
            }
            ClientMessage::ListWins => return Ok(Some(Query::Wins)),
            ClientMessage::ListPlayers { offset } => return Ok(Some(Query::Players { offset })),
            ClientMessage::ListMatches { offset } if knows_battles => {
                return Ok(Some(Query::History { offset }));
            }
            ClientMessage::ListMatches { offset } => return Ok(Some(Query::Duels { offset })),
            ClientMessage::FetchReplay { id, offset } => {
                return Ok(Some(Query::Replay { id, offset }));
            }
            _ if !self.room_limiter.spend(now) => {
                self.finder.refuse(now, &Refusal::TooManyRequests(ROOM_REQUESTS_PER_SECOND));
            }
            ClientMessage::Chat(_)
                if self.server.moderator.sanctions.is_muted(now, &self.profile()) =>
            {
                outbox.refuse(&Refusal::Muted);
            }
            message => {
                if matches!(message, ClientMessage::TakeRole(_)) {
                    self.finder.stay();
                }
                self.finder.tell_room(now, Command::Request(conn, message));
            }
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
            self.finder.tell_room(now, Command::Request(self.id(), ClientMessage::Resync));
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
        if self.server.moderator.sanctions.check_entry(now, &self.profile()).is_err() {
            self.finder.leave(now);
        }
        self.finder.tell_room(now, Command::Gone(self.id()));
        if let Some((player, _)) = self.on_trial.filter(|&(_, until)| now < until) {
            self.server.store.forget(player);
        }
    }

    fn ping(&mut self, now: Time, stamp: u32, round_trip: Option<Millis>) {
        let client = &mut self.finder.client;
        client.outbox.send(&ServerMessage::Pong { stamp });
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
    }

    async fn enter(&mut self, now: Time, request: JoinRequest) -> Result<(), Refusal> {
        if !self.is_identified {
            if !self.finder.is_return(&request) {
                self.finder.leave(now);
            }
            self.identify(now).await?;
        }
        self.finder.enter(now, request);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
