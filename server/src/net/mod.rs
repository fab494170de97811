//! From a TCP connection to a client's messages.

pub(crate) mod accept;
mod api;
mod gate;
mod guard;
mod http;
mod socket;
mod upgrade;

pub use api::room_json;
pub use guard::websocket_config;

pub(crate) use {
    accept::Caller,
    guard::{End, FAREWELL, Guard, Stream, farewell},
};
