//! Who owned which room when the server stopped. Its people make a room again when the server is
//! back, and whoever is quickest must not get it from its owner.

use std::{collections::HashMap, time::Duration};

use minoduel_shared::{Time, lockstep::MAX_OUTAGE, protocol::PlayerId, text::Name};
use serde::{Deserialize, Serialize};

use super::Lobby;
use crate::{store::Store, versioned};

const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
struct Document {
    version: u8,
    /// In seconds since 1970.
    stopped: u64,
    owners: Vec<(Name, u64)>,
}

#[derive(Default)]
pub(super) struct FormerOwners {
    by_room: HashMap<Name, PlayerId>,
    until: Time,
}

impl FormerOwners {
    /// With the time until which they can have it back.
    pub fn take(&mut self, room: &Name) -> Option<(PlayerId, Time)> {
        Some((self.by_room.remove(room)?, self.until))
    }
}

impl Lobby {
    pub const OWNERS_KEY: &str = "room-owners";

    /// For a server that is stopping in good order, and so saves no room.
    pub fn save_owners(&self, now: Time, stopped: u64, store: &Store) {
        let rooms = self.handles().into_iter();
        let owners = rooms.filter_map(|room| {
            room.inspect(|it| Some((it.name().clone(), it.owner_id(now)?.0)))?
        });
        let document = Document { version: VERSION, stopped, owners: owners.collect() };
        if !document.owners.is_empty() {
            store.keep(Self::OWNERS_KEY.to_owned(), Some(&document));
        }
    }

    pub(crate) fn restore_owners(
        &self,
        now: Time,
        unix_seconds: u64,
        json: &str,
    ) -> anyhow::Result<()> {
        let Document { stopped, owners, .. } = match versioned::of_document(json)? {
            VERSION => serde_json::from_str(json)?,
            newer => return Err(versioned::unknown(newer)),
        };
        let left =
            MAX_OUTAGE.saturating_sub(Duration::from_secs(unix_seconds.saturating_sub(stopped)));
        let by_room = owners.into_iter().map(|(room, owner)| (room, PlayerId(owner))).collect();
        self.rooms.lock().former_owners = FormerOwners { by_room, until: now + left };
        Ok(())
    }
}
