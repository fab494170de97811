//! What the client keeps between runs, apart from its settings.

mod bests;
mod file;
mod recent;
mod seat;

pub use bests::Bests;
pub use file::write_atomically;
pub use recent::{recent_servers, remember_server};
pub use seat::SeatToken;
