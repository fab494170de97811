//! The counts behind each duel's APM, PPS and VS, and taking them from replays where they are missing.

use std::{
    net::{IpAddr, Ipv4Addr},
    time::Instant,
};

use minoduel_shared::{
    protocol::{Figures, MatchId, Refusal, StoreFault},
    replay::{Replay, State},
};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::Store;
use crate::identity::Address;

/// The replays that are measured for each write to the disk.
const BATCH: u32 = 32;
/// Measuring gets a tenth of a core.
const REST: u32 = 9;

/// From a row of `player_matches`.
pub(super) fn read(row: &Row, first_column: usize) -> Result<Figures> {
    let count = |index| row.get::<_, Option<u32>>(first_column + index).map(|it| it.unwrap_or(0));
    Ok(Figures {
        pieces: count(0)?,
        attack: count(1)?,
        garbage_cleared: count(2)?,
        ticks: count(3)?,
    })
}

/// `figures` are by seat.
pub(super) fn set(database: &Connection, number: i64, figures: [Figures; 2]) -> Result<()> {
    let mut update = database.prepare_cached(
        "UPDATE player_matches SET pieces = ?3, attack = ?4, garbage_cleared = ?5, ticks = ?6 \
         WHERE number = ?1 AND position = ?2 AND player = \
         (SELECT coalesce(player, -1) FROM match_players WHERE number = ?1 AND position = ?2)",
    )?;
    for (position, Figures { pieces, attack, garbage_cleared, ticks }) in (0..).zip(figures) {
        update.execute(params![number, position, pieces, attack, garbage_cleared, ticks])?;
    }
    Ok(())
}

pub(super) fn measure_later(database: &Connection, number: i64) -> Result<()> {
    database.execute("INSERT INTO unmeasured VALUES (?)", [number]).map(drop)
}

/// Those of a duel's winner and of its loser.
fn of_match(database: &Connection, id: MatchId) -> Result<[Figures; 2]> {
    let mut query = database.prepare_cached(
        "SELECT won, pieces, attack, garbage_cleared, own.ticks FROM matches \
         JOIN match_players AS seat USING (number) JOIN player_matches AS own \
         ON own.player = coalesce(seat.player, -1) AND own.number = seat.number \
         AND own.position = seat.position WHERE id = ? AND won IS NOT NULL",
    )?;
    let (mut rows, mut both) = (query.query([id.to_string()])?, [Figures::default(); 2]);
    while let Some(row) = rows.next()? {
        both[usize::from(!row.get::<_, bool>(0)?)] = read(row, 1)?;
    }
    Ok(both)
}

/// The latest duel before the one numbered `below` that waits to be measured, with its replay if that is kept.
fn unmeasured(database: &Connection, below: i64) -> Result<Option<(i64, Option<Vec<u8>>)>> {
    let query = "SELECT number, bytes FROM unmeasured LEFT JOIN replays USING (number) \
                 WHERE number < ? ORDER BY number DESC LIMIT 1";
    database.prepare_cached(query)?.query_row([below], |row| row.try_into()).optional()
}

fn measure(replay: &[u8]) -> Option<[Figures; 2]> {
    let State::Duel(series) = Replay::from_bytes(replay).ok()?.final_state().ok()? else {
        return None;
    };
    Some(Figures::of_duel(&series))
}

impl Store {
    /// For each of these duels, those of its winner and of its loser. They are zero if they are not known.
    pub async fn figures(
        &self,
        from: Address,
        ids: Vec<MatchId>,
    ) -> Result<Vec<(MatchId, [Figures; 2])>, Refusal> {
        if ids.is_empty() || !self.is_wanted() {
            return Ok(Vec::new());
        }
        let each = |database: &_, id| Ok((id, of_match(database, id)?));
        self.query(from, move |database| ids.into_iter().map(|id| each(database, id)).collect())
            .await
    }

    /// Plays a few replays again for their figures, the latest first. Returns whether there were any.
    pub async fn measure_replays(&self) -> Result<bool, Refusal> {
        let (mut measured, mut below) = (Vec::new(), i64::MAX);
        for _ in 0..BATCH {
            let next = self.query(IpAddr::from(Ipv4Addr::UNSPECIFIED).into(), move |database| {
                unmeasured(database, below)
            });
            let Some((number, replay)) = next.await? else { break };
            let began = Instant::now();
            let figures = tokio::task::spawn_blocking(move || measure(&replay?)).await;
            tokio::time::sleep(began.elapsed() * REST).await;
            match figures {
                Err(error) if error.is_cancelled() => {
                    return Err(Refusal::Store(StoreFault::Stopping));
                }
                // One that cannot be played is not tried again.
                figures => measured.push((number, figures.unwrap_or(None))),
            }
            below = number;
        }
        if measured.is_empty() {
            return Ok(false);
        }
        self.request(move |database| {
            for &(number, figures) in &measured {
                figures.map_or(Ok(()), |figures| set(database, number, figures))?;
                database.execute("DELETE FROM unmeasured WHERE number = ?", [number])?;
            }
            Ok(true)
        })
        .await
    }
}
