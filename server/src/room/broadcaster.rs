//! The outboxes of those in a room.

use std::{collections::HashMap, sync::Arc};

use bytes::Bytes;
use minoduel_shared::{codec, protocol::ServerMessage};

use super::ConnId;
use crate::outbox::Outbox;

#[derive(Default)]
pub(super) struct Broadcaster {
    outboxes: HashMap<ConnId, Outbox>,
    /// The last list of recipients, looked up. Frame after frame goes to the very same list.
    route: Option<(Arc<[ConnId]>, Vec<Outbox>)>,
}

impl Broadcaster {
    /// Returns whether the connection is new here.
    pub fn add(&mut self, conn: ConnId, outbox: Outbox) -> bool {
        self.route = None;
        self.outboxes.insert(conn, outbox).is_none()
    }

    pub fn remove(&mut self, conn: ConnId) -> Option<Outbox> {
        self.route = None;
        self.outboxes.remove(&conn)
    }

    pub fn get(&self, conn: ConnId) -> Option<&Outbox> {
        self.outboxes.get(&conn)
    }

    pub fn send(&mut self, conns: Arc<[ConnId]>, message: &ServerMessage) {
        self.route.take_if(|(last, _)| !Arc::ptr_eq(last, &conns));
        let (_, outboxes) = self.route.get_or_insert_with(|| {
            let outboxes =
                conns.iter().filter_map(|conn| self.outboxes.get(conn)).cloned().collect();
            (conns, outboxes)
        });
        // The players come first. A crowd's writes are left to its own tasks, so that the room is
        // soon free for the next input.
        let bytes = Bytes::from(codec::encode(message));
        outboxes.iter().take(2).for_each(|outbox| outbox.deliver(&bytes));
        outboxes.iter().skip(2).for_each(|outbox| outbox.push(bytes.clone()));
    }

    pub fn send_to_all(&mut self, message: &ServerMessage) {
        self.send(self.outboxes.keys().copied().collect(), message);
    }
}
