//! Storing a match.

use minoduel_shared::{
    protocol::{Figures, MatchId, MatchRow, PlayerId, Rating},
    versus::Seat,
};
use rusqlite::{Connection, params};

use super::{figures, players, rating, reason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// With all its players.
    pub row: MatchRow,
    /// In the order of the row's. A result of version 1 has them only if it is rated.
    pub players: Vec<Option<PlayerId>>,
    pub replay: Option<Vec<u8>>,
    /// A duel's, by seat. One that has waited in a file has none, and gets them from its replay later.
    pub figures: Option<[Figures; 2]>,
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
    let insert = "INSERT INTO player_matches SELECT * FROM new_player_matches WHERE number = ?";
    database.prepare_cached(insert)?.execute([number])?;
    match record.figures {
        Some(figures) => figures::set(database, number, figures)?,
        None if record.row.result.is_battle => {}
        None => figures::measure_later(database, number)?,
    }
    let winner = record.winner().and_then(|position| Seat::BOTH.get(position).copied());
    rated
        .map(|players| rating::rate(database, number, record.row.ended, players, winner))
        .transpose()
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
