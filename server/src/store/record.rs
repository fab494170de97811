//! Storing a match.

use bytes::Bytes;
use minoduel_shared::{
    protocol::{MatchRow, Rating},
    versus::Seat,
};
use rusqlite::{Transaction, TransactionBehavior, params};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Database, PlayerId};

#[derive(Clone, Debug)]
pub struct Record {
    pub row: MatchRow,
    /// Whose ratings it changes, if it is rated.
    pub players: Option<[PlayerId; 2]>,
    pub replay: Option<Bytes>,
}

pub(super) fn rounded(rating: f64, deviation: f64) -> Rating {
    Rating { value: rating.round() as u32, deviation: deviation.round() as u32 }
}

impl Database {
    pub fn record(
        &mut self,
        Record { row, players, replay }: &Record,
    ) -> rusqlite::Result<Option<[[Rating; 2]; 2]>> {
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let player = |seat: Seat| players.map(|players| players[seat].0);
        transaction
            .prepare_cached(
                "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )?
            .execute(params![
                row.id.to_string(),
                row.ended as i64,
                &*row.names[0],
                &*row.names[1],
                row.verdict.winner.map(|seat| seat as u8 + 1),
                <&str>::from(row.verdict.reason),
                row.score[0],
                row.score[1],
                row.ticks,
                &*row.rules,
                player(Seat::One),
                player(Seat::Two),
            ])?;
        if let Some(replay) =
            replay.as_ref().filter(|replay| replay.len() as u64 <= self.replay_bytes)
        {
            transaction
                .execute("INSERT INTO replays VALUES (last_insert_rowid(), ?)", [&replay[..]])?;
            transaction.execute(
                "UPDATE server SET replay_bytes = replay_bytes + ?",
                [replay.len() as i64],
            )?;
        }
        prune(&transaction, self.replay_bytes)?;
        let ratings = players
            .map(|players| rate(&transaction, players, row.verdict.winner.map(Seat::from)))
            .transpose()?;
        transaction.commit()?;
        Ok(ratings)
    }
}

/// Drops the oldest replays until the rest fit. Results are never dropped.
fn prune(transaction: &Transaction, max_bytes: u64) -> rusqlite::Result<()> {
    let kept =
        || transaction.query_row("SELECT replay_bytes FROM server", [], |row| row.get::<_, i64>(0));
    while kept()? as u64 > max_bytes {
        let oldest = "DELETE FROM replays WHERE number = (SELECT min(number) FROM replays) RETURNING length(bytes)";
        let freed: i64 = transaction.query_row(oldest, [], |row| row.get(0))?;
        transaction.execute("UPDATE server SET replay_bytes = replay_bytes - ?", [freed])?;
    }
    Ok(())
}

/// Each match is a rating period of its own.
fn rate(
    transaction: &Transaction,
    players: [PlayerId; 2],
    winner: Option<Seat>,
) -> rusqlite::Result<[[Rating; 2]; 2]> {
    let [one, two] = players.map(|player| {
        transaction.query_row(
            "SELECT rating, deviation, volatility FROM players WHERE id = ?",
            [player.0],
            |row| {
                Ok(Glicko2Rating {
                    rating: row.get(0)?,
                    deviation: row.get(1)?,
                    volatility: row.get(2)?,
                })
            },
        )
    });
    let (before, outcome) =
        ([one?, two?], winner.map_or(Outcomes::DRAW, |seat| [Outcomes::WIN, Outcomes::LOSS][seat]));
    let after: [_; 2] = glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into();
    for seat in Seat::BOTH {
        let Glicko2Rating { rating, deviation, volatility } = after[seat];
        transaction.execute(
            "UPDATE players SET rating = ?, deviation = ?, volatility = ?, wins = wins + ?, losses = losses + ?, draws = draws + ? WHERE id = ?",
            params![rating, deviation, volatility, winner == Some(seat), winner == Some(seat.other()), winner.is_none(), players[seat].0],
        )?;
    }
    Ok(Seat::BOTH
        .map(|seat| [before[seat], after[seat]].map(|each| rounded(each.rating, each.deviation))))
}
