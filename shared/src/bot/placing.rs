//! Puts a piece on a board with no branch for each cell, since the search does so for every position.

use crate::engine::{Board, Facing, Piece, Position, WIDTH};

/// By piece and facing: its columns of cells, with an empty field's width to their left.
const COLUMNS: [[[u8; 2 * WIDTH]; 4]; 7] = {
    let mut columns = [[[0; 2 * WIDTH]; 4]; 7];
    let mut i = 0;
    while i < 7 * 4 * 4 {
        let (piece, facing) = (i / 16, i / 4 % 4);
        let (x, y) = Piece::ALL[piece].shape(Facing::ALL[facing]).cells[i % 4];
        columns[piece][facing][WIDTH + x as usize] |= 1 << y;
        i += 1;
    }
    columns
};

impl Board {
    /// A copy with `position`, which is in the field, placed on it. Also how many rows that clears.
    #[inline(always)]
    pub(super) fn with(&self, position: Position) -> (Self, u32) {
        let Position { piece, facing, x, y } = position;
        let cells = &COLUMNS[piece as usize][facing as usize][WIDTH - x as usize..][..WIDTH];
        let mut board = *self;
        for (column, &cells) in board.columns.iter_mut().zip(cells) {
            *column |= u64::from(cells) << y;
        }
        match board.full_rows() {
            0 => (board, 0),
            full => {
                board.remove_rows(full);
                (board, full.count_ones())
            }
        }
    }
}
