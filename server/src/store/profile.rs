//! A player's profile, and two players' record against each other. Each reads only that player's rows.

use std::{cmp::Reverse, collections::HashMap};

use minoduel_shared::protocol::{Figures, Name, PlayerProfile, WinsAndLosses};
use rusqlite::{Connection, OptionalExtension, Result, Row, Rows};

use super::{
    figures, leaderboard,
    person::{Person, Viewer},
    players,
};

/// Of a graph.
const MAX_POINTS: usize = 200;
/// With the longest names, this many still fit in a message.
const MAX_OPPONENTS: usize = 1000;

/// One row of `player_matches`.
struct Played {
    ended: u64,
    opponent: Option<(i64, String)>,
    won: Option<bool>,
    rating: Option<u32>,
    figures: Figures,
}

impl Played {
    const COLUMNS: &str =
        "ended, opponent, opponent_name, won, rating, pieces, attack, garbage_cleared, ticks";

    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            ended: row.get::<_, i64>(0)? as u64,
            opponent: row.get::<_, Option<i64>>(1)?.zip(row.get(2)?),
            won: row.get(3)?,
            rating: row.get(4)?,
            figures: figures::read(row, 5)?,
        })
    }
}

fn count(record: &mut WinsAndLosses, won: Option<bool>) {
    record.wins += u32::from(won == Some(true));
    record.losses += u32::from(won == Some(false));
}

/// It has no tournaments.
pub(super) fn of(
    database: &Connection,
    viewer: Viewer,
    person: &Person,
    unix_seconds: u64,
) -> Result<PlayerProfile> {
    let database = database.unchecked_transaction()?;
    let read = |rows: Rows| rows.mapped(Played::read).collect::<Result<Vec<_>>>();
    let latest_first = person.matches(&database, viewer, None, Played::COLUMNS, read)?;
    let mut duels = WinsAndLosses::default();
    latest_first.iter().for_each(|it| count(&mut duels, it.won));
    let ratings: Vec<_> =
        latest_first.iter().filter_map(|it| Some((it.ended, it.rating?))).collect();
    let measured: Vec<_> = latest_first.iter().filter(|it| it.figures.pieces > 0).collect();
    let sum = |run: &[&Played]| run.iter().map(|it| it.figures).sum();
    let rated = person.owner.map(|id| leaderboard::row_of(&database, id, unix_seconds));
    Ok(PlayerProfile {
        name: person.name.clone(),
        rated: rated.transpose()?.flatten(),
        duels,
        ratings: points(&ratings, |run| run[0]),
        figures: points(&measured, |run| (run[0].ended, sum(run))),
        recent: sum(&measured[..measured.len().min(PlayerProfile::RECENT_DUELS)]),
        tournaments: Vec::new(),
        opponents: opponents(&database, latest_first)?,
    })
}

/// One for each run of values, the earliest first.
fn points<T, Point>(latest_first: &[T], of_run: impl Fn(&[T]) -> Point) -> Vec<Point> {
    latest_first.chunks(latest_first.len().div_ceil(MAX_POINTS).max(1)).rev().map(of_run).collect()
}

fn opponents(database: &Connection, played: Vec<Played>) -> Result<Vec<(Name, WinsAndLosses)>> {
    let mut name_of = database.prepare_cached("SELECT name FROM players WHERE id = ?")?;
    // Guests who have had one name count as one.
    let mut records = HashMap::<(Option<i64>, String), (Name, WinsAndLosses)>::new();
    let mut owners = HashMap::new();
    for Played { opponent, won, .. } in played {
        let (Some((id, name_then)), Some(_)) = (opponent, won) else { continue };
        if let std::collections::hash_map::Entry::Vacant(unknown) = owners.entry(id) {
            unknown.insert(name_of.query_row([id], players::name_in).optional()?);
        }
        let (key, name) = match &owners[&id] {
            Some(name) => ((Some(id), String::new()), name.clone()),
            None => ((None, name_then.to_ascii_lowercase()), Name::lossy(&name_then)),
        };
        count(&mut records.entry(key).or_insert((name, WinsAndLosses::default())).1, won);
    }
    let mut records: Vec<_> = records.into_values().collect();
    let order = |it: &WinsAndLosses| Reverse((it.wins + it.losses, it.wins));
    records.sort_unstable_by(|(one, a), (two, b)| (order(a), one).cmp(&(order(b), two)));
    records.truncate(MAX_OPPONENTS);
    Ok(records)
}

/// As the first has won and lost.
pub(super) fn head_to_head(
    database: &Connection,
    viewer: Viewer,
    [one, two]: &[Name; 2],
) -> Result<WinsAndLosses> {
    let (one, two) = (Person::called(database, one)?, Person::called(database, two)?);
    one.matches(database, viewer, Some(&two), "won", |mut rows| {
        let mut record = WinsAndLosses::default();
        while let Some(row) = rows.next()? {
            count(&mut record, row.get(0)?);
        }
        Ok(record)
    })
}
