//! The built-in opponent. It sees what a player sees and plays real actions.

mod batch;
mod beam;
mod evaluate;
mod executor;
mod findable;
mod grid;
mod grids;
mod input;
mod judge;
mod level;
mod locks;
mod moves;
mod perfect_clear;
mod placement;
mod placing;
mod reach;
mod route;
mod search;
mod searcher;
mod simd;
mod slots;
mod speed;
mod surface;
mod weights;

pub use executor::MoveExecutor;
pub use input::{BotInput, Plan};
pub(crate) use judge::Judgement;
pub use level::Level;
pub use moves::Moves;
pub use perfect_clear::NoPerfectClear;
pub use placement::Placement;
pub use searcher::{SearchResult, Searcher};
pub use speed::{SearchSpeed, think_time};
pub use weights::{Term, Weights};

#[cfg(test)]
mod tests;
