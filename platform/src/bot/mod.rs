//! A bot in real time: what thinks for it, and the thread on which it does.

mod backend;
mod player;

pub use backend::{BotBackend, BuiltinBot};
pub use player::BotPlayer;
