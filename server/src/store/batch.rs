//! Everything that must last is a [`Change`]. Changes are stored in order, in numbered batches, and
//! each batch whole or not at all.

use minoduel_shared::protocol::{MatchId, PlayerId, Rating};
use rusqlite::{Connection, Result};
use serde::Serialize;

use super::{
    documents, identity, players,
    record::{self, Record},
    saves::{self, Save},
};
use crate::identity::{Address, SecretHash};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Result(Record),
    /// With no JSON, it is deleted.
    Document {
        key: String,
        json: Option<String>,
    },
    Save(Save),
    ClearSaves,
    /// The server's own.
    Name(String),
    Visit {
        player: PlayerId,
        device: SecretHash,
        address: Address,
    },
    Forget(PlayerId),
}

/// What a change is about, if a later change can make it needless.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Document(String),
    Saves,
    Name,
    Visit(PlayerId, SecretHash),
}

/// A result is in the database.
#[derive(Clone, Copy, Debug)]
pub struct Stored {
    pub id: MatchId,
    /// Each seat's rating before and after, if it is rated.
    pub ratings: Option<[[Rating; 2]; 2]>,
}

impl Change {
    pub fn document(key: String, value: Option<&impl Serialize>) -> Self {
        let json = value.map(|value| serde_json::to_string(value).expect("no map's keys are odd"));
        Self::Document { key, json }
    }

    pub fn subject(&self) -> Option<Subject> {
        match self {
            Self::Document { key, .. } => Some(Subject::Document(key.clone())),
            Self::Save(_) | Self::ClearSaves => Some(Subject::Saves),
            Self::Name(_) => Some(Subject::Name),
            &Self::Visit { player, device, .. } => Some(Subject::Visit(player, device)),
            Self::Result(_) | Self::Forget(_) => None,
        }
    }

    /// The subject whose earlier changes this makes needless.
    pub fn replaces(&self) -> Option<Subject> {
        if matches!(self, Self::Save(_)) { None } else { self.subject() }
    }
}

/// It drops a change that a later one makes needless, so a disk that takes nothing does not fill the memory.
#[derive(Debug, Default)]
pub(super) struct Batch(Vec<(Option<Subject>, Change)>);

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.0.iter().map(|(_, change)| change)
    }

    pub fn into_changes(self) -> impl Iterator<Item = Change> {
        self.0.into_iter().map(|(_, change)| change)
    }

    pub fn results(&self) -> impl Iterator<Item = &Record> {
        self.changes()
            .filter_map(|it| if let Change::Result(record) = it { Some(record) } else { None })
    }

    /// Drops the latest replays until the rest fit. Their results stay.
    pub fn limit_replays(&mut self, max_bytes: usize) {
        let mut bytes = 0;
        for (_, change) in &mut self.0 {
            if let Change::Result(Record { replay, .. }) = change {
                bytes += replay.as_ref().map_or(0, Vec::len);
                if bytes > max_bytes {
                    *replay = None;
                }
            }
        }
    }

    /// Makes the changes, within the caller's transaction. Gives what became of each result.
    pub fn write(&self, database: &Connection, max_replay_bytes: u64) -> Result<Vec<Stored>> {
        let mut stored = Vec::new();
        for change in self.changes() {
            match change {
                Change::Result(record) => {
                    let ratings = record::add(database, record, max_replay_bytes)?;
                    stored.push(Stored { id: record.row.id, ratings });
                }
                Change::Document { key, json } => documents::write(database, key, json.as_deref())?,
                Change::Save(save) => saves::add(database, save)?,
                Change::ClearSaves => saves::clear(database)?,
                Change::Name(name) => identity::set_name(database, Some(name))?,
                &Change::Visit { player, device, address } => {
                    players::note_visit(database, player, device, address)?;
                }
                &Change::Forget(player) => players::forget(database, player)?,
            }
        }
        Ok(stored)
    }
}

impl Extend<Change> for Batch {
    fn extend<T: IntoIterator<Item = Change>>(&mut self, changes: T) {
        for change in changes {
            if let replaced @ Some(_) = change.replaces() {
                self.0.retain(|(subject, _)| *subject != replaced);
            }
            self.0.push((change.subject(), change));
        }
    }
}

impl FromIterator<Change> for Batch {
    fn from_iter<T: IntoIterator<Item = Change>>(changes: T) -> Self {
        let mut batch = Self::default();
        batch.extend(changes);
        batch
    }
}

/// The number of the last batch that the database has.
pub(super) fn last_written(database: &Connection) -> Result<u64> {
    database.query_row("SELECT last_batch FROM server", [], |row| Ok(row.get::<_, i64>(0)? as u64))
}

pub(super) fn note_written(database: &Connection, number: u64) -> Result<()> {
    let mut update =
        database.prepare_cached("UPDATE server SET last_batch = max(last_batch, ?)")?;
    update.execute([number as i64]).map(drop)
}
