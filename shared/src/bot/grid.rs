//! A set of places on the field, packed so that one operation moves all of them.

use std::{
    array,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

use crate::engine::{Board, HEIGHT, WIDTH};

/// The field's lower rows in `N` words: the fewer words, the fewer rows and the less work.
///
/// Each column has a lane of bits. Columns are dealt out to the words in turn, so a step sideways
/// mostly renames words. Lanes are upside down, with the floor in their highest bit, so that the
/// carry of an addition falls as a piece does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Grid<const N: usize>([u64; N]);

impl<const N: usize> Grid<N> {
    const LANES: usize = WIDTH.div_ceil(N);
    const LANE: usize = 64 / Self::LANES;
    pub const ROWS: usize = if Self::LANE > HEIGHT { HEIGHT } else { Self::LANE - 1 };
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self::rows(0, Self::ROWS);

    /// Every place from row `low` up to, but not in, row `high`.
    #[inline]
    pub const fn rows(low: usize, high: usize) -> Self {
        let lane = ((1 << (high - low)) - 1) << (Self::LANE - 1 - high);
        let (mut words, mut x) = ([0; N], 0);
        while x < WIDTH {
            words[x % N] |= lane << (x / N * Self::LANE);
            x += 1;
        }
        Self(words)
    }

    pub fn at(x: i8, y: i8) -> Self {
        let (mut words, x) = ([0; N], x as usize);
        words[x % N] = 1 << (x / N * Self::LANE + Self::LANE - 2 - y as usize);
        Self(words)
    }

    /// The filled cells of a board that is no higher than the grid.
    #[inline]
    pub fn filled(board: &Board) -> Self {
        let mut words = [0u64; N];
        for (x, column) in board.columns.iter().enumerate() {
            words[x % N] |= column << (65 - (x / N + 1) * Self::LANE);
        }
        Self(words.map(u64::reverse_bits))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Calls `visit` with the column and row of each place.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(i8, i8)) {
        for (first, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                let (x, y) = (bit / Self::LANE * N + first, Self::LANE - 2 - bit % Self::LANE);
                visit(x as i8, y as i8);
            }
        }
    }

    /// Every place moved up by `dy`. Like `right`, it is cheap by a constant distance.
    #[inline]
    pub fn up(self, dy: i8) -> Self {
        let (down, up) = (dy.min(0).unsigned_abs() as usize, dy.max(0) as usize);
        (self & Self::rows(down, Self::ROWS - up)).up_within(dy)
    }

    /// The same, for places that all stay in the grid.
    #[inline]
    pub fn up_within(self, dy: i8) -> Self {
        Self(array::from_fn(|word| self.0[word].rotate_right(dy as u32)))
    }

    /// Every place moved right by `dx`. Those that pass the right wall may linger, until the set
    /// is cut down by another.
    #[inline]
    pub fn right(self, dx: i8) -> Self {
        let mut words = [0; N];
        for (word, from) in words.iter_mut().zip(-isize::from(dx)..) {
            let source = self.0[from.rem_euclid(N as isize) as usize];
            *word = match from.div_euclid(N as isize) * Self::LANE as isize {
                bits @ 0.. => source.unbounded_shr(bits as u32),
                bits => source.unbounded_shl(-bits as u32),
            };
        }
        Self(words)
    }

    /// These places, which are all `free`, and those that they fall to through `free` ones.
    #[inline]
    pub fn fallen(self, free: Self) -> Self {
        self.zip(free, |start, free| (free.wrapping_add(start) ^ free) & free | start)
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl<const N: usize> BitAnd for Grid<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Grid<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> BitOrAssign for Grid<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Grid<N> {
    type Output = Self;

    /// The places that are not in `other`.
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
