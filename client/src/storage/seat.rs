//! The token that takes a killed client back to its seat.
//!
//! Each running client holds an OS lock on a file of its own, and removes it when it leaves on
//! purpose. A file that nobody holds therefore belongs to a client that died, and the same command
//! run again takes it over. A second client that runs at the same time is another player.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::{Name, Token};
use serde_json::json;

use super::file;
use crate::net::Address;

/// No server keeps a seat for this long.
const STALE_AFTER: Duration = Duration::from_secs(7 * 24 * 60 * 60);

#[derive(Debug)]
pub struct SeatToken {
    pub token: Token,
    path: PathBuf,
    _lock: File,
}

impl SeatToken {
    /// Work for the disk: takes over a dead client's token, or else makes one.
    pub fn claim(
        server: Address,
        name: Name,
        room: Option<Name>,
    ) -> impl FnOnce(&Folders) -> anyhow::Result<Self> {
        move |folders| {
            Self::claim_in(folders, &server, &name, room.as_ref())
                .context("a restart would lose your seat")
        }
    }

    fn claim_in(
        folders: &Folders,
        server: &Address,
        name: &Name,
        room: Option<&Name>,
    ) -> anyhow::Result<Self> {
        let folder = folders.data.join("seats");
        let cannot = || format!("cannot write in {}", folder.display());
        // To read an orphan is to hold it, and another client would take it for a live one's.
        let _lock = file::lock(&folder).with_context(cannot)?;
        let wanted = json!({ "server": server.to_string(), "name": name, "room": room });
        let differs = |made_for: &serde_json::Value, key: &str| made_for[key] != wanted[key];
        let ours = orphans(&folder)
            .into_iter()
            .filter(|(_, made_for, _)| !differs(made_for, "server") && !differs(made_for, "name"));
        match ours.min_by_key(|(_, made_for, age)| (differs(made_for, "room"), *age)) {
            Some((orphan, ..)) => Ok(orphan),
            None => Self::create(&folder, wanted).with_context(cannot),
        }
    }

    fn create(folder: &Path, made_for: serde_json::Value) -> anyhow::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().prefix("").suffix(".json").tempfile_in(folder)?;
        file.as_file().lock()?;
        let (token, mut record) = (Token(rand::random()), file::new_record());
        record.extend([("for".to_owned(), made_for), ("token".to_owned(), json!(token))]);
        file.write_all(&serde_json::to_vec(&record)?)?;
        let (file, path) = file.keep()?;
        Ok(Self { token, path, _lock: file })
    }

    /// The seat has been given up, so there is nothing to come back to.
    pub fn discard(self) {
        // A file that stays is removed once it is stale.
        let _ = fs::remove_file(&self.path);
    }
}

/// The tokens that no client holds, each with what it was made for and its age.
fn orphans(folder: &Path) -> Vec<(SeatToken, serde_json::Value, Duration)> {
    let adopt = |path: PathBuf| {
        let file = File::open(&path).ok()?;
        file.try_lock().ok()?;
        let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
        let mut record = file::read_record(&file).ok()?;
        let token = serde_json::from_value(record.remove("token")?).ok()?;
        let orphan = SeatToken { token, path, _lock: file };
        if age > STALE_AFTER {
            orphan.discard();
            return None;
        }
        Some((orphan, record.remove("for")?, age))
    };
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| adopt(entry.ok()?.path()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_command_takes_over_a_token_and_only_from_the_dead() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders::at(folder.path().to_owned());
        let claim = |server: &str, name: &str| {
            SeatToken::claim_in(&folders, &server.parse().unwrap(), &Name::lossy(name), None)
                .unwrap()
        };
        let (first, second) = (claim("den", "ann"), claim("den", "ann"));
        assert_ne!(first.token, second.token);

        first.discard();
        let killed = second.token;
        drop(second);
        assert_ne!(claim("den", "bo").token, killed);
        assert_ne!(claim("attic", "ann").token, killed);
        assert_eq!(claim("den", "ann").token, killed);
    }

    #[test]
    fn clients_that_restart_together_each_get_their_seat_back() {
        let folder = tempfile::tempdir().unwrap();
        let (folders, start) = (Folders::at(folder.path().to_owned()), std::sync::Barrier::new(4));
        let claim = |name| {
            start.wait();
            SeatToken::claim_in(&folders, &"den".parse().unwrap(), &Name::lossy(name), None)
                .unwrap()
        };
        let run_and_kill_all = || {
            let seats = std::thread::scope(|scope| {
                let clients =
                    ["ann", "bo", "cy", "di"].map(|name| scope.spawn(move || claim(name)));
                clients.map(|client| client.join().unwrap())
            });
            seats.map(|seat| seat.token)
        };
        let tokens = run_and_kill_all();
        (0..50).for_each(|_| assert_eq!(run_and_kill_all(), tokens));
    }
}
