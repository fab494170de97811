//! Storing a match.

use minoduel_shared::{
    protocol::{BattleRow, HistoryRow, MatchId, MatchRow, Name, Rating, v1::Verdict},
    versus::Seat,
};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::PlayerId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub row: HistoryRow,
    /// Whose ratings it changes, if it is rated.
    pub players: Option<[PlayerId; 2]>,
    pub replay: Option<Vec<u8>>,
}

pub(super) fn rounded(rating: f64, deviation: f64) -> Rating {
    Rating { value: rating.round() as u32, deviation: deviation.round() as u32 }
}

pub(super) fn is_stored(database: &Connection, id: MatchId) -> rusqlite::Result<bool> {
    database.prepare_cached("SELECT 1 FROM matches WHERE id = ?")?.exists([id.to_string()])
}

/// Adds a match unless it is there. Gives each seat's rating before and after, if it is rated.
pub(super) fn add(
    database: &Connection,
    Record { row, players, replay }: &Record,
    max_replay_bytes: u64,
) -> rusqlite::Result<Option<[[Rating; 2]; 2]>> {
    if is_stored(database, row.id())? {
        return Ok(None);
    }
    // A result must not fail for ever because one of its players has been forgotten.
    let mut find = database.prepare_cached("SELECT 1 FROM players WHERE id = ?")?;
    let players = match players {
        Some([one, two]) if find.exists([one.0])? && find.exists([two.0])? => *players,
        _ => None,
    };
    let (number, winner) = match row {
        HistoryRow::Duel(row) => (add_match(database, row, players)?, row.verdict.winner),
        HistoryRow::Battle(row) => (add_battle(database, row)?, None),
    };
    if let Some(replay) = replay.as_ref().filter(|replay| replay.len() as u64 <= max_replay_bytes) {
        database.execute("INSERT INTO replays VALUES (?, ?)", params![number, replay])?;
        database
            .execute("UPDATE server SET replay_bytes = replay_bytes + ?", [replay.len() as i64])?;
    }
    prune(database, max_replay_bytes)?;
    players.map(|players| rate(database, players, winner.map(Seat::from))).transpose()
}

/// Gives the match's number.
fn add_match(
    database: &Connection,
    row: &MatchRow,
    players: Option<[PlayerId; 2]>,
) -> rusqlite::Result<i64> {
    let player = |seat: Seat| players.map(|players| players[seat].0);
    database
        .prepare_cached("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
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
    Ok(database.last_insert_rowid())
}

fn add_battle(database: &Connection, row: &BattleRow) -> rusqlite::Result<i64> {
    let &BattleRow { id, ended, reason, ticks, has_replay, .. } = row;
    let best = [0, 1].map(|position| row.players.get(position));
    let general = MatchRow {
        id,
        ended,
        names: best.map(|player| player.map_or(Name::lossy(""), |it| it.name.clone())),
        verdict: Verdict { winner: None, reason },
        score: best.map(|player| player.map_or(0, |it| it.score)),
        ticks,
        rules: row.rules.clone(),
        rated: false,
        has_replay,
    };
    let number = add_match(database, &general, None)?;
    database.execute(
        "INSERT INTO battles VALUES (?1, ?1 - 1 - (SELECT count(*) FROM battles), ?2, ?3, ?4)",
        params![number, row.winner.as_deref(), row.teams, row.player_count],
    )?;
    let mut insert =
        database.prepare_cached("INSERT INTO battle_players VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for (position, player) in (0..).zip(&row.players) {
        insert.execute(params![
            number,
            position,
            &*player.name,
            player.team.as_deref(),
            player.place,
            player.score,
            player.knockouts
        ])?;
    }
    Ok(number)
}

/// Drops the oldest replays until the rest fit. Results are never dropped.
fn prune(database: &Connection, max_bytes: u64) -> rusqlite::Result<()> {
    let kept =
        || database.query_row("SELECT replay_bytes FROM server", [], |row| row.get::<_, i64>(0));
    while kept()? as u64 > max_bytes {
        let oldest = "DELETE FROM replays WHERE number = (SELECT min(number) FROM replays) RETURNING length(bytes)";
        let freed: i64 = database.query_row(oldest, [], |row| row.get(0))?;
        database.execute("UPDATE server SET replay_bytes = replay_bytes - ?", [freed])?;
    }
    Ok(())
}

/// Each match is a rating period of its own.
fn rate(
    database: &Connection,
    players: [PlayerId; 2],
    winner: Option<Seat>,
) -> rusqlite::Result<[[Rating; 2]; 2]> {
    let [one, two] = players.map(|player| {
        database.query_row(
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
        database.execute(
            "UPDATE players SET rating = ?, deviation = ?, volatility = ?, wins = wins + ?, losses = losses + ?, draws = draws + ? WHERE id = ?",
            params![rating, deviation, volatility, winner == Some(seat), winner == Some(seat.other()), winner.is_none(), players[seat].0],
        )?;
    }
    Ok(Seat::BOTH
        .map(|seat| [before[seat], after[seat]].map(|each| rounded(each.rating, each.deviation))))
}
