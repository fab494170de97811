//! Any form as a dialog.

use minoduel_words::say;

use super::mistakes::{Change, Mistakes};
use crate::{
    app::{
        command::Command,
        view::{Button, DialogView, Field, Layout, Section},
    },
    form::{FieldId, Form, FormWords, Group, Row},
};

/// With the title and the help of each.
fn groups() -> [(Group, &'static str, &'static str); 4] {
    [
        (Group::Main, "", ""),
        (Group::Rare, say!(more_options), ""),
        (Group::Handicaps, say!(handicaps), say!(handicaps_help)),
        (Group::Rules, say!(all_rules), ""),
    ]
}

/// Makes one of the app's commands out of whatever a form gives.
struct Converted<C>(Box<dyn Form<Command = C>>);

impl<C: Into<Command>> Form for Converted<C> {
    type Command = Command;

    fn words(&self) -> FormWords {
        self.0.words()
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        self.0.rows()
    }

    fn changed(&mut self, id: FieldId) {
        self.0.changed(id);
    }

    fn submit(&self) -> Result<Command, String> {
        self.0.submit().map(Into::into)
    }
}

pub(in crate::app) struct FormDialog {
    form: Box<dyn Form<Command = Command>>,
    mistakes: Mistakes,
    /// Rows can be had only with the right to change them, so they are read after each change.
    sections: Vec<Section>,
}

impl FormDialog {
    pub fn new<C: Into<Command> + 'static>(form: Box<dyn Form<Command = C>>) -> Self {
        let mut dialog = Self {
            form: Box::new(Converted(form)),
            mistakes: Mistakes::default(),
            sections: Vec::new(),
        };
        dialog.read_rows();
        dialog
    }

    pub fn change(&mut self, id: FieldId, change: Change) {
        let Some(mut row) = self.form.rows().into_iter().find(|row| row.id == id) else { return };
        let outcome = change.apply(&mut row);
        self.mistakes.note(id, &row.label, change, outcome);
        self.form.changed(id);
        self.read_rows();
    }

    pub fn submit(&self) -> Result<Command, String> {
        self.mistakes.check()?;
        self.form.submit()
    }

    fn read_rows(&mut self) {
        let rows = self.form.rows();
        let section = |(group, title, help)| {
            let own = rows.iter().filter(|row| row.group == group);
            let fields = own.map(|row| self.mistakes.show(Field::of(row))).collect();
            Section { title, is_folded: group != Group::Main, help, fields, buttons: Vec::new() }
        };
        self.sections =
            groups().into_iter().map(section).filter(|it| !it.fields.is_empty()).collect();
    }

    pub fn view(&self) -> DialogView {
        let FormWords { title, help, submit } = self.form.words();
        let buttons = match submit {
            Some(label) => vec![
                Button::primary(&label, Command::Submit),
                Button::new(say!(cancel), Command::CloseDialog),
            ],
            None => vec![Button::primary(say!(close), Command::CloseDialog)],
        };
        let view = DialogView {
            title,
            lines: Vec::from_iter(help),
            sections: self.sections.clone(),
            buttons,
            ..DialogView::default()
        };
        let is_prompt = view.fields().all(|it| it.field == FieldId::Answer);
        DialogView { layout: if is_prompt { Layout::Prompt } else { Layout::Form }, ..view }
    }
}
