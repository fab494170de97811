//! The rows of a form. A front end draws them, and changes the values through them.

use minoduel_shared::fields::{HasFields, Slot};

use crate::wording;

pub enum Control<'a> {
    Field(Slot<'a>),
    Text {
        text: &'a mut String,
        max_columns: i32,
        placeholder: &'static str,
    },
    /// With the value to show beside it.
    Button(String),
}

/// The heading that a row goes under, where there is space for headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Main,
    Handicaps,
    Rules,
}

pub struct Row<'a> {
    pub label: String,
    pub control: Control<'a>,
    pub group: Group,
}

impl<'a> Row<'a> {
    pub fn new(label: &str, control: Control<'a>) -> Self {
        Self { label: label.to_owned(), control, group: Group::Main }
    }

    pub fn button(label: &str) -> Self {
        Self::new(label, Control::Button(String::new()))
    }

    /// A row for each field, under the players' word for it.
    pub fn fields(value: &'a mut impl HasFields) -> impl Iterator<Item = Self> {
        let row = |(name, slot)| Self::new(&wording::label(name), Control::Field(slot));
        value.slots().into_iter().map(row)
    }
}
