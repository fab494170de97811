//! The locked cells, and what each is made of.

use super::{Board, HEIGHT, Piece, Position};

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Part of a piece that the player placed.
    Piece(Piece),
    /// Part of a row that rose from below.
    Garbage,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stack {
    pub board: Board,
    /// The three bits of each filled cell's kind: 0 is garbage, and pieces count from 1.
    kinds: [Board; 3],
}

impl Stack {
    pub fn cell(&self, x: usize, y: usize) -> Option<Cell> {
        let bit = |board: &Board| (board.columns[x] >> y & 1) as usize;
        if x >= self.board.columns.len() || y >= HEIGHT || bit(&self.board) == 0 {
            return None;
        }
        let kind = self.kinds.iter().rev().fold(0, |kind, plane| kind << 1 | bit(plane));
        Some(kind.checked_sub(1).map_or(Cell::Garbage, |index| Cell::Piece(Piece::ALL[index])))
    }

    /// Fills an empty cell of the field.
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        let kind = match cell {
            Cell::Garbage => 0,
            Cell::Piece(piece) => piece as u64 + 1,
        };
        self.board.columns[x] |= 1 << y;
        for (bit, plane) in self.kinds.iter_mut().enumerate() {
            plane.columns[x] |= (kind >> bit & 1) << y;
        }
    }

    /// Locks a piece that fits. Returns the rows that it cleared, and how many held garbage.
    pub fn place(&mut self, position: Position) -> (u64, u32) {
        for (x, y) in position.cells() {
            self.set(x as usize, y as usize, Cell::Piece(position.piece));
        }
        let full = self.board.full_rows();
        let [a, b, c] = self.kinds.map(|plane| plane.columns);
        let garbage = (0..a.len()).fold(0, |rows, x| rows | !(a[x] | b[x] | c[x])) & full;
        self.board.remove_rows(full);
        self.kinds.iter_mut().for_each(|plane| plane.remove_rows(full));
        (full, garbage.count_ones())
    }

    /// Adds a row of garbage from below. Returns false if that pushed a cell out of the field.
    pub fn raise(&mut self, hole: u8) -> bool {
        let had_room = self.board.height() < HEIGHT as u32;
        self.board.raise(Some(hole));
        self.kinds.iter_mut().for_each(|plane| plane.raise(None));
        had_room
    }
}
