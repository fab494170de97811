//! Who owns which name. There is no sign-up: a name goes to the first token that claims it.

use minoduel_shared::protocol::Name;
use rusqlite::{Connection, Result, params};
use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;

use crate::{name_key::NameKey, secret::SecretHash};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Owner(PlayerId),
    /// The name was free, and is this token's now.
    NewOwner(PlayerId),
    /// The name is someone else's. This variant of it is nobody's.
    Taken(Name),
    Free,
}

pub(super) fn look_up(
    database: &Connection,
    name: &Name,
    token: Option<SecretHash>,
) -> Result<Claim> {
    let owners = owners(database, name)?;
    if let Some(&(id, _)) = owners.iter().find(|(_, hash)| token.is_some_and(|it| it.0 == **hash)) {
        return Ok(Claim::Owner(id));
    }
    if owners.is_empty() {
        return Ok(Claim::Free);
    }
    // Low numbers read best, but whoever owns them all must not make each guest try them.
    let mut numbers = 2..10;
    loop {
        let number = numbers.next().unwrap_or_else(|| rand::random_range(10..1_000_000));
        if self::owners(database, &name.numbered(number))?.is_empty() {
            return Ok(Claim::Taken(name.numbered(number)));
        }
    }
}

/// The owners of this name and of its look-alikes, the closest first, with their tokens' hashes.
fn owners(database: &Connection, name: &Name) -> Result<Vec<(PlayerId, Vec<u8>)>> {
    let query = "SELECT id, token_hash FROM players \
                 WHERE owned = ?1 OR (name_key = ?2 AND owned IS NOT NULL) ORDER BY owned != ?1, id";
    let read = |row: &rusqlite::Row| Ok((PlayerId(row.get(0)?), row.get(1)?));
    let keys = [name.to_lowercase(), NameKey::of(name).0];
    database.prepare_cached(query)?.query_map(keys, read)?.collect()
}

/// Gives the name to `token`, if it is still free.
pub(super) fn register(database: &Connection, name: &Name, token: SecretHash) -> Result<Claim> {
    let claim = look_up(database, name, Some(token))?;
    if claim != Claim::Free {
        return Ok(claim);
    }
    let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
    database.execute(
        "INSERT INTO players (id, name, owned, name_key, token_hash, rating, deviation, volatility) \
         SELECT 1 + max(last_player, (SELECT coalesce(max(id), 0) FROM players)), ?, ?, ?, ?, ?, ?, ? FROM server",
        params![&**name, name.to_lowercase(), NameKey::of(name).0, token.0, rating, deviation, volatility],
    )?;
    Ok(Claim::NewOwner(PlayerId(database.last_insert_rowid())))
}

/// Deletes a player who has no rated match.
pub(super) fn forget(database: &Connection, player: PlayerId) -> Result<()> {
    database
        .execute("DELETE FROM players WHERE id = ? AND wins + losses + draws = 0", [player.0])?;
    database.execute("UPDATE server SET last_player = max(last_player, ?)", [player.0]).map(drop)
}

/// Its matches stay in the history, and its next owner starts with a new rating.
pub(super) fn free(database: &Connection, name: &Name) -> Result<bool> {
    let Some((owner, _)) = owners(database, name)?.into_iter().next() else { return Ok(false) };
    database.execute("UPDATE players SET owned = NULL WHERE id = ?", [owner.0]).map(|_| true)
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
