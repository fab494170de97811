//! Telling a room's members, in the order in which things happened.

use bytes::Bytes;
use minoduel_shared::{
    Time, codec,
    protocol::{Notice, ServerMessage},
};

use super::Common;
use crate::room::{
    interface::{Audience, Delivery},
    member_id::MemberId,
};

impl Common {
    pub fn notify(&mut self, id: MemberId, notice: Notice) {
        if let Some(conn) = self.roster[id].conn {
            self.publisher.send(conn, &ServerMessage::Notice(notice));
        }
    }

    pub fn notify_all(&mut self, notice: Notice) {
        self.broadcast(&ServerMessage::Notice(notice));
    }

    pub fn broadcast(&mut self, message: &ServerMessage) {
        self.send_held_frames();
        self.post(Audience::Everyone, codec::encode(message).into());
    }

    /// Whatever else is said must come after the frames before it.
    pub fn send_held_frames(&mut self) {
        let held = self.active.as_mut().map(|active| active.referee_mut().take_held_frames());
        for (audience, message) in held.into_iter().flatten() {
            self.post(audience, codec::encode(&message).into());
        }
    }

    /// Sends ahead of any frames that are being gathered.
    pub(super) fn post(&mut self, audience: Audience, message: Bytes) {
        let seats = self.seating.seated().filter_map(|id| self.roster[id].conn);
        self.publisher.broadcast(seats, audience, message);
    }

    pub fn send_snapshot(&mut self, now: Time, id: MemberId) {
        self.send_held_frames();
        if let (Some(active), Some(conn)) = (&mut self.active, self.roster[id].conn) {
            self.publisher.deliver(Delivery::Send(conn, active.snapshot(now, Some(id))));
        }
    }

    /// Each seat gets its own, and the rest share one.
    pub fn send_snapshots(&mut self, now: Time) {
        for id in self.seating.seated().collect::<Vec<_>>() {
            self.send_snapshot(now, id);
        }
        if let Some(snapshot) = self.active.as_mut().map(|active| active.snapshot(now, None)) {
            self.post(Audience::Spectators, snapshot);
        }
    }
}
