//! The store, on real files.

mod backups;
mod history;
mod migration;
mod names;
mod profiles;
mod writing;

use minoduel_shared::Time;
use minoduel_shared::protocol::{
    MatchResult, MatchRow, Name, Page, PlayerId, PlayerResult, PlayerRow, wire::Reason,
};
use rusqlite::Connection;

use super::*;
use crate::identity::SecretHash;

fn name(text: &str) -> Name {
    Name::lossy(text)
}

fn token(byte: u8) -> SecretHash {
    Token([byte; 16]).into()
}

fn result(player: &str, place: u32, score: u32) -> PlayerResult {
    PlayerResult { name: name(player), team: None, place, score, knockouts: 0 }
}

/// Bo beats Ann. Both are guests, unless it is rated between `players`.
fn record(id: u64, players: Option<[PlayerId; 2]>, replay_bytes: usize) -> Record {
    let row = MatchRow {
        id: MatchId(id),
        ended: 9,
        result: MatchResult {
            is_battle: false,
            winner: Some(name("bo")),
            reason: Reason::TopOut,
            player_count: 2,
            players: vec![result("ann", 2, 1), result("bo", 1, 2)],
            ticks: 7,
        },
        rules: name("standard"),
        rated: players.is_some(),
        has_replay: true,
        is_unlisted: false,
    };
    Record {
        row,
        players: players.unwrap_or([901, 902].map(PlayerId)).map(Some).into(),
        replay: Some((0..replay_bytes).map(|byte| byte as u8).collect()),
        figures: None,
    }
}

/// The first two of five guests win as a team.
fn battle(id: u64) -> Record {
    let player = |place: u32| PlayerResult {
        team: Some(name(if place <= 2 { "Red" } else { "Blue" })),
        knockouts: 2,
        ..result(&format!("p{place}"), place, u32::from(place <= 2))
    };
    let duel = record(id, None, 10);
    let row = MatchRow {
        result: MatchResult {
            is_battle: true,
            winner: Some(name("Red")),
            player_count: 5,
            players: (1..=5).map(player).collect(),
            ..duel.row.result.clone()
        },
        ..duel.row
    };
    Record { row, players: (911..=915).map(|id| Some(PlayerId(id))).collect(), ..duel }
}

fn connect(folder: &Path) -> Connection {
    database::open(folder).unwrap()
}

fn open() -> (tempfile::TempDir, Connection) {
    let folder = tempfile::tempdir().unwrap();
    let database = connect(folder.path());
    (folder, database)
}

fn find(database: &Connection, token: SecretHash, asked: &str) -> Found {
    players::find(database, token, &name(asked)).unwrap()
}

fn register(database: &Connection, asked: &str) -> (PlayerId, SecretHash) {
    let token = Token(rand::random()).into();
    let id = find(database, token, asked).id;
    assert!(players::take_name(database, id, token, &name(asked)).unwrap());
    (id, token)
}

fn owner(database: &Connection, asked: &str) -> Option<PlayerId> {
    players::owner_of(database, &name(asked)).unwrap().map(|owner| owner.id)
}

/// With all their players, the latest first.
fn all_matches(database: &Connection) -> Vec<MatchRow> {
    queries::history(database, Viewer::Host, &Search::default(), 0, 99, 99).unwrap().rows
}

fn ladder(database: &Connection) -> Vec<String> {
    let line =
        |row: PlayerRow| format!("{} {} {}-{}", row.name, row.rating.value, row.wins, row.losses);
    leaderboard::page(database, 0, 0, 9).unwrap().rows.into_iter().map(line).collect()
}

/// The file was written by the first release, and is never made again.
fn first_release() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(path(folder.path()), include_bytes!("../fixtures/1.sqlite")).unwrap();
    folder
}

/// A server's store, whose writer does not wait for a lock.
fn start(folder: &Path) -> (Arc<Store>, Writer, mpsc::UnboundedReceiver<Stored>) {
    let StoreParts { store, writer, stored } = StoreParts::open(folder, 1000).unwrap();
    let mut writer = writer.unwrap();
    writer.lock_timeout = Duration::ZERO;
    (store, writer, stored)
}

/// Another program's lock, which holds until it is dropped.
fn lock(folder: &Path) -> Connection {
    let other = connect(folder);
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    other
}

fn keep(store: &Store, key: &str, value: u32) {
    store.keep(key.to_owned(), Some(&value));
}

fn documents(pairs: &[(&str, u32)]) -> Documents {
    pairs.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
