//! The person's name: renaming, switching to another player, and codes.

use minoduel_frontend::online::{CodeView, Command, Naming};
use minoduel_session::name_code::NameCode;
use minoduel_shared::protocol::{Name, Who};

use super::{App, dialogs::Dialog, offers::Action};
use crate::{address::Address, secrets};

impl App {
    pub(super) fn rename(&mut self, name: Name) {
        let session = self.connection.session();
        match session.who() {
            // The settings follow once the server has granted it.
            Who::Person(_) if session.is_ready() => self.command(Command::Rename(name)),
            Who::Person(_) => {
                self.note_rename(name.clone());
                self.connect_as(Who::Person(name));
            }
            Who::Guest(_) | Who::Bot(_) => {
                self.note_rename(name.clone());
                self.command(Command::Rename(name));
            }
            Who::Viewer | Who::Tv => {
                self.note_rename(name);
                self.settle_identity();
            }
        }
    }

    /// Each server that has not been told is asked for the name at the next connection to it.
    fn note_rename(&mut self, name: Name) {
        if let Some(old) = &self.settings.name {
            secrets::note_rename(&mut self.storage, old, &name);
        }
        self.settings.set_name(&mut self.storage, name);
    }

    pub(super) fn named(&mut self, name: Name, naming: Naming) {
        let session = self.connection.session();
        match naming {
            Naming::Renamed => return self.note_rename(name),
            Naming::Switched => {}
            Naming::Kept => {
                if let (Some(asked), Some((key, _)), Some(player)) =
                    (&self.settings.name, session.server(), session.name_code())
                {
                    secrets::follow_name(&mut self.storage, *key, asked, &player);
                }
            }
        }
        self.settings.set_name(&mut self.storage, name);
    }

    /// `command` makes the person another player, who has none of this one's places.
    pub(super) fn ask_to_switch(&mut self, command: Command) {
        if self.connection.has_place() {
            self.open(self.leaving_question(Action::Switch(command)));
        } else {
            self.switch(command);
        }
    }

    pub(super) fn switch(&mut self, command: Command) {
        self.go(Address::Lobby);
        self.command(command);
    }

    pub(super) fn ask_to_take_name(&mut self, code: NameCode) {
        let text =
            format!("This browser would play as {} here, with that name's rating.", code.name);
        self.open(Dialog::Question {
            title: "Take this name?",
            text,
            yes: ("Take it", Box::new(Action::Switch(Command::EnterCode(code)))),
            no: "Cancel",
            loses_match: false,
        });
    }

    pub(super) fn show_code(&mut self, CodeView { title, text, code, .. }: CodeView) {
        let lines = vec![text, code.to_string()];
        let link = self.invitation(&Address::Name(code));
        self.open(Dialog::link(&title, lines, link));
    }
}
