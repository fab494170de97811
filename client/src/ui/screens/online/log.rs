//! Chat and notices.

use minoduel_frontend::online::LogLines;

use crate::ui::canvas::{Canvas, shortened, wrap};

/// How many rows the latest line takes.
pub fn latest_rows(lines: &LogLines, width: i32) -> i32 {
    lines.back().map_or(0, |line| wrap(&line.whole().text, width).len() as i32)
}

/// Draws the latest lines against the bottom of the canvas. A line's start has its cause, so one that
/// does not fit is left out, or if it is the latest loses its end.
pub fn draw(canvas: &mut Canvas, lines: &LogLines) {
    let (theme, mut y) = (canvas.theme, canvas.height);
    for line in lines.iter().rev() {
        let whole = line.whole();
        let rows = wrap(&whole.text, canvas.width);
        if rows.len() as i32 > y && y < canvas.height || y == 0 {
            break;
        }
        y = (y - rows.len() as i32).max(0);
        for (y, row) in (y..canvas.height).zip(&rows) {
            canvas.text(0, y, row, theme.style(&whole));
        }
        if let Some(from) = &line.from {
            canvas.text(0, y, &shortened(from, canvas.width), theme.accent);
        }
    }
}
