//! A tournament as it is stored: one JSON document, which starts with its version.

mod log;
mod upgrade;
mod v1;
mod v2;

pub use self::upgrade::EndedMatch;
pub(super) use self::{upgrade::Upgrade, v2::Document};
use super::model::Tournament;
use crate::versioned;

const KEY_PREFIX: &str = "tournament/";

pub(super) fn key(id: u64) -> String {
    format!("{KEY_PREFIX}{id}")
}

/// `None` for a document that is no tournament. One of version 1 comes with its [`Upgrade`].
pub(super) fn read(key: &str, json: &str) -> anyhow::Result<Option<(Tournament, Option<Upgrade>)>> {
    let Some(id) = key.strip_prefix(KEY_PREFIX) else { return Ok(None) };
    let (document, upgrade) = match versioned::of_document(json)? {
        1 => {
            let (document, counted) = serde_json::from_str::<v1::Document>(json)?.upgrade();
            (document, Some(Upgrade { counted }))
        }
        v2::VERSION => (serde_json::from_str(json)?, None),
        newer => return Err(versioned::Newer(newer).into()),
    };
    Ok(Some((document.read(id.parse()?)?, upgrade)))
}

#[cfg(test)]
mod tests;
