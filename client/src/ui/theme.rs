//! Colours and glyphs.

use minoduel_frontend::view::{Text, Tone};
use minoduel_shared::engine::Piece;
use ratatui::style::{Color, Style};

use crate::{
    config::ThemeName,
    terminal::{Capabilities, Depth},
};

/// What one cell of a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    /// Where a line was cleared a moment ago.
    Flash,
    Ghost(Piece),
    Falling(Piece),
    Locked(Piece),
    Garbage,
    /// A cell of a board that has lost, or a held piece that cannot be used yet.
    Spent,
}

/// A colour, and what stands in for it among the sixteen.
#[derive(Clone, Copy)]
struct Hue(u32, Color);

struct Palette {
    page: Hue,
    board: Hue,
    text: Hue,
    dim: Hue,
    wall: Hue,
    grid: Hue,
    accent: Hue,
    good: Hue,
    warn: Hue,
    bad: Hue,
    garbage: Hue,
    /// In the order of [`Piece::ALL`].
    pieces: [Hue; 7],
    /// Their shades among the 256 colours, where the nearest ones would be muddy.
    indexed_pieces: Option<[[u8; 4]; 7]>,
}

const DARK: Palette = Palette {
    indexed_pieces: Some([
        [51, 38, 30, 23],
        [69, 26, 19, 18],
        [214, 166, 130, 94],
        [82, 34, 28, 22],
        [171, 128, 90, 53],
        [203, 160, 88, 52],
        [226, 178, 136, 58],
    ]),
    page: Hue(0x14161d, Color::Black),
    board: Hue(0x090a0e, Color::Black),
    text: Hue(0xe4e7ee, Color::White),
    dim: Hue(0x9097a8, Color::Gray),
    wall: Hue(0x4e5568, Color::DarkGray),
    grid: Hue(0x2c303c, Color::DarkGray),
    accent: Hue(0x5fd0ff, Color::LightCyan),
    good: Hue(0x7be08a, Color::LightGreen),
    warn: Hue(0xffc24d, Color::LightYellow),
    bad: Hue(0xff5f6b, Color::LightRed),
    garbage: Hue(0xb4b8c2, Color::Gray),
    pieces: [
        Hue(0x3ee0f5, Color::LightCyan),
        Hue(0x5c86ff, Color::LightBlue),
        Hue(0xff9a35, Color::Yellow),
        Hue(0x6ee35c, Color::LightGreen),
        Hue(0xcb6bff, Color::LightMagenta),
        Hue(0xff5560, Color::LightRed),
        Hue(0xffe040, Color::LightYellow),
    ],
};

const LIGHT: Palette = Palette {
    indexed_pieces: None,
    page: Hue(0xeeeff3, Color::White),
    board: Hue(0xffffff, Color::White),
    text: Hue(0x1b1e27, Color::Black),
    dim: Hue(0x5a6070, Color::DarkGray),
    wall: Hue(0x8d93a3, Color::DarkGray),
    grid: Hue(0xc4c8d2, Color::Gray),
    accent: Hue(0x0062c4, Color::Blue),
    good: Hue(0x0e7a2b, Color::Green),
    warn: Hue(0xa85a00, Color::Magenta),
    bad: Hue(0xcf1f2e, Color::Red),
    garbage: Hue(0x3c404a, Color::Black),
    pieces: [
        Hue(0x009fbd, Color::Cyan),
        Hue(0x1f4fe0, Color::Blue),
        Hue(0xeb6d00, Color::DarkGray),
        Hue(0x1f9e2c, Color::Green),
        Hue(0x9a25d8, Color::Magenta),
        Hue(0xdb1f30, Color::Red),
        Hue(0xd1a800, Color::Yellow),
    ],
};

