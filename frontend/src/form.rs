//! The rows of a form. The app makes a view of them, and changes the values through them.

use minoduel_shared::{
    fields::{HasFields, Slot},
    protocol::PlayerId,
    versus::Seat,
};
use minoduel_words::say;

use crate::{
    input::{Binding, Source},
    settings::BotSettings,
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
    BotLevel,
    /// A setting, an option or a rule, by its name in a file.
    Named(&'static str),
    /// The same for one player's handicap or team.
    Seat(PlayerId, &'static str),
    /// The same in a duel with no server.
    Side(Seat, &'static str),
    Score(usize),
    Term(usize),
    Keys(Source, Binding),
}

pub enum Control<'a> {
    Slot(Slot<'a>),
    Text {
        text: &'a mut String,
        placeholder: &'static str,
    },
    /// Text of several lines.
    Lines(&'a mut String),
    /// One of these labels, by its index.
    Pick {
        options: &'a [String],
        chosen: &'a mut usize,
    },
    /// What is typed is not shown.
    Secret(&'a mut String),
    /// It can only be read.
    Fixed(String),
}

/// The heading that a row goes under. All but the first are folded away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Main,
    Rare,
    Handicaps,
    Rules,
}

pub struct Row<'a> {
    pub id: FieldId,
    pub label: String,
    /// A line about it.
    pub help: String,
    /// Its name in a file, by which the labels of its values are found.
    pub name: &'static str,
    pub control: Control<'a>,
    pub group: Group,
}

impl<'a> Row<'a> {
    pub fn new(id: FieldId, label: &str, control: Control<'a>) -> Self {
        Self {
            id,
            label: label.to_owned(),
            help: String::new(),
            name: "",
            control,
            group: Group::Main,
        }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }

    /// Folded away if its name is one of these.
    pub fn rare_among(self, names: &[&str]) -> Self {
        if names.contains(&self.name) { Self { group: Group::Rare, ..self } } else { self }
    }

    /// Under the players' word for the field of this name.
    pub fn named(name: &'static str, slot: Slot<'a>) -> Self {
        let help = wording::help(name, &slot.text());
        Self {
            name,
            help,
            ..Self::new(FieldId::Named(name), &wording::label(name), Control::Slot(slot))
        }
    }

    /// A field of the handicap of the player with this `name`.
    pub fn handicap(id: FieldId, name: &str, field: &'static str, slot: Slot<'a>) -> Self {
        let label = say!(labelled, label = name, value = wording::label(field));
        Self { id, label, group: Group::Handicaps, ..Self::named(field, slot) }
    }

    pub fn bot_level(bot: &'a mut BotSettings) -> Option<Self> {
        let row = Self::fields(bot).find(|row| row.name == "level")?;
        Some(Self { id: FieldId::BotLevel, ..row })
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
