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

/// Lines of a rules file with which nobody attacks.
pub const NO_GARBAGE: &str = "attack_plain = [0, 0, 0, 0]
attack_mini = [0, 0, 0, 0]
attack_spin = [0, 0, 0]
combo = 'none'
back_to_back = 0
all_clear = 0
";
