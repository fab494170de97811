//! What a bot is asked, and what it answers.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Moves, Placement};
use crate::engine::{Board, Cell, Piece, Position, Queue, Rules, Stack, Streak, Well};

/// All that a player sees when they decide, and no more.
#[derive(Clone, Debug)]
pub struct BotInput {
    pub(crate) rules: Rules,
    stack: Stack,
    pub(super) start: Placement,
    pub(super) can_hold: bool,
    pub held: Option<Piece>,
    /// The falling piece, then the previews.
    pub pieces: ArrayVec<Piece, { Queue::AHEAD + 1 }>,
    /// What can come after those, as anyone knows who counts. `None` if the rules have no bag.
    pub bag: Option<ArrayVec<Piece, 7>>,
    pub(crate) streak: Streak,
    /// Lines of garbage that would enter after this piece, and lines still on their way.
    pub pending: u32,
    pub in_flight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Whether to hold first.
    pub hold: bool,
    pub placement: Placement,
}

impl BotInput {
    /// What a bot needs to place the falling piece, with `in_flight` lines on their way.
    pub fn new(well: &Well, in_flight: u32) -> Option<Self> {
        let (position, previews) = (well.falling()?, well.previews());
        Some(Self {
            rules: *well.rules(),
            stack: well.stack.clone(),
            start: Placement { position, spin: well.falling.spin },
            can_hold: well.can_hold(),
            held: well.held(),
            pieces: [position.piece].into_iter().chain(previews.iter().copied()).collect(),
            bag: well.queue.bag_after(previews.len(), well.rules().pieces),
            streak: well.streak,
            pending: well.pending(),
            in_flight,
        })
    }

    pub fn board(&self) -> &Board {
        &self.stack.board
    }

    pub fn cell(&self, x: usize, y: usize) -> Option<Cell> {
        self.stack.cell(x, y)
    }

    /// How many of the latest locks have each cleared lines.
    pub fn clears_in_a_row(&self) -> u32 {
        self.streak.combo.map_or(0, |combo| combo.saturating_add(1))
    }

    /// Whether the latest clear was a difficult one.
    pub fn has_chain(&self) -> bool {
        self.streak.back_to_back.is_some()
    }

    /// The plan of someone who has none.
    pub fn straight_down(&self) -> Plan {
        Plan { hold: false, placement: self.start.dropped(self.board()) }
    }

    /// Every plan that can be played from where the piece is.
    pub fn plans(&self) -> Vec<Plan> {
        self.plans_by(&Moves::new(&self.rules))
    }

    pub(super) fn plans_by(&self, moves: &Moves) -> Vec<Plan> {
        self.plans_from(moves, self.start, self.can_hold)
    }

    /// Every plan that could be played when the piece appeared.
    pub fn plans_at_spawn(&self) -> Vec<Plan> {
        let spawn = self.spawn(self.start.position.piece);
        let start = spawn.map_or(self.start, Placement::from);
        self.plans_from(&Moves::new(&self.rules), start, self.rules.hold)
    }

    fn spawn(&self, piece: Piece) -> Option<Position> {
        self.rules.spawn(self.board(), piece, self.streak.combo.is_some(), 0)
    }

    fn plans_from(&self, moves: &Moves, start: Placement, can_hold: bool) -> Vec<Plan> {
        let swapped = if can_hold { self.held.or(self.pieces.get(1).copied()) } else { None };
        let swapped = swapped.and_then(|piece| self.spawn(piece)).map(Placement::from);
        let mut plans = Vec::new();
        for (hold, start) in [(false, Some(start)), (true, swapped)] {
            let placements = start.into_iter().flat_map(|at| moves.placements(self.board(), at));
            plans.extend(placements.map(|placement| Plan { hold, placement }));
        }
        plans
    }
}
