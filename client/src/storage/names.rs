//! The tokens that prove a name. They are kept by the server's id, since its address may change.

use std::path::PathBuf;

use anyhow::Context;
use minoduel_platform::folders::Folders;
use minoduel_shared::protocol::{Name, ServerId, Token};
use serde_json::{json, map::Entry};

use super::file::{self, Record};

const SERVERS: &str = "servers";

fn path(folders: &Folders) -> PathBuf {
    folders.data.join("tokens.json")
}

fn find(record: &Record, server: ServerId, name: &Name) -> Option<Token> {
    serde_json::from_value(
        record.get(SERVERS)?.get(server.to_string())?.get(name.to_lowercase())?.clone(),
    )
    .ok()
}

/// The token for this name on this server. The first to ask for it draws it and keeps it.
pub fn name_token(folders: &Folders, server: ServerId, name: &Name) -> anyhow::Result<Token> {
    match find(&file::load(&path(folders))?, server, name) {
        Some(token) => Ok(token),
        None => {
            update(folders, server, name, |entry| _ = entry.or_insert(json!(Token(rand::random()))))
        }
    }
}

pub fn set_name_token(
    folders: &Folders,
    server: ServerId,
    name: &Name,
    token: Token,
) -> anyhow::Result<()> {
    update(folders, server, name, |entry| *entry.or_insert(json!(null)) = json!(token)).map(drop)
}

/// Gives the token that the file has afterwards.
fn update(
    folders: &Folders,
    server: ServerId,
    name: &Name,
    change: impl FnOnce(Entry),
) -> anyhow::Result<Token> {
    let path = path(folders);
    let record = file::update(&path, |record| {
        let names = [SERVERS, &server.to_string()]
            .into_iter()
            .try_fold(record, |record, key| record.entry(key).or_insert(json!({})).as_object_mut());
        if let Some(names) = names {
            change(names.entry(name.to_lowercase()));
        }
    })?;
    find(&record, server, name).with_context(|| {
        format!("cannot use {}: it is damaged; mend it or move it away", path.display())
    })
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
