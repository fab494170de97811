//! What the client keeps between runs, apart from its settings.

mod bests;
mod file;
mod names;
mod recent;
mod replays;
mod seat;

pub use bests::Bests;
pub use file::write_atomically;
pub use names::{device_token, name_token, set_name_token};
pub use recent::{recent_servers, remember_server};
pub use replays::{list_replays, read_replay, save_replay};
pub use seat::SeatToken;
