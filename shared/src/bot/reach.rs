//! Floods a board with every position that a piece can get to, a whole facing at a time.
//!
//! A grid moves cheaply only by a constant distance. Pieces and kick tables are therefore const
//! parameters, and loops over them are written out by `unrolled!`.

use super::grid::Grid;
use crate::engine::{Board, Facing, HEIGHT, KICKS, Piece, Position};

/// The array of `$value` for each `$index`, which is a constant in it.
macro_rules! unrolled {
    ($index:ident in $($each:literal)* => $value:expr) => {
        [$({
            const $index: usize = $each;
            $value
        }),*]
    };
}

/// Sets of positions, by facing.
pub(super) struct Reach<const N: usize> {
    /// The piece's table of kicks, and how many of them each turn tries.
    kicks: (usize, [usize; 3]),
    /// How many facings cover different cells. Facing `f` covers those of `f % shapes`.
    pub shapes: usize,
    /// The empty cells.
    pub empty: Grid<N>,
    /// Where the piece fits.
    pub free: [Grid<N>; 4],
    /// Where it fits and cannot fall.
    pub grounded: [Grid<N>; 4],
    pub reached: [Grid<N>; 4],
}

impl<const N: usize> Reach<N> {
    /// Reaches what takes no turn among the cells. `from_above` says that `start` is high enough
    /// to take any facing in any column, and then it need not be in the grid.
    #[inline(always)]
    pub fn new(
        kicks: (usize, [usize; 3]),
        board: &Board,
        start: Position,
        from_above: bool,
    ) -> Self {
        let by_piece = const {
            &unrolled!(PIECE in 0 1 2 3 4 5 6 => Self::of_piece::<PIECE> as fn(_, &Board, _) -> _)
        };
        by_piece[start.piece as usize](kicks, board, (!from_above).then_some(start))
    }

    fn of_piece<const PIECE: usize>(
        kicks: (usize, [usize; 3]),
        board: &Board,
        start: Option<Position>,
    ) -> Self {
        let (piece, empty) = (Piece::ALL[PIECE], Grid::ALL - Grid::filled(board));
        let shapes = piece.shapes();
        let free = unrolled!(F in 0 1 2 3 => {
            let cells = piece.shape(Facing::ALL[F % shapes]).cells;
            let [a, b, c, d] = unrolled!(CELL in 0 1 2 3 => fitting(empty, cells[CELL]));
            a & b & c & d
        });
        let mut reached = [Grid::NONE; 4];
        if let Some(Position { facing, x, y, .. }) = start {
            reached[facing as usize] = slid(Grid::at(x, y), free[facing as usize]);
        } else {
            let top = Grid::rows(Grid::<N>::ROWS - 1, Grid::<N>::ROWS);
            unrolled!(F in 0 1 2 3 => {
                reached[F] = if F < shapes { slid(top & free[F], free[F]) } else { reached[F % shapes] };
            });
        }
        let grounded = unrolled!(F in 0 1 2 3 => free[F] - free[F].up(1));
        Self { kicks, shapes, empty, free, grounded, reached }
    }

    /// Turns and slides until nothing new is reached, or until `enough`.
    #[inline(always)]
    pub fn flood(&mut self, enough: impl Fn(&Self) -> bool) {
        // Four bits for each facing: the facings that have grown since it was last turned to.
        let mut untried = if enough(self) { 0 } else { u16::MAX };
        while untried != 0 {
            let to = untried.trailing_zeros() as usize / 4;
            let (sources, open) = (untried >> (4 * to), self.free[to] - self.reached[to]);
            untried &= !(0xf << (4 * to));
            if let Some([early, last]) = self.turned(to, sources, open) {
                self.reached[to] |= slid(early | last, open);
                untried = if enough(self) { 0 } else { untried | 0x1111 << to };
            }
        }
    }

    /// The `targets`, if any, in which turns to facing `to` end, from the facings that have a bit
    /// in `sources`: by an earlier kick, and by a quarter turn's last.
    #[inline(always)]
    pub fn turned(&self, to: usize, sources: u16, targets: Grid<N>) -> Option<[Grid<N>; 2]> {
        let by_table = const {
            &unrolled!(TABLE in 0 1 2 => unrolled!(TO in 0 1 2 3 => Self::turned_to::<TABLE, TO> as fn(&Self, _, _) -> _))
        };
        if targets.is_empty() { None } else { by_table[self.kicks.0][to](self, sources, targets) }
    }

    fn turned_to<const TABLE: usize, const TO: usize>(
        &self,
        sources: u16,
        targets: Grid<N>,
    ) -> Option<[Grid<N>; 2]> {
        let mut turned = [Grid::NONE; 2];
        unrolled!(TURN in 0 1 2 => {
            let from = (TO + 3 - TURN) % 4;
            let tries = if sources >> from & 1 == 1 { self.kicks.1[TURN] } else { 0 };
            let mut blocked = self.reached[from];
            unrolled!(TRY in 0 1 2 3 4 5 => if TRY < tries {
                let kick = const { KICKS[TABLE][(TO + 3 - TURN) % 4][TURN][TRY] };
                let fits = blocked & self.free[TO].up(-kick.dy).right(-kick.dx);
                turned[usize::from(kick.last)] |= fits.up_within(kick.dy).right(kick.dx);
                blocked = blocked - fits;
            });
            // What the last kick leaves blocked is not needed.
            let _ = blocked;
        });
        let [early, last] = turned;
        (!((early | last) & targets).is_empty()).then(|| [early & targets, last & targets])
    }

    /// The resting places reached so far in any facing that covers the same cells as `f`.
    #[inline(always)]
    pub fn resting(&self, f: usize) -> Grid<N> {
        self.grounded[f] & (self.reached[f] | self.reached[(f + self.shapes) % 4])
    }

    /// Whether every place where the piece could rest has been reached. On most boards it is so
    /// before any kick is tried.
    #[inline(always)]
    pub fn rests_everywhere(&self) -> bool {
        let [a, b, c, d] = unrolled!(F in 0 1 2 3 => self.grounded[F] - self.resting(F));
        (a | b | c | d).is_empty()
    }
}

/// The positions that have an `empty` cell at `(dx, dy)` from them.
#[inline(always)]
fn fitting<const N: usize>(empty: Grid<N>, (dx, dy): (i8, i8)) -> Grid<N> {
    // Above a grid that is lower than the field, all is empty.
    let sky = if Grid::<N>::ROWS < HEIGHT { Grid::ALL - Grid::ALL.up(-dy) } else { Grid::NONE };
    (empty.up(-dy) | sky).right(-dx)
}

/// All that `from` gets to through `free` by falling and by steps to either side.
#[inline(always)]
fn slid<const N: usize>(from: Grid<N>, free: Grid<N>) -> Grid<N> {
    let mut reached = from.fallen(free);
    loop {
        let new = (reached.right(-1) | reached.right(1)) & (free - reached);
        if new.is_empty() {
            return reached;
        }
        reached |= new.fallen(free);
    }
}
