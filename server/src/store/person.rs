//! Whose matches a name stands for, and who is looking at them.

use minoduel_shared::protocol::{Name, PlayerId};
use rusqlite::{Connection, Result, Rows, named_params, types::Value};

use super::players;

/// Who is looking at the history, which has an unlisted match only for its players and the host.
#[derive(Clone, Copy, Debug)]
pub enum Viewer {
    Anyone,
    Player(PlayerId),
    Host,
}

#[derive(Clone, Debug)]
pub struct Person {
    pub name: Name,
    /// If nobody owns the name, it stands for all the guests and bots who have played under it.
    pub owner: Option<PlayerId>,
}

impl Person {
    pub(super) fn called(database: &Connection, name: &Name) -> Result<Self> {
        Ok(match players::owner_of(database, name)? {
            Some(owner) => Self { name: owner.name, owner: Some(owner.id) },
            None => Self { name: name.clone(), owner: None },
        })
    }

    fn key(&self) -> Value {
        self.owner.map_or(self.name.to_string().into(), |id| players::to_sql(id).into())
    }

    /// Reads these `columns` of their rows in `player_matches` that the viewer may see, the latest first.
    pub(super) fn matches<T>(
        &self,
        database: &Connection,
        viewer: Viewer,
        against: Option<&Self>,
        columns: &str,
        read: impl FnOnce(Rows) -> Result<T>,
    ) -> Result<T> {
        // A guest who has since taken a name has taken their matches along.
        let is_theirs = match self.owner {
            Some(_) => "player = :own",
            None => "guest = :own AND player NOT IN (SELECT id FROM players)",
        };
        let is_against = match against.map(|it| it.owner) {
            None => ":other IS NULL",
            Some(Some(_)) => "opponent = :other",
            Some(None) => "opponent_name = :other AND opponent NOT IN (SELECT id FROM players)",
        };
        let mut query = database.prepare_cached(&format!(
            "SELECT {columns} FROM player_matches AS own WHERE {is_theirs} AND {is_against} \
             AND (NOT unlisted OR :is_host OR EXISTS \
             (SELECT 1 FROM player_matches WHERE player = :viewer AND number = own.number)) \
             ORDER BY number DESC"
        ))?;
        read(query.query(named_params! {
            ":own": self.key(),
            ":other": against.map(Self::key),
            ":is_host": matches!(viewer, Viewer::Host),
            ":viewer": viewer.id(),
        })?)
    }

    /// Whether the name has an owner, or a match that the viewer may see.
    pub(super) fn is_known(&self, database: &Connection, viewer: Viewer) -> Result<bool> {
        let has_any = |mut rows: Rows| Ok(rows.next()?.is_some());
        Ok(self.owner.is_some() || self.matches(database, viewer, None, "1", has_any)?)
    }
}

impl Viewer {
    /// As the database has it.
    pub(super) fn id(self) -> Option<i64> {
        if let Self::Player(player) = self { Some(players::to_sql(player)) } else { None }
    }
}

/// The owned name that this is most likely a slip for.
pub(super) fn nearest(database: &Connection, name: &Name) -> Result<Option<Name>> {
    let mut query = database.prepare_cached("SELECT name FROM players WHERE owned IS NOT NULL")?;
    let names: Vec<_> = query.query_map([], players::name_in)?.collect::<Result<_>>()?;
    Ok(name.nearest(&names))
}
