//! Chat and notices.

use minoduel_frontend::online::LogLines;

use crate::ui::canvas::{Canvas, wrap};

/// Draws the latest lines against the bottom of the canvas.
pub fn draw(canvas: &mut Canvas, lines: &LogLines) {
    let (theme, mut y) = (canvas.theme, canvas.height);
    for line in lines.iter().rev() {
        if y <= 0 {
            break;
        }
        let whole = line.whole();
        let rows = wrap(&whole.text, canvas.width);
        y -= rows.len() as i32;
        for (y, row) in (y..).zip(&rows) {
            canvas.text(0, y, row, theme.style(&whole));
        }
        if let Some(from) = &line.from {
            canvas.text(0, y, &format!("{from}:"), theme.accent);
        }
    }
}
