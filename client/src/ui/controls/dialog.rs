//! The selected row of any dialog, and the field that is being typed into.

use minoduel_frontend::{
    app::{
        Command,
        view::{Button, DialogView, Field, Input, Layout, Section},
    },
    input::{Cursor, Key},
};

use crate::ui::widgets::text_field::TextField;

#[derive(Clone, Copy)]
pub enum FormRow<'a> {
    Field(&'a Field),
    Button(&'a Button),
    /// The title of a section that can be folded away, and its place among the sections.
    Fold {
        section: &'a Section,
        place: usize,
        is_open: bool,
    },
}

#[derive(Default)]
pub struct DialogCursor {
    /// Of the dialog that this is in.
    number: u32,
    pub cursor: Cursor,
    pub typing: Option<TextField>,
    /// By their places among the sections.
    unfolded: Vec<usize>,
    /// What has been typed has gone to the app, and the next view says whether it was taken.
    is_sent: bool,
}

impl DialogCursor {
    /// The button that submits a form is its first row, where Enter finds it. The settings need none.
    pub fn rows<'a>(&self, view: &'a DialogView) -> Vec<FormRow<'a>> {
        let submit =
            view.buttons.iter().filter(|it| it.command == Command::Submit && view.board.is_none());
        let mut rows: Vec<_> = submit.map(FormRow::Button).collect();
        for (place, section) in view.sections.iter().enumerate() {
            let is_open = !section.is_folded || self.unfolded.contains(&place);
            if section.is_folded {
                rows.push(FormRow::Fold { section, place, is_open });
            }
            if is_open {
                rows.extend(section.fields.iter().map(FormRow::Field));
                rows.extend(section.buttons.iter().map(FormRow::Button));
            }
        }
        rows
    }

    pub fn follow(&mut self, view: &DialogView) {
        let is_prompt = view.layout == Layout::Prompt;
        if self.number != view.number {
            *self = Self { number: view.number, ..Self::default() };
            if is_prompt {
                self.typing = view.fields().next().map(|field| TextField::selected(&field.value));
            }
        }
        if std::mem::take(&mut self.is_sent) {
            let is_refused = is_prompt || view.fields().any(|field| field.error.is_some());
            self.typing = if is_refused {
                self.typing.as_ref().map(|it| TextField::selected(&it.text()))
            } else {
                None
            };
        }
    }

    pub fn press(&mut self, view: &DialogView, key: Key, repeat: bool) -> Option<Vec<Command>> {
        Some(match (view.layout, key) {
            _ if view.takes_keys => return None,
            (Layout::Form, _) if self.typing.is_none() && key == Key::Tab => return None,
            (Layout::Form, _) => Vec::from_iter(self.press_in_form(&self.rows(view), key)),
            (Layout::Info, _)
                if let Some(button) = view.buttons.iter().find(|it| it.key == Some(key)) =>
            {
                vec![button.command.clone()]
            }
            (Layout::Info, _) if key.is_any_key() && !repeat => vec![Command::CloseDialog],
            (Layout::Info, _) => Vec::new(),
            (_, Key::Esc) => vec![Command::CloseDialog],
            (Layout::Prompt, Key::Enter) => {
                self.is_sent = true;
                vec![
                    Command::Edit(view.fields().next()?.field, self.typing.as_ref()?.text()),
                    Command::Submit,
                ]
            }
            (Layout::Prompt, _) => {
                self.typing.as_mut()?.press(key);
                Vec::new()
            }
            (Layout::Menu, Key::Enter) => vec![self.cursor.pick(&view.buttons)?.command.clone()],
            (Layout::Menu, Key::Char(_))
                if let Some(button) = view.buttons.iter().find(|it| it.key == Some(key)) =>
            {
                vec![button.command.clone()]
            }
            (Layout::Menu, _) => return self.cursor.update(key, view.buttons.len()).then(Vec::new),
        })
    }

    fn press_in_form(&mut self, rows: &[FormRow], key: Key) -> Option<Command> {
        if self.typing.is_none() && self.cursor.update(key, rows.len()) {
            return None;
        }
        let field = match (*self.cursor.pick(rows)?, key) {
            (_, Key::Esc) if self.typing.is_none() => return Some(Command::CloseDialog),
            (FormRow::Button(button), Key::Enter) => return Some(button.command.clone()),
            (FormRow::Fold { place, is_open, .. }, Key::Enter) => {
                if is_open {
                    self.unfolded.retain(|&it| it != place)
                } else {
                    self.unfolded.push(place)
                }
                return None;
            }
            (FormRow::Button(_) | FormRow::Fold { .. }, _) => return None,
            (FormRow::Field(field), _) => field,
        };
        let id = field.field;
        match (&mut self.typing, key, &field.input) {
            (Some(_), Key::Esc, _) => {
                self.typing = None;
                return Some(Command::Revert(id));
            }
            (Some(typing), Key::Enter, _) => {
                self.is_sent = true;
                return Some(Command::Edit(id, typing.text()));
            }
            (Some(typing), ..) => typing.press(key),
            (None, Key::Enter, Input::Binding { add, .. }) => return Some(add.command.clone()),
            (None, Key::Backspace | Key::Delete, Input::Binding { clear, .. }) => {
                return Some(clear.command.clone());
            }
            (None, Key::Left | Key::Right, Input::Number | Input::Slider { .. })
            | (None, Key::Left | Key::Right | Key::Enter, Input::Flag | Input::Choice { .. }) => {
                return Some(Command::Step { field: id, up: key != Key::Left });
            }
            (None, Key::Enter, Input::Number | Input::Slider { .. }) => {
                self.typing = Some(TextField::default())
            }
            (None, Key::Enter, Input::Text { .. } | Input::Password) => {
                self.typing = Some(TextField::selected(&field.value))
            }
            (
                None,
                Key::Char(digit @ '0'..='9'),
                Input::Number | Input::Slider { .. } | Input::Text { .. },
            ) => self.typing = Some(TextField::new(&digit.to_string())),
            _ => {}
        }
        None
    }
}
