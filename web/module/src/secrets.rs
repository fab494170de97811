//! What the browser keeps for each server's key: its tokens, its password and the host's key.
//!
//! An entry's name starts with the key. The first key that answered has the entries that start with
//! none, and so it alone has what was stored before servers had keys.

use minoduel_session::{Accepted, Secrets, SecretsQuery, name_code::NameCode};
use minoduel_shared::protocol::{Name, ServerKey, Token};
use minoduel_words::say;

use crate::{
    random,
    storage::{Scope::Browser, Storage},
};

const KNOWN_KEYS: &str = "server_keys";
const TRUSTED_KEY: &str = "trusted_server_key";

/// In the order in which they first answered.
pub fn known_keys(storage: &Storage) -> Vec<String> {
    storage.load(Browser, KNOWN_KEYS).unwrap_or_default()
}

/// The last key that the person accepted, or else the first that answered.
pub fn trusted_key(storage: &Storage) -> Option<String> {
    storage.load(Browser, TRUSTED_KEY).or_else(|| known_keys(storage).into_iter().next())
}

/// `seat` is this tab's token for that server.
pub fn load(storage: &mut Storage, query: &SecretsQuery, seat: Token) -> Secrets {
    let is_new_key = trusted_key(storage).is_some_and(|trusted| trusted != query.key.to_string());
    let mut secrets = Secrets { is_new_key, ..Secrets::new(seat) };
    if query.id.is_none() {
        return secrets;
    }
    let server = Server::of(storage, query.key);
    let device = server.entry("device");
    secrets.device = storage.load(Browser, &device).unwrap_or_else(random::token);
    storage.save(Browser, &device, &secrets.device);
    secrets.password = storage.load(Browser, &server.entry("password"));
    secrets.host_key = storage.load(Browser, &server.entry("host_key"));
    secrets.token = random::token();
    if let Some(owner) = &query.owner {
        secrets.former_name = server.former_name(storage, owner);
        let name = secrets.former_name.as_ref().unwrap_or(owner);
        secrets.token = server.token(storage, name).unwrap_or(secrets.token);
        if !storage.save(Browser, &server.token_entry(name), &secrets.token) {
            secrets.unsaved = Some(say!(browser_keeps_no_name).to_owned());
        }
    }
    secrets
}

/// Only what a server has taken is stored, so a wrong password, key or code replaces no right one.
pub fn save(storage: &mut Storage, accepted: &Accepted) {
    let server = Server::of(storage, accepted.key);
    if accepted.is_trusted {
        storage.save(Browser, TRUSTED_KEY, &accepted.key.to_string());
    }
    if let Some(password) = &accepted.password {
        storage.save(Browser, &server.entry("password"), password);
    }
    if let Some(key) = &accepted.host_key {
        storage.save(Browser, &server.entry("host_key"), key);
    }
    let Some(player) = &accepted.player else { return };
    let entry = server.token_entry(&player.name);
    if storage.save(Browser, &entry, &player.token)
        && let Some(former) = &accepted.former_name
    {
        storage.remove(&server.rename_entry(&player.name));
        if server.token_entry(former) != entry {
            storage.remove(&server.token_entry(former));
        }
    }
}

/// Notes a rename for every server that knows the player, to ask for at the next connection.
pub fn note_rename(storage: &mut Storage, old: &Name, new: &Name) {
    let later = known_keys(storage).into_iter().skip(1).map(Server::later);
    for server in later.chain([Server::FIRST]) {
        let known_as = server.former_name(storage, old).unwrap_or_else(|| old.clone());
        storage.remove(&server.rename_entry(old));
        if known_as != *new
            && let Some(token) = server.token(storage, &known_as)
        {
            storage.save(Browser, &server.token_entry(&known_as), &token);
            storage.save(Browser, &server.rename_entry(new), &known_as);
        }
    }
}

/// The server calls the player by another name than the one that it was `asked` for.
pub fn follow_name(storage: &mut Storage, key: ServerKey, asked: &Name, player: &NameCode) {
    note_rename(storage, asked, &player.name);
    let server = Server::of(storage, key);
    storage.remove(&server.rename_entry(&player.name));
    if server.token(storage, asked) == Some(player.token) {
        storage.remove(&server.token_entry(asked));
    }
    storage.save(Browser, &server.token_entry(&player.name), &player.token);
}

/// The first release stored a name that is too wide whole, and its token under that. Returns whether
/// any such token is now stored under the name as it is shown.
pub fn shorten_name(storage: &mut Storage, typed: &str) -> bool {
    let token: Option<Token> = storage.load(Browser, &Server::FIRST.token_entry(typed));
    token.is_none_or(|token| {
        storage.save(Browser, &Server::FIRST.token_entry(&Name::lossy(typed)), &token)
    })
}

/// Names the entries of one server.
struct Server {
    prefix: String,
}

impl Server {
    const FIRST: Self = Self { prefix: String::new() };

    fn later(key: String) -> Self {
        Self { prefix: key + "." }
    }

    fn of(storage: &mut Storage, key: ServerKey) -> Self {
        let (key, mut known) = (key.to_string(), known_keys(storage));
        if !known.contains(&key) {
            known.push(key.clone());
            storage.save(Browser, KNOWN_KEYS, &known);
        }
        if known.first() == Some(&key) { Self::FIRST } else { Self::later(key) }
    }

    fn entry(&self, what: &str) -> String {
        format!("{}{what}", self.prefix)
    }

    fn token_entry(&self, name: &str) -> String {
        self.entry("token.") + &name.to_lowercase()
    }

    fn rename_entry(&self, name: &str) -> String {
        self.entry("renamed.") + &name.to_lowercase()
    }

    /// What the server still calls someone who has taken this name.
    fn former_name(&self, storage: &Storage, name: &Name) -> Option<Name> {
        let former = storage.load::<String>(Browser, &self.rename_entry(name))?;
        Some(Name::lossy(&former))
    }

    fn token(&self, storage: &Storage, name: &Name) -> Option<Token> {
        storage.load(Browser, &self.token_entry(name))
    }
}
