//! The line of chat that is being typed, or that waits to be taken up again.

use minoduel_frontend::{app::Command, input::Key};

use crate::ui::widgets::text_field::TextField;

#[derive(Default)]
pub struct Chat {
    pub field: Option<TextField>,
    draft: String,
}

impl Chat {
    pub fn open(&mut self) {
        self.field = Some(TextField::new(&std::mem::take(&mut self.draft)));
    }

    pub fn press(&mut self, key: Key) -> Option<Command> {
        match key {
            Key::Enter => return self.field.take().map(|field| Command::Say(field.text())),
            Key::Esc => self.field = None,
            _ => self.field.as_mut()?.press(key),
        }
        None
    }

    /// Closes the field. Returns whether there was anything in it, which is kept.
    pub fn interrupt(&mut self) -> bool {
        let typed = self.field.take().map(|field| field.text()).unwrap_or_default();
        self.draft = format!("{} {typed}", self.draft).trim().to_owned();
        !typed.is_empty()
    }

    pub fn restore(&mut self, line: &str) {
        self.draft = format!("{line} {}", self.draft).trim_end().to_owned();
    }
}
