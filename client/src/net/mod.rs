//! Reaching a server, and staying connected to it.

mod address;
mod connection;
mod link;
mod search;

pub use address::Address;
pub use connection::{Connection, LinkError};
pub use link::{Link, LinkEvent};
pub use search::{Found, Search, Source, find};
