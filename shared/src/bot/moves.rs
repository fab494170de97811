//! Every place where a piece can come to rest, and the spins that it can get there with.

use serde::{Deserialize, Serialize};

use super::{grid::Grid, reach::Reach};
use crate::engine::{Board, Facing, Piece, Position, Rules, Spin, Spins, VISIBLE_ROWS};

/// A position and the spin that a piece has there. Of the facings that cover the same cells, the
/// placements that [`Moves`] finds have the first.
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

/// The moves that some rules allow, laid out for searching.
#[derive(Clone, Debug)]
pub struct Moves {
    spins: Spins,
    kicks: [(usize, [usize; 3]); 7],
}

/// From this far over the stack, a piece can take any facing in any column, and still be high
/// enough for every kick that reaches into the stack.
pub(super) const CLEARANCE: i8 = 4;

/// Runs `$work` with `$reach` in the smallest grid that is exact for `$board` and `$start`.
macro_rules! in_a_grid {
    ($moves:expr, $board:expr, $start:expr, |$reach:ident| $work:expr) => {{
        let kicks = $moves.kicks[$start.piece as usize];
        let height = $board.height() as i8;
        let from_above = (height + CLEARANCE..=VISIBLE_ROWS as i8).contains(&$start.y);
        // Kicks into the stack start from, and first try, the three rows over it. A piece that
        // starts among the cells can also climb out by a turn and a kick.
        let rows = if from_above { height + 3 } else { height.max($start.y) + 7 } as usize;
        if rows <= Grid::<2>::ROWS {
            let mut $reach = Reach::<2>::new(kicks, $board, $start, from_above);
            $work
        } else if rows <= Grid::<3>::ROWS {
            let mut $reach = Reach::<3>::new(kicks, $board, $start, from_above);
            $work
        } else if rows <= Grid::<5>::ROWS {
            let mut $reach = Reach::<5>::new(kicks, $board, $start, from_above);
            $work
        } else {
            let mut $reach = Reach::<10>::new(kicks, $board, $start, from_above);
            $work
        }
    }};
}

impl Moves {
    pub fn new(rules: &Rules) -> Self {
        Self { spins: rules.spins, kicks: Piece::ALL.map(|piece| rules.kicks(piece)) }
    }

    /// Every placement that a piece at `start`, where it fits, can reach, once for each spin.
    pub fn placements(&self, board: &Board, start: Placement) -> Vec<Placement> {
        let mut found = Vec::new();
        self.add_placements(board, start, &mut found);
        found
    }

    pub(super) fn add_placements(&self, board: &Board, start: Placement, to: &mut Vec<Placement>) {
        in_a_grid!(self, board, start.position, |reach| self.list(&mut reach, start, to));
    }

    /// How many ways there are to place `queue` on `board`, counting the same cells once.
    pub fn perft(&self, board: &Board, queue: &[Piece]) -> u64 {
        let Some((&piece, rest)) = queue.split_first() else { return 1 };
        let Some(start) = board.spawn(piece) else { return 0 };
        in_a_grid!(self, board, start, |reach| {
            reach.flood(Reach::rests_everywhere);
            let mut ways = 0;
            for (f, facing) in Facing::ALL.into_iter().enumerate().take(reach.shapes) {
                if rest.is_empty() {
                    ways += u64::from(reach.resting(f).count());
                    continue;
                }
                reach.resting(f).for_each(|x, y| {
                    let mut board = *board;
                    board.place(Position { piece, facing, x, y });
                    ways += self.perft(&board, rest);
                });
            }
            ways
        })
    }

    fn list<const N: usize>(
        &self,
        reach: &mut Reach<N>,
        start: Placement,
        to: &mut Vec<Placement>,
    ) {
        let piece = start.position.piece;
        let slots = Facing::ALL.map(|facing| Slots::new(self.spins, reach, piece, facing));
        let can_spin = slots.iter().any(|slots| !slots.any.is_empty());
        // A turn into a slot can start anywhere, so with slots the flood must be whole.
        reach.flood(|reach| !can_spin && reach.rests_everywhere());

        let mut by_spin = [[Grid::NONE; 3]; 4];
        for (f, Slots { any, full, cornered }) in slots.into_iter().enumerate() {
            let (sets, reached) = (&mut by_spin[f % reach.shapes], reach.reached[f]);
            sets[Spin::None as usize] |= (reach.grounded[f] & reached) - any;
            if let Some([early, last]) = reach.turned(f, 0b1111, any & reached) {
                sets[Spin::Mini as usize] |= (early - full) | (last - cornered);
                sets[Spin::Full as usize] |= early & full | last & cornered;
            }
            if can_spin {
                let stepped = reached.right(-1) | reached.right(1) | reached.up(-1);
                sets[Spin::None as usize] |= any & stepped;
                let Position { facing, x, y, .. } = start.position;
                if facing as usize == f && (y as usize) < Grid::<N>::ROWS {
                    sets[start.spin as usize] |= any & Grid::at(x, y);
                }
            }
        }
        for (facing, sets) in Facing::ALL.into_iter().zip(by_spin).take(reach.shapes) {
            for (spin, set) in [Spin::None, Spin::Mini, Spin::Full].into_iter().zip(sets) {
                set.for_each(|x, y| {
                    to.push(Placement { position: Position { piece, facing, x, y }, spin });
                });
            }
        }
    }
}

/// The resting places of one facing in which a turn ends as a spin.
#[derive(Clone, Copy)]
struct Slots<const N: usize> {
    any: Grid<N>,
    /// Those of a T with three corners filled.
    cornered: Grid<N>,
    /// Those that have both front corners among the three.
    full: Grid<N>,
}

impl<const N: usize> Slots<N> {
    #[inline(always)]
    fn new(spins: Spins, reach: &Reach<N>, piece: Piece, facing: Facing) -> Self {
        let f = facing as usize;
        let mut slots = Self { any: Grid::NONE, cornered: Grid::NONE, full: Grid::NONE };
        if piece == Piece::T && spins != Spins::None {
            let (left, bottom) = Piece::T.shape(facing).corner;
            let grounded = reach.grounded[f];
            // Clockwise from the upper left, so a facing points between its own index and the next.
            let [a, b, c, d] = [0, 1, 2, 3].map(|index| {
                let (x, y) = [(0, 2), (2, 2), (2, 0), (0, 0)][(f + index) % 4];
                grounded - reach.empty.up(bottom - y).right(left - x)
            });
            slots.full = a & b & (c | d);
            slots.cornered = slots.full | c & d & (a | b);
            slots.any = slots.cornered;
        }
        if spins == Spins::AllMini && piece != Piece::O {
            let free = reach.free[f];
            slots.any |= reach.grounded[f] - free.right(-1) - free.right(1) - free.up(-1);
        }
        slots
    }
}
