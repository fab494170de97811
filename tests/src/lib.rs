//! What the tests and the benchmarks are built from.

#[cfg(unix)]
pub mod real;
pub mod sim;

use minoduel_shared::{
    bot::BotInput,
    engine::{Action, Well},
};

/// The actions with which a middling bot would place the falling piece.
pub fn best_move(well: &Well, budget: u32) -> Vec<Action> {
    BotInput::new(well, 0).and_then(|asked| asked.search(budget).actions(well)).unwrap_or_default()
}
