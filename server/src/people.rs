//! Everyone who is connected.

use std::{collections::HashMap, sync::Arc};

use minoduel_shared::protocol::ServerMessage;
use parking_lot::Mutex;

use crate::{
    outbox::{ConnId, Outbox},
    profile::Profile,
};

/// Those who have been let in have a profile.
type Connected = (Outbox, Option<Arc<Profile>>);

#[derive(Default)]
pub struct People(Mutex<HashMap<ConnId, Connected>>);

impl People {
    pub fn add(&self, conn: ConnId, outbox: Outbox) {
        self.0.lock().insert(conn, (outbox, None));
    }

    pub fn describe(&self, conn: ConnId, profile: Profile) {
        if let Some((_, known)) = self.0.lock().get_mut(&conn) {
            *known = Some(Arc::new(profile));
        }
    }

    pub fn remove(&self, conn: ConnId) {
        self.0.lock().remove(&conn);
    }

    pub fn outboxes(&self) -> Vec<Outbox> {
        self.0.lock().values().map(|(outbox, _)| outbox.clone()).collect()
    }

    /// Those who have been let in.
    pub fn admitted(&self) -> Vec<(Arc<Profile>, Outbox)> {
        let all = self.0.lock();
        all.values()
            .filter_map(|(outbox, profile)| Some((profile.clone()?, outbox.clone())))
            .collect()
    }

    pub fn tell_all(&self, message: &ServerMessage) {
        self.admitted().iter().for_each(|(_, outbox)| outbox.send(message));
    }
}
