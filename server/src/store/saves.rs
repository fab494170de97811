//! The table from which rooms come back after a crash. What is in its rows is not known here.

use rusqlite::{Connection, Result, params};

#[derive(Debug)]
pub struct Save {
    /// In seconds since 1970.
    pub saved_at: u64,
    pub bytes: Vec<u8>,
}

/// A save that `is_whole` takes the place of all before it.
pub(super) fn add(database: &Connection, save: &Save, is_whole: bool) -> Result<()> {
    if is_whole {
        database.execute("DELETE FROM saves", [])?;
    }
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
