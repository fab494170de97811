//! The version that everything stored starts with. What has none is of version 1.

use minoduel_shared::codec;
use minoduel_words::say;
use serde::{Deserialize, Serialize};

/// No value that the codec writes starts with this byte.
const MARK: u8 = 0xff;

pub fn encode(version: u8, value: &impl Serialize) -> Vec<u8> {
    codec::encode(&([MARK, version], value))
}

/// The version of these bytes, and the value's own.
pub fn split(bytes: &[u8]) -> (u8, &[u8]) {
    match bytes {
        [MARK, version, rest @ ..] => (*version, rest),
        _ => (1, bytes),
    }
}

/// The `version` of a JSON object.
pub fn of_document(json: &str) -> serde_json::Result<u8> {
    #[derive(Deserialize)]
    struct Head {
        version: Option<u8>,
    }
    Ok(serde_json::from_str::<Head>(json)?.version.unwrap_or(1))
}

/// A version that this release does not know.
#[derive(Debug, thiserror::Error)]
#[error("{}", say!(stored_newer, version = .0))]
pub struct Newer(pub u8);
