//! Every place where a piece can come to rest, and the spins that it can get there with.

use std::ops::Range;

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};

use super::{
    Placement,
    batch::{Batch, Start},
    findable,
    grid::Grid,
    grids::Grids,
    reach::{Reach, unrolled},
    simd::{vectorized, word_lanes},
    slots::{BySpin, Slots},
};
use crate::engine::{Board, Facing, Piece, Position, Rules, Spin, Spins};

/// Counting goes through the children of so many boards at a time.
const PERFT_PARENTS: usize = 8;

/// The moves that some rules allow, laid out for searching.
#[derive(Clone, Debug)]
pub struct Moves {
    spins: Spins,
    kicks: [(usize, [usize; 3]); 7],
    /// Whether to give only the placements that a person would find.
    pub(super) is_human: bool,
    pub(super) simd: Level,
}

/// The placements of several starts.
#[derive(Default)]
pub(super) struct Found {
    placements: Vec<Placement>,
    by_start: Vec<Range<usize>>,
}

impl Found {
    /// Those of the start with this index.
    pub fn of(&self, start: usize) -> &[Placement] {
        &self.placements[self.by_start[start].clone()]
    }
}

/// Calls a method of `$moves` with its vector instructions, for the size of grid that `$batch` has.
macro_rules! for_batch {
    ($moves:ident.$method:ident($batch:ident $(, $more:expr)?)) => {
        dispatch!($moves.simd, simd => match $batch.words {
            2 => $moves.$method::<_, 2>(simd, $batch $(, $more)?),
            3 => $moves.$method::<_, 3>(simd, $batch $(, $more)?),
            5 => $moves.$method::<_, 5>(simd, $batch $(, $more)?),
            _ => $moves.$method::<_, 10>(simd, $batch $(, $more)?),
        })
    };
}

impl Moves {
    pub fn new(rules: &Rules) -> Self {
        let kicks = Piece::ALL.map(|piece| rules.kicks(piece));
        Self { spins: rules.spins, kicks, is_human: false, simd: Level::new() }
    }

    /// Every placement that a piece at `start`, where it fits, can reach, once for each spin.
    pub fn placements(&self, board: &Board, start: Placement) -> Vec<Placement> {
        let mut found = Found::default();
        self.find(&[Start::new(board, start)], &mut found);
        found.placements
    }

    /// The same for many, which takes much less time for each.
    pub(super) fn find(&self, starts: &[Start], found: &mut Found) {
        found.placements.clear();
        found.by_start.resize(starts.len(), 0..0);
        Batch::split(starts, word_lanes(self.simd), |batch| for_batch!(self.list(batch, found)));
    }

    /// How many ways there are to place `queue` on `board`, counting the same cells once.
    pub fn perft(&self, board: &Board, queue: &[Piece]) -> u64 {
        Self { spins: Spins::None, ..*self }.ways(&[*board], queue)
    }

    fn ways(&self, boards: &[Board], queue: &[Piece]) -> u64 {
        let Some((&piece, rest)) = queue.split_first() else { return boards.len() as u64 };
        let mut starts = Vec::with_capacity(boards.len());
        starts.extend(boards.iter().filter_map(|it| Some(Start::new(it, it.spawn(piece)?.into()))));
        let mut ways = 0;
        if rest.is_empty() {
            let add = |batch: &Batch| ways += for_batch!(self.count(batch));
            Batch::split(&starts, word_lanes(self.simd), add);
            return ways;
        }
        let (mut found, mut children) = (Found::default(), Vec::new());
        for parents in starts.chunks(PERFT_PARENTS) {
            self.find(parents, &mut found);
            children.clear();
            for (index, parent) in parents.iter().enumerate() {
                children.extend(found.of(index).iter().map(|it| parent.board.with(it.position).0));
            }
            ways += self.ways(&children, rest);
        }
        ways
    }

    fn count<S: Simd, const N: usize>(&self, simd: S, batch: &Batch) -> u64 {
        vectorized!(simd, {
            let mut reach = Reach::<S, N>::new(simd, self.kicks[batch.piece as usize], batch);
            reach.flood(false);
            let mut counts = reach.resting(0).count();
            for f in 1..reach.shapes {
                counts += reach.resting(f).count();
            }
            batch.starts().map(|(lane, _)| counts[lane]).sum()
        })
    }

    fn list<S: Simd, const N: usize>(&self, simd: S, batch: &Batch, found: &mut Found) {
        vectorized!(simd, {
            let piece = batch.piece;
            let mut reach = Reach::<S, N>::new(simd, self.kicks[piece as usize], batch);
            let slots =
                unrolled!(F in 0 1 2 3 => Slots::new(self.spins, &reach, piece, Facing::ALL[F]));
            let mut sets = reachable(&mut reach, &slots, batch);
            if self.is_human {
                let findable = findable::placements(&reach, &slots);
                for (set, &findable) in
                    sets.as_flattened_mut().iter_mut().zip(findable.as_flattened())
                {
                    *set = *set & findable;
                }
            }
            found.add(batch, &sets[..reach.shapes]);
        })
    }
}

/// By the first facing that covers their cells.
#[inline(always)]
fn reachable<S: Simd, const N: usize>(
    reach: &mut Reach<S, N>,
    slots: &[Slots<S, N>; 4],
    batch: &Batch,
) -> [BySpin<S, N>; 4] {
    let can_spin = !(slots[0].any | slots[1].any | slots[2].any | slots[3].any).is_empty();
    // A turn into a slot can start anywhere, so with slots the flood must be whole.
    reach.flood(can_spin);
    let none = Grids::none(reach.simd);
    let mut by_facing = [[none; 3]; 4];
    for (f, slots) in slots.iter().enumerate() {
        let (sets, reached) = (&mut by_facing[f % reach.shapes], reach.reached[f]);
        sets[Spin::None as usize] |= (reach.grounded[f] & reached) - slots.any;
        if can_spin {
            sets[Spin::None as usize] |= slots.any & (reached.stepped() | reached.up(-1));
            if let Some(turned) = reach.turned(&reach.reached, 0b1111, f, slots.any & reached) {
                slots.add_spins(&turned, sets);
            }
        }
    }
    // A piece that starts in a slot has the spin that it came with.
    for (lane, Start { at, is_above, .. }) in batch.starts() {
        if can_spin && !is_above {
            let (Position { facing, x, y, .. }, mut start) = (at.position, none);
            start.set_lane(lane, Grid::at(x, y));
            let f = facing as usize;
            by_facing[f % reach.shapes][at.spin as usize] |= slots[f].any & start;
        }
    }
    by_facing
}

impl Found {
    #[inline(always)]
    fn add<S: Simd, const N: usize>(&mut self, batch: &Batch, by_facing: &[BySpin<S, N>]) {
        let mut sets = ArrayVec::<_, 12>::new();
        for (facing, by_spin) in Facing::ALL.into_iter().zip(by_facing) {
            for (spin, set) in [Spin::None, Spin::Mini, Spin::Full].into_iter().zip(by_spin) {
                if !set.is_empty() {
                    sets.push((facing, spin, set));
                }
            }
        }
        for (lane, &index) in batch.indices().iter().enumerate() {
            let first = self.placements.len();
            for &(facing, spin, set) in &sets {
                set.lane(lane).for_each(|x, y| {
                    let position = Position { piece: batch.piece, facing, x, y };
                    self.placements.push(Placement { position, spin });
                });
            }
            self.by_start[index] = first..self.placements.len();
        }
    }
}
