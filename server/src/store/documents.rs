//! The table of values that are kept whole under a key. What is in them is not known here.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result};

/// JSON, by key.
pub type Documents = BTreeMap<String, String>;

/// `None` deletes it.
pub(super) fn write(database: &Connection, key: &str, json: Option<&str>) -> Result<()> {
    match json {
        Some(json) => database.execute("REPLACE INTO documents VALUES (?, ?)", [key, json])?,
        None => database.execute("DELETE FROM documents WHERE key = ?", [key])?,
    };
    Ok(())
}

pub(super) fn read(database: &Connection) -> Result<Documents> {
    database
        .prepare("SELECT key, json FROM documents")?
        .query_map([], |row| row.try_into())?
        .collect()
}
