//! Someone who is looking for a room.

use std::sync::Arc;

use minoduel_shared::protocol::Millis;

use crate::{
    identity::Profile,
    outbox::{ConnId, Outbox},
};

/// What a room is told of whoever enters it.
pub struct Client {
    pub conn: ConnId,
    pub profile: Arc<Profile>,
    /// A room that they make is not to have a name of their choosing.
    pub is_muted: bool,
    pub round_trip: Option<Millis>,
    pub outbox: Outbox,
}

impl Client {
    pub fn new(conn: ConnId, profile: Arc<Profile>, outbox: Outbox) -> Self {
        Self { conn, profile, is_muted: false, round_trip: None, outbox }
    }
}
