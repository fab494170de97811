//! What a client and a server say to each other, as `docs/protocol.md` specifies it.
//!
//! The encoding goes by position, so within a version no struct gains a field, and an enum only
//! grows at its end. Nothing that is stored uses these types.

mod battle;
pub mod channel;
mod client_message;
mod convert;
mod done;
mod error;
mod export;
mod hello;
mod hosting;
mod ids;
mod json;
mod notice;
mod options;
mod organising;
mod play;
mod profile;
mod records;
mod refusal;
mod request;
#[cfg(feature = "ring")]
mod ring_cipher;
mod room;
mod scoring;
mod season;
mod server_message;
mod snapshot;
mod store_fault;
mod tournament;
mod tournament_options;
mod tournament_text;
mod unrated;
pub mod wire;

pub use self::{
    client_message::ClientMessage,
    done::{Change, Done, MatchOutcome},
    error::ProtocolError,
    export::*,
    hello::*,
    hosting::*,
    ids::*,
    notice::Notice,
    options::RoomOptions,
    organising::*,
    play::*,
    profile::*,
    records::*,
    refusal::{KICK_TIME, Refusal},
    request::*,
    room::*,
    scoring::Scoring,
    season::*,
    server_message::{Reply, ServerMessage},
    store_fault::StoreFault,
    tournament::*,
    tournament_options::{Seeding, TournamentOptions},
    unrated::Unrated,
    wire::{battle::*, duel::*},
};
pub use crate::{
    fields::Fields,
    text::{Line, Name, Sentence, Text, TextError, is_forbidden},
};

pub const VERSION: u32 = 3;
/// Of the WebSocket. It is also the prologue of the handshake.
pub const SUBPROTOCOL: &str = "minoduel.v3";
/// The HTTP header in which a server that refuses a version names its own.
pub const VERSIONS_HEADER: &str = "sec-websocket-protocol";
pub const DEFAULT_PORT: u16 = 7770;
/// The limits of a WebSocket frame, which holds one encrypted message.
pub const MAX_CLIENT_BYTES: usize = 16 * 1024;
pub const MAX_SERVER_BYTES: usize = 256 * 1024;

/// The versions named in a list of subprotocols.
pub fn versions_in(subprotocols: &str) -> impl Iterator<Item = u32> {
    let names = subprotocols.split(',');
    names.filter_map(|name| name.trim().strip_prefix("minoduel.v")?.parse().ok())
}

#[cfg(test)]
mod tests;
