//! Where a piece is put.

use serde::{Deserialize, Serialize};

use crate::engine::{Board, Position, Spin};

/// A position and the spin that a piece has there. Of the facings that cover the same cells, the
/// placements that [`Moves`](super::Moves) finds have the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Placement {
    pub position: Position,
    pub spin: Spin,
}

impl Placement {
    /// What a hard drop makes of it.
    pub(super) fn dropped(self, board: &Board) -> Self {
        let landing = board.dropped(self.position);
        let spin = if landing == self.position { self.spin } else { Spin::None };
        Self { position: landing.canonical(), spin }
    }
}

impl From<Position> for Placement {
    fn from(position: Position) -> Self {
        Self { position, spin: Spin::None }
    }
}
