//! From a TCP connection to a client's messages.

mod accept;
mod api;
mod connection_limiter;
mod http;
mod limits;
mod socket;
mod upgrade;

pub use {
    accept::{ClientInfo, accept},
    http::routes,
};
