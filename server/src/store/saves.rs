//! The table from which rooms come back after a stop or a crash. What is in its rows is not known here.

use rusqlite::{Connection, Result, params};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    /// In seconds since 1970.
    pub saved_at: u64,
    pub bytes: Vec<u8>,
}

pub(super) fn clear(database: &Connection) -> Result<()> {
    database.execute("DELETE FROM saves", []).map(drop)
}

pub(super) fn add(database: &Connection, save: &Save) -> Result<()> {
    let mut insert = database.prepare_cached("INSERT INTO saves VALUES (NULL, ?, ?)")?;
    insert.execute(params![save.saved_at as i64, save.bytes]).map(drop)
}

/// The earliest first.
pub(super) fn read(database: &Connection) -> Result<Vec<Save>> {
    let read = |row: &rusqlite::Row| {
        Ok(Save { saved_at: row.get::<_, i64>(0)? as u64, bytes: row.get(1)? })
    };
    database
        .prepare("SELECT saved_at, bytes FROM saves ORDER BY number")?
        .query_map([], read)?
        .collect()
}
