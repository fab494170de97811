//! A list of values to change.

use crossterm::event::KeyCode;
use minoduel_shared::fields::{HasFields, Slot};

use super::{
    list::{Cursor, adjustable},
    text_field::TextField,
};
use crate::ui::{canvas::Canvas, words};

pub enum Control<'a> {
    Field(Slot<'a>),
    /// With the most columns that it takes, and what to show while it is empty.
    Text(&'a mut String, i32, &'static str),
    /// With the value to show beside it.
    Button(String),
}

pub struct Row<'a> {
    pub label: String,
    pub control: Control<'a>,
}

impl<'a> Row<'a> {
    pub fn new(label: &str, control: Control<'a>) -> Self {
        Self { label: label.to_owned(), control }
    }

    /// A row for each field, labelled by `label` from the field's name.
    pub fn fields(
        value: &'a mut impl HasFields,
        label: impl Fn(&str) -> String,
    ) -> impl Iterator<Item = Self> {
        value
            .slots()
            .into_iter()
            .map(move |(name, slot)| Self { label: label(name), control: Control::Field(slot) })
    }
}

pub enum Outcome {
    Nothing,
    Changed,
    /// The key that was pressed on this row's button.
    Button(usize, KeyCode),
    Back,
}

#[derive(Debug, Default)]
pub struct Form {
    pub cursor: Cursor,
    typing: Option<TextField>,
    pub error: Option<String>,
}

impl Form {
    pub fn update(&mut self, code: KeyCode, rows: &mut [Row]) -> Outcome {
        self.error = None;
        if self.typing.is_none() && self.cursor.update(code, rows.len()) {
            return Outcome::Nothing;
        }
        let index = self.cursor.index(rows.len());
        let Some(row) = rows.get_mut(index) else { return Outcome::Nothing };
        match (&mut self.typing, code, &mut row.control) {
            (Some(_), KeyCode::Esc, _) => self.typing = None,
            (Some(field), KeyCode::Enter, control) => {
                match control {
                    Control::Field(slot) => self.error = slot.parse(&field.text()).err(),
                    Control::Text(text, ..) => **text = field.text(),
                    Control::Button(_) => {}
                }
                if self.error.is_none() {
                    self.typing = None;
                    return Outcome::Changed;
                }
            }
            (Some(field), ..) => field.update(code),
            (None, KeyCode::Esc, _) => return Outcome::Back,
            (None, _, Control::Button(_)) => return Outcome::Button(index, code),
            (None, KeyCode::Left | KeyCode::Right, Control::Field(slot))
            | (None, KeyCode::Enter, Control::Field(slot @ (Slot::Flag(_) | Slot::Choice(_)))) => {
                slot.step(code != KeyCode::Left);
                return Outcome::Changed;
            }
            (None, KeyCode::Enter, Control::Field(slot)) => {
                self.typing = {
                    let kept =
                        if matches!(slot, Slot::List(..)) { slot.text() } else { String::new() };
                    Some(TextField::new(&kept, 60))
                }
            }
            (None, KeyCode::Char(digit @ '0'..='9'), Control::Field(_)) => {
                self.typing = Some(TextField::new(&digit.to_string(), 60));
            }
            (None, KeyCode::Enter, Control::Text(text, max, _)) => {
                self.typing = Some(TextField::new(text, *max))
            }
            _ => {}
        }
        Outcome::Nothing
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// The last three rows hold what is being typed, an error, or else `help`.
    pub fn draw(&self, canvas: &mut Canvas, rows: &[Row], help: &str) {
        let (theme, selected) = (canvas.theme, self.cursor.index(rows.len()));
        let value = |index: usize, row: &Row| match &row.control {
            Control::Field(slot @ (Slot::List(..) | Slot::Seed(_))) => slot.label(),
            Control::Field(slot) if index == selected => adjustable(&slot.label()),
            Control::Field(slot) => slot.label(),
            Control::Text(text, _, empty) if text.is_empty() => (*empty).to_owned(),
            Control::Text(text, ..) => (*text).clone(),
            Control::Button(value) => value.clone(),
        };
        let shown: Vec<_> =
            rows.iter().enumerate().map(|(i, row)| (row.label.clone(), value(i, row))).collect();
        let foot = canvas.height - 3;
        self.cursor.draw(&mut canvas.part(0, 0, canvas.width, foot), &shown);
        let mut foot = canvas.part(1, foot, canvas.width - 1, 3);
        if let (Some(field), Some(row)) = (&self.typing, rows.get(selected)) {
            field.draw(&mut foot.part(0, 0, foot.width, 1), &format!("{}:", row.label));
        }
        match &self.error {
            Some(error) => {
                foot.paragraph(self.is_typing().into(), &words::capitalised(error), theme.bad)
            }
            None => foot.paragraph(1, help, theme.dim),
        };
    }
}
