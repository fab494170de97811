//! The token that takes a killed client back to its seat.
//!
//! Each running client holds an OS lock on a file of its own, and removes it when it leaves on
//! purpose. A file that nobody holds therefore belongs to a client that died, and the same command
//! run again takes it over. A second client that runs at the same time gets another token.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::{Name, ServerKey, Token};
use minoduel_words::say;
use serde_json::{Value, json};

use super::file;
use crate::address::Address;

/// No server keeps a seat for this long.
const STALE_AFTER: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Whom a token is for, and where.
#[derive(Clone, Debug)]
pub struct SeatOwner {
    pub key: ServerKey,
    pub name: Name,
    pub room: Option<Name>,
}

impl SeatOwner {
    fn to_json(&self) -> Value {
        json!({ "key": self.key.to_string(), "name": self.name, "room": self.room })
    }
}

#[derive(Debug)]
pub struct SeatToken {
    pub token: Token,
    owner: SeatOwner,
    file: SeatFile,
}

#[derive(Debug)]
struct SeatFile {
    path: PathBuf,
    _lock: File,
}

/// A file that no client holds.
struct Orphan {
    token: Token,
    made_for: Value,
    age: Duration,
    file: SeatFile,
}

fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("seats")
}

impl SeatToken {
    /// Takes over a dead client's token, or else makes one. A file from before servers had keys has
    /// only an address. If that is `address`, it belongs to the owner's key from now on.
    pub fn claim(
        folders: &Folders,
        owner: SeatOwner,
        address: Option<&Address>,
    ) -> anyhow::Result<Self> {
        let folder = folder(folders);
        let claim = || {
            // To read an orphan is to hold it, and another client would take it for a live one's.
            let _lock = file::lock(&folder)?;
            let wanted = owner.to_json();
            let mut ours = Vec::new();
            for mut orphan in orphans(&folder) {
                if address.is_some_and(|it| orphan.made_for["server"] == it.to_string()) {
                    orphan = orphan.bind(&folder, owner.key)?;
                }
                if ["key", "name"].iter().all(|it| orphan.made_for[it] == wanted[it]) {
                    ours.push(orphan);
                }
            }
            let best =
                ours.into_iter().min_by_key(|it| (it.made_for["room"] != wanted["room"], it.age));
            if let Some(Orphan { token, file, .. }) = best {
                return Ok(Self { token, owner, file });
            }
            let token = Token(rand::random());
            anyhow::Ok(Self { token, owner, file: SeatFile::create(&folder, &wanted, token)? })
        };
        claim().with_context(|| cannot_write(&folder))
    }

    /// The seat stays with the player, and is not for the next who has their old name.
    pub fn rename(&mut self, folders: &Folders, name: Name) -> anyhow::Result<()> {
        let folder = folder(folders);
        self.owner.name = name;
        let file = SeatFile::create(&folder, &self.owner.to_json(), self.token);
        std::mem::replace(&mut self.file, file.with_context(|| cannot_write(&folder))?).remove();
        Ok(())
    }

    /// The seat has been given up, so there is nothing to come back to.
    pub fn discard(self) {
        self.file.remove();
    }
}

fn cannot_write(folder: &Path) -> String {
    say!(seat_not_saved, folder = folder.display())
}

impl SeatFile {
    /// Only its owner can read it.
    fn create(folder: &Path, made_for: &Value, token: Token) -> anyhow::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().prefix("").suffix(".json").tempfile_in(folder)?;
        file.as_file().lock()?;
        let mut record = file::new_record();
        record.extend([("for".to_owned(), made_for.clone()), ("token".to_owned(), json!(token))]);
        file.write_all(&serde_json::to_vec(&record)?)?;
        let (file, path) = file.keep()?;
        Ok(Self { path, _lock: file })
    }

    fn remove(self) {
        // A file that stays is removed once it is stale.
        let _ = fs::remove_file(&self.path);
    }
}

