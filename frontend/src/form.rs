//! The rows of a form. The app makes a view of them, and changes the values through them.

use minoduel_shared::{
    fields::{HasFields, Slot},
    protocol::PlayerId,
};

use crate::{
    input::{Binding, Source},
    view::Text,
    wording,
};

/// Tells a row from the others in its form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldId {
    Name,
    Password,
    /// The only row of a prompt or a list.
    Answer,
    Preset,
    BotLevel,
    /// A setting, an option or a rule, by its name in a file.
    Named(&'static str),
    /// The same for one player's handicap or team.
    Seat(PlayerId, &'static str),
    Score(usize),
    Keys(Source, Binding),
}

pub enum Control<'a> {
    Slot(Slot<'a>),
    Text {
        text: &'a mut String,
        placeholder: &'static str,
    },
    /// What is typed is not shown.
    Secret(&'a mut String),
    /// It can only be read.
    Fixed(String),
}

/// The heading that a row goes under, where there is space for headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Main,
    Handicaps,
    Rules,
}

pub struct Row<'a> {
    pub id: FieldId,
    pub label: String,
    pub control: Control<'a>,
    pub group: Group,
}

impl<'a> Row<'a> {
    pub fn new(id: FieldId, label: &str, control: Control<'a>) -> Self {
        Self { id, label: label.to_owned(), control, group: Group::Main }
    }

    /// Under the players' word for the field of this name.
    pub fn named(name: &'static str, slot: Slot<'a>) -> Self {
        Self::new(FieldId::Named(name), &wording::label(name), Control::Slot(slot))
    }

    pub fn fields(value: &'a mut impl HasFields) -> impl Iterator<Item = Self> {
        value.slots().into_iter().map(|(name, slot)| Self::named(name, slot))
    }
}

/// Values to fill in, which then give a `Command`.
pub trait Form {
    type Command;

    fn words(&self) -> FormWords;

    fn rows(&mut self) -> Vec<Row<'_>>;

    /// This row has been changed.
    fn changed(&mut self, _id: FieldId) {}

    /// What its button does, or why it cannot.
    fn submit(&self) -> Result<Self::Command, String>;
}

#[derive(Default)]
pub struct FormWords {
    pub title: String,
    pub help: Option<Text>,
    /// The label of its button. Without one it is only read.
    pub submit: Option<String>,
}

impl FormWords {
    pub fn new(title: &str, submit: &str) -> Self {
        Self { title: title.to_owned(), help: None, submit: Some(submit.to_owned()) }
    }
}
