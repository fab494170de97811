//! The built-in bot's way to an answer: the search, and at low levels a person's mistakes.

use super::{
    Level, Placement, Plan, Question, Weights,
    search::{LOST, Search},
};
use crate::engine::{Facing, Pcg32, Position};

/// A misjudgment takes one of this many next best plans.
const SECOND_BEST: u32 = 3;

#[derive(Clone, Debug)]
pub struct Mind {
    level: Level,
    weights: Weights,
    random: Pcg32,
}

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub plan: Plan,
    /// How many positions it looked at.
    pub nodes: u32,
}

impl Mind {
    /// The same `seed` gives the same mistakes.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, weights: level.weights(), random: Pcg32::new(seed, 0) }
    }

    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights, ..self }
    }

    /// Looks at as many positions as its level does, or at about `most_nodes` if that is fewer.
    pub fn answer(&mut self, question: &Question, most_nodes: u32) -> Answer {
        let mut plans = question.plans();
        if self.level.is_beginner() {
            plans.retain(|&plan| {
                !plan.hold && dropped(question, plan.placement.position) == Some(plan.placement)
            });
        }
        let mut search = Search::new(question, &self.weights);
        let mut plan = search.best(&plans, self.level.budget().min(most_nodes));
        if self.random.below(1000) < self.level.slips_per_thousand() {
            let slip = if self.random.below(2) == 0 {
                let others =
                    search.first_moves(&plans).into_iter().filter(|node| node.first != plan);
                let mut others = others.take_while(|node| node.worth > LOST).map(|node| node.first);
                others.nth(self.random.below(SECOND_BEST) as usize)
            } else {
                misdrop(question, plan, self.random.below(3)).filter(|slip| plans.contains(slip))
            };
            plan = slip.unwrap_or(plan);
        }
        Answer { plan, nodes: search.nodes }
    }
}

/// `plan` as the fingers get it wrong: a column to either side, or turned the wrong way.
fn misdrop(question: &Question, plan: Plan, kind: u32) -> Option<Plan> {
    let meant = plan.placement.position;
    let wrong = match kind {
        0 => meant.moved(-1, 0),
        1 => meant.moved(1, 0),
        _ => Position { facing: Facing::ALL[(meant.facing as usize + 2) % 4], ..meant },
    };
    Some(Plan { placement: dropped(question, wrong)?, ..plan })
}

/// Where a piece lands that is dropped from over the stack, in the column and facing of `position`.
fn dropped(question: &Question, position: Position) -> Option<Placement> {
    let board = question.board();
    let high = Position { y: board.height() as i8, ..position };
    board.fits(high).then(|| Placement::from(high).dropped(board))
}
