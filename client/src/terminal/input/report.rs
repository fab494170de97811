//! What a terminal has said, in one form for every system and spelling.

use minoduel_frontend::input::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "the Windows console says less than a terminal"))]
pub enum Report {
    Key(KeyReport),
    Paste(String),
    FocusLost,
    Background { is_light: bool },
    Resize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "the Windows console says less than a terminal"))]
pub enum Stroke {
    /// A press or a repeat, in a spelling that no release ever follows.
    Tap,
    /// A press, or from some terminals a repeat.
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyReport {
    pub key: Key,
    pub stroke: Stroke,
    pub has_ctrl: bool,
    /// What it types, if Shift or Caps Lock makes that another character.
    pub shifted: Option<char>,
    /// What a US keyboard has in its place, if the terminal says so.
    pub base: Option<char>,
}

impl KeyReport {
    pub fn new(key: Key, stroke: Stroke) -> Self {
        Self { key, stroke, has_ctrl: false, shifted: None, base: None }
    }

    /// The character that it adds to a text, with Enter as a line's end.
    pub fn typed(self) -> Option<char> {
        match self.key {
            _ if self.stroke == Stroke::Release || self.has_ctrl => None,
            Key::Char(letter) => self.shifted.or(Some(letter)),
            Key::Enter => Some('\n'),
            Key::Tab => Some('\t'),
            _ => None,
        }
    }
}
