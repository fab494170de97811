//! The rated players, with their ratings as they are at a time in seconds since 1970.

use minoduel_shared::protocol::{Page, PlayerId, PlayerRow};
use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::{players, rating};

const RATED: &str = "SELECT name, rating, deviation, volatility, rated_at, wins, losses, draws \
                     FROM players WHERE owned IS NOT NULL AND wins + losses + draws > 0";

fn read(row: &Row, unix_seconds: u64) -> Result<PlayerRow> {
    Ok(PlayerRow {
        name: players::name_in(row)?,
        rating: rating::rounded(rating::at(row, unix_seconds)?),
        wins: row.get("wins")?,
        losses: row.get("losses")?,
        draws: row.get("draws")?,
    })
}

/// The best first, but provisional ratings after all the rest.
pub(super) fn page(
    database: &Connection,
    unix_seconds: u64,
    offset: u32,
    max: u32,
) -> Result<Page<PlayerRow>> {
    let mut query = database.prepare_cached(&format!("{RATED} ORDER BY rating DESC, id"))?;
    let all = query.query_map([], |row| read(row, unix_seconds))?;
    let mut all: Vec<_> = all.collect::<Result<_>>()?;
    all.sort_by_key(|it| it.rating.is_provisional());
    let total = all.len() as u32;
    let rows = all.into_iter().skip(offset as usize).take(max as usize).collect();
    Ok(Page { offset, total, rows })
}

pub(super) fn row_of(
    database: &Connection,
    player: PlayerId,
    unix_seconds: u64,
) -> Result<Option<PlayerRow>> {
    let mut query = database.prepare_cached(&format!("{RATED} AND id = ?"))?;
    query.query_row([players::to_sql(player)], |row| read(row, unix_seconds)).optional()
}
