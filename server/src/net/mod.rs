//! From a TCP connection to a client's messages.

pub(crate) mod accept;
mod api;
mod connection_limiter;
mod http;
mod limits;
mod socket;
mod upgrade;

pub use api::room_json;
pub use limits::websocket_config;

pub(crate) use {
    accept::ClientInfo,
    limits::{CLOSE_TIMEOUT, Disconnect, SocketLimits, Stream, close_with},
};