/// The colours of Okabe and Ito, which stay apart without red or green. S and Z, like J and L,
/// get a warm one and a cold one.
const COLOUR_BLIND: Palette = Palette {
    indexed_pieces: None,
    good: Hue(0x56b4e9, Color::LightCyan),
    warn: Hue(0xf0e442, Color::LightYellow),
    bad: Hue(0xff7a1a, Color::LightRed),
    pieces: [
        Hue(0xffffff, Color::White),
        Hue(0x2f8fe0, Color::LightBlue),
        Hue(0xe69f00, Color::Yellow),
        Hue(0x7fdcff, Color::LightCyan),
        Hue(0xcc79a7, Color::LightMagenta),
        Hue(0xe0620a, Color::LightRed),
        Hue(0xf0e442, Color::LightYellow),
    ],
    ..DARK
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    /// Solid blocks, told apart by shades of colour.
    Shaded,
    /// The same with each piece's letter on it.
    Lettered,
    /// Blocks of different density, where there are no shades.
    Patterned,
    Ascii,
}

/// A theme with colour paints its own background, so it reads the same in any terminal.
#[derive(Clone, Debug)]
pub struct Theme {
    pub glyphs: Glyphs,
    pub text: Style,
    pub strong: Style,
    pub dim: Style,
    pub wall: Style,
    pub accent: Style,
    pub good: Style,
    pub warn: Style,
    pub bad: Style,
    pub page: Color,
    pub board: Color,
    grid: Color,
    flash: Color,
    spent: Color,
    garbage: Color,
    /// As dark as the shaded glyph of a whole cell looks.
    garbage_pixel: Color,
    /// For each piece: falling, locked, the edge of a locked cell, and ghost.
    pieces: [[Color; 4]; 7],
}

impl Theme {
    pub fn new(name: ThemeName, terminal: Capabilities) -> Self {
        use ThemeName::*;
        let depth = match name {
            TrueColour => Some(Depth::True),
            Indexed => Some(Depth::Indexed),
            Sixteen => Some(Depth::Sixteen),
            Mono => None,
            Auto | Ascii if terminal.no_colour => None,
            Auto | Ascii | Light | ColourBlind => Some(terminal.depth),
        };
        let palette = match name {
            ColourBlind => &COLOUR_BLIND,
            Light => &LIGHT,
            Auto | Ascii if terminal.light => &LIGHT,
            _ => &DARK,
        };
        let glyphs = match (name, depth) {
            (Ascii, _) => Glyphs::Ascii,
            (Auto, _) if !terminal.unicode => Glyphs::Ascii,
            (ColourBlind, _) => Glyphs::Lettered,
            (_, None | Some(Depth::Sixteen)) => Glyphs::Patterned,
            _ => Glyphs::Shaded,
        };
        let faded = |hue: Hue, percent| match depth {
            None => Color::Reset,
            Some(Depth::Sixteen) => hue.1,
            Some(Depth::Indexed) => {
                Color::Indexed(nearest_indexed(blend(hue.0, palette.board.0, percent)))
            }
            Some(Depth::True) => Color::from_u32(u32::from_be_bytes({
                let [r, g, b] = blend(hue.0, palette.board.0, percent);
                [0, r, g, b]
            })),
        };
        let colour = |hue| faded(hue, 100);
        let ink = |hue| Style::new().fg(colour(hue)).bg(colour(palette.page));
        let stressed = |hue| if depth.is_none() { ink(hue).bold() } else { ink(hue) };
        Self {
            glyphs,
            text: ink(palette.text),
            strong: ink(palette.text).bold(),
            dim: ink(palette.dim),
            wall: ink(palette.wall),
            accent: stressed(palette.accent),
            good: ink(palette.good).bold(),
            warn: stressed(palette.warn),
            bad: ink(palette.bad).bold(),
            page: colour(palette.page),
            board: colour(palette.board),
            grid: colour(palette.grid),
            flash: colour(palette.text),
            spent: colour(palette.wall),
            garbage: colour(palette.garbage),
            garbage_pixel: faded(palette.garbage, 62),
            pieces: match (depth, palette.indexed_pieces) {
                (Some(Depth::Indexed), Some(chosen)) => {
                    chosen.map(|shades| shades.map(Color::Indexed))
                }
                _ => palette.pieces.map(|hue| [100, 74, 52, 48].map(|percent| faded(hue, percent))),
            },
        }
    }

    /// Whether two cells can share one character, which takes colours and block glyphs.
    pub fn has_half_blocks(&self) -> bool {
        self.glyphs != Glyphs::Ascii && self.page != Color::Reset
    }

