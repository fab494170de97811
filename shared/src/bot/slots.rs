//! The resting places in which a turn ends as a spin.

use fearless_simd::Simd;

use super::{
    grids::Grids,
    reach::{Reach, Turned},
};
use crate::engine::{Facing, Piece, Spin, Spins};

/// Resting places of one facing, by [`Spin`].
pub(super) type BySpin<S, const N: usize> = [Grids<S, N>; 3];

/// Those of one facing.
#[derive(Clone, Copy)]
pub(super) struct Slots<S: Simd, const N: usize> {
    pub any: Grids<S, N>,
    /// Those of a T with three corners filled.
    pub cornered: Grids<S, N>,
    /// Those that have both front corners among the three.
    full: Grids<S, N>,
}

impl<S: Simd, const N: usize> Slots<S, N> {
    #[inline(always)]
    pub fn new(spins: Spins, reach: &Reach<S, N>, piece: Piece, facing: Facing) -> Self {
        let (f, none) = (facing as usize, Grids::none(reach.simd));
        let mut slots = Self { any: none, cornered: none, full: none };
        if piece == Piece::T && spins != Spins::None {
            let (left, bottom) = Piece::T.shape(facing).corner;
            let mut filled = [none; 4];
            // Clockwise from the upper left, so a facing points between its own index and the next.
            for (index, filled) in filled.iter_mut().enumerate() {
                let (x, y) = [(0, 2), (2, 2), (2, 0), (0, 0)][(f + index) % 4];
                *filled = reach.grounded[f] - reach.empty.up(bottom - y).right(left - x);
            }
            let [a, b, c, d] = filled;
            slots.full = a & b & (c | d);
            slots.cornered = slots.full | c & d & (a | b);
            slots.any = slots.cornered;
        }
        if spins == Spins::AllMini && piece != Piece::O {
            let free = reach.free[f];
            slots.any |= reach.grounded[f] - free.stepped() - free.up(-1);
        }
        slots
    }

    /// Where these turns are full T-spins.
    #[inline(always)]
    pub fn full_spins(&self, turned: &Turned<S, N>) -> Grids<S, N> {
        turned.early & self.full | turned.last & self.cornered
    }

    /// Adds the turns that end in a slot.
    #[inline(always)]
    pub fn add_spins(&self, turned: &Turned<S, N>, to: &mut BySpin<S, N>) {
        let minis = (turned.early - self.full) | (turned.last - self.cornered);
        to[Spin::Mini as usize] |= minis & self.any;
        to[Spin::Full as usize] |= self.full_spins(turned);
    }
}
