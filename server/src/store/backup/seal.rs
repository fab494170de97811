//! The row that only a backup has: the host's key, and a checksum, since SQLite does not notice a
//! value that has been damaged.

use minoduel_shared::protocol::Token;
use rusqlite::{Connection, OptionalExtension, Result, types::ValueRef};
use sha2::{Digest, Sha256};

pub(super) struct Seal {
    pub host_key: Option<Token>,
    /// Whether the database is as it was when it was sealed.
    pub is_intact: bool,
}

pub(super) fn add(database: &Connection, host_key: Option<Token>) -> Result<()> {
    remove(database)?;
    let values = (host_key.map(|key| key.0), checksum(database, host_key)?);
    database.execute("INSERT INTO backup VALUES (?, ?)", values).map(drop)
}

/// `None` for a plain copy of a server's database.
pub(super) fn read(database: &Connection) -> Result<Option<Seal>> {
    let row = database.query_row("SELECT host_key, checksum FROM backup", [], |row| row.try_into());
    let Some((host_key, sealed)): Option<(Option<_>, [u8; 32])> = row.optional()? else {
        return Ok(None);
    };
    let host_key = host_key.map(Token);
    Ok(Some(Seal { host_key, is_intact: checksum(database, host_key)? == sealed }))
}

/// Returns whether there was one.
pub(super) fn remove(database: &Connection) -> Result<bool> {
    database.execute("DELETE FROM backup", []).map(|rows| rows > 0)
}

/// Backups that have been made hold it, so how it is worked out never changes.
fn checksum(database: &Connection, host_key: Option<Token>) -> Result<[u8; 32]> {
    let mut hash = Sha256::new();
    let mut add = |kind: u8, bytes: &[u8]| {
        hash.update([kind]);
        hash.update((bytes.len() as u64).to_le_bytes());
        hash.update(bytes);
    };
    add(b'k', host_key.as_ref().map_or(&[], |key| &key.0));
    let texts = |query| -> Result<Vec<String>> {
        database.prepare(query)?.query_map([], |row| row.get(0))?.collect()
    };
    for sql in texts("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name")? {
        add(b's', sql.as_bytes());
    }
    let tables =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'backup' ORDER BY name";
    for table in texts(tables)? {
        // With no index, rows come in the order of the table's key.
        let query = format!("SELECT * FROM \"{}\" NOT INDEXED", table.replace('"', "\"\""));
        let mut query = database.prepare(&query)?;
        let (columns, mut rows) = (query.column_count(), query.query([])?);
        while let Some(row) = rows.next()? {
            for column in 0..columns {
                match row.get_ref(column)? {
                    ValueRef::Null => add(b'n', &[]),
                    ValueRef::Integer(number) => add(b'i', &number.to_le_bytes()),
                    ValueRef::Real(number) => add(b'r', &number.to_le_bytes()),
                    ValueRef::Text(bytes) => add(b't', bytes),
                    ValueRef::Blob(bytes) => add(b'b', bytes),
                }
            }
        }
    }
    Ok(hash.finalize().into())
}
