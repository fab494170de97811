//! Floods a batch of boards with every position that a piece can get to, a whole facing at a time.
//!
//! A grid moves cheaply only by a constant distance. Pieces and kick tables are therefore const
//! parameters, and loops over them are written out by `unrolled!`.

use fearless_simd::Simd;

use super::{batch::Batch, grid::Grid, grids::Grids, simd::vectorized};
use crate::engine::{Facing, HEIGHT, KICKS, Piece, Position};

/// The array of `$value` for each `$index`, which is a constant in it.
macro_rules! unrolled {
    ($index:ident in $($each:literal)* => $value:expr) => {
        [$({
            const $index: usize = $each;
            $value
        }),*]
    };
}
pub(super) use unrolled;

/// Sets of positions, by facing.
pub(super) type Positions<S, const N: usize> = [Grids<S, N>; 4];

/// Where turns end.
pub(super) struct Turned<S: Simd, const N: usize> {
    /// By any kick but a quarter turn's last.
    pub early: Grids<S, N>,
    pub last: Grids<S, N>,
}

pub(super) struct Reach<S: Simd, const N: usize> {
    pub simd: S,
    /// The piece's table of kicks, and how many of them each turn tries.
    kicks: (usize, [usize; 3]),
    /// How many facings cover different cells. Facing `f` covers those of `f % shapes`.
    pub shapes: usize,
    /// The empty cells.
    pub empty: Grids<S, N>,
    /// Where the piece fits.
    pub free: Positions<S, N>,
    /// Where it fits and cannot fall.
    pub grounded: Positions<S, N>,
    pub reached: Positions<S, N>,
}

impl<S: Simd, const N: usize> Reach<S, N> {
    /// The highest rows, from which any piece can fall onto the stack.
    pub const SKY: Grid<N> = {
        let rows = Grid::<N>::ROWS;
        Grid::rows(if rows < HEIGHT { rows - 1 } else { HEIGHT - 4 }, rows)
    };

    /// Reaches what takes no turn among the cells.
    #[inline(always)]
    pub fn new(simd: S, kicks: (usize, [usize; 3]), batch: &Batch) -> Self {
        let none = Grids::none(simd);
        let (mut filled, mut from) = (none, [Grids::splat(simd, Self::SKY); 4]);
        for (lane, start) in batch.starts() {
            filled.set_lane(lane, Grid::filled_in_reverse(start.board));
            if !start.is_above {
                let Position { facing, x, y, .. } = start.at.position;
                from.iter_mut().for_each(|from| from.set_lane(lane, Grid::NONE));
                from[facing as usize].set_lane(lane, Grid::at(x, y));
            }
        }
        let empty = Grids::splat(simd, Grid::ALL) - filled.reverse_bits();
        let by_piece = const {
            &unrolled!(PIECE in 0 1 2 3 4 5 6 => fitting::<S, N, PIECE> as fn(_, &_) -> _)
        };
        let free: Positions<S, N> = by_piece[batch.piece as usize](simd, &empty);
        let (mut grounded, mut reached) = (free, from);
        for f in 0..4 {
            grounded[f] = free[f] - free[f].up(1);
            reached[f] = slid(from[f] & free[f], free[f]);
        }
        Self { simd, kicks, shapes: batch.piece.shapes(), empty, free, grounded, reached }
    }

    /// Turns and slides until nothing new is reached. Unless it is to be `whole`, it stops once it
    /// has reached every place where the piece could rest. On most boards that takes no kick.
    #[inline(always)]
    pub fn flood(&mut self, whole: bool) {
        // Four bits for each facing: the facings that have grown since it was last turned to.
        let mut untried = u16::MAX;
        let mut is_enough = !whole && self.rests_everywhere();
        while untried != 0 && !is_enough {
            let to = untried.trailing_zeros() as usize / 4;
            let (sources, open) = (untried >> (4 * to), self.free[to] - self.reached[to]);
            untried &= !(0xf << (4 * to));
            if let Some(Turned { early, last }) = self.turned(&self.reached, sources, to, open) {
                self.reached[to] |= slid(early | last, open);
                untried |= 0x1111 << to;
                is_enough = !whole && self.rests_everywhere();
            }
        }
    }