impl Orphan {
    fn open(path: PathBuf) -> Option<Self> {
        let file = File::open(&path).ok()?;
        file.try_lock().ok()?;
        let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
        let mut record = file::read_record(&file).ok()?;
        let token = serde_json::from_value(record.remove("token")?).ok()?;
        let file = SeatFile { path, _lock: file };
        if age > STALE_AFTER {
            file.remove();
            return None;
        }
        Some(Self { token, made_for: record.remove("for")?, age, file })
    }

    /// Files it under a key, in place of its address.
    fn bind(self, folder: &Path, key: ServerKey) -> anyhow::Result<Self> {
        let [name, room] = ["name", "room"].map(|member| &self.made_for[member]);
        let made_for = json!({ "key": key.to_string(), "name": name, "room": room });
        let file = SeatFile::create(folder, &made_for, self.token)?;
        self.file.remove();
        Ok(Self { made_for, file, ..self })
    }
}

fn orphans(folder: &Path) -> Vec<Orphan> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| Orphan::open(entry.ok()?.path())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(folders: &Folders, key: u8, address: &str, name: &str) -> SeatToken {
        let owner = SeatOwner { key: ServerKey([key; 32]), name: Name::lossy(name), room: None };
        SeatToken::claim(folders, owner, Some(&address.parse().unwrap())).unwrap()
    }

    #[test]
    fn only_the_same_name_at_the_same_key_takes_over_a_token_and_only_from_the_dead() {
        let folder = tempfile::tempdir().unwrap();
        let folders = &Folders::at(folder.path().to_owned());
        let (first, second) = (claim(folders, 1, "den", "ann"), claim(folders, 1, "den", "ann"));
        assert_ne!(first.token, second.token);

        first.discard();
        let killed = second.token;
        drop(second);
        assert_ne!(claim(folders, 1, "den", "bo").token, killed);
        assert_ne!(claim(folders, 2, "den", "ann").token, killed);
        assert_eq!(claim(folders, 1, "attic", "ann").token, killed);
    }

    #[test]
    fn seats_that_have_only_an_address_go_to_the_first_key_that_answers_there() {
        let folder = tempfile::tempdir().unwrap();
        let folders = &Folders::at(folder.path().to_owned());
        fs::create_dir(super::folder(folders)).unwrap();
        let (ann, bo) = (Token([1; 16]), Token([2; 16]));
        for (name, token) in [("ann", ann), ("bo", bo)] {
            let made_for = json!({ "server": "den:81", "name": name, "room": "cellar" });
            let old = json!({ "version": 1, "for": made_for, "token": token });
            fs::write(super::folder(folders).join(name), old.to_string()).unwrap();
        }
        assert_ne!(claim(folders, 3, "attic", "ann").token, ann);
        assert_eq!(claim(folders, 1, "den:81", "ann").token, ann);
        assert_ne!(claim(folders, 2, "den:81", "ann").token, ann);
        assert_ne!(claim(folders, 2, "den:81", "bo").token, bo);
        assert_eq!(claim(folders, 1, "den:81", "bo").token, bo);
    }

    #[test]
    fn a_file_that_has_a_key_gives_its_seat_back() {
        let folder = tempfile::tempdir().unwrap();
        let folders = &Folders::at(folder.path().to_owned());
        fs::create_dir(super::folder(folders)).unwrap();
        fs::write(super::folder(folders).join("a"), include_str!("fixtures/seat.json")).unwrap();
        assert_eq!(claim(folders, 1, "den", "ann").token, Token([1; 16]));
    }

    #[test]
    fn a_seat_follows_a_rename() {
        let folder = tempfile::tempdir().unwrap();
        let folders = &Folders::at(folder.path().to_owned());
        let mut seat = claim(folders, 1, "den", "ann");
        seat.rename(folders, Name::lossy("anna")).unwrap();
        let killed = seat.token;
        drop(seat);
        assert_ne!(claim(folders, 1, "den", "ann").token, killed);
        assert_eq!(claim(folders, 1, "den", "anna").token, killed);
    }

    #[test]
    fn clients_that_restart_together_each_get_their_seat_back() {
        let folder = tempfile::tempdir().unwrap();
        let (folders, start) = (Folders::at(folder.path().to_owned()), std::sync::Barrier::new(4));
        let claim = |name| {
            start.wait();
            claim(&folders, 1, "den", name)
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
