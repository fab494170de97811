//! The tokens that prove a name, or a tournament's organiser. They are kept by the server's id, since its address may change.

use std::path::PathBuf;

use anyhow::Context;
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::{Name, ServerId, Token};
use serde_json::{json, map::Entry};

use super::file::{self, Record};

/// Where a token is kept: in which member, and under which key for its server.
#[derive(Clone, Copy)]
struct Place<'a> {
    member: &'static str,
    server: ServerId,
    key: &'a str,
}

impl<'a> Place<'a> {
    fn of_name(server: ServerId, key: &'a str) -> Self {
        Self { member: "servers", server, key }
    }

    fn find(self, record: &Record) -> Option<Token> {
        serde_json::from_value(
            record.get(self.member)?.get(self.server.to_string())?.get(self.key)?.clone(),
        )
        .ok()
    }

    /// The first to ask for it draws it and keeps it.
    fn token(self, folders: &Folders) -> anyhow::Result<Token> {
        match self.find(&file::load(&path(folders))?) {
            Some(token) => Ok(token),
            None => self.update(folders, |entry| _ = entry.or_insert(json!(Token(rand::random())))),
        }
    }

    /// Gives the token that the file has afterwards.
    fn update(self, folders: &Folders, change: impl FnOnce(Entry)) -> anyhow::Result<Token> {
        let path = path(folders);
        let record = file::update(&path, |record| {
            let tokens = [self.member, &self.server.to_string()]
                .into_iter()
                .try_fold(record, |record, key| {
                    record.entry(key).or_insert(json!({})).as_object_mut()
                });
            if let Some(tokens) = tokens {
                change(tokens.entry(self.key));
            }
        })?;
        self.find(&record).with_context(|| {
            format!("cannot use {}: it is damaged; mend it or move it away", path.display())
        })
    }
}

fn path(folders: &Folders) -> PathBuf {
    folders.data.join("tokens.json")
}

pub fn name_token(folders: &Folders, server: ServerId, name: &Name) -> anyhow::Result<Token> {
    Place::of_name(server, &name.to_lowercase()).token(folders)
}

pub fn set_name_token(
    folders: &Folders,
    server: ServerId,
    name: &Name,
    token: Token,
) -> anyhow::Result<()> {
    Place::of_name(server, &name.to_lowercase())
        .update(folders, |entry| *entry.or_insert(json!(null)) = json!(token))
        .map(drop)
}

/// What the role of organiser is given to, under whatever name.
pub fn device_token(folders: &Folders, server: ServerId) -> anyhow::Result<Token> {
    Place { member: "devices", server, key: "token" }.token(folders)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_opens_and_gains_tokens() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders::at(folder.path().to_owned());
        let old = r#"{"version":1,"servers":{"00000000000000ff":{"ann":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]}}}"#;
        std::fs::write(path(&folders), old).unwrap();
        let token =
            |server, name| name_token(&folders, ServerId(server), &Name::lossy(name)).unwrap();
        let new = [token(2, "Ann"), token(2, "bo")];
        assert_eq!([token(2, "ann"), token(2, "BO")], new);
        assert_eq!(token(255, "ANN"), Token([1; 16]));
        assert!(new[0] != new[1] && !new.contains(&Token([1; 16])));
    }

    #[test]
    fn clients_that_start_together_agree_on_one_token() {
        let folder = tempfile::tempdir().unwrap();
        let (folders, start) = (Folders::at(folder.path().to_owned()), std::sync::Barrier::new(8));
        let draw = || {
            start.wait();
            name_token(&folders, ServerId(1), &Name::lossy("ann")).unwrap()
        };
        let tokens = std::thread::scope(|scope| {
            [(); 8].map(|()| scope.spawn(draw)).map(|client| client.join().unwrap())
        });
        assert_eq!(tokens, [tokens[0]; 8]);
    }
}
