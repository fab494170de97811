//! Chooses a placement by a beam search through the pieces that a player can see.

use super::{Level, Moves, Placement, evaluate};
use crate::engine::{Board, Pcg32, Piece, Position, Rules, Spins, Streak, VISIBLE_ROWS, Well};

/// About how many placements two pieces have: the one in hand and the one held.
const CHILDREN: u32 = 55;
/// Below any board that can still be played on.
const LOST: i32 = -1_000_000;
/// A slip takes one of this many next best placements.
const SLIP_CHOICES: u32 = 3;

/// What a player sees when they decide.
#[derive(Clone, Debug)]
pub struct Question {
    rules: Rules,
    start: Position,
    can_hold: bool,
    /// The falling piece, then the previews.
    pieces: Vec<Piece>,
    root: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Whether to hold first.
    pub hold: bool,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    board: Board,
    held: Option<Piece>,
    /// How many of the question's pieces have been taken.
    taken: usize,
    streak: Streak,
    incoming: u32,
    earned: i32,
    worth: i32,
    first: Option<Plan>,
}

impl Question {
    /// The question for the falling piece, with `in_flight` lines on their way.
    pub fn new(well: &Well, in_flight: u32) -> Option<Self> {
        let start = well.falling()?;
        let root = Node {
            board: *well.board(),
            held: well.held(),
            taken: 0,
            streak: well.streak,
            incoming: well.pending().saturating_add(in_flight),
            earned: 0,
            worth: 0,
            first: None,
        };
        let pieces = [&[start.piece], well.previews()].concat();
        Some(Self { rules: *well.rules(), start, can_hold: well.can_hold(), pieces, root })
    }

    /// The plan of a bot of this level. The same `seed` gives the same slips.
    pub fn answer(&self, level: Level, seed: u64) -> Option<Plan> {
        let mut random = Pcg32::new(seed, 0);
        if random.below(100) >= level.slip_percent() {
            return self.search(level.budget());
        }
        let options = self.layer(&Moves::new(&self.rules), &[self.root], usize::MAX);
        let playable = options.iter().take_while(|node| node.worth > LOST).count();
        let rank = (1 + random.below(SLIP_CHOICES) as usize).min(playable.saturating_sub(1));
        options.get(rank)?.first
    }

    /// The best plan found by looking at about `budget` positions, and at least every first move.
    pub fn search(&self, budget: u32) -> Option<Plan> {
        let moves = Moves::new(&self.rules);
        let expansions = (budget / CHILDREN) as usize;
        let depth = (self.pieces.len() - 1).min(expansions.div_ceil(4));
        let width = (expansions / depth.max(1)).max(1);
        let mut beam = self.layer(&moves, &[self.root], width);
        for _ in 0..depth {
            let deeper = self.layer(&moves, &beam, width);
            if deeper.is_empty() {
                break;
            }
            beam = deeper;
        }
        beam.first()?.first
    }

    /// The best `width` positions one piece on from `beam`, best first.
    fn layer(&self, moves: &Moves, beam: &[Node], width: usize) -> Vec<Node> {
        let mut children = Vec::with_capacity(beam.len() * CHILDREN as usize);
        for node in beam.iter().filter(|node| node.worth > LOST) {
            self.expand(moves, node, &mut children);
        }
        let mut order: Vec<_> = children.iter().map(|node| -node.worth).zip(0..).collect();
        order.sort_unstable();
        let mut best: Vec<Node> = Vec::new();
        for node in order.into_iter().map(|(_, index): (i32, usize)| children[index]) {
            // Two orders of the same placements come to the same board with the same worth.
            let mut equals = best.iter().rev().take_while(|other| other.worth == node.worth);
            if !equals.any(|other| (other.board, other.held) == (node.board, node.held)) {
                best.push(node);
            }
            if best.len() == width {
                break;
            }
        }
        best
    }

    fn expand(&self, moves: &Moves, node: &Node, children: &mut Vec<Node>) {
        let is_root = node.first.is_none();
        let in_hand = self.pieces.get(node.taken).copied();
        let mut play = |piece: Option<Piece>, hold: bool, from: Node| {
            let spawned = piece.and_then(|piece| node.board.spawn(piece));
            let Some(start) = (if is_root && !hold { Some(self.start) } else { spawned }) else {
                return;
            };
            let placements = moves.placements(&node.board, start).into_iter();
            children.extend(placements.map(|placement| self.after(from, Plan { hold, placement })));
        };
        let taken = node.taken + 1;
        play(in_hand, false, Node { taken, ..*node });
        if (if is_root { self.can_hold } else { self.rules.hold }) && node.held != in_hand {
            let piece = node.held.or_else(|| self.pieces.get(taken).copied());
            let taken = taken + usize::from(node.held.is_none());
            play(piece, true, Node { held: in_hand, taken, ..*node });
        }
    }

    fn after(&self, mut node: Node, plan: Plan) -> Node {
        let Placement { position, spin } = plan.placement;
        let had_chain = node.streak.back_to_back.is_some();
        let lines = node.board.place(position).count_ones();
        let clear = node.streak.lock(&self.rules, lines, spin, node.board.is_empty());
        let attack = clear.map_or(0, |clear| clear.attack.saturating_add(clear.surge));
        node.incoming = node.incoming.saturating_sub(attack);
        node.earned += evaluate::lock(position.piece, spin, clear, had_chain);
        node.first = node.first.or(Some(plan));

        let locks_out = self.rules.lock_out && lines == 0 && position.y >= VISIBLE_ROWS as i8;
        let next = self.pieces.get(node.taken);
        let blocked = next.is_some_and(|&next| node.board.spawn(next).is_none());
        let t_spins = self.rules.spins != Spins::None;
        node.worth = match locks_out || blocked {
            true => LOST,
            false => node.earned + evaluate::board(&node.board, node.incoming, t_spins),
        };
        node
    }
}
