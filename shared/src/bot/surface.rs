//! The shape of a stack: its heights, its covered cells and its places for T-spins.

use std::ops::Range;

use crate::engine::{Board, Facing, Piece, Position};

/// Only this many rows are looked at, so that a column fits 32 bits. A higher stack is as good as lost.
const ROWS: u32 = 27;
const SOLID: u32 = (1 << ROWS) - 1;
/// The index of the first column. Solid ones lie to both sides, so that every column has neighbours.
pub(super) const SIDE: usize = 2;
/// The columns, and enough of the right wall to make a whole number of vectors.
pub(super) const LANES: Range<usize> = SIDE..SIDE + 12;

pub(super) struct Surface {
    pub columns: [u32; 16],
    pub heights: [i16; 16],
    /// For each column, its highest cell and all below.
    pub shadows: [u32; 16],
}

impl Board {
    /// Whether it has the shape of a slot for a T-spin double or triple.
    pub(crate) fn has_t_slot(&self) -> bool {
        let mut found = false;
        Surface::new(self).t_slots(|slot| found |= { *self }.place(slot).count_ones() >= 2);
        found
    }
}

impl Surface {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let mut surface =
            Self { columns: [SOLID; 16], heights: [ROWS as i16; 16], shadows: [SOLID; 16] };
        for (x, &column) in (SIDE..).zip(&board.columns) {
            surface.columns[x] = column as u32 & SOLID;
        }
        for x in LANES {
            let smear = |bits: u32, by: &u32| bits | bits >> by;
            surface.shadows[x] = [1, 2, 4, 8, 16].iter().fold(surface.columns[x], smear);
            // A power of two is exact as a float, whose exponent is the logarithm.
            let over = (surface.shadows[x] + 1) as i32 as f32;
            surface.heights[x] = (over.to_bits() >> 23) as i16 - 127;
        }
        surface
    }

    /// Calls `visit` with each place that has the shape of a T-spin's slot. This is a guess from
    /// the surface alone: whether a T gets there is for the search to find.
    #[inline(always)]
    pub fn t_slots(&self, mut visit: impl FnMut(Position)) {
        let Self { columns, shadows, .. } = self;
        let top = |x: usize| shadows[x] ^ shadows[x] >> 1;
        // Pointing down at column `x`, with one arm under a roof and the other in the open.
        let pocket = |x: usize| columns[x] & !(columns[x] >> 1) & columns[x] >> 2;
        let down =
            |x: usize| (top(x - 1) & pocket(x + 1) | top(x + 1) & pocket(x - 1)) & !shadows[x];
        // Upright under a roof in column `at`, pointing into a notch under the top cell of `x`.
        let upright = |x: usize, at: usize, behind: usize, way_in: usize| {
            let (shaft, back) = (columns[at], columns[behind]);
            let roofed = shaft >> 4 & !(shaft | shaft >> 1 | shaft >> 2 | shaft >> 3);
            top(x) >> 2 & !(columns[x] >> 1) & roofed & back & back >> 2 & !(shadows[way_in] >> 3)
        };
        let (east, west) =
            (|x| upright(x, x - 1, x - 2, x + 1), |x| upright(x, x + 1, x + 2, x - 1));
        let mut slots = [[0; 16]; 3];
        for x in LANES {
            (slots[0][x], slots[1][x], slots[2][x]) = (down(x), east(x), west(x));
        }
        for (slots, (facing, left)) in
            slots.iter().zip([(Facing::South, 1), (Facing::East, 1), (Facing::West, 0)])
        {
            if slots[LANES].iter().fold(0, |all, rows| all | rows) != 0 {
                let mut found = LANES.fold(0u32, |found, x| found | u32::from(slots[x] != 0) << x);
                while found != 0 {
                    let x = found.trailing_zeros() as usize;
                    found &= found - 1;
                    let (x, y) = ((x - SIDE) as i8 - left, slots[x].ilog2() as i8);
                    visit(Position { piece: Piece::T, facing, x, y });
                }
            }
        }
    }
}
