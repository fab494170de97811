//! The players who own a name. There is no sign-up: a name goes to the first token that asks for it.

use std::net::IpAddr;

use minoduel_shared::protocol::{Name, PlayerId};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use skillratings::glicko2::Glicko2Rating;

use crate::{
    identity::{Address, NameKey, SecretHash},
    people::MAX_DEVICES,
};

/// Whose a token is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub id: PlayerId,
    /// The name that they own, whichever they asked for.
    pub name: Option<Name>,
    /// Whether they own none, and the one that they asked for is someone else's.
    pub is_taken: bool,
    /// Those who had their name until the host freed it.
    pub former_owners: Vec<PlayerId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub id: PlayerId,
    pub name: Name,
    pub devices: Vec<SecretHash>,
    /// Where they last came from.
    pub address: Option<Address>,
}

/// An id has 63 bits.
pub(super) fn to_sql(player: PlayerId) -> i64 {
    player.0 as i64
}

pub(super) fn id_in(row: &Row) -> Result<PlayerId> {
    Ok(PlayerId(row.get::<_, i64>("id")? as u64))
}

pub(super) fn name_in(row: &Row) -> Result<Name> {
    Ok(Name::lossy(&row.get::<_, String>("name")?))
}

pub(super) fn exists(database: &Connection, player: PlayerId) -> Result<bool> {
    database.prepare_cached("SELECT 1 FROM players WHERE id = ?")?.exists([to_sql(player)])
}

pub(super) fn find(database: &Connection, token: SecretHash, asked: &Name) -> Result<Found> {
    // In an old database one token may own several names.
    let query = "SELECT id, name FROM players WHERE token_hash = ? AND owned IS NOT NULL \
                 ORDER BY name_key != ?, id";
    let read = |row: &Row| Ok((id_in(row)?, name_in(row)?));
    let known =
        database.prepare_cached(query)?.query_row(params![token.0, NameKey::of(asked).0], read);
    let (id, name) = match known.optional()? {
        Some((id, name)) => (id, Some(name)),
        None => (unused_id(database, token)?, None),
    };
    let query = "SELECT id FROM players WHERE name_key = ? AND owned IS NULL";
    let key = NameKey::of(name.as_ref().unwrap_or(asked)).0;
    let former_owners =
        database.prepare_cached(query)?.query_map([key], id_in)?.collect::<Result<_>>()?;
    let is_taken = name.is_none() && !owners(database, asked)?.is_empty();
    Ok(Found { id, name, is_taken, former_owners })
}

/// A token that has lost its name, to `free-name` or a recovery code, is another player from then on.
fn unused_id(database: &Connection, mut token: SecretHash) -> Result<PlayerId> {
    while exists(database, token.player_id())? {
        token = token.next();
    }
    Ok(token.player_id())
}

/// The owners of this name and of its look-alikes, the closest first.
fn owners(database: &Connection, name: &Name) -> Result<Vec<PlayerId>> {
    let query = "SELECT id FROM players \
                 WHERE owned = ?1 OR (name_key = ?2 AND owned IS NOT NULL) ORDER BY owned != ?1, id";
    let keys = [name.to_lowercase(), NameKey::of(name).0];
    database.prepare_cached(query)?.query_map(keys, id_in)?.collect()
}

/// The name that a player owns, if they own one.
pub(super) fn name_of(database: &Connection, player: PlayerId) -> Result<Option<Name>> {
    let query = "SELECT name FROM players WHERE id = ? AND owned IS NOT NULL";
    database.prepare_cached(query)?.query_row([to_sql(player)], name_in).optional()
}

pub(super) fn owner_of(database: &Connection, name: &Name) -> Result<Option<Owner>> {
    let Some(&id) = owners(database, name)?.first() else { return Ok(None) };
    let mut query = database.prepare_cached("SELECT token_hash FROM devices WHERE player = ?")?;
    let devices =
        query.query_map([to_sql(id)], |row| row.get(0).map(SecretHash))?.collect::<Result<_>>()?;
    let read = |row: &Row| {
        let address = row.get::<_, Option<String>>("address")?;
        let address = address.and_then(|text| text.parse::<IpAddr>().ok()).map(Address::from);
        Ok(Owner { id, name: name_in(row)?, devices, address })
    };
    database
        .prepare_cached("SELECT * FROM players WHERE id = ?")?
        .query_row([to_sql(id)], read)
        .optional()
}

