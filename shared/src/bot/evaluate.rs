//! How good a position is to play on from, and what a lock is worth.

use super::{
    Placement,
    Term::{self, *},
    Weights,
    surface::{LANES, SIDE, Surface},
};
use crate::engine::{Board, Clear, Piece, Spin, WIDTH};

/// What bears on a board's worth besides its cells.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// Rows of garbage that lie under the board, or soon will.
    pub lift: i32,
    /// How many T-spins to count on.
    pub t_spins: u32,
    pub t_is_near: bool,
}

impl Weights {
    pub(super) fn board(&self, board: &Board, outlook: Outlook) -> i32 {
        let (mut board, mut surface) = (*board, Surface::new(board));
        let mut worth = self.danger(&surface, outlook.lift);
        // A slot looks like a flaw, so the stack is judged as the T-spin would leave it.
        for spin in 0..outlook.t_spins {
            let mut best: Option<(u32, Board)> = None;
            surface.t_slots(|slot| {
                let mut after = board;
                let lines = after.place(slot).count_ones();
                if best.is_none_or(|(most, _)| lines > most) {
                    best = Some((lines, after));
                }
            });
            let Some((lines, after)) = best else { break };
            worth += self.one_of([Slot0, Slot1, Slot2, Slot3], lines);
            worth += self[SlotWithT] * i32::from(spin == 0 && outlook.t_is_near);
            if lines < 2 {
                break;
            }
            (board, surface) = (after, Surface::new(&after));
        }
        worth + self.holes(&surface) + self.skyline(&surface)
    }

    fn danger(&self, Surface { shadows, .. }: &Surface, lift: i32) -> i32 {
        let highest = |columns: &[u32]| (columns.iter().fold(0, |a, b| a | b) + 1).ilog2() as i32;
        let (top, centre) =
            (highest(&shadows[SIDE..][..WIDTH]), highest(&shadows[SIDE + 3..][..4]));
        let over = |height: i32, line: i32| (height + lift - line).max(0).pow(2);
        self[Height] * top
            + self[High] * over(top, 8)
            + self[VeryHigh] * over(top, 14)
            + self[HighCentre] * over(centre, 11)
    }

    fn holes(&self, Surface { columns, shadows, .. }: &Surface) -> i32 {
        let holes = |x: usize| shadows[x] & !columns[x];
        let rows = LANES.fold(0, |rows, x| rows | holes(x));
        let Some(highest) = rows.checked_ilog2() else { return 0 };
        let shut = |x: usize| (shadows[x - 2] | shadows[x - 1]) & (shadows[x + 1] | shadows[x + 2]);
        let cover = |x| columns[x] & (holes(x) << 1 | holes(x) << 2 | holes(x) << 3);
        let lid = |x| if holes(x) >> highest == 0 { 0 } else { columns[x] >> highest };
        self[HoleRow] * rows.count_ones() as i32
            + self[Cavity] * cells(|x| holes(x) & shut(x))
            + self[Overhang] * cells(|x| holes(x) & !shut(x))
            + self[Cover] * cells(cover)
            + self[Lid] * cells(lid)
    }

    fn skyline(&self, Surface { columns, heights, .. }: &Surface) -> i32 {
        // The lowest column is the well. It is kept open for clears, and so is no roughness.
        let lowest =
            (SIDE..SIDE + WIDTH).fold(i16::MAX, |low, x| low.min(heights[x] << 4 | x as i16));
        let (well, floor) = (lowest as usize & 0xf, lowest >> 4);
        let (mut full, mut but_one, mut used) = (u32::MAX, u32::MAX, 0);
        for column in &columns[SIDE..][..WIDTH] {
            (full, but_one, used) = (full & column, but_one & column | full, used | column);
        }
        let ready = (but_one >> floor).trailing_ones() as i32;
        // The walls count as filled, in each row that is not empty.
        let breaks = cells(|x| (columns[x - 1] ^ columns[x]) & used);

        // With the well levelled to a neighbour, the step across it counts once.
        let brim = heights[well - 1].min(heights[well + 1]);
        let level = |x: usize| if x == well { brim } else { heights[x] };
        let (mut steps, mut shafts) = (0, 0);
        let (mut left, mut here) = (heights[SIDE - 1], level(SIDE));
        for x in SIDE..SIDE + WIDTH {
            let right = level(x + 1);
            steps += if x == SIDE { 0 } else { i32::from(left - here).abs() };
            shafts += i32::from(left.min(right) - here - 2).max(0);
            (left, here) = (here, right);
        }

        let from_wall = (well - SIDE).min(SIDE + WIDTH - 1 - well);
        self[Break] * breaks
            + self[Step] * steps
            + self[Shaft] * shafts
            + self[Ready] * ready.min(4)
            + self[ReadyBeyond] * (ready - 4).max(0)
            + self.one_of([Well0, Well1, Well2, Well3, Well4], from_wall as u32)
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

/// Counts the bits that `of_column` gives. There is no branch, so it is done four columns at a time.
/// Nothing here wraps, but a debug build's check for that would be a branch.
#[inline(always)]
fn cells(of_column: impl Fn(usize) -> u32) -> i32 {
    let mut bytes = 0u32;
    for x in LANES {
        // The count is left spread over the four bytes, which then add up only once.
        let bits = of_column(x);
        let pairs = bits.wrapping_sub(bits >> 1 & 0x5555_5555);
        let nibbles = (pairs & 0x3333_3333).wrapping_add(pairs >> 2 & 0x3333_3333);
        bytes = bytes.wrapping_add(nibbles.wrapping_add(nibbles >> 4) & 0x0f0f_0f0f);
    }
    let halves = (bytes & 0x00ff_00ff) + (bytes >> 8 & 0x00ff_00ff);
    ((halves & 0xffff) + (halves >> 16)) as i32
}
