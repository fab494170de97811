//! Chooses a plan by a beam search through the pieces that a player can see.

use std::ops::ControlFlow;

use fearless_simd::dispatch;

use super::{
    BotInput, Moves, Placement, Plan, Weights,
    batch::Start,
    beam::{Beam, LOST, Node},
    locks::Locks,
    moves::Found,
};
use crate::engine::{HEIGHT, Piece};

/// Few pieces have fewer placements than this, counting those of the held piece.
const CHILDREN: u32 = 40;
/// A beam narrower than this does better by looking less far ahead.
const NARROWEST: u32 = 3;
/// The moves of so many nodes are found together.
const PARENTS_AT_A_TIME: u32 = 32;

pub(super) struct Search<'a> {
    pub input: &'a BotInput,
    pub locks: Locks<'a>,
    pub moves: Moves,
    /// How many positions it has looked at.
    pub nodes: u32,
    // These are kept only for their memory.
    found: Found,
    children: Vec<Node>,
    placements: Vec<Placement>,
}

impl BotInput {
    /// The best plan found by looking at about `budget` positions, and at least every first move.
    pub fn search(&self, budget: u32) -> Plan {
        Search::new(self, &Weights::TUNED).best(&self.plans(), budget)
    }
}

impl<'a> Search<'a> {
    pub fn new(input: &'a BotInput, weights: &'a Weights) -> Self {
        let (locks, moves) = (Locks { input, weights }, Moves::new(&input.rules));
        let (found, children, placements) = Default::default();
        Self { input, locks, moves, nodes: 0, found, children, placements }
    }

    /// The best of `plans`.
    pub fn best(&mut self, plans: &[Plan], budget: u32) -> Plan {
        let mut nodes = self.first_moves(plans);
        let known = self.input.pieces.len() as u32 - 1;
        let plies = known.min(budget.div_ceil(CHILDREN * NARROWEST));
        for left in (1..=plies).rev() {
            if is_settled(&nodes) {
                break;
            }
            let deeper = self.deepen(&nodes, budget.saturating_sub(self.nodes) / left);
            if deeper.is_empty() {
                break;
            }
            nodes = deeper;
        }
        if plies == known {
            self.guess_further(&mut nodes, budget);
        }
        nodes.first().map_or_else(|| self.input.straight_down(), |node| node.first)
    }

    /// The best nodes that are one piece on from `nodes`, looking at about `share` positions.
    pub fn deepen(&mut self, nodes: &[Node], share: u32) -> Vec<Node> {
        let mut beam = Beam::new((share / CHILDREN) as usize);
        let (mut left, mut has_a_way, mut waiting) = (share, false, playable(nodes));
        while !waiting.is_empty() {
            let wanted = left.div_ceil(CHILDREN).clamp(1, PARENTS_AT_A_TIME) as usize;
            let parents;
            (parents, waiting) = waiting.split_at(wanted.min(waiting.len()));
            let flow = self.expand(parents, None, |_, children, _| {
                children.iter().for_each(|child| beam.add(child));
                has_a_way = has_a_way || children.iter().any(|child| child.worth > LOST);
                left = left.saturating_sub(children.len() as u32);
                if left == 0 && has_a_way {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if flow.is_break() {
                break;
            }
        }
        beam.into_best()
    }

    /// A node for each plan, best first.
    pub fn first_moves(&mut self, plans: &[Plan]) -> Vec<Node> {
        let input = self.input;
        let child = |&first: &Plan| {
            let root = Node {
                board: *input.board(),
                held: input.held,
                taken: 0,
                streak: input.streak,
                pending: input.pending.min(HEIGHT as u32),
                in_flight: input.in_flight.min(HEIGHT as u32),
                risen: 0,
                t_spins: 0,
                t_is_near: false,
                earned: 0,
                worth: 0,
                first,
            };
            self.locks
                .after(&root.taking(first.hold, input.pieces.first().copied()), first.placement)
        };
        let mut nodes: Vec<_> = plans.iter().map(child).collect();
        self.evaluate(&mut nodes);
        self.nodes += nodes.len() as u32;
        nodes.sort_by_key(|node| -node.worth);
        nodes
    }

    /// Spends what is left of the budget on the first unseen piece: the best nodes are judged
    /// again, by their mean over all that it can be. With few previews, most is left for this.
    fn guess_further(&mut self, nodes: &mut Vec<Node>, budget: u32) {
        let possible = self.input.bag.as_deref().unwrap_or(&Piece::ALL);
        let cost = CHILDREN * possible.len() as u32;
        let affordable = (budget.saturating_sub(self.nodes) / cost) as usize;
        if affordable < NARROWEST as usize || is_settled(nodes) {
            return;
        }
        nodes.truncate(affordable);
        let mut sums = vec![0; playable(nodes).len()];
        for &piece in possible {
            _ = self.expand(playable(nodes), Some(piece), |parent, children, _| {
                sums[parent] += children.iter().map(|child| child.worth).fold(LOST, i32::max);
                ControlFlow::Continue(())
            });
        }
        for (node, sum) in nodes.iter_mut().zip(sums) {
            node.worth = sum / possible.len() as i32;
        }
        nodes.sort_by_key(|node| -node.worth);
    }

    /// Gives `take` the index of each of `parents` in turn, its children, and the placements that lead
    /// to those. The piece in hand is the input's next one, unless there is a `guess`.
    pub fn expand(
        &mut self,
        parents: &[Node],
        guess: Option<Piece>,
        mut take: impl FnMut(usize, &[Node], &[Placement]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (input, rules) = (self.input, &self.input.rules);
        let in_hand = |node: &Node| guess.or(node.coming(input).first().copied());
        let mut starts = Vec::with_capacity(2 * parents.len());
        let mut choices = Vec::with_capacity(starts.capacity());
        for (parent, node) in parents.iter().enumerate() {
            let swapped = node.held.or(node.coming(input).get(1).copied());
            let swapped = if rules.hold && node.held != in_hand(node) { swapped } else { None };
            for (hold, piece) in [(false, in_hand(node)), (true, swapped)] {
                if let Some(at) = piece.and_then(|piece| node.spawn(rules, piece)) {
                    starts.push(Start::new(&node.board, at.into()));
                    choices.push((parent, hold));
                }
            }
        }
        self.moves.find(&starts, &mut self.found);

        let mut choices = choices.into_iter().enumerate().peekable();
        for (parent, node) in parents.iter().enumerate() {
            self.children.clear();
            self.placements.clear();
            // The compiler makes vector code of this by itself.
            dispatch!(self.moves.simd, _ => {
                while let Some((start, (_, hold))) = choices.next_if(|(_, it)| it.0 == parent) {
                    let placements = self.found.of(start);
                    let from = node.taking(hold, in_hand(node));
                    self.locks.add_each(&from, placements, &mut self.children);
                    self.placements.extend_from_slice(placements);
                }
            });
            let mut children = std::mem::take(&mut self.children);
            self.evaluate(&mut children);
            self.children = children;
            self.nodes += self.children.len() as u32;
            take(parent, &self.children, &self.placements)?;
        }
        ControlFlow::Continue(())
    }

    /// Completes the worth of nodes that have come from [`Locks`].
    pub fn evaluate(&self, nodes: &mut [Node]) {
        dispatch!(self.moves.simd, simd => self.locks.weights.add_boards(simd, nodes));
    }
}

/// Those before the first that is lost.
fn playable(nodes: &[Node]) -> &[Node] {
    &nodes[..nodes.iter().take_while(|node| node.worth > LOST).count()]
}

/// Whether looking further could change nothing.
fn is_settled(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| node.first == nodes[0].first)
}
