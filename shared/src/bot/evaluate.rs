//! How good a position is to play on from, and what a lock is worth.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::{
    Placement,
    Term::{self, *},
    Weights,
    beam::{LOST, Node},
    surface::{COLUMNS, Surface, shadow},
};
use crate::engine::{Board, Clear, Piece, Position, Spin};

/// The widest vector has so many lanes of 32 bits.
const MAX_LANES: usize = 16;

impl Weights {
    /// Adds the worth of its board to each node that is not lost.
    #[inline(always)]
    pub(super) fn add_boards<S: Simd>(&self, simd: S, nodes: &mut [Node]) {
        for nodes in nodes.chunks_mut(S::i32s::LEN) {
            let worth = self.boards(simd, nodes);
            for (node, &worth) in nodes.iter_mut().zip(worth.as_slice()) {
                node.worth += if node.worth > LOST { worth } else { 0 };
            }
        }
    }

    /// By lane.
    #[inline(always)]
    fn boards<S: Simd>(&self, simd: S, nodes: &[Node]) -> S::i32s {
        let (mut surface, mut lift) = (Surface::empty(simd), S::i32s::splat(simd, 0));
        for (lane, node) in nodes.iter().enumerate() {
            surface.set(lane, &node.board);
            // These rows of garbage lie under the board, or soon will.
            lift[lane] = (node.risen + node.pending) as i32;
        }
        surface.cast_shadows();
        let danger = self.danger(&surface, lift);
        // A slot looks like a flaw, so the stack is judged as the T-spin would leave it.
        let slots = self.play_t_spins(&mut surface, nodes);
        danger + slots + self.holes(&surface) + self.skyline(&surface)
    }

    /// Gives the worth of the slots.
    #[inline(always)]
    fn play_t_spins<S: Simd>(&self, surface: &mut Surface<S>, nodes: &[Node]) -> S::i32s {
        let mut worth = surface.zero();
        let Some(slots) = surface.t_slots() else { return worth };
        let mut spun = ArrayVec::<_, MAX_LANES>::new();
        for (lane, node) in nodes.iter().enumerate() {
            if node.t_spins > 0
                && let Some((after, lines)) = best_spin(&node.board, slots.of(lane))
            {
                worth[lane] = self.slot(lines) + self[SlotWithT] * i32::from(node.t_is_near);
                if lines >= 2 {
                    surface.set(lane, &after);
                    spun.push((lane, after));
                }
            }
        }
        if spun.is_empty() {
            return worth;
        }
        surface.cast_shadows();
        spun.retain(|(lane, _)| nodes[*lane].t_spins > 1);
        if !spun.is_empty()
            && let Some(slots) = surface.t_slots()
        {
            for (lane, board) in &spun {
                let Some((after, lines)) = best_spin(board, slots.of(*lane)) else { continue };
                worth[*lane] += self.slot(lines);
                if lines >= 2 {
                    surface.set(*lane, &after);
                }
            }
            surface.cast_shadows();
        }
        worth
    }

    fn slot(&self, lines: u32) -> i32 {
        self.one_of([Slot0, Slot1, Slot2, Slot3], lines)
    }

    #[inline(always)]
    fn danger<S: Simd>(&self, Surface { shadows, .. }: &Surface<S>, lift: S::i32s) -> S::i32s {
        let top = highest::<S>(&shadows[COLUMNS]);
        let centre = highest::<S>(&shadows[COLUMNS][3..7]);
        let mut worth = top * self[Height];
        for (height, line, term) in [(top, 8, High), (top, 14, VeryHigh), (centre, 11, HighCentre)]
        {
            let over = (height + lift - line).max(0);
            worth += over * over * self[term];
        }
        worth
    }

    #[inline(always)]
    fn holes<S: Simd>(&self, surface: &Surface<S>) -> S::i32s {
        let (Surface { columns, shadows }, none) = (surface, surface.zero());
        let [mut rows, mut cavities, mut overhangs, mut cover, mut lid] = [none; 5];
        for x in COLUMNS {
            rows |= shadows[x] & !columns[x];
        }
        let from_highest = !(shadow::<S>(rows) >> 1u32);
        for x in COLUMNS {
            let holes = shadows[x] & !columns[x];
            let shut = (shadows[x - 2] | shadows[x - 1]) & (shadows[x + 1] | shadows[x + 2]);
            cavities += (holes & shut).count_ones();
            overhangs += (holes & !shut).count_ones();
            cover += (columns[x] & (holes << 1u32 | holes << 2u32 | holes << 3u32)).count_ones();
            let has_highest = (holes & from_highest).simd_gt(0);
            lid += has_highest.select(columns[x] & from_highest, none).count_ones();
        }
        rows.count_ones() * self[HoleRow]
            + cavities * self[Cavity]
            + overhangs * self[Overhang]
            + cover * self[Cover]
            + lid * self[Lid]
    }

