//! The server's end of one connection in a [`Hall`](super::Hall).

use std::collections::VecDeque;

use minoduel_server::{connection::Connection, identity::Origin, outbox::Outbox};
use minoduel_shared::{
    Time,
    protocol::{ClientMessage, Refusal, RequestId},
};

use super::{executor::Task, server::Server, store::Disk};

pub struct Socket {
    /// The session's number for it.
    pub(super) number: u32,
    pub(super) outbox: Outbox,
    /// What the client has sent, and the server has not read.
    pub(super) unread: VecDeque<ClientMessage>,
    /// From the hello to the welcome.
    admission: Option<Task<Result<Connection, Refusal>>>,
    /// From the welcome on.
    pub(super) connection: Option<Connection>,
    pub(super) unanswered: Vec<RequestId>,
}

impl Socket {
    pub(super) fn new(number: u32, outbox: Outbox) -> Self {
        let (unread, admission, connection, unanswered) = Default::default();
        Self { number, outbox, unread, admission, connection, unanswered }
    }

    /// Does the server's part: it reads what has come, unless the hello still waits for the store.
    pub(super) fn serve(&mut self, now: Time, server: &mut Server, disk: &Disk, origin: Origin) {
        loop {
            if let Some(admission) = &mut self.admission {
                match server.run(now, disk, admission) {
                    Some(Ok(connection)) => self.connection = Some(connection),
                    Some(Err(why)) => self.outbox.close(why),
                    None => return,
                }
                self.admission = None;
            }
            let Some(message) = self.unread.pop_front() else { break };
            if let ClientMessage::Request(id, _) = message {
                self.unanswered.push(id);
            }
            match (message, &mut self.connection) {
                (ClientMessage::Hello(hello), None) => {
                    self.admission = Some(server.admit(now, origin, *hello, &self.outbox));
                }
                (message, Some(connection)) => match connection.handle(now, message) {
                    Ok(Some(query)) => server.answer(now, disk, query, &self.outbox),
                    Ok(None) => {}
                    Err(why) => self.outbox.close(why),
                },
                (_, None) => assert!(self.outbox.closed().is_some(), "hello comes first"),
            }
        }
        if let Some(connection) = &mut self.connection {
            connection.advance(now);
        }
    }
}
