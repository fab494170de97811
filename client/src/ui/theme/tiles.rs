//! How each kind of cell is drawn, at each size.

use minoduel_shared::engine::Piece;

use super::{Glyphs, Theme};
use crate::terminal::{Color, Style};

/// What one cell of a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Ghost(Piece),
    Falling(Piece),
    Locked(Piece),
    Garbage,
    /// A cell of a board that has lost, or a held piece that cannot be used yet.
    Spent,
    /// Where a piece is to go next, or later.
    Marked(Piece),
    MarkedLater(Piece),
    Cursor {
        is_filled: bool,
    },
}

/// A character with its colours.
pub type Glyph = (char, Style);

/// One colour, from its lightest to its faintest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shades {
    pub light: Color,
    pub bright: Color,
    pub middle: Color,
    pub dark: Color,
    pub faint: Color,
}

impl From<[Color; 5]> for Shades {
    fn from([light, bright, middle, dark, faint]: [Color; 5]) -> Self {
        Self { light, bright, middle, dark, faint }
    }
}

fn glyph(letter: char, ink: Color, paper: Color) -> Glyph {
    (letter, Style::new(ink, paper))
}

impl Theme {
    fn shades(&self, tile: Tile) -> Shades {
        match tile {
            Tile::Ghost(piece)
            | Tile::Falling(piece)
            | Tile::Locked(piece)
            | Tile::Marked(piece)
            | Tile::MarkedLater(piece) => self.pieces[piece as usize],
            Tile::Garbage => self.garbage,
            Tile::Empty | Tile::Spent | Tile::Cursor { .. } => self.spent,
        }
    }

    /// A block's lit edge, its face and its shaded side. One that is falling is a step brighter.
    fn bevel(&self, tile: Tile) -> [Color; 3] {
        let Shades { light, bright, middle, dark, .. } = self.shades(tile);
        if matches!(tile, Tile::Falling(_)) {
            [light, bright, middle]
        } else {
            [bright, middle, dark]
        }
    }

    /// How hold and the previews show a piece: as bright as it can be, with its letter or pattern.
    pub fn preview(&self, piece: Piece) -> Tile {
        if self.glyphs == Glyphs::Shaded { Tile::Falling(piece) } else { Tile::Locked(piece) }
    }

    /// The two characters of a cell.
    pub fn tile(&self, tile: Tile) -> [Glyph; 2] {
        let (Shades { bright, dark, faint, .. }, [edge, face, side]) =
            (self.shades(tile), self.bevel(tile));
        let plain = |letters: [char; 2]| letters.map(|letter| glyph(letter, bright, self.board));
        match (tile, self.glyphs) {
            (Tile::Empty, _) => [' ', '·'].map(|letter| glyph(letter, self.grid, self.board)),
            (Tile::Cursor { is_filled }, _) => {
                let style =
                    if is_filled { self.strong.reversed() } else { self.strong.bg(self.board) };
                ['>', '<'].map(|letter| (letter, style))
            }
            (Tile::Marked(_), Glyphs::Ascii) => plain(['*'; 2]),
            (Tile::Marked(_), _) => plain(['▒'; 2]),
            (Tile::MarkedLater(piece), _) => {
                [piece.letter(), ' '].map(|letter| glyph(letter, bright, faint))
            }
            (Tile::Ghost(_), Glyphs::Ascii) => plain([':'; 2]),
            (Tile::Falling(_), Glyphs::Ascii) => plain(['@'; 2]),
            (Tile::Garbage, Glyphs::Ascii) => plain(['#'; 2]),
            (_, Glyphs::Ascii) => plain(['[', ']']),
            (Tile::Ghost(_), _) => ['[', ']'].map(|letter| glyph(letter, bright, faint)),
            (Tile::Falling(_), Glyphs::Patterned | Glyphs::Lettered) => plain(['█'; 2]),
            (Tile::Locked(piece), Glyphs::Lettered) => {
                [piece.letter(), ' '].map(|letter| glyph(letter, self.board, face))
            }
            (Tile::Garbage, _) if !self.has_colour() => plain(['#'; 2]),
            _ if !self.has_colour() => {
                plain(['[', ']']).map(|(letter, style)| (letter, style.reversed()))
            }
            (Tile::Garbage | Tile::Spent, Glyphs::Patterned | Glyphs::Lettered) => {
                ['[', ']'].map(|letter| glyph(letter, faint, face))
            }
            // These are in every console's font, as the eighths are not.
            (_, Glyphs::Patterned) => [glyph('█', bright, self.board), glyph('▀', bright, dark)],
            (Tile::Garbage, _) => [face, side].map(|ink| glyph('▆', ink, faint)),
            _ => [face, side].map(|ink| glyph('▇', ink, edge)),
        }
    }

    /// The two rows of a cell at twice the size.
    pub fn large_tile(&self, tile: Tile) -> [[Glyph; 4]; 2] {
        let ([(left, style), (right, _)], [edge, face, side]) = (self.tile(tile), self.bevel(tile));
        let styled = |rows: [[char; 4]; 2]| rows.map(|row| row.map(|letter| (letter, style)));
        match (tile, self.glyphs) {
            (Tile::Empty | Tile::MarkedLater(_) | Tile::Cursor { .. }, _)
            | (Tile::Locked(_), Glyphs::Lettered) => styled([[' ', left, right, ' '], [' '; 4]]),
            (Tile::Marked(_), _) | (Tile::Ghost(_), Glyphs::Ascii) => styled([[left; 4]; 2]),
            (Tile::Ghost(_), _) => styled([['┌', '─', '─', '┐'], ['└', '─', '─', '┘']]),
            _ if left == '[' => styled([['[', ' ', ' ', ']'], ['[', '_', '_', ']']]),
            (_, Glyphs::Shaded) => {
                let (top, bottom, right) =
                    (glyph('▇', face, edge), glyph('▁', side, face), glyph('▊', face, side));
                [[top, top, top, right], [bottom, bottom, bottom, right]]
            }
            _ if left == right => styled([[left; 4]; 2]),
            _ => [['█', '█', '█', '▌'], ['▀'; 4]]
                .map(|row| row.map(|letter| (letter, self.tile(tile)[1].1))),
        }
    }

    /// The colour of a cell that has only half a character.
    pub fn pixel(&self, tile: Tile) -> Color {
        let Shades { light, bright, middle, faint, .. } = self.shades(tile);
        match tile {
            Tile::Empty => self.board,
            Tile::Ghost(_) | Tile::MarkedLater(_) if faint == self.board => self.spent.bright,
            Tile::Ghost(_) | Tile::MarkedLater(_) => faint,
            Tile::Marked(_) => light,
            Tile::Cursor { .. } => self.pieces[Piece::O as usize].light,
            Tile::Falling(_) => bright,
            Tile::Locked(_) | Tile::Garbage | Tile::Spent => middle,
        }
    }
}
