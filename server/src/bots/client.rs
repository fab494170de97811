//! A client that runs inside the server. It is one like any other, less the socket: the same
//! session at one end, and the same connection at the other.

use std::{future::poll_fn, sync::Arc};

use minoduel_session::Session;
use minoduel_shared::{
    Time,
    protocol::{
        ClientMessage, Hello, JoinRequest, Name, Refusal, Reply, Request, Role, Token, Who,
    },
};

use crate::{
    connection::Connection,
    outbox::{Item, Outbox},
    state::ServerState,
};

pub struct LocalClient<'a> {
    pub session: Session,
    pub connection: &'a mut Connection,
    outbox: Outbox,
}

impl<'a> LocalClient<'a> {
    pub fn new(
        now: Time,
        server: Arc<ServerState>,
        name: &str,
        slot: &'a mut Option<Connection>,
    ) -> Self {
        let hello = Hello::new(Who::Bot(Name::lossy(name)), Token(rand::random()));
        let (request, outbox) = (JoinRequest::new(None, Role::Play), server.new_outbox());
        let mut session = Session::with_hello(now, hello.clone(), Some(request)).without_replays();
        let (key, info) = server.introduction();
        session.connected(now, key.public(), info);
        let connection = Connection::local(server, &hello, outbox.clone());
        Self { session, connection: slot.insert(connection), outbox }
    }

    /// Does what is due, and hands over what the session has to say.
    pub fn flush(&mut self, now: Time) -> Result<(), Refusal> {
        for message in self.session.take_messages(now) {
            // It was put in its room without these, and it asks nothing of the store.
            match message {
                ClientMessage::Hello(_) => {}
                ClientMessage::Request(id, Request::Enter(_)) => {
                    self.outbox.answer(id, Ok(Reply::Ok))
                }
                message => _ = self.connection.handle(now, message)?,
            }
        }
        self.connection.advance(now);
        // With no network in between, only a fault makes a session give up its connection.
        self.session.wants_socket().then_some(()).ok_or(Refusal::RoomFailed)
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
        while self.session.poll_event().is_some() {}
        Ok(())
    }
}
