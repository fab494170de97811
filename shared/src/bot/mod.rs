//! The built-in opponent. It sees what a player sees and plays real actions.

mod beam;
mod evaluate;
mod executor;
mod grid;
mod input;
mod level;
mod moves;
mod reach;
mod route;
mod search;
mod searcher;
mod surface;
mod weights;

pub use executor::MoveExecutor;
pub use input::{BotInput, Plan};
pub use level::Level;
pub use moves::{Moves, Placement};
pub use searcher::{SearchResult, Searcher};
pub use weights::{Term, Weights};

#[cfg(test)]
mod tests;
