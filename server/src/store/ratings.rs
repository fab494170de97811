//! The ladder's ratings, in memory, for rooms that balance teams and cannot wait for a disk.

use std::{collections::HashMap, sync::Arc};

use minoduel_shared::protocol::PlayerId;
use parking_lot::Mutex;
use rusqlite::Connection;
use skillratings::glicko2::Glicko2Rating;

use super::players;

#[derive(Clone, Debug, Default)]
pub struct Ratings(Arc<Mutex<HashMap<PlayerId, u32>>>);

impl Ratings {
    /// `None` for someone who has played no rated match.
    pub fn get(&self, player: PlayerId) -> Option<u32> {
        self.0.lock().get(&player).copied()
    }

    /// A guest, or someone who has played no rated match, has what a rating starts at.
    pub fn of(&self, player: Option<PlayerId>) -> u32 {
        player.and_then(|player| self.get(player)).unwrap_or(Glicko2Rating::new().rating as u32)
    }

    pub fn set(&self, player: PlayerId, rating: u32) {
        self.0.lock().insert(player, rating);
    }

    pub(super) fn load(&self, database: &Connection) -> rusqlite::Result<()> {
        let query =
            "SELECT id, rating FROM players WHERE owned IS NOT NULL AND wins + losses + draws > 0";
        let read =
            |row: &rusqlite::Row| Ok((players::id_in(row)?, row.get::<_, f64>(1)?.round() as u32));
        *self.0.lock() = database.prepare(query)?.query_map([], read)?.collect::<Result<_, _>>()?;
        Ok(())
    }
}
