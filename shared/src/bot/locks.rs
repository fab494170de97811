//! What a lock makes of a position in the search.

use super::{
    BotInput, Placement,
    Term::{Attack, Cancel, Chain, Charge, Combo, Delay, HeldI, HeldT, Incoming, Risen},
    Weights,
    beam::{LOST, Node},
};
use crate::engine::{HEIGHT, Piece, Spins, VISIBLE_ROWS};

/// No piece is taller.
const PIECE_ROWS: u32 = 4;

/// The nodes that it gives lack the worth of their boards, which is quicker to add to many at once.
#[derive(Clone, Copy)]
pub(super) struct Locks<'a> {
    pub input: &'a BotInput,
    pub weights: &'a Weights,
}

impl Locks<'_> {
    /// Adds `node` after each of one piece's `placements`.
    #[inline(always)]
    pub fn add_each(&self, node: &Node, placements: &[Placement], to: &mut Vec<Node>) {
        let highest = node.board.height() + PIECE_ROWS + node.risen + node.pending;
        let is_low = highest < VISIBLE_ROWS as u32;
        // Far from the top, all the locks that clear nothing differ only in their boards.
        let mut quiet = None;
        for &placement in placements {
            match node.board.with(placement.position) {
                (board, 0) if is_low => {
                    to.push(Node {
                        board,
                        ..*quiet.get_or_insert_with(|| self.after(node, placement))
                    });
                }
                _ => to.push(self.after(node, placement)),
            }
        }
    }

    pub fn after(&self, node: &Node, placement: Placement) -> Node {
        let (rules, weights) = (&self.input.rules, self.weights);
        let Placement { position, spin } = placement;
        let (board, lines) = node.board.with(position);
        let mut node = Node { board, ..*node };
        let is_empty = lines > 0 && node.risen == 0 && node.board.is_empty();
        let clear = node.streak.lock(rules, lines, spin, is_empty);
        node.earned += weights.lock(placement, clear, rules.spins != Spins::None);

        let is_over_the_well = position.y as u32 + node.risen >= VISIBLE_ROWS as u32;
        let locks_out = clear.is_none() && rules.lock_out && is_over_the_well;
        if let Some(clear) = clear {
            let attack = clear.base_attack(rules).min(HEIGHT as u32);
            let worth = weights[Attack] + weights[Delay] * i32::from(node.taken);
            node.earned += worth * attack as i32 + weights[Cancel] * node.cancel(attack) as i32;
        } else {
            node.take_garbage(rules.garbage_cap);
        }
        // What was in flight arrives while the next piece falls.
        node.pending += std::mem::take(&mut node.in_flight);

        let coming = node.coming(self.input);
        // Past the previews, the widest piece and a tall one stand for whatever may come.
        let next = coming.first().map_or([Piece::I, Piece::O], |&next| [next; 2]);
        let is_near_the_top = node.board.height() + node.risen >= VISIBLE_ROWS as u32;
        let is_blocked =
            is_near_the_top && next.iter().any(|&next| node.spawn(rules, next).is_none());
        let held_t = node.held == Some(Piece::T);
        let known_t = held_t || coming.contains(&Piece::T);
        node.t_spins = if rules.spins == Spins::None { 0 } else { 1 + u8::from(known_t) };
        node.t_is_near = held_t || coming.first() == Some(&Piece::T);
        node.worth =
            if locks_out || is_blocked { LOST } else { node.earned + self.prospects(&node) };
        node
    }

    /// The worth of playing on from `node`, apart from its board.
    fn prospects(&self, node: &Node) -> i32 {
        let (rules, weights) = (&self.input.rules, self.weights);
        let chain = if rules.back_to_back > 0 { node.streak.back_to_back } else { None };
        let charge =
            if rules.surge { node.streak.surge().unwrap_or(0).min(HEIGHT as u32) } else { 0 };
        weights[Risen] * node.risen as i32
            + weights[Incoming] * node.pending as i32
            + weights[Chain] * i32::from(chain.is_some())
            + weights[Charge] * charge as i32
            + weights[Combo] * node.streak.combo.map_or(0, |combo| combo.min(20) as i32 + 1)
            + weights[HeldT] * i32::from(node.held == Some(Piece::T))
            + weights[HeldI] * i32::from(node.held == Some(Piece::I))
    }
}
