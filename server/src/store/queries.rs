//! Reading the leaderboard, the history and replays.

use bytes::Bytes;
use minoduel_shared::protocol::{
    BattlePlayerRow, BattleRow, HistoryRow, MatchId, MatchRow, Name, Page, PlayerRow,
    v1::{Seat, Verdict},
};
use rusqlite::{Connection, MAIN_DB, OptionalExtension, Row, types::FromSqlError};

use super::record::rounded;

fn name(row: &Row, column: &str) -> rusqlite::Result<Name> {
    Ok(Name::lossy(&row.get::<_, String>(column)?))
}

fn optional_name(row: &Row, column: &str) -> rusqlite::Result<Option<Name>> {
    Ok(row.get::<_, Option<String>>(column)?.map(|name| Name::lossy(&name)))
}

pub(super) fn players(
    database: &Connection,
    offset: u32,
    max: u32,
) -> rusqlite::Result<Page<PlayerRow>> {
    const LADDER: &str = "FROM players WHERE owned IS NOT NULL AND wins + losses + draws > 0";
    let rows = format!("SELECT * {LADDER} ORDER BY rating DESC, id LIMIT ?2 OFFSET ?1");
    page(database, &format!("SELECT count(*) {LADDER}"), &rows, [offset, max], |row| {
        Ok(PlayerRow {
            name: name(row, "name")?,
            rating: rounded(row.get("rating")?, row.get("deviation")?),
            wins: row.get("wins")?,
            losses: row.get("losses")?,
            draws: row.get("draws")?,
        })
    })
}

const MATCH_COUNT: &str = "SELECT coalesce(max(number), 0) FROM matches";
const MATCH_COLUMNS: &str = "matches.*, number IN (SELECT number FROM replays) AS has_replay";

pub(super) fn duels(
    database: &Connection,
    offset: u32,
    max: u32,
) -> rusqlite::Result<Page<MatchRow>> {
    let count = format!("SELECT ({MATCH_COUNT}) - count(*) FROM battles");
    let rows = format!(
        "WITH latest (duel) AS (SELECT ({count}) - ?1) SELECT {MATCH_COLUMNS} FROM matches \
         WHERE number <= (SELECT duel + (SELECT count(*) FROM battles WHERE duels_before < duel) FROM latest) \
         AND number NOT IN (SELECT number FROM battles) ORDER BY number DESC LIMIT ?2"
    );
    page(database, &count, &rows, [offset, max], match_row)
}

pub(super) fn history(
    database: &Connection,
    offset: u32,
    max: u32,
    max_players: u32,
) -> rusqlite::Result<Page<HistoryRow>> {
    let rows = format!(
        "SELECT {MATCH_COLUMNS}, battles.winner AS battle_winner, teams, player_count \
         FROM matches LEFT JOIN battles USING (number) \
         WHERE number <= ({MATCH_COUNT}) - ?1 ORDER BY number DESC LIMIT ?2"
    );
    page(database, MATCH_COUNT, &rows, [offset, max], |row| {
        let general = match_row(row)?;
        let Some(player_count) = row.get("player_count")? else {
            return Ok(HistoryRow::Duel(general));
        };
        let MatchRow {
            id, ended, verdict: Verdict { reason, .. }, ticks, rules, has_replay, ..
        } = general;
        Ok(HistoryRow::Battle(BattleRow {
            id,
            ended,
            winner: optional_name(row, "battle_winner")?,
            reason,
            teams: row.get("teams")?,
            player_count,
            players: battle_players(database, row.get("number")?, max_players)?,
            ticks,
            rules,
            has_replay,
        }))
    })
}

/// Duels, and battles that had no teams.
pub(super) fn wins(
    database: &Connection,
    since: u64,
    max: u32,
) -> rusqlite::Result<Vec<(Name, u32)>> {
    /// No index has the time, so only this many of the latest are looked at.
    const RECENT_MATCHES: u32 = 5000;
    let query = format!(
        "SELECT CASE WHEN teams = 0 THEN battles.winner WHEN matches.winner = 1 THEN name_1 \
         WHEN matches.winner = 2 THEN name_2 END AS name, count(*) AS wins \
         FROM matches LEFT JOIN battles USING (number) \
         WHERE number > ({MATCH_COUNT}) - {RECENT_MATCHES} AND ended >= ? AND name IS NOT NULL \
         GROUP BY name ORDER BY wins DESC, max(number) LIMIT ?"
    );
    let read = |row: &Row| Ok((name(row, "name")?, row.get("wins")?));
    database.prepare_cached(&query)?.query_map([since as i64, max.into()], read)?.collect()
}

fn match_row(row: &Row) -> rusqlite::Result<MatchRow> {
    let winner = row
        .get::<_, Option<u8>>("winner")?
        .map(|seat| if seat == 1 { Seat::One } else { Seat::Two });
    let reason = row.get::<_, String>("reason")?.parse().map_err(FromSqlError::other)?;
    Ok(MatchRow {
        id: row.get::<_, String>("id")?.parse().map_err(FromSqlError::other)?,
        ended: row.get::<_, i64>("ended")? as u64,
        names: [name(row, "name_1")?, name(row, "name_2")?],
        verdict: Verdict { winner, reason },
        score: [row.get("score_1")?, row.get("score_2")?],
        ticks: row.get("ticks")?,
        rules: name(row, "rules")?,
        rated: row.get::<_, Option<i64>>("player_1")?.is_some(),
        has_replay: row.get("has_replay")?,
    })
}

fn battle_players(
    database: &Connection,
    number: i64,
    max: u32,
) -> rusqlite::Result<Vec<BattlePlayerRow>> {
    let query = "SELECT * FROM battle_players WHERE number = ? ORDER BY position LIMIT ?";
    let read = |row: &Row| {
        Ok(BattlePlayerRow {
            name: name(row, "name")?,
            team: optional_name(row, "team")?,
            place: row.get("place")?,
            score: row.get("score")?,
            knockouts: row.get("knockouts")?,
        })
    };
    database.prepare_cached(query)?.query_map([number, max.into()], read)?.collect()
}

fn page<T>(
    database: &Connection,
    count: &str,
    rows: &str,
    [offset, max]: [u32; 2],
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Page<T>> {
    let total = database.query_row(count, [], |row| row.get(0))?;
    let rows =
        database.prepare_cached(rows)?.query_map([offset, max], read)?.collect::<Result<_, _>>()?;
    Ok(Page { offset, total, rows })
}

pub(super) fn replay(
    database: &Connection,
    id: MatchId,
    offset: u32,
    max: u32,
) -> rusqlite::Result<Option<(Bytes, u32)>> {
    let query = "SELECT number FROM replays JOIN matches USING (number) WHERE id = ?";
    // One transaction, or the replay could be pruned between the two steps.
    let database = database.unchecked_transaction()?;
    let number = database.query_row(query, [id.to_string()], |row| row.get(0)).optional()?;
    let Some(number) = number else { return Ok(None) };
    // Unlike `substr`, this does not read all of a long replay for each part of it.
    let blob = database.blob_open(MAIN_DB, "replays", "bytes", number, true)?;
    let offset = blob.len().min(offset as usize);
    let mut bytes = vec![0; (blob.len() - offset).min(max as usize)];
    blob.read_at_exact(&mut bytes, offset)?;
    Ok(Some((bytes.into(), blob.len() as u32)))
}
