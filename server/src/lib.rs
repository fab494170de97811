//! The minoduel server. Run it as `minoduel-server`: this library is there so that the client can
//! host, and promises nothing to other programs.

#![doc(hidden)]

pub mod autoplay;
pub mod backend;
pub mod clock;
pub mod discovery;
pub mod health;
pub mod home;
pub mod log;
pub mod net;
pub mod qr;
pub mod refusal;
pub mod room;
pub mod settings;
pub mod signal;
pub mod store;

mod connection;
mod house_bot;
mod lobby;
mod local_client;
mod metrics;
mod outbox;
mod page;
mod rate_limiter;
mod records;
mod server;
mod state;

pub use server::{Server, StartError, run};
