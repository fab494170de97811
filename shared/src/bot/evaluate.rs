//! How good a board is to play on from, and what a clear is worth.

use crate::engine::{Board, Clear, Piece, Spin, WIDTH};

/// The worth of a board on which `incoming` lines are about to rise.
pub(super) fn board(board: &Board, incoming: u32, t_spins: bool) -> i32 {
    let columns = &board.columns;
    let heights = columns.map(|column| (u64::BITS - column.leading_zeros()) as i32);
    let (mut holes, mut cover, mut hole_rows) = (0, 0, 0);
    for (column, height) in columns.iter().zip(heights) {
        let empty = !column & ((1 << height) - 1);
        hole_rows |= empty;
        holes += empty.count_ones() as i32;
        cover += empty.checked_ilog2().map_or(0, |top| (height - top as i32 - 1).min(6));
    }

    // The lowest column is kept open for quads, and so does not count as roughness.
    let open = (0..WIDTH).min_by_key(|&x| heights[x]).unwrap_or(0);
    let others = || (0..WIDTH).filter(move |&x| x != open);
    let ready_rows = others().fold(u64::MAX, |rows, x| rows & columns[x]) >> heights[open];
    let steps = others().zip(others().skip(1)).map(|(a, b)| (heights[a] - heights[b]).abs());
    let roughness: i32 = steps.map(|step| 20 * step + 6 * step * step).sum();
    let breaks: u32 = columns.windows(2).map(|pair| (pair[0] ^ pair[1]).count_ones()).sum();

    let top = board.height() as i32;
    let threatened = top + incoming.min(20) as i32;
    let danger = 10 * top + 60 * (threatened - 10).max(0) + 300 * (threatened - 15).max(0);
    let slot = if t_spins { t_slot(board, &heights) } else { 0 };

    50 * ready_rows.trailing_ones().min(4) as i32 + slot
        - 120 * holes
        - 220 * hole_rows.count_ones() as i32
        - 20 * cover
        - 8 * breaks as i32
        - roughness
        - danger
}

/// The worth of the best place for a downward T under an overhang, by the lines that it would
/// clear. It outweighs the hole that the overhang is counted as.
fn t_slot(board: &Board, heights: &[i32; WIDTH]) -> i32 {
    let slot = |x: usize| {
        let y = heights[x];
        // From the stem's row up: filled, empty, and then filled for the overhang.
        let [left, right] = [x - 1, x + 1].map(|x| board.columns[x] >> y);
        let roofed = |roof: u64, open: u64| roof & 0b111 == 0b101 && open == 1;
        (roofed(left, right) || roofed(right, left)).then(|| {
            let filled =
                |row| board.columns.iter().filter(|&column| column >> row & 1 == 1).count();
            let lines =
                usize::from(filled(y) == WIDTH - 1) + usize::from(filled(y + 1) == WIDTH - 3);
            [380, 520, 760][lines]
        })
    };
    (1..WIDTH - 1).filter_map(slot).max().unwrap_or(0)
}

/// The worth of one lock, apart from the board that it leaves.
pub(super) fn lock(piece: Piece, spin: Spin, clear: Option<Clear>, had_chain: bool) -> i32 {
    let wasted_t =
        if piece == Piece::T && (spin != Spin::Full || clear.is_none()) { 90 } else { 0 };
    let earned = clear.map_or(0, |clear| {
        let attack = clear.attacks().iter().sum::<u32>().min(100) as i32;
        let burn = if clear.back_to_back.is_none() { 130 + 90 * i32::from(had_chain) } else { 0 };
        170 * attack - 30 * clear.lines as i32 - burn
    });
    earned - wasted_t
}
