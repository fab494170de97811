//! One client after its hello: answers what needs no room, and passes the rest to its room.

mod records;

use std::sync::Arc;

use minoduel_shared::{
    Time,
    protocol::{Anonymous, ClientMessage, Hello, JoinRequest, Millis, Role, ServerMessage, Token},
};

pub use records::Query;

use crate::{
    lobby::{Client, RoomFinder},
    outbox::Outbox,
    rate_limiter::RateLimiter,
    refusal::Refusal,
    room::{Command, MemberKind, RoomHandle},
    state::ServerState,
};

/// These requests take the lobby's lock or the store's time, and entering can guess at a password.
const LOBBY_REQUESTS_PER_SECOND: u32 = 10;
/// Enough to page through the longest list in one go.
const LOBBY_BURST: u32 = 50;

pub struct Connection {
    server: Arc<ServerState>,
    finder: RoomFinder,
    /// Whether its name is settled.
    is_identified: bool,
    request_limiter: RateLimiter,
}

impl Connection {
    pub fn new(server: Arc<ServerState>, hello: Hello, outbox: Outbox) -> Self {
        outbox.send(&ServerMessage::Welcome(server.welcome.clone()));
        let conn = server.register(outbox.clone());
        let client =
            Client { conn, hello, anonymous: None, player: None, round_trip: None, outbox };
        Self {
            finder: RoomFinder::new(server.lobby.clone(), client),
            server,
            is_identified: false,
            request_limiter: RateLimiter::new(LOBBY_REQUESTS_PER_SECOND, LOBBY_BURST),
        }
    }

    /// One that is `anonymous` only watches, and has no name to settle.
    pub fn with_anonymity(mut self, anonymous: Option<Anonymous>) -> Self {
        (self.finder.client.anonymous, self.is_identified) = (anonymous, anonymous.is_some());
        self
    }

    /// Gives back a query for the store, so that this client's inputs need not wait for the disk.
    /// An error ends the connection.
    pub async fn handle(
        &mut self,
        now: Time,
        message: ClientMessage,
    ) -> Result<Option<Query>, Refusal> {
        let Client { conn, ref outbox, anonymous, .. } = self.finder.client;
        match message {
            ClientMessage::Hello(_) => return Err(Refusal::Unexpected("hello comes only once")),
            ClientMessage::Ping { stamp, round_trip } => {
                outbox.send(&ServerMessage::Pong { stamp });
                if let Some(round_trip) = round_trip.filter(|&new| self.differs_much(new)) {
                    self.finder.client.round_trip = Some(round_trip);
                    self.finder.tell_room(now, Command::RoundTrip(conn, round_trip));
                }
            }
            ClientMessage::Claim(_)
            | ClientMessage::Chat(_)
            | ClientMessage::TakeRole(_)
            | ClientMessage::Enter(JoinRequest { role: Role::Play, .. })
                if anonymous.is_some() =>
            {
                outbox.refuse(&Refusal::Anonymous)
            }
            ClientMessage::ListRooms { .. }
            | ClientMessage::Enter(_)
            | ClientMessage::ListPlayers { .. }
            | ClientMessage::ListMatches { .. }
            | ClientMessage::FetchReplay { .. }
                if !self.request_limiter.spend(now) =>
            {
                outbox.refuse(&Refusal::TooManyRequests(LOBBY_REQUESTS_PER_SECOND));
            }
            ClientMessage::ListRooms { offset } => {
                outbox.send(&ServerMessage::Rooms(self.server.lobby.page(offset)));
            }
            ClientMessage::ListPlayers { offset } => return Ok(Some(Query::Players { offset })),
            ClientMessage::ListMatches { offset } => return Ok(Some(Query::Matches { offset })),
            ClientMessage::FetchReplay { id, offset } => {
                return Ok(Some(Query::Replay { id, offset }));
            }
            ClientMessage::Claim(_) if self.is_identified => {
                return Err(Refusal::Unexpected("a claim comes once, before entering a room"));
            }
            // Boxed so that every connection's task does not have to hold room for it.
            ClientMessage::Claim(token) => Box::pin(self.identify(Some(token))).await,
            ClientMessage::Enter(request) => Box::pin(self.enter(now, request)).await,
            ClientMessage::Leave => self.finder.leave(now),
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

    /// When to call [`Connection::advance`].
    pub fn deadline(&self) -> Option<Time> {
        self.finder.deadline()
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        self.finder.search(now);
    }

    /// Brings the client up to date after its outbox overflowed.
    pub fn refresh(&mut self, now: Time) {
        let Client { conn, outbox, .. } = &self.finder.client;
        if !self.finder.room().is_some_and(|room| room.refresh(now, *conn, outbox.clone())) {
            outbox.reopen();
        }
    }

    /// The connection has ended. A seat is kept for a while.
    pub fn disconnect(self, now: Time) {
        let conn = self.finder.client.conn;
        self.server.clients.lock().remove(&conn);
        self.finder.tell_room(now, Command::Gone(conn));
    }

    async fn identify(&mut self, claim: Option<Token>) {
        let client = &mut self.finder.client;
        let (identity, player) =
            records::identify(&self.server.store, &client.hello.name, claim).await;
        (self.is_identified, client.player) = (true, player);
        if let Some(identity) = identity {
            client.hello.name = identity.name.clone();
            client.outbox.send(&ServerMessage::Identity(identity));
        }
    }

    async fn enter(&mut self, now: Time, request: JoinRequest) {
        if !self.is_identified {
            self.identify(None).await;
        }
        self.finder.enter(now, request);
    }

    /// A ping that only wobbles is not worth a message to everyone in the room.
    fn differs_much(&self, new: Millis) -> bool {
        self.finder.client.round_trip.is_none_or(|old| old.0.abs_diff(new.0) > 2 + old.0 / 8)
    }
}
