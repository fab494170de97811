//! A list with one row selected.

use minoduel_frontend::input::Key;
use ratatui::style::Style;

use crate::ui::canvas::Canvas;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor(usize);

impl Cursor {
    /// Moves within a list of `len` rows. Returns whether the key was one that moves.
    pub fn update(&mut self, key: Key, len: usize) -> bool {
        let (at, last) = (self.index(len), len.saturating_sub(1));
        self.0 = match key {
            Key::Up => at.checked_sub(1).unwrap_or(last),
            Key::Down if at == last => 0,
            Key::Down => at + 1,
            Key::PageUp => at.saturating_sub(10),
            Key::PageDown => (at + 10).min(last),
            Key::Home => 0,
            Key::End => last,
            _ => return false,
        };
        true
    }

    pub fn select(&mut self, index: usize) {
        self.0 = index;
    }

    /// The selected row of a list that may have shrunk.
    pub fn index(self, len: usize) -> usize {
        self.0.min(len.saturating_sub(1))
    }

    pub fn pick<T>(self, rows: &[T]) -> Option<&T> {
        rows.get(self.index(rows.len()))
    }

    /// Draws rows of a label and a value, scrolled to keep the selected one in view.
    pub fn draw(self, canvas: &mut Canvas, rows: &[(String, String)]) {
        let (theme, height) = (canvas.theme, canvas.height.max(1) as usize);
        let selected = self.index(rows.len());
        let first = selected.saturating_sub(height / 2).min(rows.len().saturating_sub(height));
        for (y, (index, (label, value))) in
            (0..).zip(rows.iter().enumerate().skip(first).take(height))
        {
            let lit = theme.accent.reversed();
            let styles: [Style; 2] =
                if index == selected { [lit.bold(), lit] } else { [theme.text, theme.dim] };
            canvas.rule(y, ' ', styles[0]);
            let mut row = canvas.part(1, y, canvas.width - 2, 1);
            let after = row.text(0, 0, label, styles[0]);
            row.part(after + 2, 0, row.width, 1).right(0, value, styles[1]);
        }
        for (more, y, arrow) in
            [(first > 0, 0, '↑'), (first + height < rows.len(), height as i32 - 1, '↓')]
        {
            if more {
                canvas.put(canvas.width - 1, y, arrow, theme.accent);
            }
        }
    }
}

/// A value that the left and right keys change.
pub fn adjustable(value: &str) -> String {
    format!("◂ {value} ▸")
}
