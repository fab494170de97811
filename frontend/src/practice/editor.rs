//! Painting a board.

use minoduel_shared::{
    engine::{Cell, Piece, VISIBLE_ROWS, WIDTH},
    sandbox::Row,
};

use crate::input::Key;

/// Strokes that can be undone.
const MAX_STROKES: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Fills the cell under the cursor, or empties it if it has the brush's colour.
    Toggle,
    Brush(Cell),
    /// Fills the cursor's row but for the cursor's cell.
    FillRow,
    /// Takes the cursor's row out, so that those above come down.
    RemoveRow,
    Clear,
    Undo,
}

#[derive(Clone, Debug)]
pub(super) struct Editor {
    /// At least the visible ones.
    pub rows: Vec<Row>,
    pub cursor: (usize, usize),
    pub brush: Cell,
    /// What the stroke in hand leaves behind.
    ink: Option<Cell>,
    before: Vec<Vec<Row>>,
}

/// The brushes, by their keys.
pub(super) fn brushes() -> impl Iterator<Item = (char, Cell)> {
    let pieces = Piece::ALL.map(|piece| (piece.letter().to_ascii_lowercase(), Cell::Piece(piece)));
    [('g', Cell::Garbage)].into_iter().chain(pieces)
}

impl Editor {
    pub fn new(mut rows: Vec<Row>) -> Self {
        rows.resize(rows.len().max(VISIBLE_ROWS), Row::default());
        Self { rows, cursor: (0, 0), brush: Cell::Garbage, ink: None, before: Vec::new() }
    }

    /// From the bottom up to the highest that has a block.
    pub fn painted_rows(&self) -> &[Row] {
        &self.rows[..self
            .rows
            .iter()
            .rposition(|row| row.iter().any(Option::is_some))
            .map_or(0, |top| top + 1)]
    }

    /// Returns whether it is a key that moves the cursor.
    pub fn move_cursor(&mut self, key: Key) -> bool {
        let (x, y) = self.cursor;
        self.cursor = match key {
            Key::Left => ((x + WIDTH - 1) % WIDTH, y),
            Key::Right => ((x + 1) % WIDTH, y),
            Key::Down => (x, y.saturating_sub(1)),
            Key::Up => (x, (y + 1).min(VISIBLE_ROWS - 1)),
            _ => return false,
        };
        true
    }

    pub fn edit(&mut self, edit: Edit) {
        let (before, (x, y)) = (self.rows.clone(), self.cursor);
        match edit {
            Edit::Toggle => {
                self.ink = Some(self.brush).filter(|&brush| self.rows[y][x] != Some(brush));
                self.rows[y][x] = self.ink;
            }
            Edit::Brush(brush) => self.brush = brush,
            Edit::FillRow => {
                self.rows[y] = std::array::from_fn(|at| (at != x).then_some(self.brush))
            }
            Edit::RemoveRow => {
                self.rows[y] = Row::default();
                self.rows[y..].rotate_left(1);
            }
            Edit::Clear => self.rows.fill(Row::default()),
            Edit::Undo => return self.rows = self.before.pop().unwrap_or(before),
        }
        if self.rows != before {
            self.before.drain(..(self.before.len() + 1).saturating_sub(MAX_STROKES));
            self.before.push(before);
        }
    }

    /// A pointer goes down on a cell, or is dragged over it. A drag does what it began with.
    pub fn paint(&mut self, x: usize, y: usize, is_drag: bool) {
        if x < WIDTH && y < VISIBLE_ROWS {
            self.cursor = (x, y);
            match is_drag {
                true => self.rows[y][x] = self.ink,
                false => self.edit(Edit::Toggle),
            }
        }
    }
}
