//! Reaching a server, and staying connected to it.

mod access;
mod destination;
mod error;
mod link;
mod query;
mod search;
mod socket;

pub use access::Access;
pub use destination::Destination;
pub use error::LinkError;
pub use link::Link;
#[cfg(test)]
pub use link::{SocketEnds, SocketEvent};
pub use query::Query;
pub use search::{Found, Search, find};
pub use socket::Socket;
