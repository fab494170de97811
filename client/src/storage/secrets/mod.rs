//! `tokens.json`: what proves this device and its players, filed by the key of each server, and the
//! key that is trusted at each address.

mod players;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use minoduel_platform::folders::Folders;
use minoduel_session::{Accepted, Secrets, SecretsQuery};
use minoduel_shared::protocol::{Name, ServerId, ServerKey, Token};
use minoduel_words::say;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::players::{Players, label};
use super::file::{self, Record};
use crate::address::Address;

pub use self::players::Rename;
type Map<T> = BTreeMap<String, T>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Tokens {
    #[serde(flatten)]
    other: Record,
    /// The first key that each had, or the last that the person accepted.
    addresses: Map<String>,
    keys: Map<Server>,
    /// Servers that are still known only by their id, and have a rename waiting.
    #[serde(skip_serializing_if = "Map::is_empty")]
    ids: Map<Server>,
    /// From before servers had keys: by id, the token of each name and that of the device.
    #[serde(skip_serializing_if = "Map::is_empty")]
    servers: Map<Map<Token>>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    devices: Map<Map<Token>>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Server {
    device: Option<Token>,
    players: Players,
    #[serde(flatten)]
    other: Record,
}

impl Tokens {
    fn of(record: &Record, folders: &Folders) -> anyhow::Result<Self> {
        serde_json::from_value(Value::Object(record.clone())).with_context(|| {
            let path = path(folders);
            say!(cannot_use_damaged, file = path.display())
        })
    }

    fn load(folders: &Folders) -> anyhow::Result<Self> {
        Self::of(&file::load(&path(folders))?, folders)
    }

    /// Changes the file under its lock. If `change` fails, the file stays as it is.
    fn update<T>(
        folders: &Folders,
        change: impl FnOnce(&mut Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        file::try_update(&path(folders), |record| {
            let mut tokens = Self::of(record, folders)?;
            let outcome = change(&mut tokens)?;
            *record = serde_json::from_value(serde_json::to_value(tokens)?)?;
            Ok(outcome)
        })
    }

    /// The same for a file that has been read, and need not be writable if nothing changes.
    fn update_if_needed<T>(
        self,
        folders: &Folders,
        change: impl Fn(&mut Self) -> T,
    ) -> anyhow::Result<T> {
        let mut changed = self.clone();
        let outcome = change(&mut changed);
        if changed == self { Ok(outcome) } else { Self::update(folders, |it| Ok(change(it))) }
    }

    /// Takes out all that is filed under an id, so that no other key can get it.
    fn take_by_id(&mut self, id: &str) -> Server {
        let mut server = self.ids.remove(id).unwrap_or_default();
        let device = self.devices.remove(id).and_then(|mut it| it.remove("token"));
        server.device = server.device.or(device);
        for (name, token) in self.servers.remove(id).unwrap_or_default() {
            server.players.adopt(Name::lossy(&name), token);
        }
        server
    }

    fn server(&mut self, key: ServerKey, id: ServerId) -> &mut Server {
        let server = match self.keys.remove(&key.to_string()) {
            Some(known) => known,
            None => self.take_by_id(&id.to_string()),
        };
        self.keys.entry(key.to_string()).or_insert(server)
    }
}

fn path(folders: &Folders) -> std::path::PathBuf {
    folders.data.join("tokens.json")
}

fn new_token() -> Token {
    Token(rand::random())
}

fn new_secrets() -> Secrets {
    Secrets { device: new_token(), client: new_token(), ..Secrets::new(new_token()) }
}

/// Tokens for this run alone, since none could be kept.
pub fn unsaved_secrets(query: &SecretsQuery, why: &anyhow::Error) -> Secrets {
    let mut secrets = new_secrets();
    if query.id.is_some() {
        secrets.unsaved = Some(format!("{why:#}"));
    }
    secrets
}

/// What is filed under the key that has answered at `address`. A missing token is drawn and saved.
pub fn load_secrets(folders: &Folders, address: &Address, query: &SecretsQuery) -> Secrets {
    file::make_private(&path(folders));
    let tokens = match Tokens::load(folders) {
        Ok(tokens) => tokens,
        Err(error) => return unsaved_secrets(query, &error),
    };
    // Any server can say that it keeps no records, so that excuses no change of key.
    let trusted = tokens.addresses.get(&address.to_string());
    let is_new_key = trusted.is_some_and(|trusted| *trusted != query.key.to_string());
    let Some(id) = query.id else { return Secrets { is_new_key, ..new_secrets() } };
    let filed = tokens.update_if_needed(folders, |tokens| {
        let (server, mut secrets) = (tokens.server(query.key, id), new_secrets());
        secrets.device = *server.device.get_or_insert(secrets.device);
        if let Some(owner) = &query.owner {
            let player = server.players.get_or_insert(owner, secrets.token);
            (secrets.token, secrets.former_name) = (player.token, player.former_name());
        }
        secrets
    });
    Secrets { is_new_key, ..filed.unwrap_or_else(|error| unsaved_secrets(query, &error)) }
}

/// Files what the server at `address` has accepted. Gives the player's name if another device has
/// changed it.
pub fn save_secrets(
    folders: &Folders,
    address: &Address,
    accepted: &Accepted,
) -> anyhow::Result<Option<Name>> {
    Tokens::load(folders)?.update_if_needed(folders, |tokens| {
        let key = accepted.key.to_string();
        if accepted.is_trusted {
            tokens.addresses.insert(address.to_string(), key.clone());
        }
        let code = accepted.player.as_ref()?;
        let is_to_follow = tokens.keys.entry(key).or_default().players.confirm(code);
        if is_to_follow && accepted.former_name.is_none() { Some(code.name.clone()) } else { None }
    })
}

/// Those who own a name on any server. If the file cannot be read, that is told when one connects.
pub fn known_players(folders: &Folders) -> Vec<Name> {
    let servers = Tokens::load(folders).map(|it| it.keys).unwrap_or_default();
    let names: BTreeSet<_> = servers.values().flat_map(|it| it.players.names()).cloned().collect();
    names.into_iter().collect()
}

/// Files a player under another name for every server. That happens only if `save_name` succeeds,
/// since the name in the settings would otherwise lead to a new player.
pub fn rename_player(
    folders: &Folders,
    rename: &Rename,
    save_name: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    Tokens::update(folders, |tokens| {
        let has_player = |names: &Map<Token>| names.contains_key(&label(&rename.from));
        let old = tokens.servers.iter().filter(|(_, names)| has_player(names));
        for id in old.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            let server = tokens.take_by_id(&id);
            tokens.ids.insert(id, server);
        }
        if tokens.servers.values().any(|names| names.contains_key(&label(&rename.to))) {
            return Err(rename.conflict());
        }
        for server in tokens.keys.values_mut().chain(tokens.ids.values_mut()) {
            server.players.rename(rename)?;
        }
        save_name()
    })
}
