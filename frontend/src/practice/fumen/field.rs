//! A fumen's board, which each page gives as its changes from the page before.

use minoduel_shared::{
    engine::{Cell, Piece, Position, WIDTH},
    sandbox::Row,
};
use minoduel_words::say;

use super::{
    FumenError,
    digits::{Reader, Writer},
};

pub const ROWS: usize = 23;

/// With a row under the floor, from which garbage can rise.
pub(super) const CELLS: usize = (ROWS + 1) * WIDTH;

/// By their colours, from 1.
pub(super) const PIECES: [Piece; 7] =
    [Piece::I, Piece::L, Piece::O, Piece::Z, Piece::T, Piece::J, Piece::S];
const GARBAGE: u8 = 8;

pub(super) fn colour_of(piece: Piece) -> u8 {
    PIECES.iter().position(|&each| each == piece).map_or(0, |index| index as u8 + 1)
}

pub(super) fn place_of(index: usize) -> (i8, i8) {
    ((index % WIDTH) as i8, (ROWS - 1) as i8 - (index / WIDTH) as i8)
}

/// Unless it is outside the board.
pub(super) fn index_of(x: i8, y: i8) -> Option<usize> {
    let is_inside = (0..WIDTH as i8).contains(&x) && (0..ROWS as i8).contains(&y);
    is_inside.then(|| (ROWS - 1 - y as usize) * WIDTH + x as usize)
}

/// Colours, from the top row down.
#[derive(Default)]
pub(super) struct Field([[u8; WIDTH]; ROWS + 1]);

impl Field {
    pub fn of(rows: &[Row]) -> Option<Self> {
        let colour = |cell| match cell {
            None => 0,
            Some(Cell::Piece(piece)) => colour_of(piece),
            Some(Cell::Garbage) => GARBAGE,
        };
        let mut field = Self::default();
        for (y, row) in rows.iter().enumerate() {
            field.0[(ROWS - 1).checked_sub(y)?] = row.map(colour);
        }
        Some(field)
    }

    pub fn rows(&self) -> Vec<Row> {
        let cell = |colour: u8| {
            let piece = PIECES.get(usize::from(colour.checked_sub(1)?));
            Some(piece.map_or(Cell::Garbage, |&piece| Cell::Piece(piece)))
        };
        let empty = self.0[..ROWS].iter().take_while(|&&row| row == [0; WIDTH]).count();
        self.0[empty..ROWS].iter().rev().map(|row| row.map(cell)).collect()
    }

    /// Returns whether there are any.
    pub fn read_changes(&mut self, reader: &mut Reader) -> Result<bool, FumenError> {
        let (mut cells, mut has_changed) = (self.0.as_flattened_mut(), false);
        while !cells.is_empty() {
            let run = reader.number(2)?;
            let (change, length) = ((run / CELLS) as i8 - GARBAGE as i8, run % CELLS + 1);
            has_changed |= (change, length) != (0, CELLS);
            for cell in
                cells.split_off_mut(..length).ok_or(reader.damaged(say!(fumen_too_many_cells)))?
            {
                let colour = cell.checked_add_signed(change).filter(|&colour| colour <= GARBAGE);
                *cell = colour.ok_or(reader.damaged(say!(fumen_no_colour)))?;
            }
        }
        Ok(has_changed)
    }

    /// Returns whether there are any.
    pub fn write_changes(&self, next: &Self, writer: &mut Writer) -> bool {
        let pairs = self.0.as_flattened().iter().zip(next.0.as_flattened());
        let changes: Vec<_> = pairs.map(|(old, new)| usize::from(GARBAGE + new - old)).collect();
        for run in changes.chunk_by(|a, b| a == b) {
            writer.number(run[0] * CELLS + run.len() - 1, 2);
        }
        self.0 != next.0
    }

    /// Adds the piece, unless it is outside the board, and clears the full rows.
    pub fn lock(&mut self, piece: Option<Position>) -> Option<()> {
        if let Some(at) = piece {
            for (x, y) in at.cells() {
                self.0.as_flattened_mut()[index_of(x, y)?] = colour_of(at.piece);
            }
        }
        for y in 0..ROWS {
            if !self.0[y].contains(&0) {
                self.0[..=y].rotate_right(1);
                self.0[0] = [0; WIDTH];
            }
        }
        Some(())
    }

    pub fn finish(&mut self, rises: bool, mirrors: bool) {
        if rises {
            self.0.rotate_left(1);
            self.0[ROWS] = [0; WIDTH];
        }
        if mirrors {
            self.0[..ROWS].iter_mut().for_each(|row| row.reverse());
        }
    }
}
