//! From a TCP connection to a client's messages.

pub(crate) mod accept;
mod gate;
mod http;
mod socket;
mod upgrade;

pub use http::room_json;
pub use socket::websocket_config;
