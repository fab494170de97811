//! Colours and glyphs.

mod colour;
mod palette;
mod tiles;

use minoduel_frontend::{
    settings::ThemeName,
    view::{Text, Tone},
};
use minoduel_shared::engine::Piece;

use self::{
    colour::{blend, nearest_indexed, rgb},
    palette::{COLOUR_BLIND, DARK, Hue, LIGHT},
    tiles::Shades,
};
use crate::terminal::{Capabilities, Color, Depth, Style};

pub use self::{
    colour::tinted,
    tiles::{Glyph, Tile},
};
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    /// Blocks with a lit edge and a shaded side.
    Shaded,
    /// Flat blocks with each piece's letter on it.
    Lettered,
    /// Blocks with a dark corner, where there are no shades.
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
    spent: Shades,
    garbage: Shades,
    pieces: [Shades; 7],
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
        // A `share` of it, and the rest of `other`. Among the sixteen, `plain` stands for that.
        let mixed = |hue: Hue, share, other: u32, plain| {
            let mixed @ [red, green, blue] = blend(rgb(hue.0), rgb(other), share);
            match depth {
                None => Color::Reset,
                Some(Depth::Sixteen) => plain,
                Some(Depth::Indexed) => Color::AnsiValue(nearest_indexed(mixed)),
                Some(Depth::True) => Color::Rgb { r: red, g: green, b: blue },
            }
        };
        let colour = |hue| mixed(hue, 1.0, 0, hue.1);
        let shades = |hue| Shades {
            light: mixed(hue, 0.4, 0xffffff, hue.1),
            bright: colour(hue),
            middle: mixed(hue, 0.78, 0, hue.1),
            dark: mixed(hue, 0.66, 0, hue.dim()),
            faint: mixed(hue, 0.24, palette.board.0, palette.board.1),
        };
        let ink = |hue| Style::new(colour(hue), colour(palette.page));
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
            spent: shades(palette.wall),
            garbage: shades(palette.garbage),
            pieces: match (depth, palette.indexed_pieces) {
                (Some(Depth::Indexed), Some(chosen)) => {
                    chosen.map(|shades| shades.map(Color::AnsiValue).into())
                }
                _ => palette.pieces.map(shades),
            },
        }
    }

    /// Whether two cells can share one character, which takes colours and block glyphs.
    pub fn has_half_blocks(&self) -> bool {
        self.glyphs != Glyphs::Ascii && self.has_colour()
    }

    fn has_colour(&self) -> bool {
        self.page != Color::Reset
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
        self.strong.fg(self.colour_of(piece))
    }

    pub fn colour_of(&self, piece: Piece) -> Color {
        self.pieces[piece as usize].bright
    }
}
