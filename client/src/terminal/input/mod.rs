//! The one way in for all that a terminal sends. A reader gives [reports](report), however they were
//! spelt, and the [tracker] makes presses, releases and text of them. Nothing else gets through.

#[cfg(any(windows, test))]
mod batch;
#[cfg(any(unix, test))]
mod decoder;
mod report;
mod tracker;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod reader;

use minoduel_frontend::input::{Key, KeyEvent, Keymap};

pub use reader::Reader;
pub use tracker::Tracker;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    /// One line, for a text field.
    Paste(String),
    /// Ctrl+C.
    Interrupt,
    /// Ctrl+Z.
    Suspend,
    /// From now on, whether a key's release is reported when it really comes up.
    ReportsReleases(bool),
    Background {
        is_light: bool,
    },
    Resize,
}

/// What has the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Menu,
    Text,
    Board,
}

/// What decides how a key is read.
#[derive(Clone, Copy)]
pub struct Listener<'a> {
    pub focus: Focus,
    /// Two people can share the keyboard.
    pub keymaps: [&'a Keymap; 2],
}

impl Listener<'_> {
    fn is_bound(&self, key: Key) -> bool {
        self.keymaps.iter().any(|keymap| keymap.lookup(key).is_some())
    }

    fn plays(&self, key: Key) -> bool {
        self.keymaps.iter().any(|keymap| keymap.plays(key))
    }
}

#[cfg(test)]
mod tests;
