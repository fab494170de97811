//! One line of text being typed.

use minoduel_frontend::input::Key;
use minoduel_shared::protocol::is_forbidden;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;

use crate::ui::canvas::{Canvas, width_of};

/// More than any field takes, so that a text that is too long is refused and not cut short.
const MAX_BYTES: usize = 1 << 15;

#[derive(Clone, Debug, Default)]
pub struct TextField {
    input: Input,
    /// Whether typing replaces all of it.
    is_selected: bool,
}

impl TextField {
    pub fn new(text: &str) -> Self {
        Self { input: text.into(), is_selected: false }
    }

    pub fn selected(text: &str) -> Self {
        Self { is_selected: true, ..Self::new(text) }
    }

    pub fn press(&mut self, key: Key) {
        let request = match key {
            Key::Char(letter) => return self.insert(&letter.to_string()),
            Key::Backspace | Key::Delete if self.is_selected => InputRequest::DeleteLine,
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home => InputRequest::GoToStart,
            Key::End => InputRequest::GoToEnd,
            _ => return,
        };
        self.is_selected = false;
        self.input.handle(request);
    }

    /// A long paste goes in at once, and not letter by letter.
    pub fn insert(&mut self, text: &str) {
        let (before, after) = if self.is_selected { ("", "") } else { self.halves() };
        let text = text.replace(is_forbidden, "");
        let space = MAX_BYTES.saturating_sub(before.len() + after.len());
        let before = before.to_owned() + &text[..text.floor_char_boundary(space)];
        let cursor = before.chars().count();
        *self = Self { input: Input::new(before + after).with_cursor(cursor), is_selected: false };
    }

    /// What is before the caret, and what is after it.
    fn halves(&self) -> (&str, &str) {
        let text = self.input.value();
        text.split_at(text.char_indices().nth(self.input.cursor()).map_or(text.len(), |(at, _)| at))
    }

    pub fn text(&self) -> String {
        self.input.value().trim().to_owned()
    }

    /// The same with a star for each letter.
    pub fn masked(&self) -> Self {
        let stars = "*".repeat(self.input.value().chars().count());
        Self {
            input: Input::new(stars).with_cursor(self.input.cursor()),
            is_selected: self.is_selected,
        }
    }

    /// Draws the prompt, then as much of the text as keeps the caret in view.
    pub fn draw(&self, canvas: &mut Canvas, prompt: &str) {
        let (theme, (before, after)) = (canvas.theme, self.halves());
        canvas.clear();
        let x = canvas.text(0, 0, prompt, theme.accent) + 1;
        let tails = before.grapheme_indices(true).rev().map(|(at, _)| &before[at..]);
        let shown = tails.take_while(|tail| x + width_of(tail) + 2 <= canvas.width).last();
        let style = if self.is_selected { theme.strong.reversed() } else { theme.strong };
        let x = canvas.text(x, 0, shown.unwrap_or_default(), style);
        let caret = after.graphemes(true).next().unwrap_or_default();
        let x =
            canvas.text(x, 0, if caret.is_empty() { " " } else { caret }, theme.strong.reversed());
        canvas.text(x, 0, &after[caret.len()..], theme.strong);
    }
}
