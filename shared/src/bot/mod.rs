//! The built-in opponent. It sees what a player sees and plays real actions.

mod beam;
mod evaluate;
mod grid;
mod level;
mod mind;
mod moves;
mod pilot;
mod question;
mod reach;
mod route;
mod search;
mod surface;
mod weights;

pub use level::Level;
pub use mind::{Answer, Mind};
pub use moves::{Moves, Placement};
pub use pilot::Pilot;
pub use question::{Plan, Question};
pub use weights::{Term, Weights};

#[cfg(test)]
mod tests;
