//! A form's rows as the page's fields, and what is typed into them.

use std::collections::BTreeMap;

use minoduel_frontend::{
    bot_level::describe,
    form::{Control, Row},
    wording,
};
use minoduel_shared::{
    bot::Level,
    fields::Slot,
    protocol::{Name, TextError},
};

use crate::view::{Field, Input};

/// By a field's id, what was typed there that it cannot take, and why.
#[derive(Default)]
pub struct Mistakes(BTreeMap<String, (String, String)>);

impl Mistakes {
    pub fn note(&mut self, id: &str, text: &str, outcome: Result<(), String>) {
        self.0.remove(id);
        self.0.extend(
            outcome.err().map(|why| (id.to_owned(), (text.to_owned(), wording::capitalised(&why)))),
        );
    }

    /// The first field that has one, with the reason.
    pub fn first(&self) -> Option<String> {
        self.0.iter().next().map(|(id, (_, why))| format!("{id}: {}", why.to_lowercase()))
    }

    /// A field keeps the text that is wrong, for the person to correct.
    pub fn show(&self, mut field: Field) -> Field {
        if let Some((text, why)) = self.0.get(&field.id) {
            (field.value, field.error) = (text.clone(), Some(why.clone()));
        }
        field
    }
}

/// A row's label is its id. A row that is only a button is no field.
pub fn field(row: &Row) -> Option<Field> {
    let (value, input) = match &row.control {
        Control::Field(slot @ Slot::Flag(_)) => (slot.text(), Input::Flag),
        Control::Field(slot @ Slot::Choice(choice)) => {
            let options =
                choice.names().into_iter().map(|name| (name.to_owned(), name.replace('_', " ")));
            (slot.text(), Input::Choice { options: options.collect() })
        }
        Control::Field(slot) => (slot.label(), Input::Number),
        Control::Text { text, placeholder, .. } => ((*text).clone(), Input::Text { placeholder }),
        Control::Button(value) if value.is_empty() => return None,
        Control::Button(value) => (value.clone(), Input::Fixed),
    };
    let aside = if let Control::Field(slot) = &row.control { slot.in_frames() } else { None };
    Some(Field { aside, ..Field::new(&row.label, &row.label, &value, input) })
}

pub fn edit(rows: &mut [Row], id: &str, typed: &str) -> Result<(), String> {
    match rows.iter_mut().find(|row| row.label == id).map(|row| &mut row.control) {
        Some(Control::Field(slot)) => return slot.parse(typed),
        Some(Control::Text { text, .. }) => typed.clone_into(text),
        Some(Control::Button(_)) | None => {}
    }
    Ok(())
}

pub fn name(typed: &str) -> Result<Name, String> {
    typed.parse().map_err(|why| match why {
        TextError::Empty => "type a name first".to_owned(),
        TextError::TooWide(limit) => {
            format!("a name has at most {limit} letters, and fewer if they are wide")
        }
        why => why.to_string(),
    })
}

pub const BOT_LEVEL: &str = "Bot level";

pub fn bot_level(chosen: Level) -> Field {
    let option = |level: Level| (level.to_string(), format!("Level {level}"));
    let input = Input::Choice { options: Level::all().map(option).collect() };
    Field {
        aside: Some(describe(chosen)),
        ..Field::new(BOT_LEVEL, BOT_LEVEL, &chosen.to_string(), input)
    }
}
