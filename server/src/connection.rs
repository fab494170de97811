//! One client after its hello: answers what needs no room, and passes the rest to its room.

use std::{sync::Arc, time::Duration};

use minoduel_shared::{
    Time,
    protocol::{ClientMessage, Hello, JoinRequest, Millis, ServerMessage, Token},
};

use crate::{
    lobby::RoomAssignment,
    outbox::Outbox,
    rate_limiter::RateLimiter,
    records,
    refusal::Refusal,
    room::{Arrival, Command, ConnId, MemberKind, runner::RoomHandle},
    state::ServerState,
    store::PlayerId,
};

/// These requests take the lobby's lock or the store's time, and entering can guess at a password.
const LOBBY_REQUESTS_PER_SECOND: u32 = 10;
/// Enough to page through the longest list in one go.
const LOBBY_BURST: u32 = 50;
/// Well inside a countdown, so a waiting spectator misses nothing.
const SEARCH_INTERVAL: Duration = Duration::from_millis(500);
/// How long someone who follows matches is left to look at a result.
const LINGER: Duration = Duration::from_secs(6);

/// A spectator's entry that is looked at again from time to time.
struct Seeking {
    entry: JoinRequest,
    due: Time,
    /// When the present room last had a match on.
    last_played: Option<Time>,
}

pub struct Connection {
    server: Arc<ServerState>,
    conn: ConnId,
    hello: Hello,
    /// Once the name is settled, the player who owns it, unless this is a guest.
    player: Option<Option<PlayerId>>,
    outbox: Outbox,
    room: Option<RoomHandle>,
    seeking: Option<Box<Seeking>>,
    round_trip: Option<Millis>,
    request_limiter: RateLimiter,
}

impl Connection {
    pub fn new(server: Arc<ServerState>, hello: Hello, outbox: Outbox) -> Self {
        outbox.send(&ServerMessage::Welcome(server.welcome.clone()));
        Self {
            conn: server.register(outbox.clone()),
            server,
            hello,
            outbox,
            player: None,
            room: None,
            seeking: None,
            round_trip: None,
            request_limiter: RateLimiter::new(LOBBY_REQUESTS_PER_SECOND, LOBBY_BURST),
        }
    }

    /// An error ends the connection.
    pub async fn handle(&mut self, now: Time, message: ClientMessage) -> Result<(), Refusal> {
        match message {
            ClientMessage::Hello(_) => return Err(Refusal::Unexpected("hello comes only once")),
            ClientMessage::Ping { stamp, round_trip } => {
                self.outbox.send(&ServerMessage::Pong { stamp });
                if let Some(round_trip) = round_trip.filter(|&new| self.differs_much(new)) {
                    self.round_trip = Some(round_trip);
                    self.tell_room(Command::RoundTrip(self.conn, round_trip));
                }
            }
            ClientMessage::ListRooms { .. }
            | ClientMessage::Enter(_)
            | ClientMessage::ListPlayers { .. }
            | ClientMessage::ListMatches { .. }
            | ClientMessage::FetchReplay { .. }
                if !self.request_limiter.spend(now) =>
            {
                self.refuse(&Refusal::TooManyRequests(LOBBY_REQUESTS_PER_SECOND));
            }
            ClientMessage::ListRooms { offset } => {
                self.outbox.send(&ServerMessage::Rooms(self.server.lobby.page(offset)));
            }
            ClientMessage::ListPlayers { .. }
            | ClientMessage::ListMatches { .. }
            | ClientMessage::FetchReplay { .. } => {
                // In a task of its own, so that this client's inputs do not wait for the disk.
                let (server, outbox) = (self.server.clone(), self.outbox.clone());
                tokio::spawn(async move {
                    let answer = records::answer(&server.store, message).await;
                    outbox.send(&answer.unwrap_or_else(|why| ServerMessage::Refused(why.notice())));
                });
            }
            ClientMessage::Claim(_) if self.player.is_some() => {
                return Err(Refusal::Unexpected("a claim comes once, before entering a room"));
            }
            ClientMessage::Claim(token) => Box::pin(self.identify(Some(token))).await,
            // Boxed so that every connection's task does not have to hold room for it.
            ClientMessage::Enter(entry) => Box::pin(self.enter(now, entry)).await,
            ClientMessage::Leave => {
                self.seeking = None;
                self.leave();
            }
            message => {
                if matches!(message, ClientMessage::TakeRole(_)) && self.room.is_some() {
                    self.seeking = None;
                }
                self.tell_room(Command::Request(self.conn, message));
            }
        }
        Ok(())
    }

    pub fn room(&self) -> Option<&RoomHandle> {
        self.room.as_ref()
    }

    /// When to call [`Connection::seek`].
    pub fn deadline(&self) -> Option<Time> {
        self.seeking.as_ref().map(|seeking| seeking.due)
    }

