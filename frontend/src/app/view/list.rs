//! A screen that is a list.

use super::{button::Button, field::Field, graph::Graph};
use crate::{
    app::command::ListId,
    view::{Stat, Text},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct ListView {
    #[cfg_attr(feature = "page", serde(skip))]
    pub id: ListId,
    pub title: String,
    /// It goes beside the title.
    pub aside: String,
    /// It goes above the rows.
    pub intro: Option<String>,
    /// The primary one is that of these rows.
    pub tabs: Vec<Button>,
    pub stats: Vec<Stat>,
    /// The first matters most.
    pub graphs: Vec<Graph>,
    pub rows: Vec<ListRow>,
    /// What to say in their place, once it is known that there are none.
    pub empty: Option<String>,
    /// It gets further rows.
    pub more: Option<Button>,
    /// What is typed here takes the place of choosing a row.
    pub field: Option<Field>,
    /// They go below the rows.
    pub notes: Vec<Text>,
    /// What can be done without choosing a row.
    pub buttons: Vec<Button>,
    /// The latest news from the server.
    #[cfg_attr(feature = "page", serde(skip))]
    pub status: Option<Text>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct ListRow {
    /// In a list that changes, it tells the row from the others.
    pub key: Option<String>,
    pub label: String,
    pub details: Vec<String>,
    /// In seconds since 1970.
    pub time: Option<u64>,
    pub figure: Option<String>,
    /// A sentence about it.
    pub help: Option<Text>,
    /// Whether the whole row is its one button.
    pub is_action: bool,
    /// Whether its label is its first button.
    pub is_link: bool,
    /// Whether it is about the person.
    pub is_own: bool,
    /// What can be adjusted before it is chosen.
    pub field: Option<Field>,
    pub buttons: Vec<Button>,
}
