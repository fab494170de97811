//! What screens are drawn with, besides their views.

use minoduel_frontend::input::Keymap;

use crate::ui::{controls::Controls, effects::Effects};

pub struct Context<'a> {
    pub effects: &'a Effects,
    pub controls: &'a Controls,
    pub keymap: &'a Keymap,
    /// What to do about it, if the terminal has not been seen to report when a key comes up.
    pub remedy_for_releases: Option<String>,
}
