//! A client that runs inside the server. It is one like any other, less the socket: the same
//! session at one end, and the same connection at the other.

use std::{future::poll_fn, sync::Arc};

use minoduel_shared::{
    Time,
    lockstep::Session,
    protocol::{ClientMessage, Hello, JoinRequest, Millis, Name, Role, ServerMessage, Token},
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
    /// It was put in its room without asking.
    placed: bool,
    /// The round trip to report, in place of its own, which is nothing.
    pub round_trip: Option<Millis>,
}

impl LocalClient {
    pub fn new(server: Arc<ServerState>, hello: Hello, session: Session) -> Self {
        let (outbox, mut session) = (server.new_outbox(), session.without_replays());
        session.connected();
        Self {
            session,
            connection: Connection::new(server, hello, outbox.clone()),
            outbox,
            placed: false,
            round_trip: None,
        }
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
        let entry =
            JoinRequest::new(None, if kind == MemberKind::Bot { Role::Play } else { Role::Watch });
        let session = Session::new(hello.clone(), Some(entry.clone()));
        let mut local = Self { placed: true, ..Self::new(server, hello, session) };
        match local.connection.join(now, room, kind, entry) {
            Ok(()) => Ok(local),
            Err(why) => {
                local.connection.disconnect(now);
                Err(why)
            }
        }
    }

    /// Ends the ticks that are due, and hands over what the session has to say.
    pub async fn flush(&mut self, now: Time) -> Result<(), Refusal> {
        self.connection.advance(now);
        for message in self.session.take_messages(now) {
            let message = match message {
                ClientMessage::Hello(_) => continue,
                ClientMessage::Enter(_) if self.placed => continue,
                ClientMessage::Ping { stamp, round_trip } => {
                    ClientMessage::Ping { stamp, round_trip: self.round_trip.or(round_trip) }
                }
                other => other,
            };
            if let Some(query) = self.connection.handle(now, message).await? {
                query.spawn(self.connection.server.clone(), self.outbox.clone());
            }
        }
        Ok(())
    }

    pub fn deadline(&self) -> Option<Time> {
        self.session.deadline().into_iter().chain(self.connection.deadline()).min()
    }

    /// Waits for something to give to [`LocalClient::take`].
    pub fn next(&self) -> impl Future<Output = Item> + use<> {
        let outbox = self.outbox.clone();
        poll_fn(move |cx| outbox.poll_next(cx))
    }

    /// Gives an item to the session, and returns the message in it.
    pub fn take(&mut self, now: Time, item: Item) -> Result<Option<ServerMessage>, Refusal> {
        match item {
            Item::Message(bytes) => {
                let message = minoduel_shared::codec::decode(&bytes).map_err(Refusal::Malformed)?;
                self.session.handle(now, &message).map_err(|_| Refusal::RoomFailed)?;
                Ok(Some(message))
            }
            Item::Overflowed => {
                self.connection.refresh(now);
                Ok(None)
            }
            Item::Closed(why) => Err(why),
        }
    }
}
