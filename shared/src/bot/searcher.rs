//! The built-in bot's way to an answer: the search, and at low levels a person's mistakes.

use super::{BotInput, Level, Placement, Plan, Weights, beam::LOST, search::Search};
use crate::engine::{Facing, Pcg32, Position};

/// A misjudgment takes one of this many next best plans.
const SECOND_BEST: u32 = 3;

#[derive(Clone, Debug)]
pub struct Searcher {
    level: Level,
    weights: Weights,
    random: Pcg32,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct SearchResult {
    pub plan: Plan,
    /// How many positions it looked at.
    pub nodes: u32,
}

impl Searcher {
    /// The same `seed` gives the same mistakes.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, weights: level.weights(), random: Pcg32::new(seed, 0) }
    }

    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights, ..self }
    }

    /// Looks at as many positions as its level does, or at about `max_nodes` if that is fewer.
    pub fn answer(&mut self, input: &BotInput, max_nodes: u32) -> SearchResult {
        let mut plans = input.plans();
        if self.level.is_beginner() {
            plans.retain(|&plan| {
                !plan.hold && dropped(input, plan.placement.position) == Some(plan.placement)
            });
        }
        let mut search = Search::new(input, &self.weights);
        let mut plan = search.best(&plans, self.level.budget().min(max_nodes));
        if self.random.below(1000) < self.level.mistakes_per_thousand() {
            let mistake = if self.random.below(2) == 0 {
                let others =
                    search.first_moves(&plans).into_iter().filter(|node| node.first != plan);
                let mut others = others.take_while(|node| node.worth > LOST).map(|node| node.first);
                others.nth(self.random.below(SECOND_BEST) as usize)
            } else {
                misdrop(input, plan, self.random.below(3)).filter(|mistake| plans.contains(mistake))
            };
            plan = mistake.unwrap_or(plan);
        }
        SearchResult { plan, nodes: search.nodes }
    }
}

/// `plan` as the fingers get it wrong: a column to either side, or turned the wrong way.
fn misdrop(input: &BotInput, plan: Plan, kind: u32) -> Option<Plan> {
    let meant = plan.placement.position;
    let wrong = match kind {
        0 => meant.moved(-1, 0),
        1 => meant.moved(1, 0),
        _ => Position { facing: Facing::ALL[(meant.facing as usize + 2) % 4], ..meant },
    };
    Some(Plan { placement: dropped(input, wrong)?, ..plan })
}

/// Where a piece lands that is dropped from over the stack, in the column and facing of `position`.
fn dropped(input: &BotInput, position: Position) -> Option<Placement> {
    let board = input.board();
    let high = Position { y: board.height() as i8, ..position };
    board.fits(high).then(|| Placement::from(high).dropped(board))
}
