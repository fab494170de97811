//! A number for each command that the page shows, by which the scripts give it back.

use minoduel_frontend::app::{
    Command,
    view::{Button, DialogView, Field, Input, ListView},
};

/// A command keeps its number for as long as it is shown, and one that has gone does nothing.
#[derive(Default)]
pub struct Ids {
    shown: Vec<(u32, Command)>,
    before: Vec<(u32, Command)>,
    last: u32,
}

impl Ids {
    /// Call it before a page is made.
    pub fn start_page(&mut self) {
        self.before = std::mem::take(&mut self.shown);
    }

    pub fn command(&self, id: u32) -> Option<Command> {
        self.shown.iter().find(|it| it.0 == id).map(|it| it.1.clone())
    }

    pub fn of(&mut self, command: Command) -> u32 {
        // Two buttons with one command each have a number of their own.
        let id = match self.before.iter().position(|it| it.1 == command) {
            Some(index) => self.before.remove(index).0,
            None => {
                self.last = self.last.wrapping_add(1);
                self.last
            }
        };
        self.shown.push((id, command));
        id
    }

    pub fn buttons(&mut self, buttons: impl IntoIterator<Item = impl Into<Button>>) -> Vec<Button> {
        let mut buttons: Vec<Button> = buttons.into_iter().map(Into::into).collect();
        self.mark(&mut buttons);
        buttons
    }

    fn mark<'a>(&mut self, buttons: impl IntoIterator<Item = &'a mut Button>) {
        buttons.into_iter().for_each(|button| button.id = self.of(button.command.clone()));
    }

    fn mark_field(&mut self, field: &mut Field) {
        field.id = self.of(Command::Edit(field.field, String::new()));
        if let Input::Binding { add, clear, .. } = &mut field.input {
            self.mark([&mut **add, clear]);
        }
    }

    pub fn mark_list(&mut self, list: &mut ListView) {
        for row in &mut list.rows {
            self.mark(&mut row.buttons);
            row.field.iter_mut().for_each(|field| self.mark_field(field));
        }
        self.mark(list.buttons.iter_mut().chain(&mut list.tabs).chain(&mut list.more));
        list.field.iter_mut().for_each(|field| self.mark_field(field));
    }

    pub fn mark_dialog(&mut self, dialog: &mut DialogView) {
        for section in &mut dialog.sections {
            section.fields.iter_mut().for_each(|field| self.mark_field(field));
            self.mark(&mut section.buttons);
        }
        self.mark(&mut dialog.buttons);
    }
}
