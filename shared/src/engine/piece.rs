//! The seven pieces and where one stands.

use serde::{Deserialize, Serialize};

/// Rows in the visible well, from the bottom.
pub const VISIBLE_ROWS: usize = 20;

/// A tetromino, named for the letter that it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Piece {
    I,
    J,
    L,
    S,
    T,
    Z,
    O,
}

impl Piece {
    /// Every piece.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::S, Self::T, Self::Z, Self::O];

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// The piece's capital letter.
    pub fn letter(self) -> char {
        char::from(b"IJLSTZO"[self as usize])
    }

    /// How many of its facings differ in more than their place.
    pub(crate) const fn shapes(self) -> usize {
        match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::J | Self::L | Self::T => 4,
        }
    }

    pub(crate) const fn shape(self, facing: Facing) -> &'static Shape {
        &SHAPES[self as usize][facing as usize]
    }
}

/// Which way a piece points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Facing {
    /// As it spawns.
    North,
    /// One clockwise turn from the spawn.
    East,
    /// Two turns from the spawn.
    South,
    /// One anticlockwise turn from the spawn.
    West,
}

impl Facing {
    /// Every facing, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// A piece in one facing, cut down to the smallest rectangle that holds it. Facings that cover
/// the same cells therefore have the same coordinates, and none is ever negative.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub cells: [(i8, i8); 4],
    /// Where the rectangle's lower left corner lies in the box that the piece turns in.
    pub corner: (i8, i8),
}

/// Each piece facing north, top row first, in the box that it turns in.
const DRAWINGS: [&[&str]; 7] = [
    &["....", "####", "....", "...."],
    &["#..", "###", "..."],
    &["..#", "###", "..."],
    &[".##", "##.", "..."],
    &[".#.", "###", "..."],
    &["##.", ".##", "..."],
    &["##", "##"],
];

const SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[shape(DRAWINGS[0], 0); 4]; 7];
    let mut i = 0;
    while i < 7 * 4 {
        shapes[i / 4][i % 4] = shape(DRAWINGS[i / 4], i % 4);
        i += 1;
    }
    shapes
};

const fn shape(drawing: &[&str], turns: usize) -> Shape {
    let size = drawing.len();
    let last = size as i8 - 1;
    let mut cells = [(0, 0); 4];
    let (mut left, mut bottom) = (last, last);
    let (mut found, mut i) = (0, 0);
    while i < size * size {
        if drawing[i / size].as_bytes()[i % size] == b'#' {
            let (x, y) = ((i % size) as i8, last - (i / size) as i8);
            let (x, y) = [(x, y), (y, last - x), (last - x, last - y), (last - y, x)][turns];
            left = if x < left { x } else { left };
            bottom = if y < bottom { y } else { bottom };
            cells[found] = (x, y);
            found += 1;
        }
        i += 1;
    }
    while found > 0 {
        found -= 1;
        cells[found] = (cells[found].0 - left, cells[found].1 - bottom);
    }
    Shape { cells, corner: (left, bottom) }
}

/// A piece at a place on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    /// Which piece it is.
    pub piece: Piece,
    /// Which way it points.
    pub facing: Facing,
    /// The column of its leftmost cell.
    pub x: i8,
    /// The row of its lowest cell.
    pub y: i8,
}

impl Position {
    /// Where `piece` appears, before its first drop.
    pub const fn spawn(piece: Piece) -> Self {
        let x = if matches!(piece, Piece::O) { 4 } else { 3 };
        Self { piece, facing: Facing::North, x, y: VISIBLE_ROWS as i8 }
    }

    /// The position that covers exactly `cells`, given in any order.
    pub fn covering(piece: Piece, facing: Facing, cells: [(i8, i8); 4]) -> Option<Self> {
        let x = cells.iter().map(|cell| cell.0).min()?;
        let y = cells.iter().map(|cell| cell.1).min()?;
        let position = Self { piece, facing, x, y };
        position.cells().iter().all(|cell| cells.contains(cell)).then_some(position)
    }

    /// The four cells that it covers, as `(x, y)`.
    pub fn cells(self) -> [(i8, i8); 4] {
        let cells = self.piece.shape(self.facing).cells;
        cells.map(|(x, y)| (self.x.saturating_add(x), self.y.saturating_add(y)))
    }

    /// The same piece `dx` columns to the right and `dy` rows up.
    #[must_use]
    pub const fn moved(self, dx: i8, dy: i8) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// The same cells under the first facing that covers them.
    #[doc(hidden)]
    pub fn canonical(self) -> Self {
        Self { facing: Facing::ALL[self.facing as usize % self.piece.shapes()], ..self }
    }
}