    /// The `targets`, if any, in which turns to facing `to` end. They start `from` the facings that
    /// have a bit in `sources`.
    #[inline(always)]
    pub fn turned(
        &self,
        from: &Positions<S, N>,
        sources: u16,
        to: usize,
        targets: Grids<S, N>,
    ) -> Option<Turned<S, N>> {
        let by_table = const {
            &unrolled!(TABLE in 0 1 2 => unrolled!(TO in 0 1 2 3 => Self::turned_to::<TABLE, TO> as fn(&Self, &_, _) -> _))
        };
        if targets.is_empty() {
            return None;
        }
        let Turned { early, last } = by_table[self.kicks.0][to](self, from, sources);
        if ((early | last) & targets).is_empty() {
            return None;
        }
        Some(Turned { early: early & targets, last: last & targets })
    }

    fn turned_to<const TABLE: usize, const TO: usize>(
        &self,
        from: &Positions<S, N>,
        sources: u16,
    ) -> Turned<S, N> {
        vectorized!(self.simd, {
            let mut turned = [Grids::none(self.simd); 2];
            unrolled!(TURN in 0 1 2 => {
                let source = (TO + 3 - TURN) % 4;
                let tries = if sources >> source & 1 == 1 { self.kicks.1[TURN] } else { 0 };
                let mut blocked = from[source];
                unrolled!(TRY in 0 1 2 3 4 5 => if TRY < tries {
                    let kick = const { KICKS[TABLE][(TO + 3 - TURN) % 4][TURN][TRY] };
                    let fits = blocked & self.free[TO].up(-kick.dy).right(-kick.dx);
                    turned[usize::from(kick.last)] |= fits.up_within(kick.dy).right(kick.dx);
                    blocked = blocked - fits;
                });
                // What the last kick leaves blocked is not needed.
                let _ = blocked;
            });
            Turned { early: turned[0], last: turned[1] }
        })
    }

    /// The resting places reached so far in any facing that covers the same cells as `f`.
    #[inline(always)]
    pub fn resting(&self, f: usize) -> Grids<S, N> {
        self.grounded[f] & (self.reached[f] | self.reached[(f + self.shapes) % 4])
    }

    #[inline(always)]
    fn rests_everywhere(&self) -> bool {
        let [a, b, c, d] = unrolled!(F in 0 1 2 3 => self.grounded[F] - self.resting(F));
        (a | b | c | d).is_empty()
    }
}

/// The positions in which all of a piece's cells are `empty`.
fn fitting<S: Simd, const N: usize, const PIECE: usize>(
    simd: S,
    empty: &Grids<S, N>,
) -> Positions<S, N> {
    vectorized!(simd, {
        let all = Grids::splat(simd, Grid::ALL);
        unrolled!(F in 0 1 2 3 => {
            let [a, b, c, d] = unrolled!(CELL in 0 1 2 3 => {
                let (dx, dy) = const { Piece::ALL[PIECE].shape(Facing::ALL[F]).cells[CELL] };
                // Above a grid that is lower than the field, all is empty.
                let sky = if Grid::<N>::ROWS < HEIGHT { all - all.up(-dy) } else { Grids::none(simd) };
                (empty.up(-dy) | sky).right(-dx)
            });
            a & b & c & d
        })
    })
}

/// All that `from` gets to through `free` by falling and by steps to either side.
#[inline(always)]
fn slid<S: Simd, const N: usize>(from: Grids<S, N>, free: Grids<S, N>) -> Grids<S, N> {
    let mut reached = from.fallen(free);
    loop {
        let new = reached.stepped() & (free - reached);
        if new.is_empty() {
            return reached;
        }
        reached |= new.fallen(free);
    }
}
