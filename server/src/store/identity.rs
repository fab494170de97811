//! Who a server is: its id, its keys and its name.

use minoduel_shared::protocol::{ServerId, Text, Token, channel::PrivateKey};
use rusqlite::{Connection, Result, params};

pub(super) struct Identity {
    pub id: ServerId,
    pub key: PrivateKey,
    pub api_key: Token,
    pub name: Option<Text<40>>,
}

impl Identity {
    pub fn random() -> Self {
        let (id, key, api_key) = rand::random();
        Self { id: ServerId(id), key: PrivateKey(key), api_key: Token(api_key), name: None }
    }
}

/// A database of any version has it.
pub(super) fn id(database: &Connection) -> Result<ServerId> {
    database
        .query_row("SELECT id FROM server", [], |row| Ok(ServerId(row.get::<_, i64>(0)? as u64)))
}

pub(super) fn read(database: &Connection) -> Result<Identity> {
    let query = "SELECT private_key, name FROM server";
    let (key, name): (_, Option<String>) = database.query_row(query, [], |row| row.try_into())?;
    let name = name.as_deref().map(Text::lossy);
    Ok(Identity { id: id(database)?, key: PrivateKey(key), api_key: api_key(database)?, name })
}

pub(super) fn api_key(database: &Connection) -> Result<Token> {
    let mut query = database.prepare_cached("SELECT api_key FROM server")?;
    query.query_row([], |row| row.get(0)).map(Token)
}

pub(super) fn set_api_key(database: &Connection, key: Token) -> Result<()> {
    database.execute("UPDATE server SET api_key = ?", [key.0]).map(drop)
}

pub(super) fn set_name(database: &Connection, name: Option<&str>) -> Result<()> {
    database.execute("UPDATE server SET name = ?", params![name]).map(drop)
}
