//! A client that runs inside the server. It is one like any other, less the socket: the same
//! session at one end, and the same connection at the other.

use std::{future::poll_fn, sync::Arc};

use minoduel_frontend::session::Session;
use minoduel_shared::{
    Time,
    protocol::{ClientMessage, Hello, JoinRequest, Millis, Name, Role, Token},
};

use super::Connection;
use crate::{
    outbox::{Item, Outbox},
    refusal::Refusal,
    room::{MemberKind, RoomHandle},
    state::ServerState,
};

pub struct LocalClient {
    pub session: Session,
    pub connection: Connection,
    outbox: Outbox,
    /// It was put in its room without asking, and nobody reads its session's events.
    is_placed: bool,
    /// The round trip to report, in place of its own, which is nothing.
    pub round_trip: Option<Millis>,
}

impl LocalClient {
    pub fn new(now: Time, server: Arc<ServerState>, hello: Hello, session: Session) -> Self {
        let (outbox, mut session) = (server.new_outbox(), session.without_replays());
        session.connected(now);
        let connection = Connection::new(server, hello, outbox.clone());
        Self { session, connection, outbox, is_placed: false, round_trip: None }
    }

    /// One of the server's own, put straight into `room`.
    pub fn placed(
        now: Time,
        server: Arc<ServerState>,
        room: RoomHandle,
        kind: MemberKind,
        name: &str,
    ) -> Result<Self, Refusal> {
        let hello = Hello { name: Name::lossy(name), token: Token(rand::random()), bot: true };
        let request =
            JoinRequest::new(None, if kind == MemberKind::Bot { Role::Play } else { Role::Watch });
        let session = Session::new(now, hello.clone(), Some(request.clone()));
        let mut client = Self { is_placed: true, ..Self::new(now, server, hello, session) };
        match client.connection.join(now, room, kind, request) {
            Ok(()) => Ok(client),
            Err(why) => {
                client.connection.disconnect(now);
                Err(why)
            }
        }
    }

    /// Does what is due, and hands over what the session has to say.
    pub async fn flush(&mut self, now: Time) -> Result<(), Refusal> {
        self.connection.advance(now);
        for message in self.session.take_messages(now) {
            let message = match message {
                ClientMessage::Hello(_) => continue,
                ClientMessage::Enter(_) if self.is_placed => continue,
                ClientMessage::Ping { stamp, round_trip } => {
                    ClientMessage::Ping { stamp, round_trip: self.round_trip.or(round_trip) }
                }
                other => other,
            };
            if let Some(query) = self.connection.handle(now, message).await? {
                query.spawn(self.connection.server.clone(), self.outbox.clone());
            }
        }
        // With no network in between, only a fault makes a session give up its connection.
        self.session.wants_socket().then_some(()).ok_or(Refusal::RoomFailed)
    }

    pub fn deadline(&self) -> Option<Time> {
        self.session.deadline().into_iter().chain(self.connection.deadline()).min()
    }

    /// Waits for something to give to [`LocalClient::take`].
    pub fn next(&self) -> impl Future<Output = Item> + use<> {
        let outbox = self.outbox.clone();
        poll_fn(move |cx| outbox.poll_next(cx))
    }

    pub fn take(&mut self, now: Time, item: Item) -> Result<(), Refusal> {
        match item {
            Item::Message(bytes) => self.session.receive(now, &bytes),
            Item::Overflowed => self.connection.refresh(now),
            Item::Closed(why) => return Err(why),
        }
        while self.is_placed && self.session.poll_event().is_some() {}
        Ok(())
    }
}
