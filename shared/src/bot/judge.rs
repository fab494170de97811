//! Weighs a move that was played against the best that the search finds.

use std::ops::ControlFlow;

use super::{
    BotInput, Placement, Plan, Weights,
    beam::{LOST, Node},
    search::Search,
};
use crate::engine::HEIGHT;

/// Up to this height a loss counts in full, and with so many more rows half.
const CALM_HEIGHT: i32 = 10;
const CALM_ROWS: i32 = 3;

/// A better move must be so after this many more, as well as after all that are known. A person
/// looks no further ahead, and a review shows no more.
const NEAR_MOVES: usize = 3;

/// That of a move's best line after [`NEAR_MOVES`], and of its best with every piece that is known.
type Worth = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Judgement {
    pub better: Plan,
    /// How much more that is worth, in the units of [`Weights`]. It is negative if the player has
    /// seen more than the search.
    pub loss: i32,
    /// Whether the search sees no way to go on after the move, though it sees one after the better.
    /// It does not know the holes of the garbage to come, so that is no proof, and there is no `loss`.
    pub seems_fatal: bool,
}

impl BotInput {
    /// It looks only at moves that a person would find.
    fn human_search<'a>(&'a self, weights: &'a Weights) -> Search<'a> {
        let mut search = Search::new(self, weights);
        search.moves.is_human = true;
        search
    }

    /// How much of a difference in worth counts. To the bot a row matters more with every row of
    /// height. Left so, any slip near the top would outweigh the blunder that led there.
    fn loss(&self, [best_near, best]: Worth, [own_near, own]: Worth) -> i32 {
        let loss = best.saturating_sub(own).min(best_near.saturating_sub(own_near).max(0));
        let height = self.board().height().saturating_add(self.pending).min(HEIGHT as u32) as i32;
        loss / (CALM_ROWS + (height - CALM_HEIGHT).max(0)) * CALM_ROWS
    }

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
        let (search, mut plans) = (|| self.human_search(weights), self.plans());
        let findable = self.plans_by(&search().moves);
        plans.retain(|it| *it == played || findable.contains(it));
        let better = search().best(&plans, budget);
        if better.placement == played.placement {
            return Judgement { better, loss: 0, seems_fatal: false };
        }
        let best = search().worth(better, &[], budget / 2);
        let mut own = search().worth(played, sequel, budget / 2);
        if self.loss(best, own) >= doubtful || own[1] == LOST {
            let again = search().worth(played, sequel, 2 * budget);
            own = [0, 1].map(|depth| own[depth].max(again[depth]));
        }
        let loss = if own[1] == LOST || best[1] == LOST { 0 } else { self.loss(best, own) };
        // The move that was meant is the easiest to find, so it is shown if it saves most of the loss.
        plans.retain(|it| {
            it.hold == played.hold && it.placement.is_near(played.placement, self.board())
        });
        let meant = (loss >= doubtful && !plans.is_empty())
            .then(|| search().best(&plans, budget / 4))
            .filter(|&it| {
                self.loss(best, search().worth(it, &[], budget / 2)) < doubtful.max(loss / 4)
            });
        let seems_fatal = own[1] == LOST && best[1] > LOST;
        Judgement { better: meant.unwrap_or(better), loss, seems_fatal }
    }

    /// What each of `plans` loses against `better`, with `budget` positions to weigh each.
    pub(crate) fn losses(
        &self,
        weights: &Weights,
        better: Plan,
        plans: &[Plan],
        budget: u32,
    ) -> Vec<i32> {
        let worth = |plan| self.human_search(weights).worth(plan, &[], budget);
        let best = worth(better);
        plans.iter().map(|&plan| self.loss(best, worth(plan))).collect()
    }

    /// The best few moves that follow `plan`.
    pub(crate) fn sequel(&self, weights: &Weights, plan: Plan, budget: u32) -> Vec<Placement> {
        let mut search = self.human_search(weights);
        let mut layers = search.layers(plan, &[], budget);
        layers.truncate(NEAR_MOVES + 1);
        layers.retain(|layer| layer.first().is_some_and(|best| best.worth > LOST));
        let Some(mut node) = layers.pop().map(|last| last[0]) else { return Vec::new() };
        let mut moves = Vec::new();
        // A node does not know its parent, which would slow every search. So that is looked for.
        for layer in layers.iter().rev() {
            let Some((parent, placement)) = search.way_to(&node, layer) else { return Vec::new() };
            moves.insert(0, placement);
            node = parent;
        }
        moves
    }
}

impl Search<'_> {
    fn worth(&mut self, plan: Plan, sequel: &[Placement], budget: u32) -> Worth {
        let layers = self.layers(plan, sequel, budget);
        let best = |depth: usize| layers[depth].iter().map(|node| node.worth).fold(LOST, i32::max);
        [NEAR_MOVES, usize::MAX].map(|depth| best(depth.min(layers.len() - 1)))
    }

    /// The best nodes after `plan`, and after each further piece.
    fn layers(&mut self, plan: Plan, sequel: &[Placement], budget: u32) -> Vec<Vec<Node>> {
        let (mut nodes, mut layers) = (self.first_moves(&[plan]), Vec::new());
        let (mut followed, mut sequel) = (nodes.first().copied(), sequel.iter());
        for left in (1..self.input.pieces.len() as u32).rev() {
            nodes.splice(..0, followed.filter(|node| node.worth > LOST));
            let deeper = self.deepen(&nodes, budget.saturating_sub(self.nodes) / left);
            layers.push(std::mem::replace(&mut nodes, deeper));
            followed =
                followed.zip(sequel.next()).and_then(|(node, &next)| self.follow(node, next));
        }
        layers.push(nodes);
        layers
    }

    /// Which of `parents` leads to `node`, and by what.
    fn way_to(&mut self, node: &Node, parents: &[Node]) -> Option<(Node, Placement)> {
        let mut way = None;
        _ = self.expand(parents, None, |parent, children, placements| {
            let key = |node: &Node| (node.worth, node.held, node.board);
            let index = children.iter().position(|child| key(child) == key(node));
            way = index.map(|index| (parents[parent], placements[index]));
            if way.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        way
    }

    /// `node` after `placement`, if that can be played on it.
    fn follow(&self, node: Node, placement: Placement) -> Option<Node> {
        // Garbage that has entered since is not on the node's board.
        let position = placement.position.moved(0, -(node.risen as i8));
        let [in_hand, next] = [0, 1].map(|ahead| node.coming(self.input).get(ahead).copied());
        let hold = in_hand != Some(position.piece);
        let is_at_hand = !hold || node.held.or(next) == Some(position.piece);
        let rests = node.board.fits(position) && node.board.dropped(position) == position;
        if !is_at_hand || !rests || node.worth <= LOST {
            return None;
        }
        let from = node.taking(hold, in_hand);
        let mut child = [self.locks.after(&from, Placement { position, ..placement })];
        self.evaluate(&mut child);
        Some(child[0])
    }
}
