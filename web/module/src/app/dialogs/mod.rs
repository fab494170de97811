//! What can be open over the page, one at a time: what is typed into it, and what it does when done.

pub(super) mod fields;
mod settings;
mod view;

use minoduel_frontend::{
    online::{Command, Form, Menu, Prompt},
    practice,
};
use wasm_bindgen::prelude::*;

use self::{fields::Mistakes, settings::SettingsDialog};
use super::{App, offers::Action};
use crate::view::DialogView;

pub(super) enum Dialog {
    Menu(Menu),
    /// Enter says no.
    Question {
        title: &'static str,
        text: String,
        yes: (&'static str, Box<Action>),
        no: &'static str,
        /// Whether a yes would lose the match that is on.
        loses_match: bool,
    },
    /// With what has been typed, and the command that needs the name.
    Name(String, Box<Command>),
    Prompt(Prompt, String),
    Practice(practice::Prompt, String),
    Form(Box<Form>, Mistakes),
    /// The command for which it asks a level.
    Bot(Command),
    Settings(SettingsDialog),
    /// It is only read.
    Info(Box<DialogView>),
}

impl Dialog {
    /// Whether a link can have opened it, before the server was heard from.
    fn is_from_a_link(&self) -> bool {
        match self {
            Self::Question { yes: (_, action), .. } => matches!(**action, Action::Switch(_)),
            _ => matches!(self, Self::Name(..)),
        }
    }

    fn is_about_the_room(&self) -> bool {
        matches!(self, Self::Menu(_) | Self::Question { .. } | Self::Form(..) | Self::Bot(_))
    }
}

#[wasm_bindgen]
impl App {
    /// A field has this text now.
    pub fn edit(&mut self, id: &str, text: &str) {
        self.refusal = None;
        match &mut self.dialog {
            _ if id == fields::BOT_LEVEL => {
                if let Ok(level) = text.parse() {
                    self.settings.set_bot_level(&mut self.storage, level);
                }
            }
            Some(
                Dialog::Name(typed, _) | Dialog::Prompt(_, typed) | Dialog::Practice(_, typed),
            ) => text.clone_into(typed),
            Some(Dialog::Form(form, mistakes)) => {
                mistakes.note(id, text, form.with_rows(|rows| fields::edit(rows, id, text)))
            }
            Some(Dialog::Settings(_)) => self.edit_setting(id, text),
            _ => {}
        }
    }

    #[wasm_bindgen(js_name = closeDialog)]
    pub fn close_dialog(&mut self) {
        if let Some(Dialog::Name(_, command)) = self.dialog.take()
            && let Command::Chat(line) = *command
        {
            self.restore_chat(&line);
        }
    }
}

impl App {
    pub(super) fn open(&mut self, dialog: Dialog) {
        self.lose_focus();
        self.pause_replay();
        (self.dialog, self.refusal) = (Some(dialog), None);
    }

    /// The room has gone, or the connection has failed.
    pub(super) fn clear_dialog(&mut self) {
        let has_failed = self.connection.has_failed();
        match &self.dialog {
            Some(dialog) if has_failed && dialog.is_from_a_link() => {
                self.postponed_dialog = self.dialog.take()
            }
            Some(dialog) if dialog.is_about_the_room() => self.dialog = None,
            _ => {}
        }
    }

    pub(super) fn reopen_postponed_dialog(&mut self) {
        if self.dialog.is_none() && self.connection.session().is_ready() {
            self.dialog = self.postponed_dialog.take();
        }
    }

    /// A match that has ended can no longer be lost, and its result is under the question.
    pub(super) fn withdraw_question(&mut self) {
        if self.connection.session().own_match().is_none() {
            self.dialog.take_if(|it| matches!(it, Dialog::Question { loses_match: true, .. }));
        }
    }

    /// Does what the dialog is for and closes it, or keeps it open and says why not.
    pub(super) fn submit(&mut self) {
        let Some(dialog) = self.dialog.take() else { return };
        match self.command_of(&dialog) {
            Ok(Some(command))
                if command.is_lost_offline() && !self.connection.session().is_ready() =>
            {
                self.refusal = Some("there is no connection; try again when it is back".to_owned());
                self.dialog = Some(dialog);
            }
            Ok(Some(command)) => self.request(command),
            Ok(None) => {}
            Err(why) => (self.dialog, self.refusal) = (Some(dialog), Some(why)),
        }
    }

    fn command_of(&mut self, dialog: &Dialog) -> Result<Option<Command>, String> {
        let level = self.settings.bot_level;
        Ok(Some(match dialog {
            Dialog::Name(typed, command) => {
                let name = fields::name(typed)?;
                self.settings.set_name(&mut self.storage, name);

                (**command).clone()
            }
            Dialog::Prompt(prompt, typed) => Command::from_answer(prompt, typed)?,
            Dialog::Practice(prompt, typed) => {
                if let Some(run) = &mut self.practice {
                    run.practice.answer(self.settings.context(self.now), *prompt, typed)?;
                }
                return Ok(None);
            }
            Dialog::Form(_, mistakes) | Dialog::Settings(SettingsDialog { mistakes, .. })
                if let Some(why) = mistakes.first() =>
            {
                return Err(why);
            }
            Dialog::Form(form, _) => form.submit()?,
            Dialog::Bot(Command::ChangeBot(bot, _)) => Command::ChangeBot(*bot, level),
            Dialog::Bot(Command::FillWithBots(_)) => Command::FillWithBots(level),
            Dialog::Bot(_) => Command::AddBot(level),
            Dialog::Settings(_) | Dialog::Menu(_) | Dialog::Question { .. } | Dialog::Info(_) => {
                return Ok(None);
            }
        }))
    }
}
