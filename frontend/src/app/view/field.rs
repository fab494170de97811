//! A value that can be changed.

use minoduel_shared::{bot::Level, fields::Slot};

use super::button::Button;
use crate::{
    bot_level,
    form::{Control, FieldId, Row},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Field {
    #[cfg_attr(feature = "page", serde(skip))]
    pub field: FieldId,
    /// A script cannot hold that, so the page puts a number for it here.
    pub id: u32,
    pub label: String,
    /// As it would be typed.
    pub value: String,
    /// As it is read, where it has no control of its own.
    #[cfg_attr(feature = "page", serde(skip))]
    pub text: String,
    /// The same value in another unit.
    pub aside: Option<String>,
    pub input: Input,
    pub help: Option<String>,
    /// Why the field cannot take its value.
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")
)]
pub enum Input {
    Text {
        placeholder: &'static str,
    },
    Lines,
    Password,
    /// It is typed, with its unit or without, or stepped.
    Number,
    Slider {
        max: u32,
    },
    Flag,
    /// Each value, with its label.
    Choice {
        options: Vec<(String, String)>,
    },
    /// It can only be read.
    Fixed,
    Binding {
        add: Box<Button>,
        clear: Box<Button>,
        is_missing: bool,
    },
}

impl Field {
    pub fn new(field: FieldId, label: &str, value: &str, input: Input) -> Self {
        let text = match input {
            Input::Text { placeholder } if value.is_empty() => placeholder,
            _ => value,
        };
        Self {
            field,
            id: 0,
            label: label.to_owned(),
            value: value.to_owned(),
            text: text.to_owned(),
            aside: None,
            input,
            help: None,
            error: None,
        }
    }

    pub(crate) fn of(row: &Row) -> Self {
        let new = |value: &str, input| Self {
            help: Some(row.help.clone()).filter(|it| !it.is_empty()),
            ..Self::new(row.id, &row.label, value, input)
        };
        let slot = match &row.control {
            Control::Slot(slot) => slot,
            Control::Text { text, placeholder } => return new(text, Input::Text { placeholder }),
            Control::Secret(text) => return new(text, Input::Password),
            Control::Lines(text) => return new(text, Input::Lines),
            Control::Pick { options, chosen } => {
                let text = options[**chosen].clone();
                let options =
                    options.iter().enumerate().map(|(at, it)| (at.to_string(), it.clone()));
                return Self {
                    text,
                    ..new(&chosen.to_string(), Input::Choice { options: options.collect() })
                };
            }
            Control::Fixed(value) => return new(value, Input::Fixed),
        };
        let text = wording::value(row.name, slot);
        let field = match slot {
            _ if row.id == FieldId::BotLevel
                && let Ok(level) = slot.text().parse() =>
            {
                return Self::bot_level(level);
            }
            Slot::Flag(_) => new(&slot.text(), Input::Flag),
            Slot::Choice(choice) => {
                let option = |value: &str| (value.to_owned(), wording::choice(row.name, value));
                new(
                    &slot.text(),
                    Input::Choice { options: choice.names().into_iter().map(option).collect() },
                )
            }
            Slot::List(..) | Slot::Seed(_) => new(&text, Input::Text { placeholder: "" }),
            Slot::Number(..) => new(&text, Input::Number),
        };
        Self { text, aside: slot.in_frames(), ..field }
    }

    pub(crate) fn bot_level(chosen: Level) -> Self {
        let options =
            Level::all().map(|level| (level.to_string(), bot_level::label(level))).collect();
        let field = Self::new(
            FieldId::BotLevel,
            &wording::label("level"),
            &chosen.to_string(),
            Input::Choice { options },
        );
        Self { text: bot_level::label(chosen), help: Some(bot_level::describe(chosen)), ..field }
    }
}
