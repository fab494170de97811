//! Storing a match.

use minoduel_shared::{
    protocol::{MatchId, MatchRow, PlayerId, Rating},
    versus::Seat,
};
use rusqlite::{Connection, params};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{players, reason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// With all its players.
    pub row: MatchRow,
    /// In the order of the row's. A result of version 1 has them only if it is rated.
    pub players: Vec<Option<PlayerId>>,
    pub replay: Option<Vec<u8>>,
}

impl Record {
    /// Whose ratings it changes.
    pub(super) fn rated_players(&self) -> Option<[PlayerId; 2]> {
        match self.players[..] {
            [Some(one), Some(two)] if self.row.rated => Some([one, two]),
            _ => None,
        }
    }

    /// The position of the winner, or of one of the winning team.
    fn winner(&self) -> Option<usize> {
        let winner = self.row.result.winner.as_ref()?;
        self.row.result.players.iter().position(|it| it.team.as_ref().unwrap_or(&it.name) == winner)
    }
}

pub(super) fn rounded(rating: f64, deviation: f64) -> Rating {
    Rating { value: rating.round() as u32, deviation: deviation.round() as u32 }
}

pub(super) fn is_stored(database: &Connection, id: MatchId) -> rusqlite::Result<bool> {
    database.prepare_cached("SELECT 1 FROM matches WHERE id = ?")?.exists([id.to_string()])
}

pub(super) fn count(database: &Connection) -> rusqlite::Result<u32> {
    database.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))
}

/// Adds a match unless it is there. Gives each seat's rating before and after, if it is rated.
pub(super) fn add(
    database: &Connection,
    record: &Record,
    max_replay_bytes: u64,
) -> rusqlite::Result<Option<[[Rating; 2]; 2]>> {
    if is_stored(database, record.row.id)? {
        return Ok(None);
    }
    // A result must not fail for ever because one of its players has been forgotten.
    let rated = match record.rated_players() {
        Some([one, two]) if players::exists(database, one)? && players::exists(database, two)? => {
            Some([one, two])
        }
        _ => None,
    };
    let number = add_match(database, record, rated.is_some())?;
    if let Some(replay) =
        record.replay.as_ref().filter(|replay| replay.len() as u64 <= max_replay_bytes)
    {
        database.execute("INSERT INTO replays VALUES (?, ?)", params![number, replay])?;
        database
            .execute("UPDATE server SET replay_bytes = replay_bytes + ?", [replay.len() as i64])?;
    }
    prune(database, max_replay_bytes)?;
    let winner = record.winner().and_then(|position| Seat::BOTH.get(position).copied());
    rated.map(|players| rate(database, players, winner)).transpose()
}

/// Gives the match's number.
fn add_match(database: &Connection, record: &Record, is_rated: bool) -> rusqlite::Result<i64> {
    let insert = "INSERT INTO matches (id, ended, winner, reason, ticks, rules, is_battle, player_count, \
                  rated, unlisted) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let row = &record.row;
    database.prepare_cached(insert)?.execute(params![
        row.id.to_string(),
        row.ended as i64,
        record.winner().map(|position| position as i64),
        reason::name(row.result.reason),
        row.result.ticks,
        &*row.rules,
        row.result.is_battle,
        row.result.player_count,
        is_rated,
        row.is_unlisted,
    ])?;
    let number = database.last_insert_rowid();
    let mut insert =
        database.prepare_cached("INSERT INTO match_players VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
    for ((position, result), &player) in (0..).zip(&row.result.players).zip(&record.players) {
        let player = match player {
            Some(player) => Some(player),
            None => players::owner_of(database, &result.name)?.map(|owner| owner.id),
        };
        insert.execute(params![
            number,
            position,
            player.map(players::to_sql),
            &*result.name,
            result.team.as_deref(),
            result.place,
            result.score,
            result.knockouts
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
            [players::to_sql(player)],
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
            params![rating, deviation, volatility, winner == Some(seat), winner == Some(seat.other()), winner.is_none(), players::to_sql(players[seat])],
        )?;
    }
    Ok(Seat::BOTH
        .map(|seat| [before[seat], after[seat]].map(|each| rounded(each.rating, each.deviation))))
}
