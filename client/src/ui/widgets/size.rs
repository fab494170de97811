//! The three sizes at which a board is drawn.

use crate::ui::{canvas::Canvas, theme::Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A cell is half a character.
    Small,
    /// A cell is two characters.
    Normal,
    /// A cell is four characters by two.
    Large,
}

impl Size {
    /// The largest at which this many players' `panels` fit side by side, with `extra` columns to spare.
    pub fn fitting(canvas: &Canvas, panels: i32, extra: i32) -> Option<Self> {
        let fits = |size: &Self| {
            let (width, height) = size.needs(panels);
            width + extra <= canvas.width && height <= canvas.height
        };
        [Self::Large, Self::Normal, Self::min(canvas.theme)].into_iter().find(fits)
    }

    pub fn min(theme: &Theme) -> Self {
        if theme.has_half_blocks() { Self::Small } else { Self::Normal }
    }

    /// The columns and rows for `panels` side by side, under a header.
    pub fn needs(self, panels: i32) -> (i32, i32) {
        (panels * self.panel_width(), 1 + self.board_height())
    }

    /// A side panel, the meter, the board, a gap and the previews.
    pub fn panel_width(self) -> i32 {
        self.board_width() + 2 * self.margin()
    }

    /// The columns on either side of the board.
    pub fn margin(self) -> i32 {
        if self == Self::Large { 11 } else { 9 }
    }

    /// With its walls.
    pub fn board_width(self) -> i32 {
        2 + 10 * [1, 2, 4][self as usize]
    }

    /// With the spawn rows and the floor.
    pub fn board_height(self) -> i32 {
        1 + self.rows(22)
    }

    /// The screen rows that this many rows of cells take.
    pub fn rows(self, cells: i32) -> i32 {
        (cells * [1, 2, 4][self as usize] + 1) / 2
    }

    /// The rows of cells, one bit each, that show in the screen row this far above the floor.
    pub fn cell_rows_at(self, up: i32) -> u64 {
        match self {
            Self::Small => 0b11 << (2 * up),
            Self::Normal => 1 << up,
            Self::Large => 1 << (up / 2),
        }
    }
}