    pub fn style(&self, text: &Text) -> Style {
        let style = match text.tone {
            Tone::Plain => self.text,
            Tone::Dim => self.dim,
            Tone::Strong => self.strong,
            Tone::Accent => self.accent,
            Tone::Good => self.good,
            Tone::Warning => self.warn,
            Tone::Bad => self.bad,
            Tone::Disabled => self.wall,
            Tone::Piece(piece) => self.piece(piece),
        };
        if text.highlighted { style.reversed() } else { style }
    }

    pub fn piece(&self, piece: Piece) -> Style {
        self.strong.fg(self.pieces[piece as usize][0])
    }

    /// The two characters of a cell on a background of `paper`.
    pub fn tile(&self, tile: Tile, paper: Color) -> ([char; 2], Style) {
        let on_paper = |ink| Style::new().fg(ink).bg(paper);
        let shade = |piece: Piece, index: usize| self.pieces[piece as usize][index];
        let ascii = self.glyphs == Glyphs::Ascii;
        let pick = |unicode, plain| if ascii { plain } else { [unicode; 2] };
        match (tile, self.glyphs) {
            (Tile::Empty, _) => ([' ', '·'], on_paper(self.grid)),
            (Tile::Flash, _) => (pick('═', ['='; 2]), on_paper(self.flash).bold()),
            (Tile::Ghost(piece), _) => (pick('░', [':'; 2]), on_paper(shade(piece, 0))),
            (Tile::Falling(piece), _) => (pick('█', ['@'; 2]), on_paper(shade(piece, 0))),
            (Tile::Locked(piece), Glyphs::Shaded) => (['█'; 2], on_paper(shade(piece, 1))),
            (Tile::Locked(piece), Glyphs::Lettered) => {
                ([piece.letter(), ' '], Style::new().fg(self.board).bg(shade(piece, 1)))
            }
            (Tile::Locked(piece), _) => (pick('▓', ['[', ']']), on_paper(shade(piece, 0))),
            (Tile::Garbage, _) => (pick('▒', ['#'; 2]), on_paper(self.garbage)),
            (Tile::Spent, _) => (pick('▓', ['[', ']']), on_paper(self.spent)),
        }
    }

    /// The colour of a cell that has only half a character.
    pub fn pixel(&self, tile: Tile, paper: Color) -> Color {
        match tile {
            Tile::Empty => paper,
            Tile::Flash => self.flash,
            Tile::Ghost(piece)
                if self.pieces[piece as usize][3] != self.pieces[piece as usize][0] =>
            {
                self.pieces[piece as usize][3]
            }
            Tile::Ghost(_) | Tile::Spent => self.spent,
            Tile::Falling(piece) => self.pieces[piece as usize][0],
            Tile::Locked(piece) => self.pieces[piece as usize][1],
            Tile::Garbage => self.garbage_pixel,
        }
    }

    /// The face and the edge of a large cell, if it is drawn as a tile with an edge.
    pub fn bevel(&self, tile: Tile) -> Option<(Color, Color)> {
        match tile {
            _ if self.glyphs != Glyphs::Shaded => None,
            Tile::Falling(piece) => {
                Some((self.pieces[piece as usize][0], self.pieces[piece as usize][1]))
            }
            Tile::Locked(piece) => {
                Some((self.pieces[piece as usize][1], self.pieces[piece as usize][2]))
            }
            _ => None,
        }
    }
}

/// `percent` of one colour, and the rest of another.
fn blend(colour: u32, background: u32, percent: u32) -> [u8; 3] {
    let part = |of: u32, shift: u32| of >> shift & 0xff;
    [16, 8, 0].map(|shift| {
        ((part(colour, shift) * percent + part(background, shift) * (100 - percent)) / 100) as u8
    })
}

/// The closest of the 240 colours that are the same in every terminal.
fn nearest_indexed(colour: [u8; 3]) -> u8 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let rgb = |index: u8| match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
    };
    let distance =
        |index| (0..3).map(|i| u32::from(rgb(index)[i].abs_diff(colour[i])).pow(2)).sum::<u32>();
    (16..=255).min_by_key(|&index| distance(index)).unwrap_or(16)
}
