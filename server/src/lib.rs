//! The minoduel server. Run it as `minoduel-server`: this library is there so that the client can
//! host, and promises nothing to other programs.

#![doc(hidden)]

pub mod connection;
pub mod lobby;
pub mod ops;
pub mod outbox;
pub mod refusal;
pub mod room;
pub mod state;
pub mod store;

mod bots;
mod net;
mod page;
mod rate_limiter;
mod runtime;

pub use runtime::{Server, StartError, run};
