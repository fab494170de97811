//! The table of values that are kept whole under a key. What is in them is not known here.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result};

/// By key. `None` is one to delete.
pub(super) type Changes = BTreeMap<String, Option<String>>;

pub(super) fn write(database: &Connection, changes: &Changes) -> Result<()> {
    for (key, json) in changes {
        match json {
            Some(json) => database.execute("REPLACE INTO documents VALUES (?, ?)", [key, json])?,
            None => database.execute("DELETE FROM documents WHERE key = ?", [key])?,
        };
    }
    Ok(())
}

pub(super) fn read(database: &Connection) -> Result<Vec<(String, String)>> {
    database
        .prepare("SELECT key, json FROM documents")?
        .query_map([], |row| row.try_into())?
        .collect()
}
