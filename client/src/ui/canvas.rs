//! A rectangle of the screen to draw in. Whatever falls outside it is dropped.

use minoduel_shared::protocol::is_forbidden;
use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Style},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{
    effects::Effects,
    theme::{Glyphs, Theme, tinted},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub effects: &'a Effects,
    left: i32,
    top: i32,
    pub width: i32,
    pub height: i32,
}

pub fn width_of(text: &str) -> i32 {
    text.width() as i32
}

pub fn padded(text: &str, width: i32) -> String {
    format!("{text}{}", " ".repeat((width - width_of(text)).max(0) as usize))
}

/// Breaks text into lines of at most `width` columns, between words where it can.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let used = lines.last().map_or(0, |line| width_of(line));
        match lines.last_mut() {
            Some(line) if used > 0 && used + 1 + width_of(word) <= width => line.push(' '),
            _ if used > 0 => lines.push(String::new()),
            _ => {}
        }
        for grapheme in word.graphemes(true) {
            match lines.last_mut() {
                Some(line) if line.is_empty() || width_of(line) + width_of(grapheme) <= width => {
                    line.push_str(grapheme)
                }
                _ => lines.push(grapheme.to_owned()),
            }
        }
    }
    lines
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
        _ => '?',
    }
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, effects: &'a Effects) -> Self {
        let (width, height) = (buffer.area.width.into(), buffer.area.height.into());
        Self { buffer, theme, effects, left: 0, top: 0, width, height }
    }

    /// A part of this canvas, cut off at its right and bottom edges.
    pub fn part(&mut self, x: i32, y: i32, width: i32, height: i32) -> Canvas<'_> {
        let (width, height) =
            (width.min(self.width - x).max(0), height.min(self.height - y).max(0));
        Canvas {
            buffer: self.buffer,
            theme: self.theme,
            effects: self.effects,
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

    fn cell(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        let at = (u16::try_from(self.left + x).ok()?, u16::try_from(self.top + y).ok()?);
        self.buffer.cell_mut(at).filter(|_| inside)
    }

    pub fn clear(&mut self) {
        let mut blank = Cell::EMPTY;
        blank.set_style(self.theme.text);
        let mut with_margin =
            Canvas { buffer: self.buffer, left: self.left - 1, width: self.width + 1, ..*self };
        for y in 0..with_margin.height {
            // Half a wide character cannot be shown.
            if let Some(cell) = with_margin.cell(0, y).filter(|cell| cell.symbol().width() > 1) {
                cell.set_char(' ');
            }
            for x in 1..with_margin.width {
                if let Some(cell) = with_margin.cell(x, y) {
                    cell.clone_from(&blank);
                }
            }
        }
    }

    /// Draws a character that is one column wide.
    pub fn put(&mut self, x: i32, y: i32, c: char, style: Style) {
        let c = if self.theme.glyphs == Glyphs::Ascii { plain(c) } else { c };
        if let Some(cell) = self.cell(x, y) {
            cell.modifier = style.add_modifier;
            cell.set_char(c).set_style(style);
        }
    }

    /// Draws a character where there is none, or only a board's grid.
    pub fn put_behind(&mut self, x: i32, y: i32, c: char, ink: Color) {
        let is_after_wide = self.cell(x - 1, y).is_some_and(|cell| cell.symbol().width() > 1);
        let (theme, Some(cell)) = (self.theme, self.cell(x, y)) else { return };
        let is_paper = [theme.page, theme.board].contains(&cell.bg) && cell.modifier.is_empty();
        if is_paper && !is_after_wide && matches!(cell.symbol(), " " | "·" | ".") {
            self.put(x, y, c, Style::new().fg(ink));
        }
    }

    /// Mixes a `share` of `colour` into all of it.
    pub fn tint(&mut self, colour: Color, share: f32) {
        for y in 0..self.height {
            for x in 0..self.width {
                if let Some(cell) = self.cell(x, y) {
                    (cell.fg, cell.bg) =
                        (tinted(cell.fg, colour, share), tinted(cell.bg, colour, share));
                }
            }
        }
    }

    /// Draws text, ending in an ellipsis if it does not fit. Returns the column after it.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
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
            if grapheme.len() > first.len_utf8() && width > 0 && self.theme.glyphs != Glyphs::Ascii
            {
                self.cell(x, y).map(|cell| cell.set_symbol(grapheme));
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
