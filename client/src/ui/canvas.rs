//! A rectangle of the screen to draw in. Whatever falls outside it is dropped.

use minoduel_shared::protocol::is_forbidden;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme::{Glyphs, Theme, tinted};
use crate::terminal::{BoardPlace, Cell, Color, Grid, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub struct Canvas<'a> {
    grid: &'a mut Grid,
    pub theme: &'a Theme,
    left: i32,
    top: i32,
    pub width: i32,
    pub height: i32,
}

/// Most text has one column for each byte, and needs no tables.
fn is_simple(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

pub fn width_of(text: &str) -> i32 {
    (if is_simple(text) { text.len() } else { text.width() }) as i32
}

pub fn padded(text: &str, width: i32) -> String {
    format!("{text}{}", " ".repeat((width - width_of(text)).max(0) as usize))
}

/// In fewer columns than this, one more letter says more than an ellipsis.
const MIN_FOR_ELLIPSIS: i32 = 10;

/// A name cut to `width`. Those that differ only by a number at their end keep that.
pub fn shortened(name: &str, width: i32) -> String {
    let stem =
        name.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(name, |it| it.0);
    let (mut stem, ending) = (stem.to_owned(), &name[stem.len()..]);
    let ending = if width >= MIN_FOR_ELLIPSIS && width_of(name) > width {
        format!("…{ending}")
    } else {
        ending.to_owned()
    };
    while width_of(&stem) + width_of(&ending) > width && stem.pop().is_some() {}
    stem.trim_end().to_owned() + &ending
}

/// Breaks text into lines of at most `width` columns, between words where it can.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
    // Unicode's rules find the breaks in Japanese, but would also break an address at its slashes, and
    // Korean within its words.
    let words = if text.contains("://") || text.contains(|c| ('가'..='힣').contains(&c)) {
        WordSeparator::AsciiSpace
    } else {
        WordSeparator::UnicodeBreakProperties
    };
    let options = Options::new(width.max(1) as usize)
        .word_separator(words)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

fn plain(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '←' | '◂' => '<',
        '→' | '▸' => '>',
        '↑' => '^',
        '↓' => 'v',
        '·' | '…' => '.',
        '─' | '▀' | '–' => '-',
        '│' | '▐' | '▌' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '▅'..='█' => '#',
        '▁'..='▄' => '_',
        '║' => ':',
        '■' => 'o',
        '±' => '~',
        _ => '?',
    }
}

/// For a character that is one column wide.
pub fn cell_for(theme: &Theme, c: char, style: Style) -> Cell {
    Cell::new(if theme.glyphs == Glyphs::Ascii { plain(c) } else { c }, style)
}

impl<'a> Canvas<'a> {
    pub fn blank(grid: &'a mut Grid, theme: &'a Theme) -> Self {
        grid.fill(Cell::new(' ', theme.text));
        let (width, height) = grid.size();
        Self { grid, theme, left: 0, top: 0, width: width.into(), height: height.into() }
    }

