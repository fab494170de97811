//! A list of values to change.

use minoduel_frontend::{
    form::{Control, Row},
    input::Key,
    wording,
};
use minoduel_shared::fields::Slot;

use super::{
    list::{Cursor, adjustable},
    text_field::TextField,
};
use crate::ui::canvas::Canvas;

pub enum Outcome {
    Nothing,
    Changed,
    /// The key that was pressed on this row's button.
    Button(usize, Key),
    Back,
}

#[derive(Debug, Default)]
pub struct Form {
    pub cursor: Cursor,
    typing: Option<TextField>,
    /// Whether typing replaces the text that a row has, and does not add to it.
    replaces_text: bool,
    pub error: Option<String>,
}

impl Form {
    pub fn replacing_text() -> Self {
        Self { replaces_text: true, ..Self::default() }
    }

    pub fn update(&mut self, key: Key, rows: &mut [Row]) -> Outcome {
        self.error = None;
        if self.typing.is_none() && self.cursor.update(key, rows.len()) {
            return Outcome::Nothing;
        }
        let index = self.cursor.index(rows.len());
        let Some(row) = rows.get_mut(index) else { return Outcome::Nothing };
        match (&mut self.typing, key, &mut row.control) {
            (Some(_), Key::Esc, _) => self.typing = None,
            (Some(field), Key::Enter, control) => {
                match control {
                    Control::Field(slot) => self.error = slot.parse(&field.text()).err(),
                    Control::Text { text, .. } => **text = field.text(),
                    Control::Button(_) => {}
                }
                if self.error.is_none() {
                    self.typing = None;
                    return Outcome::Changed;
                }
            }
            (Some(field), ..) => field.update(key),
            (None, Key::Esc, _) => return Outcome::Back,
            (None, _, Control::Button(_)) => return Outcome::Button(index, key),
            (None, Key::Left | Key::Right, Control::Field(slot))
            | (None, Key::Enter, Control::Field(slot @ (Slot::Flag(_) | Slot::Choice(_)))) => {
                slot.step(key != Key::Left);
                return Outcome::Changed;
            }
            (None, Key::Enter, Control::Field(slot)) => {
                self.typing = {
                    let kept =
                        if matches!(slot, Slot::List(..)) { slot.text() } else { String::new() };
                    Some(TextField::new(&kept, 60))
                }
            }
            (None, Key::Char(digit @ '0'..='9'), Control::Field(_)) => {
                self.typing = Some(TextField::new(&digit.to_string(), 60));
            }
            (None, Key::Enter, Control::Text { text, max_columns, .. }) => {
                let field = TextField::new(text, *max_columns);
                self.typing = Some(if self.replaces_text { field.selected() } else { field });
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
            Control::Field(slot) if index == selected => adjustable(&wording::value(slot)),
            Control::Field(slot) => wording::value(slot),
            Control::Text { text, placeholder, .. } if text.is_empty() => (*placeholder).to_owned(),
            Control::Text { text, .. } => (*text).clone(),
            Control::Button(value) => value.clone(),
        };
        let shown: Vec<_> =
            rows.iter().enumerate().map(|(i, row)| (row.label.clone(), value(i, row))).collect();
        let foot = canvas.height - 3;
        self.cursor.draw(&mut canvas.part(0, 0, canvas.width, foot), &shown);
        let mut foot = canvas.part(1, foot, canvas.width - 1, 3);
        if let (Some(field), Some(row)) = (&self.typing, rows.get(selected)) {
            let is_time =
                matches!(&row.control, Control::Field(slot) if slot.in_frames().is_some());
            let units = if is_time { " in ms, or as 6F" } else { "" };
            field.draw(&mut foot.part(0, 0, foot.width, 1), &format!("{}{units}:", row.label));
        }
        match &self.error {
            Some(error) => {
                foot.paragraph(self.is_typing().into(), &wording::capitalised(error), theme.bad)
            }
            None => foot.paragraph(1, help, theme.dim),
        };
    }
}
