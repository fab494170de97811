//! The built-in opponent. It sees what a player sees and plays real actions.

mod evaluate;
mod level;
mod moves;
mod pilot;
mod route;
mod search;

pub use level::Level;
pub use moves::{Moves, Placement};
pub use pilot::Pilot;
pub use route::route;
pub use search::{Plan, Question};

#[cfg(test)]
mod tests;
