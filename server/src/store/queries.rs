//! Reading the leaderboard, the history and replays.

use bytes::Bytes;
use minoduel_shared::protocol::{
    MatchId, MatchRow, Name, Page, PlayerRow,
    v1::{Seat, Verdict},
};
use rusqlite::{OptionalExtension, Row, params, types::FromSqlError};

use super::{Database, record::rounded};

fn name(row: &Row, column: &str) -> rusqlite::Result<Name> {
    Ok(Name::lossy(&row.get::<_, String>(column)?))
}

impl Database {
    pub fn players(&self, offset: u32, max: u32) -> rusqlite::Result<Page<PlayerRow>> {
        const LADDER: &str = "FROM players WHERE owned IS NOT NULL AND wins + losses + draws > 0";
        let rows = format!("SELECT * {LADDER} ORDER BY rating DESC, id LIMIT ?2 OFFSET ?1");
        self.page(&format!("SELECT count(*) {LADDER}"), &rows, [offset, max], |row| {
            Ok(PlayerRow {
                name: name(row, "name")?,
                rating: rounded(row.get("rating")?, row.get("deviation")?),
                wins: row.get("wins")?,
                losses: row.get("losses")?,
                draws: row.get("draws")?,
            })
        })
    }

    pub fn matches(&self, offset: u32, max: u32) -> rusqlite::Result<Page<MatchRow>> {
        const COUNT: &str = "SELECT coalesce(max(number), 0) FROM matches";
        let rows = format!(
            "SELECT *, number IN (SELECT number FROM replays) AS has_replay FROM matches \
             WHERE number <= ({COUNT}) - ?1 ORDER BY number DESC LIMIT ?2"
        );
        self.page(COUNT, &rows, [offset, max], |row| {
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
        })
    }

    fn page<T>(
        &self,
        count: &str,
        rows: &str,
        [offset, max]: [u32; 2],
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Page<T>> {
        let total = self.connection.query_row(count, [], |row| row.get(0))?;
        let rows = self
            .connection
            .prepare_cached(rows)?
            .query_map([offset, max], read)?
            .collect::<Result<_, _>>()?;
        Ok(Page { offset, total, rows })
    }

    pub fn replay(
        &self,
        id: MatchId,
        offset: u32,
        max: u32,
    ) -> rusqlite::Result<Option<(Bytes, u32)>> {
        let query = "SELECT substr(bytes, ?2 + 1, ?3), length(bytes) FROM replays JOIN matches USING (number) WHERE id = ?1";
        let read = |row: &Row| Ok((row.get::<_, Vec<u8>>(0)?.into(), row.get(1)?));
        self.connection.query_row(query, params![id.to_string(), offset, max], read).optional()
    }
}
