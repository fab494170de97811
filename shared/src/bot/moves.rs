//! Every place where a piece can come to rest, found a whole column of positions at a time.

use arrayvec::ArrayVec;

use crate::engine::{
    Board, Facing, Kick, Piece, Position, Rules, Spin, Spins, Turn, WIDTH, spin_at,
};

/// A resting place, under the first facing that covers its cells, and a spin that reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placement {
    pub position: Position,
    pub spin: Spin,
}

/// A set of positions: for each facing and column, one bit for each row.
type Positions = [[u64; WIDTH]; 4];

/// One turn from one facing: the facing after it, and its kicks in order.
type Kicks = (usize, ArrayVec<Kick, 6>);

/// The moves that some rules allow, laid out for searching.
#[derive(Clone, Debug)]
pub struct Moves {
    spins: Spins,
    turns: [[ArrayVec<Kicks, 3>; 4]; 7],
}

#[derive(Default)]
struct Reach {
    free: Positions,
    reached: Positions,
    /// Positions that a turn ends in, by an earlier kick and by the last one.
    turned: [Positions; 2],
}

impl Moves {
    pub fn new(rules: &Rules) -> Self {
        let turns = Piece::ALL.map(|piece| {
            Facing::ALL.map(|from| {
                let turns = Turn::ALL.into_iter().filter(|_| piece != Piece::O);
                let allowed = turns.filter_map(|turn| rules.kicks(piece, from, turn));
                allowed.map(|(to, kicks)| (to as usize, kicks.collect())).collect()
            })
        });
        Self { spins: rules.spins, turns }
    }

    /// Every placement that a piece at `start`, where it fits, can reach, once for each spin.
    pub fn placements(&self, board: &Board, start: Position) -> Vec<Placement> {
        let reach = self.reach(board, start);
        let can_spin =
            self.spins == Spins::AllMini || (self.spins, start.piece) == (Spins::T, Piece::T);
        let mut by_spin = [Positions::default(); 3];
        for (f, facing) in Facing::ALL.into_iter().enumerate() {
            let start_here = Position { facing, ..start };
            let same = start_here.canonical().facing as usize;
            let reached = |x: usize| reach.reached[f].get(x).copied().unwrap_or(0);
            for (x, resting) in (0..WIDTH).map(|x| (x, reach.resting(f, x))) {
                if !can_spin {
                    by_spin[0][same][x] |= resting;
                    continue;
                }
                let unmoved = u64::from(start_here == start && x == start.x as usize) << start.y;
                let stepped = reached(x.wrapping_sub(1)) | reached(x + 1) | reached(x) >> 1;
                by_spin[0][same][x] |= resting & (stepped | unmoved);
                for last_kick in [false, true] {
                    for y in rows(resting & reach.turned[usize::from(last_kick)][f][x]) {
                        let at = Position { x: x as i8, y, ..start_here };
                        by_spin[spin_at(self.spins, board, at, last_kick) as usize][same][x] |=
                            1 << y;
                    }
                }
            }
        }
        let mut placements = Vec::with_capacity(48);
        for (spin, set) in [Spin::None, Spin::Mini, Spin::Full].into_iter().zip(&by_spin) {
            placements.extend(each(start.piece, set).map(|position| Placement { position, spin }));
        }
        placements
    }

    /// How many ways there are to place `queue` on `board`, counting the same cells once.
    pub fn perft(&self, board: &Board, queue: &[Piece]) -> u64 {
        let Some((&piece, rest)) = queue.split_first() else { return 1 };
        let Some(start) = board.spawn(piece) else { return 0 };
        let reach = self.reach(board, start);
        let mut resting = Positions::default();
        for (f, facing) in Facing::ALL.into_iter().enumerate() {
            let same = Position { facing, ..start }.canonical().facing as usize;
            (0..WIDTH).for_each(|x| resting[same][x] |= reach.resting(f, x));
        }
        if rest.is_empty() {
            return resting.as_flattened().iter().map(|rows| u64::from(rows.count_ones())).sum();
        }
        let after = |position| {
            let mut board = *board;
            board.place(position);
            self.perft(&board, rest)
        };
        each(piece, &resting).map(after).sum()
    }

    fn reach(&self, board: &Board, start: Position) -> Reach {
        let mut reach = Reach::default();
        for (free, facing) in reach.free.iter_mut().zip(Facing::ALL) {
            let shape = start.piece.shape(facing);
            (0..=WIDTH - shape.width as usize)
                .for_each(|x| free[x] = board.free_rows(shape.cells, x));
        }
        let mut unexplored = reach.add(start.facing as usize, start.x as usize, 1 << start.y);
        while unexplored != 0 {
            let column = unexplored.trailing_zeros() as usize;
            unexplored &= unexplored - 1;
            let (f, x) = (column / WIDTH, column % WIDTH);
            let here = fall(reach.reached[f][x], reach.free[f][x]);
            reach.reached[f][x] = here;
            unexplored |= reach.add(f, x.wrapping_sub(1), here) | reach.add(f, x + 1, here);
            for &(to, ref kicks) in &self.turns[start.piece as usize][f] {
                let mut blocked = here;
                for kick in kicks {
                    let to_x = x.wrapping_add_signed(kick.dx.into());
                    let Some(&free) = reach.free[to].get(to_x) else { continue };
                    let landed = lift(blocked, kick.dy) & free;
                    reach.turned[usize::from(kick.last)][to][to_x] |= landed;
                    unexplored |= reach.add(to, to_x, landed);
                    blocked &= !lift(landed, -kick.dy);
                    if blocked == 0 {
                        break;
                    }
                }
            }
        }
        reach
    }
}

impl Reach {
    /// Reaches those of `rows` that are free. Returns the column's bit if any of them is new.
    fn add(&mut self, f: usize, x: usize, rows: u64) -> u64 {
        let Some(free) = self.free[f].get(x) else { return 0 };
        let new = rows & free & !self.reached[f][x];
        self.reached[f][x] |= new;
        u64::from(new != 0) << (f * WIDTH + x)
    }

    fn resting(&self, f: usize, x: usize) -> u64 {
        self.reached[f][x] & !(self.free[f][x] << 1)
    }
}

/// `rows`, and every row below them that is reached through `free` ones.
fn fall(mut rows: u64, mut free: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        rows |= free & rows >> distance;
        free &= free >> distance;
    }
    rows
}

/// Rows that go below the floor come round to the top of the word, where nothing is free.
fn lift(rows: u64, dy: i8) -> u64 {
    rows.rotate_left(dy as u32)
}

fn rows(mut bits: u64) -> impl Iterator<Item = i8> {
    std::iter::from_fn(move || {
        let row = (bits != 0).then(|| bits.trailing_zeros() as i8)?;
        bits &= bits - 1;
        Some(row)
    })
}

fn each(piece: Piece, set: &Positions) -> impl Iterator<Item = Position> {
    Facing::ALL.into_iter().zip(set).flat_map(move |(facing, columns)| {
        let column = move |(x, &bits)| rows(bits).map(move |y| Position { piece, facing, x, y });
        (0..).zip(columns).flat_map(column)
    })
}
