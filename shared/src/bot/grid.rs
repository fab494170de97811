//! A set of places on the field, packed so that one operation moves all of them.

use crate::engine::{Board, HEIGHT, WIDTH};

/// The field's lower rows in `N` words: the fewer words, the fewer rows and the less work.
///
/// Each column has a run of bits. Columns are dealt out to the words in turn, so a step sideways
/// mostly renames words. Columns are upside down, with the floor in their highest bit, so that the
/// carry of an addition falls as a piece does.
#[derive(Clone, Copy)]
pub(super) struct Grid<const N: usize>(pub [u64; N]);

impl<const N: usize> Grid<N> {
    /// How many bits a column takes.
    pub const COLUMN: usize = 64 / WIDTH.div_ceil(N);
    pub const ROWS: usize = if Self::COLUMN > HEIGHT { HEIGHT } else { Self::COLUMN - 1 };
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self::rows(0, Self::ROWS);

    /// Every place from row `low` up to, but not in, row `high`.
    #[inline(always)]
    pub const fn rows(low: usize, high: usize) -> Self {
        let column = ((1 << (high - low)) - 1) << (Self::COLUMN - 1 - high);
        let (mut words, mut x) = ([0; N], 0);
        while x < WIDTH {
            words[x % N] |= column << (x / N * Self::COLUMN);
            x += 1;
        }
        Self(words)
    }

    /// No place at all, if that row is over the grid.
    pub fn at(x: i8, y: i8) -> Self {
        let (mut words, x, y) = ([0; N], x as usize, y as usize);
        if y < Self::ROWS {
            words[x % N] = 1 << (x / N * Self::COLUMN + Self::COLUMN - 2 - y);
        }
        Self(words)
    }

    /// The filled cells of a board that is no higher than the grid, with each word's bits in reverse
    /// order. It is quicker to reverse those of many grids at once.
    #[inline(always)]
    pub fn filled_in_reverse(board: &Board) -> Self {
        let mut words = [0u64; N];
        for (x, column) in board.columns.iter().enumerate() {
            words[x % N] |= column << (65 - (x / N + 1) * Self::COLUMN);
        }
        Self(words)
    }

    /// Calls `visit` with the column and row of each place.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(i8, i8)) {
        for (first, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                let (x, y) =
                    (bit / Self::COLUMN * N + first, Self::COLUMN - 2 - bit % Self::COLUMN);
                visit(x as i8, y as i8);
            }
        }
    }
}
