//! From a TCP connection to a client's messages.

mod accept;
mod api;
mod client_info;
mod connection_limiter;
mod handshake;
mod http;
mod limits;
mod socket;
mod upgrade;

pub use {accept::accept, client_info::ClientInfo, http::routes};
