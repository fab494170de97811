//! Paints in a board's cells, over what is drawn there. It never hides a block or a word.

use minoduel_frontend::view::BOARD_ROWS;
use minoduel_shared::engine::{VISIBLE_ROWS, WIDTH};

use crate::{
    terminal::Color,
    ui::{canvas::Canvas, size::Size, theme::Theme},
};

/// Where a board's top left cell is on a canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub x: i32,
    pub y: i32,
    pub size: Size,
}

/// In cells, from a board's left wall and its floor.
pub type Point = (f32, f32);

impl Field {
    /// Where the foot of another board's garbage meter is.
    pub(super) fn meter_of(self, other: &Self) -> Point {
        ((other.x - self.x - 2) as f32 / self.size.columns(1) as f32, 0.5)
    }
}

pub struct Brush<'b, 'c> {
    canvas: &'b mut Canvas<'c>,
    field: Field,
}

impl<'b, 'c> Brush<'b, 'c> {
    pub fn new(canvas: &'b mut Canvas<'c>, field: Field) -> Self {
        Self { canvas, field }
    }

    pub fn theme(&self) -> &'c Theme {
        self.canvas.theme
    }

    /// Mixes a `share` of `colour` into one cell.
    pub fn tint(&mut self, (x, y): (i32, i32), colour: Color, share: f32) {
        let Field { x: left, y: top, size } = self.field;
        // Two small cells have one character between them, and each adds its half.
        let share = if size == Size::Small { share / 2.0 } else { share };
        if (0..WIDTH as i32).contains(&x) && (0..VISIBLE_ROWS as i32).contains(&y) && share > 0.0 {
            let row = top + size.rows(BOARD_ROWS as i32 - y) - size.rows(1);
            self.canvas
                .part(left + size.columns(x), row, size.columns(1), size.rows(1))
                .tint(colour, share);
        }
    }

    pub fn tint_row(&mut self, y: i32, colour: Color, share: f32) {
        (0..WIDTH as i32).for_each(|x| self.tint((x, y), colour, share));
    }

    /// Draws a character, unless something is there.
    pub fn spark(&mut self, (x, y): Point, glyph: char, colour: Color) {
        let Field { x: left, y: top, size } = self.field;
        let column = x * size.columns(1) as f32;
        let row = (BOARD_ROWS as f32 - y) * size.rows(2) as f32 / 2.0;
        self.canvas.put_behind(
            left + column.floor() as i32,
            top + row.floor() as i32,
            glyph,
            colour,
        );
    }
}
