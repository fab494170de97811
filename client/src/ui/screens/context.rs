//! What screens are drawn with, besides their views.

use minoduel_frontend::input::{Binding, Keymap};
use minoduel_shared::engine::Action;
use minoduel_words::say;

use crate::ui::{canvas::wrap, controls::Controls, effects::Effects};

pub struct Context<'a> {
    pub effects: &'a Effects,
    pub controls: &'a Controls,
    pub keymap: &'a Keymap,
    /// What to do about it, if the terminal has not been seen to report when a key comes up.
    pub remedy_for_releases: Option<String>,
}

impl Context<'_> {
    /// What a terminal without key releases costs a player, at the greatest length that fits.
    pub fn no_releases_note(&self, width: i32, rows: i32) -> Option<String> {
        let [left, right, floor] = [Action::LeftWall, Action::RightWall, Action::Floor]
            .map(|action| self.keymap.label(Binding::Act(action)));
        let remedy = self.remedy_for_releases.as_ref()?;
        let notes = [
            say!(no_releases_long, left, right, floor, remedy),
            say!(no_releases_medium, remedy),
            say!(no_releases).to_owned(),
        ];
        notes.into_iter().find(|note| wrap(note, width).len() as i32 <= rows)
    }
}
