//! Reading the history and replays.

use std::collections::BTreeSet;

use bytes::Bytes;
use minoduel_shared::protocol::{MatchId, MatchResult, MatchRow, Name, Page, PlayerResult};
use rusqlite::{Connection, MAIN_DB, OptionalExtension, Row, Rows, types::FromSqlError};

use super::{
    person::{Person, Viewer},
    reason,
};

/// Which matches are wanted. By default, all.
#[derive(Debug, Default)]
pub struct Search {
    pub player: Option<Person>,
    /// It counts only with a `player`.
    pub against: Option<Person>,
    pub among: Option<Vec<MatchId>>,
}

fn name(row: &Row, column: &str) -> rusqlite::Result<Name> {
    Ok(Name::lossy(&row.get::<_, String>(column)?))
}

fn optional_name(row: &Row, column: &str) -> rusqlite::Result<Option<Name>> {
    Ok(row.get::<_, Option<String>>(column)?.map(|name| Name::lossy(&name)))
}

const MATCH_COUNT: &str = "SELECT coalesce(max(number), 0) FROM matches";
/// Joins `match_players` to what its players are called now, which is then [`NAME`].
const WITH_NAMES: &str = "LEFT JOIN players ON players.id = match_players.player";
const NAME: &str = "coalesce(players.name, match_players.name)";

pub(super) fn history(
    database: &Connection,
    viewer: Viewer,
    search: &Search,
    offset: u32,
    max: u32,
    max_players: u32,
) -> rusqlite::Result<Page<MatchRow>> {
    let database = database.unchecked_transaction()?;
    let Page { total, rows: numbers, .. } = numbers(&database, viewer, search, offset, max)?;
    let query = format!(
        "SELECT matches.*, matches.number IN (SELECT number FROM replays) AS has_replay, \
         coalesce(team, {NAME}) AS winner_name \
         FROM matches LEFT JOIN match_players \
             ON match_players.number = matches.number AND position = winner {WITH_NAMES} WHERE matches.number = ?"
    );
    let read = |row: &Row| {
        Ok(MatchRow {
            id: row.get::<_, String>("id")?.parse().map_err(FromSqlError::other)?,
            result: MatchResult {
                is_battle: row.get("is_battle")?,
                winner: optional_name(row, "winner_name")?,
                reason: reason::named(&row.get::<_, String>("reason")?)
                    .map_err(FromSqlError::other)?,
                player_count: row.get("player_count")?,
                players: match_players(&database, row.get("number")?, max_players)?,
                ticks: row.get("ticks")?,
            },
            ended: row.get::<_, i64>("ended")? as u64,
            rules: name(row, "rules")?,
            rated: row.get("rated")?,
            has_replay: row.get("has_replay")?,
            is_unlisted: row.get("unlisted")?,
        })
    };
    let mut query = database.prepare_cached(&query)?;
    let rows = numbers.iter().map(|number| query.query_row([number], read));
    Ok(Page { offset, total, rows: rows.collect::<Result<_, _>>()? })
}

/// The latest first.
fn numbers(
    database: &Connection,
    viewer: Viewer,
    search: &Search,
    offset: u32,
    max: u32,
) -> rusqlite::Result<Page<u32>> {
    let page = |total: usize, all: &mut dyn Iterator<Item = u32>| Page {
        offset,
        total: total as u32,
        rows: all.skip(offset as usize).take(max as usize).collect(),
    };
    let among = search.among.as_ref().map(|ids| numbers_of(database, ids)).transpose()?;
    if let Some(player) = &search.player {
        let read = |rows: Rows| rows.mapped(|row| row.get(0)).collect();
        let mut own: Vec<u32> =
            player.matches(database, viewer, search.against.as_ref(), "number", read)?;
        own.dedup();
        own.retain(|number| among.as_ref().is_none_or(|it| it.contains(number)));
        return Ok(page(own.len(), &mut own.iter().copied()));
    }
    let hidden = hidden_from(database, viewer)?;
    let is_shown = |number: &u32| hidden.binary_search(number).is_err();
    if let Some(among) = among {
        let mut shown = among.iter().rev().copied().filter(is_shown);
        return Ok(page(shown.clone().count(), &mut shown));
    }
    // Numbers have no gaps, so a page is found without reading the matches before it.
    let count: u32 = database.query_row(MATCH_COUNT, [], |row| row.get(0))?;
    Ok(page((count as usize).saturating_sub(hidden.len()), &mut (1..=count).rev().filter(is_shown)))
}

/// Of those that are stored.
fn numbers_of(database: &Connection, ids: &[MatchId]) -> rusqlite::Result<BTreeSet<u32>> {
    let mut query = database.prepare_cached("SELECT number FROM matches WHERE id = ?")?;
    let number = |id: &MatchId| query.query_row([id.to_string()], |row| row.get(0)).optional();
    ids.iter().map(number).filter_map(Result::transpose).collect()
}

/// The numbers of the matches that are not for this viewer, the lowest first.
fn hidden_from(database: &Connection, viewer: Viewer) -> rusqlite::Result<Vec<u32>> {
    if let Viewer::Host = viewer {
        return Ok(Vec::new());
    }
    let query = "SELECT number FROM matches WHERE unlisted AND NOT EXISTS \
                 (SELECT 1 FROM match_players WHERE number = matches.number AND player = ?) ORDER BY number";
    database.prepare_cached(query)?.query_map([viewer.id()], |row| row.get(0))?.collect()
}

fn match_players(
    database: &Connection,
    number: u32,
    max: u32,
) -> rusqlite::Result<Vec<PlayerResult>> {
    let query = format!(
        "SELECT {NAME} AS name, team, place, score, knockouts FROM match_players {WITH_NAMES} \
         WHERE number = ? ORDER BY position LIMIT ?"
    );
    let read = |row: &Row| {
        Ok(PlayerResult {
            name: name(row, "name")?,
            team: optional_name(row, "team")?,
            place: row.get("place")?,
            score: row.get("score")?,
            knockouts: row.get("knockouts")?,
        })
    };
    database.prepare_cached(&query)?.query_map([number, max], read)?.collect()
}

/// Of listed matches, where each member of a winning team has won. Guests who have had one name count as one.
pub(super) fn wins(
    database: &Connection,
    since: u64,
    max: u32,
) -> rusqlite::Result<Vec<(Name, u32)>> {
    /// No index has the time, so only this many of the latest are looked at.
    const RECENT_MATCHES: u32 = 5000;
    let query = format!(
        "SELECT {NAME} AS winner_name, count(*) AS won FROM matches \
         JOIN match_players AS best ON best.number = matches.number AND best.position = winner \
         JOIN match_players ON match_players.number = matches.number \
             AND (match_players.position = winner OR match_players.team = best.team) {WITH_NAMES} \
         WHERE matches.number > ({MATCH_COUNT}) - {RECENT_MATCHES} AND ended >= ? AND NOT unlisted \
         GROUP BY players.id, winner_name ORDER BY won DESC, max(matches.number), winner_name LIMIT ?"
    );
    let read = |row: &Row| Ok((name(row, "winner_name")?, row.get("won")?));
    database.prepare_cached(&query)?.query_map([since as i64, max.into()], read)?.collect()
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