    /// Takes a spectator to the room that they wait for, or on to the next match.
    pub fn seek(&mut self, now: Time) {
        let Some(mut seeking) = self.seeking.take() else { return };
        seeking.due = now + SEARCH_INTERVAL;
        let here = self.room.as_ref().and_then(|room| self.server.lobby.summary(room.id()));
        if here.as_ref().is_some_and(|room| room.playing) {
            seeking.last_played = Some(now);
        }
        if here.is_none() || seeking.last_played.is_none_or(|at| now >= at + LINGER) {
            let in_use = here.as_ref().is_some_and(|room| !room.players.is_empty());
            let assignment =
                self.server.lobby.route(&self.server, &self.hello, &seeking.entry).ok().flatten();
            let playing = |assignment: &RoomAssignment| {
                let moves = Some(assignment.room.id()) != self.room.as_ref().map(RoomHandle::id);
                moves
                    && self
                        .server
                        .lobby
                        .summary(assignment.room.id())
                        .is_some_and(|room| room.playing)
            };
            match assignment.filter(|assignment| !in_use || playing(assignment)) {
                Some(assignment) => {
                    self.leave();
                    seeking.last_played = None;
                    let refused = self.go(assignment, &seeking.entry).err();
                    // Someone who follows matches tries again; there may be room next time.
                    if seeking.entry.room.is_some() && refused != Some(Refusal::RoomClosed) {
                        return refused.iter().for_each(|refusal| self.refuse(refusal));
                    }
                    if refused.is_some() {
                        self.outbox.send(&ServerMessage::Waiting);
                    }
                }
                None if !in_use && self.room.is_some() => {
                    self.leave();
                    self.outbox.send(&ServerMessage::Waiting);
                }
                None => {}
            }
        }
        self.seeking = Some(seeking);
    }

    async fn identify(&mut self, claim: Option<Token>) {
        let (identity, player) =
            records::identify(&self.server.store, &self.hello.name, claim).await;
        self.player = Some(player);
        if let Some(identity) = identity {
            self.hello.name = identity.name.clone();
            self.outbox.send(&ServerMessage::Identity(identity));
        }
    }

    async fn enter(&mut self, now: Time, entry: JoinRequest) {
        if self.player.is_none() {
            self.identify(None).await;
        }
        self.seeking = None;
        self.leave();
        let outcome = loop {
            match self.server.lobby.route(&self.server, &self.hello, &entry) {
                Ok(Some(assignment)) => match self.go(assignment, &entry) {
                    // It emptied as we came. It is off the list now, so the next try differs.
                    Err(Refusal::RoomClosed) => tokio::task::yield_now().await,
                    outcome => break outcome,
                },
                other => break other.map(drop),
            }
        };
        match outcome {
            Err(refusal) => self.refuse(&refusal),
            Ok(()) if self.room.is_none() || MemberKind::of(&entry) == MemberKind::Follower => {
                let due = now + SEARCH_INTERVAL;
                self.seeking = Some(Box::new(Seeking { entry, due, last_played: None }));
                if self.room.is_none() {
                    self.outbox.send(&ServerMessage::Waiting);
                }
            }
            Ok(()) => {}
        }
    }

    fn go(&mut self, assignment: RoomAssignment, entry: &JoinRequest) -> Result<(), Refusal> {
        self.join(assignment.room, MemberKind::of(entry), entry.clone())?;
        drop(assignment.reservation);
        assignment
            .offer
            .into_iter()
            .for_each(|room| self.outbox.send(&ServerMessage::QueueOffer(room)));
        Ok(())
    }

    pub fn join(
        &mut self,
        room: RoomHandle,
        kind: MemberKind,
        entry: JoinRequest,
    ) -> Result<(), Refusal> {
        let (conn, hello, round_trip) = (self.conn, self.hello.clone(), self.round_trip);
        let arrival =
            Arrival { conn, hello, player: self.player.flatten(), kind, entry, round_trip };
        room.enter(arrival, self.outbox.clone())?;
        self.room = Some(room);
        Ok(())
    }

    fn leave(&mut self) {
        if let Some(room) = self.room.take() {
            room.tell(Command::Request(self.conn, ClientMessage::Leave));
        }
    }

    /// Brings the client up to date after its outbox overflowed.
    pub fn refresh(&mut self) {
        match &self.room {
            Some(room) if room.refresh(self.conn, self.outbox.clone()) => {}
            _ => self.outbox.reopen(),
        }
    }

    /// The connection has ended. A seat is kept for a while.
    pub fn disconnect(self) {
        self.server.clients.lock().remove(&self.conn);
        self.tell_room(Command::Gone(self.conn));
    }

    fn tell_room(&self, command: Command) {
        if let Some(room) = &self.room {
            room.tell(command);
        }
    }

    fn refuse(&self, refusal: &Refusal) {
        self.outbox.send(&ServerMessage::Refused(refusal.notice()));
    }

    /// A ping that only wobbles is not worth a message to everyone in the room.
    fn differs_much(&self, new: Millis) -> bool {
        self.round_trip.is_none_or(|old| old.0.abs_diff(new.0) > 2 + old.0 / 8)
    }
}
