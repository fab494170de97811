//! What a client and a server say to each other. [`v1`] has the messages, and the other modules
//! turn them into the game's own types and back.

mod anonymous;
mod convert;
mod error;
mod options;
mod snapshot;
mod unrated;
pub mod v1;

pub use crate::fields::Fields;
pub use crate::text::{Line, Name, Sentence, Text, TextError, is_forbidden};
pub use anonymous::Anonymous;
pub use error::ProtocolError;
pub use options::RoomOptions;
pub use unrated::Unrated;
pub use v1::{from_client::*, from_server::*, ids::*, play::*, records::*, snapshot::*};

/// The version that this build speaks.
pub const VERSION: u32 = 1;
/// The WebSocket subprotocol is this, followed by the version.
pub const SUBPROTOCOL_PREFIX: &str = "minoduel.v";
/// The HTTP header in which a server that refuses a version lists those that it speaks.
pub const VERSIONS_HEADER: &str = "sec-websocket-protocol";
pub const DEFAULT_PORT: u16 = 7770;
pub const MAX_CLIENT_BYTES: usize = 16 * 1024;
pub const MAX_SERVER_BYTES: usize = 256 * 1024;

/// The subprotocol that this build speaks.
pub fn subprotocol() -> String {
    format!("{SUBPROTOCOL_PREFIX}{VERSION}")
}

/// The versions named in a list of subprotocols.
pub fn versions_in(subprotocols: &str) -> impl Iterator<Item = u32> {
    let names = subprotocols.split(',');
    names.filter_map(|name| name.trim().strip_prefix(SUBPROTOCOL_PREFIX)?.parse().ok())
}

#[cfg(test)]
mod tests;
