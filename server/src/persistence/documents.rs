//! Hands each stored document back to the part of the server that it belongs to.

use anyhow::anyhow;
use minoduel_platform::clock;
use minoduel_shared::{
    Time,
    protocol::{Name, PlayerId},
};
use minoduel_words::{Language, say};

use crate::{
    hosting::Access,
    ops::settings::Settings,
    sanctions::Sanctions,
    state::ServerState,
    store::{Documents, StoreParts},
};

#[derive(Debug, thiserror::Error)]
#[error("{}", say!(document_unreadable, key, cause = format!("{cause:#}")))]
pub(super) struct Unreadable {
    pub key: String,
    cause: anyhow::Error,
}

/// Fails for a sanction or a tournament that cannot be read, since a server without it would let in
/// someone who is banned, or give a tournament's name away.
pub(super) fn restore(
    now: Time,
    unix_seconds: u64,
    server: &ServerState,
    documents: Documents,
    owner_of: &dyn Fn(&Name) -> Option<PlayerId>,
) -> Result<(), Unreadable> {
    for (key, json) in documents {
        let restored = if key == Access::KEY {
            server.access.restore(&json)
        } else if key.starts_with(Sanctions::KEY_PREFIX) {
            server.moderator.sanctions.restore(now, unix_seconds, &json, owner_of)
        } else {
            server.tournaments.registry.lock().restore(&key, &json)
        };
        match restored.map_err(|cause| Unreadable { key, cause }) {
            // Without these, people only give the password as newcomers do.
            Err(unreadable) if unreadable.key == Access::KEY => {
                let for_the_log = Language::ENGLISH.catalog().during(|| unreadable.to_string());
                server.metrics.incident(now, &server.metrics.damaged_saves, for_the_log);
            }
            restored => restored?,
        }
    }
    Ok(())
}

/// Whether a server could start with the documents of a backup.
pub fn check_documents(settings: Settings, documents: Documents) -> anyhow::Result<()> {
    let (server, _) = ServerState::new(settings, StoreParts::none().store, rand::make_rng());
    restore(clock::now(), clock::unix_seconds(), &server, documents, &|_| None)
        .map_err(|unreadable| anyhow!(say!(backup_document_unreadable, unreadable)))
}
