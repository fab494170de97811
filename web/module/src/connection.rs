//! The page's session, who it is connected as, and the encryption of the socket that the scripts keep for it.

use std::{collections::VecDeque, mem};

use minoduel_frontend::{
    Context,
    online::{Online, ServerKind},
};
use minoduel_session::{Login, Session, Status};
use minoduel_shared::{
    Time, codec,
    protocol::{
        Role, Token, Who,
        channel::{Channel, ChannelError, Handshake},
    },
};

enum Socket {
    Closed,
    Opening(Handshake),
    Open(Channel),
}

pub struct Connection {
    pub online: Online,
    /// The tab's token, if the session has been given it.
    pub seat: Option<Token>,
    socket: Socket,
    socket_number: Option<u32>,
    outgoing: VecDeque<Vec<u8>>,
}

impl Connection {
    pub fn new(cx: Context) -> Self {
        let session = Session::new(cx.now, Login::new(Who::Viewer), None).outlasting_restarts();
        Self {
            online: Online::new(cx, session, ServerKind::Page, None),
            seat: None,
            socket: Socket::Closed,
            socket_number: None,
            outgoing: VecDeque::new(),
        }
    }

    pub fn session(&self) -> &Session {
        self.online.session()
    }

    pub fn is_anonymous(&self) -> bool {
        self.session().who().name().is_none()
    }

    /// Whether the person has a seat or a place in a queue.
    pub fn has_place(&self) -> bool {
        self.session().room().is_some_and(|room| room.my_role() == Role::Play)
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.session().status(), Status::Failed(_))
    }

    /// Makes a new connection, unless the one that there is will do.
    pub fn connect_as(&mut self, now: Time, who: Who, seat: Token) {
        let has_other_seat = self.seat.is_some_and(|given| given != seat);
        if who != *self.session().who() || has_other_seat || self.has_failed() {
            // What has been said so far still goes out on the old socket.
            self.seal_messages(now);
            self.seat = None;
            self.online.session_mut().reconnect_as(now, who);
        }
    }

    pub fn opened(&mut self) {
        let (handshake, frame) = Handshake::start();
        self.socket = Socket::Opening(handshake);
        self.outgoing.push_back(frame);
    }

    pub fn receive(&mut self, now: Time, frame: &[u8]) {
        if let Err(why) = self.read(now, frame) {
            self.closed(now, why.to_string());
        }
    }

    fn read(&mut self, now: Time, frame: &[u8]) -> Result<(), ChannelError> {
        let session = self.online.session_mut();
        match mem::replace(&mut self.socket, Socket::Closed) {
            Socket::Closed => {}
            Socket::Opening(handshake) => {
                let (channel, key, info) = handshake.finish(frame)?;
                self.socket = Socket::Open(channel);
                session.connected(now, key, info);
            }
            Socket::Open(mut channel) => {
                session.receive(now, &channel.open(frame)?);
                self.socket = Socket::Open(channel);
            }
        }
        Ok(())
    }

    pub fn closed(&mut self, now: Time, reason: String) {
        self.socket = Socket::Closed;
        self.online.session_mut().disconnected(now, reason);
    }

    fn seal_messages(&mut self, now: Time) {
        let messages = self.online.session_mut().take_messages(now);
        if let Socket::Open(channel) = &mut self.socket {
            self.outgoing.extend(messages.iter().map(|it| channel.seal(&codec::encode(it))));
        }
    }

    /// Queues what is due to be sent, and gives the number of the socket that there should be after that.
    pub fn flush(&mut self, now: Time) -> Option<u32> {
        self.seal_messages(now);
        let number = self.session().socket();
        if mem::replace(&mut self.socket_number, number) != number {
            self.socket = Socket::Closed;
        }
        number
    }

    pub fn next_frame(&mut self) -> Option<Vec<u8>> {
        self.outgoing.pop_front()
    }
}
