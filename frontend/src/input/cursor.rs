//! The selected row of a list, and the keys that move it.

use super::Key;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor(usize);

impl Cursor {
    pub fn at(index: usize) -> Self {
        Self(index)
    }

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
}
