//! Which cells of the field are filled.

use std::{fmt, str::FromStr};

use minoduel_words::say;

use super::{Piece, Position};

/// Columns in the field.
pub const WIDTH: usize = 10;
/// Rows in the field. Everything above is solid, like the walls and the floor.
pub const HEIGHT: usize = 40;

const FIELD: u64 = (1 << HEIGHT) - 1;

/// The filled cells, as one word for each column with row 0 in its lowest bit.
///
/// As text it is its rows from the highest filled one down:
///
/// ```
/// use minoduel_shared::engine::{Board, Piece, Position};
///
/// let mut board: Board = "
///     X.........
///     XXX....XXX
/// ".parse()?;
/// board.place(board.dropped(Position::spawn(Piece::I)));
/// assert_eq!(board.to_string(), "#.........\n");
/// # Ok::<(), minoduel_shared::engine::BoardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) columns: [u64; WIDTH],
}

impl Board {
    /// Whether the cell is filled, or outside the field.
    pub fn is_solid(&self, x: i8, y: i8) -> bool {
        let outside = !(0..HEIGHT as i8).contains(&y);
        outside || self.columns.get(x as usize).is_none_or(|column| column >> y & 1 == 1)
    }

    /// Whether no cell is filled.
    pub fn is_empty(&self) -> bool {
        self.height() == 0
    }

    /// How many rows there are up to the highest filled cell.
    pub fn height(&self) -> u32 {
        u64::BITS - self.columns.iter().fold(0, |all, column| all | column).leading_zeros()
    }

    /// Whether every cell of `position` is free.
    pub fn fits(&self, position: Position) -> bool {
        position.cells().iter().all(|&(x, y)| !self.is_solid(x, y))
    }

    /// Where `position` comes to rest if it falls straight down.
    pub fn dropped(&self, position: Position) -> Position {
        self.slid(position, 0, -1)
    }

    /// Fills the cells of `position` that are in the field and clears the full rows.
    /// Returns the cleared rows, with row 0 in the lowest bit.
    #[inline]
    pub fn place(&mut self, position: Position) -> u64 {
        self.fill(position);
        let full = self.full_rows();
        self.remove_rows(full);
        full
    }

    /// Where `piece` is after spawning and its first drop, unless the spawn is blocked.
    #[inline]
    pub fn spawn(&self, piece: Piece) -> Option<Position> {
        self.enter(Position::spawn(piece))
    }

    #[inline]
    pub(crate) fn enter(&self, spawn: Position) -> Option<Position> {
        let lower = spawn.moved(0, -1);
        if self.height() as i8 <= lower.y {
            return Some(lower);
        }
        self.fits(spawn).then(|| if self.fits(lower) { lower } else { spawn })
    }

    /// For each column, the empty cells that are under a filled one.
    pub(crate) fn holes(&self) -> [u64; WIDTH] {
        self.columns.map(|column| !column & u64::MAX.unbounded_shr(column.leading_zeros()))
    }

    /// How many empty cells are under a filled one.
    #[doc(hidden)]
    pub fn hole_count(&self) -> u32 {
        self.holes().iter().map(|column| column.count_ones()).sum()
    }

    pub(crate) fn slid(&self, mut position: Position, dx: i8, dy: i8) -> Position {
        while self.fits(position.moved(dx, dy)) {
            position = position.moved(dx, dy);
        }
        position
    }

    pub(crate) fn fill(&mut self, position: Position) {
        for (dx, dy) in position.piece.shape(position.facing).cells {
            // Whatever is negative, or overflows, comes out too large.
            let (x, y) = (position.x.wrapping_add(dx) as u8, position.y.wrapping_add(dy) as u8);
            if let Some(column) = self.columns.get_mut(usize::from(x)) {
                *column |= 1u64.unbounded_shl(y.into()) & FIELD;
            }
        }
    }

    #[inline]
    pub(crate) fn full_rows(&self) -> u64 {
        self.columns.iter().fold(FIELD, |all, column| all & column)
    }

    pub(crate) fn remove_rows(&mut self, mut rows: u64) {
        while rows != 0 {
            let below = (1 << rows.ilog2()) - 1;
            for column in &mut self.columns {
                *column = *column & below | *column >> 1 & !below;
            }
            rows &= below;
        }
    }

    /// Moves everything up one row, over a new row that is filled except at `hole`, or empty.
    pub(crate) fn raise(&mut self, hole: Option<u8>) {
        for (x, column) in (0..).zip(&mut self.columns) {
            *column = (*column << 1 | u64::from(hole.is_some_and(|hole| hole != x))) & FIELD;
        }
    }
}

/// Why text is not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are more rows than the field has.
    #[error("{}", say!(board_too_many_rows, limit = HEIGHT))]
    TooHigh,
    /// This row, counted from 1 at the top, is not a row of the field.
    #[error("{}", say!(board_bad_row, row = .0, width = WIDTH))]
    BadRow(usize),
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads rows separated by white space: `.` is empty, and `#` or a letter is filled.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut board = Self::default();
        for (index, row) in text.split_whitespace().enumerate() {
            let is_cell = |cell: u8| matches!(cell, b'.' | b'#') || cell.is_ascii_alphabetic();
            if index == HEIGHT {
                return Err(BoardError::TooHigh);
            }
            if row.len() != WIDTH || !row.bytes().all(is_cell) {
                return Err(BoardError::BadRow(index + 1));
            }
            for (column, cell) in board.columns.iter_mut().zip(row.bytes()) {
                *column = *column << 1 | u64::from(cell != b'.');
            }
        }
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.height()).rev().try_for_each(|y| {
            let cell = |column: &u64| if column >> y & 1 == 1 { '#' } else { '.' };
            writeln!(f, "{}", self.columns.iter().map(cell).collect::<String>())
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
