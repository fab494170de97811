//! Sorts boards into batches whose moves can be found together.

use arrayvec::ArrayVec;

use super::{Placement, grid::Grid};
use crate::engine::{Board, Piece, VISIBLE_ROWS};

/// From this far over the stack, a piece can take any facing in any column, and still be high
/// enough for every kick that reaches into the stack.
pub(super) const CLEARANCE: i8 = 4;

/// The widest vector has so many lanes of 64 bits.
const MAX_LANES: usize = 8;

/// The sizes of grid, in words, and the rows that each holds.
const SIZES: [(usize, usize); 4] =
    [(2, Grid::<2>::ROWS), (3, Grid::<3>::ROWS), (5, Grid::<5>::ROWS), (10, usize::MAX)];

/// A piece that is to be placed, where it fits on its board.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub board: &'a Board,
    pub at: Placement,
    /// Whether it is high enough to take any facing in any column. Then it need not be in the grid.
    pub is_above: bool,
    /// Which of [`SIZES`] is the smallest that is exact for it.
    size: u8,
}

impl<'a> Start<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, at: Placement) -> Self {
        let (height, y) = (board.height() as i8, at.position.y);
        let is_above = (height + CLEARANCE..=VISIBLE_ROWS as i8).contains(&y);
        // Kicks into the stack start from, and first try, the three rows over it. A piece that
        // starts among the cells can also climb out by a turn and a kick.
        let needed = if is_above { height + 3 } else { height.max(y) + 7 } as usize;
        let size = SIZES.iter().filter(|&&(_, rows)| rows < needed).count() as u8;
        Self { board, at, is_above, size }
    }
}

/// Starts with one kind of piece and one size of grid. That size decides the order of a board's
/// placements, which must not depend on what else is in its batch.
pub(super) struct Batch<'a> {
    pub piece: Piece,
    pub words: usize,
    all: &'a [Start<'a>],
    members: &'a [usize],
}

impl Batch<'_> {
    /// Gives `take` all of `starts`, at most `lanes` at a time.
    pub fn split(starts: &[Start], lanes: usize, mut take: impl FnMut(&Batch)) {
        let mut waiting: [[ArrayVec<usize, MAX_LANES>; SIZES.len()]; 7] = Default::default();
        let mut flush = |members: &mut ArrayVec<usize, MAX_LANES>| {
            let Start { at, size, .. } = starts[members[0]];
            let (piece, words) = (at.position.piece, SIZES[usize::from(size)].0);
            take(&Batch { piece, words, all: starts, members });
            members.clear();
        };
        for (index, start) in starts.iter().enumerate() {
            let members = &mut waiting[start.at.position.piece as usize][usize::from(start.size)];
            members.push(index);
            if members.len() == lanes.min(MAX_LANES) {
                flush(members);
            }
        }
        waiting.iter_mut().flatten().filter(|members| !members.is_empty()).for_each(flush);
    }

    /// By lane.
    #[inline(always)]
    pub fn starts(&self) -> impl Iterator<Item = (usize, &Start<'_>)> {
        self.members.iter().map(|&index| &self.all[index]).enumerate()
    }

    /// Where each lane's start is among all that were split.
    #[inline(always)]
    pub fn indices(&self) -> &[usize] {
        self.members
    }
}
