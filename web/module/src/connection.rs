//! The page's session, who it is connected as, and the socket that the scripts keep for it.

use std::collections::VecDeque;

use minoduel_frontend::{
    Context,
    online::{Online, ServerKind},
    session::{Session, Status},
};
use minoduel_shared::{
    Time, codec,
    protocol::{Anonymous, Hello, Name, Role, Token},
};

use crate::{random, view::SocketRequest};

#[derive(Clone, PartialEq)]
pub enum Identity {
    Anonymous(Anonymous),
    /// Someone who plays a bot before they have chosen a name.
    Guest(Token),
    Person(Name, Token),
}

impl Identity {
    fn hello(&self) -> Hello {
        let guest = || Name::lossy(&format!("guest {}", random::number() % 9000 + 1000));
        let (name, token) = match self {
            Self::Anonymous(_) => (guest(), random::token()),
            Self::Guest(token) => (guest(), *token),
            Self::Person(name, token) => (name.clone(), *token),
        };
        Hello { name, token, bot: false }
    }
}

pub struct Connection {
    pub online: Online,
    identity: Identity,
    /// The number of the socket that there should be, and how many there have been.
    socket: Option<u32>,
    sockets_so_far: u32,
    outgoing: VecDeque<Vec<u8>>,
}

impl Connection {
    pub fn new(cx: Context) -> Self {
        let identity = Identity::Anonymous(Anonymous::Viewer);
        let session = Session::new(cx.now, identity.hello(), None).outlasting_restarts();
        let online = Online::new(cx, session, ServerKind::Page, None);
        let mut connection =
            Self { online, identity, socket: None, sockets_so_far: 0, outgoing: VecDeque::new() };
        connection.reconnect(cx.now);
        connection
    }

    pub fn session(&self) -> &Session {
        self.online.session()
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(self.identity, Identity::Anonymous(_))
    }

    /// Whether the person has a seat or a place in a queue.
    pub fn has_place(&self) -> bool {
        self.session().room().is_some_and(|room| room.my_role() == Role::Play)
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.session().status(), Status::Failed(_))
    }

    pub fn connect_as(&mut self, now: Time, identity: Identity) {
        if identity != self.identity || self.has_failed() {
            self.identity = identity;
            self.reconnect(now);
        }
    }

    /// What has been said so far still goes out on the old socket.
    pub fn reconnect(&mut self, now: Time) {
        self.take_messages(now);
        let claims_name = matches!(self.identity, Identity::Person(..));
        self.online.session_mut().reconnect_as(now, self.identity.hello(), claims_name);
        self.socket = None;
    }

    pub fn closed(&mut self, now: Time, reason: String) {
        self.socket = None;
        self.online.session_mut().disconnected(now, reason);
    }

    fn take_messages(&mut self, now: Time) {
        self.outgoing
            .extend(self.online.session_mut().take_messages(now).iter().map(codec::encode));
    }

    /// Queues what is due to be sent, and gives the socket that there should be after that.
    pub fn flush(&mut self, now: Time) -> Option<SocketRequest> {
        self.take_messages(now);
        self.socket = self.session().wants_socket().then(|| {
            self.sockets_so_far += u32::from(self.socket.is_none());
            self.sockets_so_far
        });
        let path = match self.identity {
            Identity::Anonymous(kind) => format!("ws?anonymous={}", <&str>::from(kind)),
            Identity::Guest(_) | Identity::Person(..) => "ws".to_owned(),
        };
        Some(SocketRequest { number: self.socket?, path })
    }

    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        self.outgoing.pop_front()
    }
}
