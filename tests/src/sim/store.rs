//! The folder of the server's real database, and what goes wrong with it.

use std::{collections::HashMap, path::Path};

use minoduel_server::store;
use minoduel_shared::{Time, protocol::MatchId};
use rusqlite::Connection;
use tempfile::TempDir;

pub(super) struct Disk {
    /// Another program's connection, which holds the lock until then.
    lock: Option<(Connection, Time)>,
    full_until: Option<Time>,
    folder: TempDir,
}

impl Disk {
    pub fn new() -> Self {
        // A folder in memory, where there is one, saves waiting for a real disk at every commit.
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        Self { lock: None, full_until: None, folder }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn connect(&self) -> Connection {
        Connection::open(store::path(self.folder())).unwrap()
    }

    pub fn lock_until(&mut self, time: Time) {
        let (connection, until) = self.lock.take().unwrap_or_else(|| {
            let connection = self.connect();
            connection.execute_batch("BEGIN EXCLUSIVE").unwrap();
            (connection, time)
        });
        self.lock = Some((connection, until.max(time)));
    }

    pub fn fill_until(&mut self, time: Time) {
        self.full_until = self.full_until.max(Some(time));
    }

    /// Makes the server's own connection feel how full the disk is.
    pub fn limit(&self, connection: &Connection) {
        // SQLite would find room for a small row in the pages that it has, though on a real disk its
        // log has to grow. So here each write also fills a table that has no room.
        let ballast =
            "CREATE TEMP TABLE IF NOT EXISTS ballast (bytes); PRAGMA temp.max_page_count = 8";
        connection.execute_batch(ballast).unwrap();
        let tables =
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
        let mut tables = connection.prepare(tables).unwrap();
        let tables: Vec<String> =
            tables.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
        for (table, write) in tables.iter().flat_map(|it| [(it, "INSERT"), (it, "UPDATE")]) {
            let (name, fill) =
                (format!("{table}_{write}"), "INSERT INTO ballast VALUES (zeroblob(99999))");
            let change = if self.is_full() {
                format!("CREATE TEMP TRIGGER {name} AFTER {write} ON {table} BEGIN {fill}; END")
            } else {
                format!("DROP TRIGGER temp.{name}")
            };
            connection.execute_batch(&change).unwrap();
        }
    }

    pub fn is_failing(&self) -> bool {
        self.is_locked() || self.is_full()
    }

    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    pub fn is_full(&self) -> bool {
        self.full_until.is_some()
    }

    pub fn deadline(&self) -> Option<Time> {
        self.lock.iter().map(|&(_, until)| until).chain(self.full_until).min()
    }

    pub fn advance(&mut self, now: Time) {
        self.lock.take_if(|(_, until)| *until <= now);
        self.full_until.take_if(|until| *until <= now);
    }

    /// The replay of every stored match.
    pub fn matches(&self) -> HashMap<MatchId, Vec<u8>> {
        let database = self.connect();
        let mut query = database
            .prepare("SELECT id, bytes FROM matches LEFT JOIN replays USING (number)")
            .unwrap();
        let read =
            |row: &rusqlite::Row| Ok((row.get::<_, String>(0)?.parse().unwrap(), row.get(1)?));
        query.query_map([], read).unwrap().map(Result::unwrap).collect()
    }
}
