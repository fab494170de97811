//! The shapes of several stacks: their heights, their covered cells and their places for T-spins.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::engine::{Board, Facing, Piece, Position, WIDTH};

/// Only this many rows are looked at, so that a column fits 32 bits. A higher stack is as good as lost.
const ROWS: u32 = 27;
const SOLID: i32 = (1 << ROWS) - 1;
/// Solid columns lie to both sides, so that every column has neighbours.
const SIDE: usize = 2;
pub(super) const COLUMNS: Range<usize> = SIDE..SIDE + WIDTH;

/// The facings in which a T ends a spin, and how far its left edge is from the column it points at.
const SLOT_FACINGS: [(Facing, i8); 3] = [(Facing::South, 1), (Facing::East, 1), (Facing::West, 0)];

/// Each lane of its vectors is one board.
pub(super) struct Surface<S: Simd> {
    pub columns: [S::i32s; WIDTH + 2 * SIDE],
    /// For each column, its highest cell and all below.
    pub shadows: [S::i32s; WIDTH + 2 * SIDE],
}

impl Board {
    /// Whether it has the shape of a slot for a T-spin double or triple.
    pub(crate) fn has_t_slot(&self) -> bool {
        dispatch!(Level::baseline(), simd => {
            let mut surface = Surface::empty(simd);
            surface.set(0, self);
            surface.cast_shadows();
            surface.t_slots().is_some_and(|slots| slots.of(0).any(|slot| self.with(slot).1 >= 2))
        })
    }
}

/// The highest bit and all below.
#[inline(always)]
pub(super) fn shadow<S: Simd>(mut bits: S::i32s) -> S::i32s {
    for by in [1, 2, 4, 8, 16u32] {
        bits |= bits >> by;
    }
    bits
}

impl<S: Simd> Surface<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let mut columns = [S::i32s::splat(simd, SOLID); _];
        columns[COLUMNS].fill(S::i32s::splat(simd, 0));
        Self { columns, shadows: columns }
    }

    #[inline(always)]
    pub fn zero(&self) -> S::i32s {
        S::i32s::splat(self.columns[0].token(), 0)
    }

    /// Call [`Surface::cast_shadows`] after the last of these.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, board: &Board) {
        for (columns, &column) in self.columns[COLUMNS].iter_mut().zip(&board.columns) {
            columns[lane] = column as i32;
        }
    }

    #[inline(always)]
    pub fn cast_shadows(&mut self) {
        for x in COLUMNS {
            self.columns[x] &= SOLID;
            self.shadows[x] = shadow::<S>(self.columns[x]);
        }
    }

    /// The places that have the shape of a T-spin's slot, if any board has one. This is a guess from
    /// the surface alone: whether a T gets there is for the search to find.
    #[inline(always)]
    pub fn t_slots(&self) -> Option<TSlots<S>> {
        let none = self.zero();
        let (mut rows, mut any) = ([[none; WIDTH]; 3], none);
        for (at, x) in COLUMNS.enumerate() {
            let down = self.top(x - 1) & self.pocket(x + 1) | self.top(x + 1) & self.pocket(x - 1);
            rows[0][at] = down & !self.shadows[x];
            rows[1][at] = self.upright(x, x - 1, x - 2, x + 1);
            rows[2][at] = self.upright(x, x + 1, x + 2, x - 1);
            any |= rows[0][at] | rows[1][at] | rows[2][at];
        }
        if any.simd_eq(0).all_true() {
            return None;
        }
        let mut found = none;
        for &rows in rows.as_flattened().iter().rev() {
            found = found << 1u32 | rows.min(1);
        }
        Some(TSlots { rows, found })
    }

    #[inline(always)]
    fn top(&self, x: usize) -> S::i32s {
        self.shadows[x] ^ self.shadows[x] >> 1u32
    }

    /// Where a T that points down has an arm under a roof.
    #[inline(always)]
    fn pocket(&self, x: usize) -> S::i32s {
        let column = self.columns[x];
        column & !(column >> 1u32) & column >> 2u32
    }

    /// Upright under a roof in column `at`, pointing into a notch under the top cell of `x`.
    #[inline(always)]
    fn upright(&self, x: usize, at: usize, behind: usize, way_in: usize) -> S::i32s {
        let (shaft, back) = (self.columns[at], self.columns[behind]);
        let roofed = shaft >> 4u32 & !(shaft | shaft >> 1u32 | shaft >> 2u32 | shaft >> 3u32);
        let notch = self.top(x) >> 2u32 & !(self.columns[x] >> 1u32);
        notch & roofed & back & back >> 2u32 & !(self.shadows[way_in] >> 3u32)
    }
}

pub(super) struct TSlots<S: Simd> {
    /// By facing and column.
    rows: [[S::i32s; WIDTH]; 3],
    /// A bit for each of those that has any.
    found: S::i32s,
}

impl<S: Simd> TSlots<S> {
    /// Those of one board: the highest for each facing and column.
    #[inline(always)]
    pub fn of(&self, lane: usize) -> impl Iterator<Item = Position> {
        let mut found = self.found[lane];
        std::iter::from_fn(move || {
            let bit = (found != 0).then(|| found.trailing_zeros() as usize)?;
            found &= found - 1;
            let ((facing, left), x) = (SLOT_FACINGS[bit / WIDTH], bit % WIDTH);
            let y = self.rows[bit / WIDTH][x][lane].ilog2() as i8;
            Some(Position { piece: Piece::T, facing, x: x as i8 - left, y })
        })
    }
}
