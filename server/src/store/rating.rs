//! Glicko-2: what a match and what time away do to a rating.

use std::collections::HashMap;

use minoduel_shared::{
    protocol::{PlayerId, Rating},
    versus::Seat,
};
use rusqlite::{Connection, Result, Row, params};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::players;

const DAY_SECONDS: u64 = 24 * 60 * 60;
/// From Glicko-2's own scale to that of ratings.
const SCALE: f64 = 173.7178;

pub(super) fn rounded(Glicko2Rating { rating, deviation, .. }: Glicko2Rating) -> Rating {
    Rating { value: rating.round() as u32, deviation: deviation.round() as u32 }
}

/// The rating in a row of `players`, as it is at a time in seconds since 1970. Each whole day since
/// their last rated match is a rating period in which they have not played.
pub(super) fn at(row: &Row, unix_seconds: u64) -> Result<Glicko2Rating> {
    let (deviation, volatility): (f64, f64) = (row.get("deviation")?, row.get("volatility")?);
    let rated_at = row.get::<_, Option<i64>>("rated_at")?;
    let days = rated_at.map_or(0, |at| unix_seconds.saturating_sub(at as u64) / DAY_SECONDS);
    let grown = deviation.hypot(SCALE * volatility * (days as f64).sqrt());
    let deviation = grown.min(Glicko2Rating::new().deviation);
    Ok(Glicko2Rating { rating: row.get("rating")?, deviation, volatility })
}

/// Each match is a rating period of its own.
fn after_match(before: [Glicko2Rating; 2], winner: Option<Seat>) -> [Glicko2Rating; 2] {
    let outcome = winner.map_or(Outcomes::DRAW, |seat| [Outcomes::WIN, Outcomes::LOSS][seat]);
    glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into()
}

fn add_to_history(database: &Connection, player: i64, number: i64, rating: f64) -> Result<()> {
    let update = "UPDATE player_matches SET rating = ? WHERE player = ? AND number = ?";
    database.prepare_cached(update)?.execute([rating.round() as i64, player, number]).map(drop)
}

/// Rates the match that has this `number`. Gives each seat's rating before and after.
pub(super) fn rate(
    database: &Connection,
    number: i64,
    ended: u64,
    players: [PlayerId; 2],
    winner: Option<Seat>,
) -> Result<[[Rating; 2]; 2]> {
    let ids = players.map(players::to_sql);
    let mut query = database.prepare_cached("SELECT * FROM players WHERE id = ?")?;
    let [one, two] = ids.map(|id| query.query_row([id], |row| at(row, ended)));
    let before = [one?, two?];
    let after = after_match(before, winner);
    let mut update = database.prepare_cached(
        "UPDATE players SET rating = ?, deviation = ?, volatility = ?, rated_at = ?, \
         wins = wins + ?, losses = losses + ?, draws = draws + ? WHERE id = ?",
    )?;
    for seat in Seat::BOTH {
        let (Glicko2Rating { rating, deviation, volatility }, id) = (after[seat], ids[seat]);
        let [won, lost, drawn] = [Some(seat), Some(seat.other()), None].map(|it| winner == it);
        update.execute(params![
            rating,
            deviation,
            volatility,
            ended as i64,
            won,
            lost,
            drawn,
            id
        ])?;
        add_to_history(database, id, number, rating)?;
    }
    Ok(Seat::BOTH.map(|seat| [before[seat], after[seat]].map(rounded)))
}

/// Rates the stored matches again for the ratings that each left, which earlier versions did not keep.
/// Time away counted for nothing in those, so it ends on the ratings that the players have.
pub(super) fn fill_history(database: &Connection) -> Result<()> {
    let mut query = database.prepare(
        "SELECT number, ended, winner, one.player, two.player FROM matches \
         JOIN match_players AS one USING (number) JOIN match_players AS two USING (number) \
         WHERE rated AND one.position = 0 AND two.position = 1 ORDER BY number",
    )?;
    let mut latest = HashMap::<i64, (Glicko2Rating, i64)>::new();
    for row in query.query_map([], |row| row.try_into())? {
        let (number, ended, winner, one, two): (i64, i64, Option<u8>, i64, i64) = row?;
        let before = [one, two].map(|id| latest.get(&id).map(|it| it.0).unwrap_or_default());
        let winner = winner.and_then(|position| Seat::BOTH.get(usize::from(position)).copied());
        for (id, after) in [one, two].into_iter().zip(after_match(before, winner)) {
            add_to_history(database, id, number, after.rating)?;
            latest.insert(id, (after, ended));
        }
    }
    let mut update = database.prepare("UPDATE players SET rated_at = ? WHERE id = ?")?;
    latest.into_iter().try_for_each(|(id, (_, ended))| update.execute([ended, id]).map(drop))
}
