//! One line of text being typed.

use minoduel_frontend::input::Key;
use minoduel_shared::protocol::is_forbidden;
use unicode_segmentation::UnicodeSegmentation;

use crate::ui::canvas::{Canvas, width_of};

#[derive(Clone, Debug)]
pub struct TextField {
    before: String,
    after: String,
    max_columns: i32,
}

impl TextField {
    pub fn new(text: &str, max_columns: i32) -> Self {
        Self { before: text.to_owned(), after: String::new(), max_columns }
    }

    pub fn update(&mut self, key: Key) {
        let last = self.before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.after.graphemes(true).next().map_or(0, str::len);
        match key {
            Key::Char(c) if !is_forbidden(c) => {
                self.before.push(c);
                let text = self.before.clone() + &self.after;
                if width_of(&text) > self.max_columns || text.len() > 8 * self.max_columns as usize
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
        let mut tails = self.before.grapheme_indices(true).map(|(at, _)| &self.before[at..]);
        let before = tails.find(|tail| x + width_of(tail) + 2 <= canvas.width).unwrap_or_default();
        let x = canvas.text(x, 0, before, theme.strong);
        let caret = self.after.graphemes(true).next().unwrap_or_default();
        let x =
            canvas.text(x, 0, if caret.is_empty() { " " } else { caret }, theme.strong.reversed());
        canvas.text(x, 0, &self.after[caret.len()..], theme.strong);
    }
}
