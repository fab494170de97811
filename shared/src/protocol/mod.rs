//! The messages of `minoduel.v1`, as `docs/protocol.md` specifies them.
//!
//! The encoding goes by position, so a released struct never gains a field and a released enum
//! other than the two top-level ones never gains a variant. Those two only grow at the end.
//! Whatever else must grow travels as named [`Fields`].

mod from_client;
mod from_server;
mod options;
mod records;
mod snapshot;

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

pub use crate::fields::Fields;
pub use crate::text::{Line, Name, Sentence, Text, TextError, is_forbidden};
pub use from_client::{ClientMessage, Hello, Inputs, JoinRequest, Role, RoomSetup};
pub use from_server::{
    Frame, Frames, Halt, HaltCause, MatchResult, Notice, RoomList, RoomState, RoomSummary,
    SeatState, ServerMessage, Welcome,
};
pub use options::RoomOptions;
pub use records::{Identity, MatchRow, Page, PlayerRow, Rating, ReplayChunk};
pub use snapshot::{ProtocolError, SeriesState, Snapshot};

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

/// A secret that proves who someone is.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Token(pub [u8; 16]);

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// Names a server's database, wherever it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerId(pub u64);

impl fmt::Display for ServerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Names a match, across rooms and restarts of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchId(pub u64);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl std::str::FromStr for MatchId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

/// Names a round within its room, so that messages about an earlier one can be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoundId(pub u32);

/// A length of time in whole milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u32);

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Self {
        Self(duration.as_millis().try_into().unwrap_or(u32::MAX))
    }
}

impl From<Millis> for Duration {
    fn from(millis: Millis) -> Self {
        Self::from_millis(millis.0.into())
    }
}

#[cfg(test)]
mod tests;
