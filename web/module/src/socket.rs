//! The encryption of the socket that the scripts keep for the session.

use std::{collections::VecDeque, mem};

use minoduel_session::Session;
use minoduel_shared::{
    Time, codec,
    protocol::channel::{Channel, ChannelError, Handshake},
};

#[derive(Default)]
enum State {
    #[default]
    Closed,
    Opening(Handshake),
    Open(Channel),
}

#[derive(Default)]
pub struct Socket {
    state: State,
    /// Which of the session's sockets it is.
    pub number: Option<u32>,
    pub outgoing: VecDeque<Vec<u8>>,
}

/// What the scripts tell of it.
pub enum SocketEvent<'a> {
    Opened,
    Received(&'a [u8]),
    Closed(String),
}

impl Socket {
    pub fn handle(&mut self, now: Time, session: &mut Session, event: SocketEvent) {
        match event {
            SocketEvent::Opened => {
                let (handshake, frame) = Handshake::start();
                self.state = State::Opening(handshake);
                self.outgoing.push_back(frame);
            }
            SocketEvent::Received(frame) => {
                if let Err(why) = self.read(now, session, frame) {
                    session.disconnected(now, why.to_string());
                }
            }
            SocketEvent::Closed(reason) => {
                self.state = State::Closed;
                session.disconnected(now, reason);
            }
        }
    }

    fn read(&mut self, now: Time, session: &mut Session, frame: &[u8]) -> Result<(), ChannelError> {
        match mem::take(&mut self.state) {
            State::Closed => {}
            State::Opening(handshake) => {
                let (channel, key, info) = handshake.finish(frame)?;
                self.state = State::Open(channel);
                session.connected(now, key, info);
            }
            State::Open(mut channel) => {
                session.receive(now, &channel.open(frame)?);
                self.state = State::Open(channel);
            }
        }
        Ok(())
    }

    /// Queues what is due to be sent, and follows the session to any new socket.
    pub fn flush(&mut self, now: Time, session: &mut Session) {
        let messages = session.take_messages(now);
        if let State::Open(channel) = &mut self.state {
            self.outgoing.extend(messages.iter().map(|it| channel.seal(&codec::encode(it))));
        }
        if mem::replace(&mut self.number, session.socket()) != self.number {
            self.state = State::Closed;
        }
    }
}
