//! A list with one row selected.

use minoduel_frontend::input::Cursor;

use crate::{terminal::Style, ui::canvas::Canvas};

/// Draws rows of a label and a value, scrolled to keep the selected one, if any, in view.
pub fn draw(canvas: &mut Canvas, cursor: impl Into<Option<Cursor>>, rows: &[(String, String)]) {
    let (theme, height) = (canvas.theme, canvas.height.max(1) as usize);
    let selected = cursor.into().map(|cursor| cursor.index(rows.len()));
    let first =
        selected.unwrap_or(0).saturating_sub(height / 2).min(rows.len().saturating_sub(height));
    for (y, (index, (label, value))) in (0..).zip(rows.iter().enumerate().skip(first).take(height))
    {
        let lit = theme.accent.reversed();
        let styles: [Style; 2] =
            if Some(index) == selected { [lit.bold(), lit] } else { [theme.text, theme.dim] };
        canvas.rule(y, ' ', styles[0]);
        let mut row = canvas.part(1, y, canvas.width - 2, 1);
        let after = row.text(0, 0, label, styles[0]);
        row.part(after + 1, 0, row.width, 1).right(0, value, styles[1]);
    }
    for (more, y, arrow) in
        [(first > 0, 0, '↑'), (first + height < rows.len(), height as i32 - 1, '↓')]
    {
        if more {
            canvas.put(canvas.width - 1, y, arrow, theme.accent);
        }
    }
}

/// A value that the left and right keys change.
pub fn adjustable(value: &str) -> String {
    format!("◂ {value} ▸")
}
