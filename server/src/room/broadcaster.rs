//! The outboxes of those in a room. The seats are written to at once. Everyone else follows a
//! feed, so the size of a crowd costs the room nothing.

use std::{collections::HashMap, sync::Arc};

use super::interface::{Audience, Delivery};
use crate::outbox::{ConnId, Feed, Outbox};

#[derive(Default)]
pub struct Broadcaster {
    outboxes: HashMap<ConnId, Outbox>,
    seats: Vec<(ConnId, Outbox)>,
    pub(super) feed: Arc<Feed>,
}

impl Broadcaster {
    /// Makes the connection known, for the room to admit.
    pub fn add(&mut self, conn: ConnId, outbox: Outbox) {
        self.outboxes.insert(conn, outbox);
    }

    pub fn get(&self, conn: ConnId) -> Option<&Outbox> {
        self.outboxes.get(&conn)
    }

    pub fn deliver(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Admit(conn) => {
                if let Some(outbox) = self.get(conn) {
                    outbox.reopen();
                    self.update_subscription(conn);
                }
            }
            Delivery::Seats(conns) => {
                let seats = conns
                    .iter()
                    .filter_map(|&conn| Some((conn, self.get(conn)?.clone())))
                    .collect();
                let before = std::mem::replace(&mut self.seats, seats);
                let before = before.into_iter().map(|(conn, _)| conn);
                before.chain(conns).for_each(|conn| self.update_subscription(conn));
            }
            Delivery::Send(conn, message) => {
                if let Some(outbox) = self.get(conn) {
                    outbox.push(message);
                }
            }
            Delivery::Broadcast(audience, message) => {
                if audience != Audience::Spectators {
                    self.seats.iter().for_each(|(_, outbox)| outbox.deliver(Some(&message)));
                }
                if audience != Audience::Seats {
                    self.feed.publish(message);
                }
            }
            Delivery::Release(conn) => drop(self.remove(conn)),
            Delivery::Close(conn, why) => {
                if let Some(outbox) = self.remove(conn) {
                    outbox.close(why);
                }
            }
        }
    }

    /// Lets everyone go, and gives their outboxes.
    pub(super) fn remove_all(&mut self) -> Vec<Outbox> {
        let conns: Vec<_> = self.outboxes.keys().copied().collect();
        conns.into_iter().filter_map(|conn| self.remove(conn)).collect()
    }

    fn update_subscription(&self, conn: ConnId) {
        let is_seated = self.seats.iter().any(|(seated, _)| *seated == conn);
        match self.get(conn) {
            Some(outbox) if !is_seated => self.feed.subscribe(conn, outbox),
            _ => self.feed.unsubscribe(conn),
        }
    }

    fn remove(&mut self, conn: ConnId) -> Option<Outbox> {
        self.seats.retain(|(seated, _)| *seated != conn);
        self.feed.unsubscribe(conn);
        self.outboxes.remove(&conn)
    }
}
