//! The sizes at which a board and its panel are drawn.

use minoduel_frontend::view::BOARD_ROWS;
use minoduel_shared::engine::WIDTH;

use super::{canvas::Canvas, theme::Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// A cell is half a character.
    Small,
    /// A cell is two characters.
    Normal,
    /// A cell is four characters by two, and all else is on the board's right.
    Large,
    /// The same, with room on both sides.
    Wide,
}

impl Size {
    /// The largest at which this many players' `panels` fit side by side, with `extra` columns to spare.
    pub fn fitting(canvas: &Canvas, panels: i32, extra: i32) -> Option<Self> {
        let fits = |size: &Self| {
            let (width, height) = size.needs(panels);
            width + extra <= canvas.width && height <= canvas.height
        };
        [Self::Wide, Self::Large, Self::Normal, Self::min(canvas.theme)].into_iter().find(fits)
    }

    pub fn min(theme: &Theme) -> Self {
        if theme.has_half_blocks() { Self::Small } else { Self::Normal }
    }

    /// The columns and rows for `panels` side by side, under a header.
    pub fn needs(self, panels: i32) -> (i32, i32) {
        (panels * self.panel_width(), 1 + self.board_height())
    }

    pub fn panel_width(self) -> i32 {
        self.left_margin() + self.board_width() + self.right_margin()
    }

    /// For the hold, the stats and the meter.
    pub fn left_margin(self) -> i32 {
        [9, 9, 3, 19][self as usize]
    }

    /// For the previews.
    pub fn right_margin(self) -> i32 {
        [9, 9, 19, 17][self as usize]
    }

    /// With its walls.
    pub fn board_width(self) -> i32 {
        2 + self.columns(WIDTH as i32)
    }

    /// With the spawn rows and the floor.
    pub fn board_height(self) -> i32 {
        1 + self.rows(BOARD_ROWS as i32)
    }

    /// The screen columns that this many columns of cells take.
    pub fn columns(self, cells: i32) -> i32 {
        cells * [1, 2, 4, 4][self as usize]
    }

    /// The screen rows that this many rows of cells take.
    pub fn rows(self, cells: i32) -> i32 {
        (self.columns(cells) + 1) / 2
    }
}
