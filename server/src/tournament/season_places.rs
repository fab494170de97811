//! Where players stand in a season, to seed a tournament by.

use std::collections::HashMap;

use minoduel_shared::protocol::PlayerId;

use super::entrants::Entrant;
use crate::identity::NameKey;

#[derive(Debug, Default)]
pub(super) struct SeasonPlaces {
    pub by_id: HashMap<PlayerId, u32>,
    pub by_name: HashMap<NameKey, u32>,
}

impl SeasonPlaces {
    pub fn of(&self, entrant: &Entrant) -> Option<u32> {
        let by_id = entrant.player.and_then(|id| self.by_id.get(&id));
        by_id.or_else(|| self.by_name.get(&NameKey::of(&entrant.name))).copied()
    }
}
