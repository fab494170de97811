//! What the tests and the load benchmark are built from.

#[cfg(unix)]
pub mod real;
pub mod sim;

use minoduel_shared::{
    bot::{Question, route},
    engine::{Action, Well},
};

/// The actions with which a middling bot would place the falling piece.
pub fn best_move(well: &Well, budget: u32) -> Vec<Action> {
    let plan = Question::new(well, 0).and_then(|question| question.search(budget));
    let Some(plan) = plan else { return Vec::new() };
    let (mut well, hold) = (well.clone(), plan.hold.then_some(Action::Hold));
    if plan.hold {
        well.act(Action::Hold);
    }
    hold.into_iter().chain(route(&well, plan.placement).unwrap_or_default()).collect()
}
