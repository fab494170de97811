//! From a TCP connection to a client's messages.

pub(crate) mod accept;
mod api;
mod gate;
mod http;
mod socket;
mod upgrade;

pub use api::room_json;
pub use socket::websocket_config;
