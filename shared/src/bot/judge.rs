//! Weighs a move that was played against the best that the search finds.

use super::{
    BotInput, Placement, Plan, Weights,
    beam::Node,
    search::{LOST, Search},
};
use crate::engine::HEIGHT;

/// Up to this height a loss counts in full, and with so many more rows half.
const CALM_HEIGHT: i32 = 10;
const CALM_ROWS: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Judgement {
    pub better: Plan,
    /// How much more that is worth, in the units of [`Weights`]. It is negative if the player has
    /// seen more than the search.
    pub loss: i32,
    /// Whether the move left no way to go on, though there was one.
    pub is_fatal: bool,
}

impl BotInput {
    /// Looks at `budget` positions to choose the better move, and at half as many to weigh each of
    /// the two. If `played` seems to lose `doubtful` or more, it gets twice the budget to disprove that.
    ///
    /// What the player did next, the `sequel`, is always among the lines that are tried. So a plan
    /// that is too deep for the search is not held against the player who carried it out.
    pub(crate) fn judge(
        &self,
        weights: &Weights,
        played: Plan,
        sequel: &[Placement],
        budget: u32,
        doubtful: i32,
    ) -> Judgement {
        let search = || Search::new(self, weights);
        let better = search().best(&self.plans(), budget);
        if better.placement == played.placement {
            return Judgement { better, loss: 0, is_fatal: false };
        }
        let best = search().worth(better, &[], budget / 2);
        let mut own = search().worth(played, sequel, budget / 2);
        if best.saturating_sub(own) >= doubtful {
            own = own.max(search().worth(played, sequel, 2 * budget));
        }
        // To the bot a row matters more with every row of height. Left so, any slip near the top
        // would outweigh the blunder that led there.
        let height = self.board().height().saturating_add(self.pending).min(HEIGHT as u32) as i32;
        let loss =
            best.saturating_sub(own) / (CALM_ROWS + (height - CALM_HEIGHT).max(0)) * CALM_ROWS;
        Judgement { better, loss, is_fatal: own == LOST && best > LOST }
    }
}

impl Search<'_> {
    /// The worth of the best line that starts with `plan` and uses every piece that is known.
    fn worth(&mut self, plan: Plan, sequel: &[Placement], budget: u32) -> i32 {
        let mut nodes = self.first_moves(&[plan]);
        let (mut followed, mut sequel) = (nodes.first().copied(), sequel.iter());
        for left in (1..self.input.pieces.len() as u32).rev() {
            nodes.splice(..0, followed.filter(|node| node.worth > LOST));
            nodes = self.deepen(&nodes, budget.saturating_sub(self.nodes) / left);
            followed =
                followed.zip(sequel.next()).and_then(|(node, &next)| self.follow(node, next));
        }
        nodes.first().map_or(LOST, |node| node.worth)
    }

    /// `node` after `placement`, if that can be played on it.
    fn follow(&self, node: Node, placement: Placement) -> Option<Node> {
        // Garbage that has entered since is not on the node's board.
        let position = placement.position.moved(0, -(node.risen as i8));
        let [in_hand, next] =
            [0, 1].map(|ahead| self.input.pieces.get(node.taken + ahead).copied());
        let hold = in_hand != Some(position.piece);
        let is_at_hand = !hold || node.held.or(next) == Some(position.piece);
        let rests = node.board.fits(position) && node.board.dropped(position) == position;
        (is_at_hand && rests && node.worth > LOST)
            .then(|| self.after(node.taking(hold, in_hand), Placement { position, ..placement }))
    }
}