/// Gives a player their first name, or another in place of theirs. Returns false if it is someone else's.
pub(super) fn take_name(
    database: &Connection,
    player: PlayerId,
    token: SecretHash,
    name: &Name,
) -> Result<bool> {
    if owners(database, name)?.iter().any(|&owner| owner != player) {
        return Ok(false);
    }
    let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
    let upsert = "INSERT INTO players (id, name, owned, name_key, token_hash, rating, deviation, volatility) \
                  VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) \
                  ON CONFLICT (id) DO UPDATE SET name = ?2, owned = ?3, name_key = ?4 \
                  WHERE owned IS NOT NULL AND token_hash = ?5";
    let (id, lower, key) = (to_sql(player), name.to_lowercase(), NameKey::of(name).0);
    let values = params![id, &**name, lower, key, token.0, rating, deviation, volatility];
    Ok(database.execute(upsert, values)? > 0)
}

pub(super) fn knows_visit(
    database: &Connection,
    player: PlayerId,
    device: SecretHash,
    address: Address,
) -> Result<bool> {
    let query = "SELECT 1 FROM players JOIN devices ON player = id \
                 WHERE id = ? AND devices.token_hash = ? AND address = ?";
    database.prepare_cached(query)?.exists(params![
        to_sql(player),
        device.0,
        address.ip().to_string()
    ])
}

/// Notes the device and the address, so that a sanction reaches them while the player is away.
pub(super) fn note_visit(
    database: &Connection,
    player: PlayerId,
    device: SecretHash,
    address: Address,
) -> Result<()> {
    let (id, address) = (to_sql(player), address.ip().to_string());
    if database.execute("UPDATE players SET address = ? WHERE id = ?", params![address, id])? == 0 {
        return Ok(());
    }
    database.execute("INSERT OR IGNORE INTO devices VALUES (NULL, ?, ?)", params![id, device.0])?;
    let prune = "DELETE FROM devices WHERE number IN \
                 (SELECT number FROM devices WHERE player = ? ORDER BY number DESC LIMIT -1 OFFSET ?)";
    database.execute(prune, [id, MAX_DEVICES as i64]).map(drop)
}

/// It replaces any earlier code. `until` is in seconds since 1970.
pub(super) fn set_recovery(
    database: &Connection,
    player: PlayerId,
    code: SecretHash,
    until: u64,
) -> Result<bool> {
    let update = "UPDATE players SET recovery_hash = ?, recovery_until = ? WHERE id = ?";
    Ok(database.execute(update, params![code.0, until as i64, to_sql(player)])? > 0)
}

pub(super) fn with_recovery(
    database: &Connection,
    code: SecretHash,
    unix_seconds: u64,
) -> Result<Option<PlayerId>> {
    let query = "SELECT id FROM players WHERE recovery_hash = ? AND recovery_until > ? AND owned IS NOT NULL";
    database
        .prepare_cached(query)?
        .query_row(params![code.0, unix_seconds as i64], id_in)
        .optional()
}

/// Uses the code up, and puts `token` in the place of the lost one.
pub(super) fn recover(database: &Connection, code: SecretHash, token: SecretHash) -> Result<bool> {
    let update = "UPDATE players SET token_hash = ?, recovery_hash = NULL, recovery_until = NULL \
                  WHERE recovery_hash = ?";
    Ok(database.execute(update, [token.0, code.0])? > 0)
}

/// Deletes a player who has no rated match.
pub(super) fn forget(database: &Connection, player: PlayerId) -> Result<()> {
    let id = [to_sql(player)];
    if database.execute("DELETE FROM players WHERE id = ? AND wins + losses + draws = 0", id)? == 0
    {
        return Ok(());
    }
    database.execute("DELETE FROM devices WHERE player = ?", id).map(drop)
}

/// Its matches stay in the history, and its next owner starts with a new rating.
pub(super) fn free(database: &Connection, name: &Name) -> Result<bool> {
    let Some(&owner) = owners(database, name)?.first() else { return Ok(false) };
    database.execute("UPDATE players SET owned = NULL WHERE id = ?", [to_sql(owner)]).map(|_| true)
}

pub(super) fn add_missing_keys(database: &Connection) -> Result<()> {
    let mut query = database.prepare("SELECT id, name FROM players WHERE name_key IS NULL")?;
    let players: Vec<(i64, String)> =
        query.query_map([], |row| row.try_into())?.collect::<Result<_>>()?;
    let mut update = database.prepare("UPDATE players SET name_key = ? WHERE id = ?")?;
    players
        .iter()
        .try_for_each(|(id, name)| update.execute(params![NameKey::of(name).0, id]).map(drop))
}
