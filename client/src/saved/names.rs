//! The tokens that prove a name. They are kept by the server's id, since its address may change.

use std::path::PathBuf;

use minoduel_server::home::Home;
use minoduel_shared::protocol::{Name, ServerId, Token};
use serde_json::{Value, json};

use super::file::{self, Record};

const SERVERS: &str = "servers";

fn path(home: &Home) -> PathBuf {
    home.data.join("tokens.json")
}

/// The token for this name on each server that has given one.
pub fn name_tokens(home: &Home, name: &Name) -> anyhow::Result<Vec<(ServerId, Token)>> {
    let record = file::load(&path(home))?;
    let read = |(server, names): (&String, &Value)| {
        let token = serde_json::from_value(names.get(name.to_lowercase())?.clone()).ok()?;
        Some((ServerId(u64::from_str_radix(server, 16).ok()?), token))
    };
    Ok(record
        .get(SERVERS)
        .and_then(Value::as_object)
        .into_iter()
        .flatten()
        .filter_map(read)
        .collect())
}

pub fn keep_name_token(
    home: &Home,
    server: ServerId,
    name: &Name,
    token: Token,
) -> anyhow::Result<()> {
    let keep = |record: &mut Record| {
        let names = [SERVERS.to_owned(), server.to_string()]
            .into_iter()
            .try_fold(record, |record, key| record.entry(key).or_insert(json!({})).as_object_mut());
        names.map(|names| names.insert(name.to_lowercase(), json!(token)));
    };
    file::update(&path(home), keep).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_opens_and_gains_tokens() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        let old = r#"{"version":1,"servers":{"00000000000000ff":{"ann":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]}}}"#;
        std::fs::write(path(&home), old).unwrap();
        keep_name_token(&home, ServerId(2), &Name::lossy("Ann"), Token([2; 16])).unwrap();
        keep_name_token(&home, ServerId(2), &Name::lossy("bo"), Token([3; 16])).unwrap();
        let expected = [(ServerId(255), Token([1; 16])), (ServerId(2), Token([2; 16]))];
        assert_eq!(name_tokens(&home, &Name::lossy("ANN")).unwrap(), expected);
    }
}
