//! A [`Grid`] for each of several boards, in the lanes of vectors.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use fearless_simd::prelude::*;

use super::grid::Grid;

#[derive(Clone, Copy)]
pub(super) struct Grids<S: Simd, const N: usize>([S::u64s; N]);

/// The grids whose every word is `$value`. A closure could be left out of line, and would then not
/// have the vector instructions.
macro_rules! words {
    ($like:expr, $word:ident => $value:expr) => {{
        let mut words = $like.0;
        for $word in 0..N {
            words[$word] = $value;
        }
        Self(words)
    }};
}

impl<S: Simd, const N: usize> Grids<S, N> {
    /// The same in every lane.
    #[inline(always)]
    pub fn splat(simd: S, grid: Grid<N>) -> Self {
        words!(Self([S::u64s::splat(simd, 0); N]), word => S::u64s::splat(simd, grid.0[word]))
    }

    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self::splat(simd, Grid::NONE)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Grid<N> {
        Grid(std::array::from_fn(|word| self.0[word][lane]))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, grid: Grid<N>) {
        for (word, value) in self.0.iter_mut().zip(grid.0) {
            word[lane] = value;
        }
    }

    #[inline(always)]
    pub fn reverse_bits(self) -> Self {
        words!(self, word => self.0[word].reverse_bits())
    }

    /// Whether no lane has a place.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut all = self.0[0];
        for word in 1..N {
            all |= self.0[word];
        }
        all.simd_eq(0).all_true()
    }

    /// How many places each lane has.
    #[inline(always)]
    pub fn count(self) -> S::u64s {
        let mut count = self.0[0].count_ones();
        for word in 1..N {
            count += self.0[word].count_ones();
        }
        count
    }

    /// Every place moved up by `dy`. Like `right`, it is cheap by a constant distance.
    #[inline(always)]
    pub fn up(self, dy: i8) -> Self {
        let (down, up) = (dy.min(0).unsigned_abs() as usize, dy.max(0) as usize);
        let staying = Grid::<N>::rows(down, Grid::<N>::ROWS - up);
        words!(self, word => self.0[word] & staying.0[word]).up_within(dy)
    }

    /// The same, for places that all stay in the grid.
    #[inline(always)]
    pub fn up_within(self, dy: i8) -> Self {
        words!(self, word => shifted::<S>(self.0[word], dy.into()))
    }

    /// Every place moved right by `dx`. Those that pass the right wall may linger, until the set
    /// is cut down by another.
    #[inline(always)]
    pub fn right(self, dx: i8) -> Self {
        words!(self, word => {
            let from = word as isize - isize::from(dx);
            let bits = from.div_euclid(N as isize) * Grid::<N>::COLUMN as isize;
            shifted::<S>(self.0[from.rem_euclid(N as isize) as usize], bits)
        })
    }

    /// Every place moved by one column, to either side.
    #[inline(always)]
    pub fn stepped(self) -> Self {
        self.right(-1) | self.right(1)
    }

    /// These places, which are all `free`, and those that they fall to through `free` ones.
    #[inline(always)]
    pub fn fallen(self, free: Self) -> Self {
        words!(self, word => (free.0[word] + self.0[word]) ^ free.0[word]) & free | self
    }
}

/// Toward the lowest bit, or with negative `bits` away from it.
#[inline(always)]
fn shifted<S: Simd>(word: S::u64s, bits: isize) -> S::u64s {
    match bits {
        0..64 => word >> bits as u32,
        -63..0 => word << -bits as u32,
        _ => S::u64s::splat(word.token(), 0),
    }
}

impl<S: Simd, const N: usize> BitAnd for Grids<S, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        words!(self, word => self.0[word] & other.0[word])
    }
}

impl<S: Simd, const N: usize> BitOr for Grids<S, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        words!(self, word => self.0[word] | other.0[word])
    }
}

impl<S: Simd, const N: usize> BitOrAssign for Grids<S, N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<S: Simd, const N: usize> Sub for Grids<S, N> {
    type Output = Self;

    /// The places that are not in `other`.
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        words!(self, word => self.0[word] & !other.0[word])
    }
}
