//! One line of text being typed.

use minoduel_frontend::input::Key;
use minoduel_shared::protocol::is_forbidden;
use unicode_segmentation::UnicodeSegmentation;

use crate::ui::canvas::{Canvas, width_of};

/// Whatever its width.
pub const MAX_BYTES: usize = 1 << 15;

#[derive(Clone, Debug)]
pub struct TextField {
    before: String,
    after: String,
    max_columns: i32,
    /// Whether typing replaces all of it.
    is_selected: bool,
}

impl TextField {
    pub fn new(text: &str, max_columns: i32) -> Self {
        Self { before: text.to_owned(), after: String::new(), max_columns, is_selected: false }
    }

    pub fn selected(mut self) -> Self {
        self.move_to(self.before.len() + self.after.len());
        Self { is_selected: true, ..self }
    }

    pub fn update(&mut self, key: Key) {
        if std::mem::take(&mut self.is_selected)
            && matches!(key, Key::Char(_) | Key::Backspace | Key::Delete)
        {
            self.before.clear();
        }
        let last = self.before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.after.graphemes(true).next().map_or(0, str::len);
        match key {
            Key::Char(c) if !is_forbidden(c) => {
                self.before.push(c);
                // No text is wider than its bytes, so a long paste is not measured at every letter.
                let (bytes, max) =
                    (self.before.len() + self.after.len(), self.max_columns as usize);
                if bytes > (8 * max).min(MAX_BYTES)
                    || bytes > max
                        && width_of(&(self.before.clone() + &self.after)) > self.max_columns
                {
                    self.before.pop();
                }
            }
            Key::Backspace => self.before.truncate(self.before.len() - last),
            Key::Delete => self.after.replace_range(..next, ""),
            Key::Left => self.move_to(self.before.len() - last),
            Key::Right => self.move_to(self.before.len() + next),
            Key::Home => self.move_to(0),
            Key::End => self.move_to(self.before.len() + self.after.len()),
            _ => {}
        }
    }

    fn move_to(&mut self, at: usize) {
        self.before.push_str(&self.after);
        self.after = self.before.split_off(at);
    }

    pub fn text(&self) -> String {
        (self.before.clone() + &self.after).trim().to_owned()
    }

    /// Draws the prompt, then as much of the text as keeps the caret in view.
    pub fn draw(&self, canvas: &mut Canvas, prompt: &str) {
        let theme = canvas.theme;
        canvas.rule(0, ' ', theme.text);
        let x = canvas.text(0, 0, prompt, theme.accent) + 1;
        let tails = self.before.grapheme_indices(true).rev().map(|(at, _)| &self.before[at..]);
        let before = tails.take_while(|tail| x + width_of(tail) + 2 <= canvas.width).last();
        let style = if self.is_selected { theme.strong.reversed() } else { theme.strong };
        let x = canvas.text(x, 0, before.unwrap_or_default(), style);
        let caret = self.after.graphemes(true).next().unwrap_or_default();
        let x =
            canvas.text(x, 0, if caret.is_empty() { " " } else { caret }, theme.strong.reversed());
        canvas.text(x, 0, &self.after[caret.len()..], theme.strong);
    }
}