    /// A part of this canvas, cut off at its right and bottom edges.
    pub fn part(&mut self, x: i32, y: i32, width: i32, height: i32) -> Canvas<'_> {
        let (width, height) =
            (width.min(self.width - x).max(0), height.min(self.height - y).max(0));
        Canvas {
            grid: self.grid,
            theme: self.theme,
            left: self.left + x,
            top: self.top + y,
            width,
            height,
        }
    }

    pub fn within(&mut self, area: Area) -> Canvas<'_> {
        self.part(area.x, area.y, area.width, area.height)
    }

    pub fn centre(&mut self, width: i32, height: i32) -> Canvas<'_> {
        self.part(
            ((self.width - width) / 2).max(0),
            ((self.height - height) / 2).max(0),
            width,
            height,
        )
    }

    /// Its place in the grid, unless it is outside this canvas.
    fn place(&self, x: i32, y: i32) -> Option<(u16, u16)> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if inside {
            Some((u16::try_from(self.left + x).ok()?, u16::try_from(self.top + y).ok()?))
        } else {
            None
        }
    }

    /// Notes that a board's cells fill this canvas.
    pub fn mark_as_board(&mut self) {
        if let Some((x, y)) = self.place(0, 0) {
            self.grid.boards.push(BoardPlace { x, y, width: self.width as u16 });
        }
    }

    fn cell(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        self.place(x, y).and_then(|(x, y)| self.grid.cell_mut(x, y))
    }

    fn is_after_wide(&self, x: i32, y: i32) -> bool {
        self.place(x, y).is_some_and(|(x, y)| x > 0 && self.grid.is_wide(x - 1, y))
    }

    pub fn clear(&mut self) {
        #[cfg(test)]
        super::tests::written::cover(Area {
            x: self.left,
            y: self.top,
            width: self.width,
            height: self.height,
        });
        let blank = self.theme.text;
        for y in 0..self.height {
            // Half a wide character cannot be shown.
            let left = -i32::from(self.is_after_wide(0, y));
            self.part(left, 0, self.width - left, self.height).rule(y, ' ', blank);
        }
    }

    /// Draws a character that is one column wide.
    pub fn put(&mut self, x: i32, y: i32, c: char, style: Style) {
        let new = cell_for(self.theme, c, style);
        if let Some(cell) = self.cell(x, y) {
            *cell = new;
        }
    }

    /// Draws a character where there is none, or only a board's grid.
    pub fn put_behind(&mut self, x: i32, y: i32, c: char, ink: Color) {
        let Some(&mut Cell { letter, style, .. }) = self.cell(x, y) else { return };
        let is_paper =
            [self.theme.page, self.theme.board].contains(&style.bg) && style.attributes.is_empty();
        if is_paper && matches!(letter, ' ' | '·' | '.') && !self.is_after_wide(x, y) {
            self.put(x, y, c, style.fg(ink));
        }
    }

    /// Mixes a `share` of `colour` into all of it.
    pub fn tint(&mut self, colour: Color, share: f32) {
        for y in 0..self.height {
            for x in 0..self.width {
                if let Some(Cell { style, .. }) = self.cell(x, y) {
                    (style.fg, style.bg) =
                        (tinted(style.fg, colour, share), tinted(style.bg, colour, share));
                }
            }
        }
    }

    /// Draws text, ending in an ellipsis if it does not fit. Returns the column after it.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        #[cfg(test)]
        super::tests::written::note(self.left + x, self.top + y, text);
        if is_simple(text) && x + text.len() as i32 <= self.width {
            (x..).zip(text.chars()).for_each(|(x, c)| self.put(x, y, c, style));
            return x + text.len() as i32;
        }
        for grapheme in text.graphemes(true).filter(|grapheme| !grapheme.contains(is_forbidden)) {
            let width = width_of(grapheme);
            if x + width > self.width {
                self.put(if x < self.width { x } else { self.width - 1 }, y, '…', style);
                return self.width;
            }
            let first = grapheme.chars().next().unwrap_or(' ');
            (0..width).for_each(|column| {
                self.put(x + column, y, if column == 0 { first } else { ' ' }, style)
            });
            let is_cluster =
                grapheme.len() > first.len_utf8() && self.theme.glyphs != Glyphs::Ascii;
            if is_cluster
                && width > 0
                && let Some((x, y)) = self.place(x, y)
            {
                self.grid.set_cluster(x, y, grapheme);
            }
            x += width;
        }
        x
    }

    pub fn centred(&mut self, y: i32, text: &str, style: Style) {
        self.text(((self.width - width_of(text)) / 2).max(0), y, text, style);
    }

    /// Draws text against the right edge. Returns the column where it starts.
    pub fn right(&mut self, y: i32, text: &str, style: Style) -> i32 {
        let x = (self.width - width_of(text)).max(0);
        self.text(x, y, text, style);
        x
    }

    /// Covers as many rows at the foot as `text` takes, so that none of it is cut off.
    pub fn over_foot(&mut self, text: &str, style: Style) {
        let rows = (wrap(text, self.width).len() as i32).min(self.height);
        let mut foot = self.part(0, self.height - rows, self.width, rows);
        foot.clear();
        foot.centred_paragraph(0, text, style);
    }

    /// Draws wrapped text. Returns the row after it.
    pub fn paragraph(&mut self, y: i32, text: &str, style: Style) -> i32 {
        wrap(text, self.width).iter().fold(y, |y, line| {
            self.text(0, y, line, style);
            y + 1
        })
    }

    /// Draws wrapped text with each line centred. Returns the row after it.
    pub fn centred_paragraph(&mut self, y: i32, text: &str, style: Style) -> i32 {
        wrap(text, self.width).iter().fold(y, |y, line| {
            self.centred(y, line, style);
            y + 1
        })
    }

    pub fn rule(&mut self, y: i32, c: char, style: Style) {
        (0..self.width).for_each(|x| self.put(x, y, c, style));
    }
}