    #[inline(always)]
    fn skyline<S: Simd>(&self, surface: &Surface<S>) -> S::i32s {
        let (Surface { columns, shadows }, none) = (surface, surface.zero());
        let solid = columns[0];
        let mut heights = *shadows;
        for height in &mut heights {
            *height = rows_of::<S>(*height);
        }
        // The first of the lowest columns is the well. It is kept open for clears, and so is no roughness.
        let [mut lowest, mut floor, mut full, mut but_one, mut used] =
            [solid, solid, solid, solid, none];
        for x in COLUMNS {
            lowest = lowest.min(heights[x] << 4u32 | x as i32);
            floor = floor.min(shadows[x]);
            (full, but_one) = (full & columns[x], but_one & columns[x] | full);
            used |= columns[x];
        }
        let up_to_a_gap = but_one | floor;
        let ready = (up_to_a_gap & !(up_to_a_gap + 1) & !floor).count_ones();

        // With the well levelled to a neighbour, the step across it counts once.
        let (mut levels, mut well) = (heights, none);
        for x in COLUMNS {
            let is_well = (lowest & 0xf).simd_eq(x as i32);
            levels[x] = is_well.select(heights[x - 1].min(heights[x + 1]), heights[x]);
            let from_wall = (x - COLUMNS.start).min(COLUMNS.end - 1 - x) as u32;
            let worth = self.one_of([Well0, Well1, Well2, Well3, Well4], from_wall);
            well = is_well.select(none + worth, well);
        }
        let [mut breaks, mut steps, mut shafts] = [none; 3];
        for x in COLUMNS {
            if x > COLUMNS.start {
                steps += (levels[x - 1] - levels[x]).abs();
            }
            shafts += (levels[x - 1].min(levels[x + 1]) - levels[x] - 2).max(0);
        }
        // The walls count as filled, in each row that is not empty.
        for x in COLUMNS.start..COLUMNS.end + 1 {
            breaks += ((columns[x - 1] ^ columns[x]) & used).count_ones();
        }
        breaks * self[Break]
            + steps * self[Step]
            + shafts * self[Shaft]
            + ready.min(4) * self[Ready]
            + (ready - 4).max(0) * self[ReadyBeyond]
            + well
    }

    /// The worth of one lock, apart from its attack and from the board that it leaves.
    pub(super) fn lock(&self, placement: Placement, clear: Option<Clear>, t_spins: bool) -> i32 {
        let Placement { position, spin } = placement;
        let lines = clear.map_or(0, |clear| clear.lines);
        let wasted = match position.piece {
            Piece::T if t_spins && (spin != Spin::Full || lines == 0) => self[WastedT],
            Piece::I if lines < 4 => self[WastedI],
            _ => 0,
        };
        let Some(clear) = clear else { return wasted };
        let kind = match spin {
            Spin::None => self.one_of([Single, Double, Triple, Quad], lines - 1),
            Spin::Mini => self[MiniSpin] * lines as i32,
            Spin::Full => self.one_of([SpinSingle, SpinDouble, SpinTriple], lines - 1),
        };
        wasted + kind + self[ComboStep] * clear.combo.min(20) as i32
    }

    fn one_of<const N: usize>(&self, settings: [Term; N], index: u32) -> i32 {
        self[settings[(index as usize).min(N - 1)]]
    }
}

/// The board after the first of the T-spins that clear most, and how many lines that is.
#[inline(always)]
fn best_spin(board: &Board, slots: impl Iterator<Item = Position>) -> Option<(Board, u32)> {
    let mut best = None;
    for slot in slots {
        let (after, lines) = board.with(slot);
        if best.is_none_or(|(_, most)| lines > most) {
            best = Some((after, lines));
        }
    }
    best
}

#[inline(always)]
fn highest<S: Simd>(shadows: &[S::i32s]) -> S::i32s {
    let mut all = shadows[0];
    for &shadow in shadows {
        all |= shadow;
    }
    rows_of::<S>(all)
}

/// How many rows a shadow has. One more than it is a power of two, which is exact as a float, and
/// whose exponent is then that number. Few processors count the bits of a vector as quickly.
#[inline(always)]
fn rows_of<S: Simd>(shadow: S::i32s) -> S::i32s {
    ((shadow + 1).to_float::<S::f32s>().bitcast::<S::i32s>() >> 23u32) - 127
}
