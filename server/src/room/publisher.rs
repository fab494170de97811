//! What a room has yet to say, and when it next tells its state.

use std::time::Duration;

use bytes::Bytes;
use minoduel_shared::{Time, codec, protocol::ServerMessage};

use super::interface::{Audience, Delivery, Output};
use crate::outbox::ConnId;

#[derive(Debug, Default)]
pub(super) struct Publisher {
    outputs: Vec<Output>,
    /// The connections that the broadcaster has in the seats.
    seats: Vec<ConnId>,
    pub state_changed: bool,
    pub pings_changed: bool,
    pub listing_changed: bool,
    not_before: Time,
}

impl Publisher {
    pub fn push(&mut self, output: Output) {
        self.outputs.push(output);
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    pub fn deliver(&mut self, delivery: Delivery) {
        if let Delivery::Release(conn) = delivery {
            self.seats.retain(|&seated| seated != conn);
        }
        self.push(Output::Delivery(delivery));
    }

    pub fn send(&mut self, conn: ConnId, message: &ServerMessage) {
        self.deliver(Delivery::Send(conn, codec::encode(message).into()));
    }

    /// `seats` are the connections that have one now.
    pub fn broadcast(
        &mut self,
        seats: impl Iterator<Item = ConnId> + Clone,
        audience: Audience,
        message: Bytes,
    ) {
        if !seats.clone().eq(self.seats.iter().copied()) {
            self.seats = seats.collect();
            self.deliver(Delivery::Seats(self.seats.clone()));
        }
        self.deliver(Delivery::Broadcast(audience, message));
    }

    /// When the state or the pings are to be told.
    pub fn deadline(&self) -> Option<Time> {
        if self.state_changed || self.pings_changed { Some(self.not_before) } else { None }
    }

    /// Both have been told, and will not be again for this long.
    pub fn rest(&mut self, now: Time, pause: Duration) {
        (self.state_changed, self.pings_changed, self.not_before) = (false, false, now + pause);
    }
}
