//! What a client and a server say to each other. [`v1`] and [`v2`] have the parts of the
//! messages, and the other modules turn them into the game's own types and back.

mod anonymous;
mod battle;
mod client_message;
mod convert;
mod error;
mod options;
mod server_message;
mod snapshot;
mod tournament_options;
mod unrated;
pub mod v1;
pub mod v2;

use crate::engine::Rules;
pub use crate::fields::Fields;
pub use crate::text::{Line, Name, Sentence, Text, TextError, is_forbidden};
pub use anonymous::Anonymous;
pub use client_message::ClientMessage;
pub use error::ProtocolError;
pub use options::RoomOptions;
pub use server_message::ServerMessage;
pub use tournament_options::{Seeding, TournamentOptions};
pub use unrated::Unrated;
pub use v1::{from_client::*, from_server::*, ids::*, play::*, records::*, snapshot::*};
pub use v2::{
    battle::{
        BattleHalt, BattleResult, BattleSeatState, BattleSeriesState, BattleSnapshot, StandingState,
    },
    hosting::*,
    organising::*,
    records::*,
    room::*,
    tournament::*,
};

/// The latest version that this build speaks. It speaks all since the oldest.
pub const VERSION: u32 = 2;
pub const OLDEST_VERSION: u32 = 1;
/// The first version that has battles.
pub const BATTLES_VERSION: u32 = 2;
/// The first that has every rule of `league2`.
pub const LEAGUE2_VERSION: u32 = 2;
/// The first that has tournaments, and a host.
pub const TOURNAMENTS_VERSION: u32 = 2;
/// The WebSocket subprotocol is this, followed by the version.
pub const SUBPROTOCOL_PREFIX: &str = "minoduel.v";
/// The HTTP header in which a server that refuses a version lists those that it speaks.
pub const VERSIONS_HEADER: &str = "sec-websocket-protocol";
pub const DEFAULT_PORT: u16 = 7770;
pub const MAX_CLIENT_BYTES: usize = 16 * 1024;
pub const MAX_SERVER_BYTES: usize = 256 * 1024;

/// The oldest version whose clients can follow a match by these `rules`.
pub fn version_needed(rules: &Rules, is_battle: bool) -> u32 {
    let for_rules = if rules.suit_version_1() { OLDEST_VERSION } else { LEAGUE2_VERSION };
    for_rules.max(if is_battle { BATTLES_VERSION } else { OLDEST_VERSION })
}

pub fn subprotocol(version: u32) -> String {
    format!("{SUBPROTOCOL_PREFIX}{version}")
}

/// All that this build speaks, the latest first.
pub fn subprotocols() -> impl Iterator<Item = String> {
    (OLDEST_VERSION..=VERSION).rev().map(subprotocol)
}

/// The versions named in a list of subprotocols.
pub fn versions_in(subprotocols: &str) -> impl Iterator<Item = u32> {
    let names = subprotocols.split(',');
    names.filter_map(|name| name.trim().strip_prefix(SUBPROTOCOL_PREFIX)?.parse().ok())
}

#[cfg(test)]
mod tests;
