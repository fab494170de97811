//! The positions of a search, and the keeping of the best of them.

use std::collections::HashSet;

use super::{BotInput, Plan};
use crate::engine::{Board, Piece, Position, Rules, Streak};

/// Below any position that can still be played on.
pub(super) const LOST: i32 = -100_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub board: Board,
    pub held: Option<Piece>,
    /// How many of the input's pieces have been taken.
    pub taken: u8,
    pub streak: Streak,
    pub pending: u32,
    pub in_flight: u32,
    /// Rows of garbage that have entered. Nobody knows their holes yet, so they are not on the
    /// board: they only bring the top nearer.
    pub risen: u32,
    /// How many T-spins to count on, up to two.
    pub t_spins: u8,
    /// Whether a T is held or next.
    pub t_is_near: bool,
    /// The worth of the locks on the way here.
    pub earned: i32,
    /// That, and the worth of the position.
    pub worth: i32,
    /// The plan that the way here began with.
    pub first: Plan,
}

// Beyond this, each copy of a node is a call.
const _: () = assert!(size_of::<Node>() <= 128);

impl Node {
    /// The known pieces that it has not taken.
    pub fn coming<'a>(&self, input: &'a BotInput) -> &'a [Piece] {
        input.pieces.get(usize::from(self.taken)..).unwrap_or_default()
    }

    /// Takes the piece `in_hand` from the queue, to play it or to hold it.
    pub fn taking(&self, hold: bool, in_hand: Option<Piece>) -> Self {
        let taken = self.taken + 1 + u8::from(hold && self.held.is_none());
        Self { taken, held: if hold { in_hand } else { self.held }, ..*self }
    }

    pub fn spawn(&self, rules: &Rules, piece: Piece) -> Option<Position> {
        rules.spawn(&self.board, piece, self.streak.combo.is_some(), self.risen)
    }

    /// Cancels garbage with `attack`. Returns how many lines.
    pub fn cancel(&mut self, attack: u32) -> u32 {
        let arrived = attack.min(self.pending);
        let flying = (attack - arrived).min(self.in_flight);
        (self.pending, self.in_flight) = (self.pending - arrived, self.in_flight - flying);
        arrived + flying
    }

    pub fn take_garbage(&mut self, most: u32) {
        let rows = self.pending.min(most);
        (self.pending, self.risen) = (self.pending - rows, self.risen + rows);
    }

    /// The same for nodes that different orders of play have made alike.
    fn key(&self) -> u64 {
        let held = self.held.map_or(0, |piece| piece as u64 + 1);
        let streak = self.streak.combo.map_or(0, |combo| u64::from(combo) + 1) << 1
            | u64::from(self.streak.back_to_back.is_some());
        let rest = held | u64::from(self.risen) << 3 | streak << 12;
        let mix =
            |key: u64, word: &u64| (key.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.board.columns.iter().fold(rest << 38, mix)
    }
}

/// Keeps the best `width` different nodes of those that it is given.
pub(super) struct Beam {
    width: usize,
    nodes: Vec<Node>,
    /// What a node must beat to be among them.
    bar: i32,
}

impl Beam {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1), nodes: Vec::new(), bar: i32::MIN }
    }

    #[inline]
    pub fn add(&mut self, node: &Node) {
        if node.worth > self.bar {
            self.nodes.push(*node);
            if self.nodes.len() >= 3 * self.width {
                self.trim();
            }
        }
    }

    /// Best first.
    pub fn into_best(mut self) -> Vec<Node> {
        self.trim();
        self.nodes
    }

    fn trim(&mut self) {
        // Nodes are large, so their places are sorted. Of equals the earlier wins, everywhere.
        let mut order: Vec<(i32, u32)> =
            self.nodes.iter().map(|node| -node.worth).zip(0..).collect();
        order.sort_unstable();
        let mut seen = HashSet::with_capacity(self.width.min(order.len()));
        let best = order.iter().map(|&(_, index)| &self.nodes[index as usize]);
        let best = best.filter(|node| seen.insert(node.key())).take(self.width);
        let mut kept = Vec::with_capacity(self.nodes.len());
        kept.extend(best);
        self.nodes = kept;
        self.bar = self.nodes.get(self.width - 1).map_or(self.bar, |last| last.worth);
    }
}
