//! A command with its words.

use crate::{app::command::Command, input::Key, online::MenuItem};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Button {
    #[cfg_attr(feature = "page", serde(skip))]
    pub command: Command,
    /// A script cannot hold a command, so the page puts a number for it here.
    pub id: u32,
    pub label: String,
    /// The label in full, where that means little without what is around it.
    pub description: Option<String>,
    pub is_primary: bool,
    /// What presses it, where there is no pointer.
    #[cfg_attr(
        feature = "page",
        serde(serialize_with = "as_label"),
        tsify(type = "string | null")
    )]
    pub key: Option<Key>,
}

#[cfg(feature = "page")]
fn as_label<S: serde::Serializer>(key: &Option<Key>, out: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&key.map(Key::label), out)
}

impl Button {
    pub fn new(label: &str, command: impl Into<Command>) -> Self {
        Self {
            command: command.into(),
            id: 0,
            label: label.to_owned(),
            description: None,
            is_primary: false,
            key: None,
        }
    }

    pub fn primary(label: &str, command: impl Into<Command>) -> Self {
        Self { is_primary: true, ..Self::new(label, command) }
    }

    pub fn described(self, description: impl Into<String>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    pub fn with_key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }
}

impl From<MenuItem> for Button {
    fn from(item: MenuItem) -> Self {
        Self::new(&item.label, item.command)
    }
}
