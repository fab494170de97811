//! The buttons that a view offers, and the action behind each.

use minoduel_frontend::{
    input::{Binding, Key},
    online::{Command, RecordsTab},
    practice, solo,
};

use crate::{address::Address, keys::Device, tab::Wish, view::Button};

#[derive(Clone)]
pub(super) enum Action {
    /// As it comes from a menu, and may still need a question.
    Online(Command),
    Confirmed(Command),
    Go(Address),
    Resume(Wish),
    Reconnect,
    MoreRecords(RecordsTab),
    ShowRound(usize),
    DismissNotice,

    Solo(solo::Command),
    PauseSolo,
    Practice(practice::Command),
    ChooseFile,
    ReplayKey(Key),
    ReviewPlayer(usize),
    ReviewMistake(usize),
    ChartReplay,
    ShareReplay,
    SaveReplay,
    CloseReplay,

    Invite,
    ShowSettings,
    /// Leaves the room, and gives a command that makes the person another player.
    Switch(Command),
    Listen(Binding, Device),
    ClearBinding(Binding, Device),
    ResetBindings(Device),
    Submit,
    CloseDialog,
}

/// The buttons of a view, by id. One that has gone since it was drawn does nothing.
#[derive(Default)]
pub(super) struct Offers(Vec<(String, Action)>);

impl Offers {
    /// `place` tells it from other buttons with the same label.
    pub fn button(&mut self, place: &str, label: &str, action: Action) -> Button {
        let id = format!("{place}/{label}");
        self.0.push((id.clone(), action));
        Button { id, label: label.to_owned(), description: None, is_primary: false }
    }

    pub fn primary(&mut self, place: &str, label: &str, action: Action) -> Button {
        Button { is_primary: true, ..self.button(place, label, action) }
    }

    /// One whose label is short for its `description`.
    pub fn described(&mut self, label: &str, description: String, action: Action) -> Button {
        let button = self.button("", &description, action);
        Button { label: label.to_owned(), description: Some(description), ..button }
    }

    pub fn action(&self, id: &str) -> Option<Action> {
        self.0.iter().find(|(each, _)| each == id).map(|(_, action)| action.clone())
    }
}
