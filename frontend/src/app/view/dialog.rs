//! What is open over a screen.

use super::{button::Button, charts::Charts, field::Field};
use crate::view::{BoardView, Hint, Text};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct DialogView {
    /// Each dialog that opens has a new one.
    pub number: u32,
    #[cfg_attr(feature = "page", serde(skip))]
    pub layout: Layout,
    pub title: String,
    pub lines: Vec<Text>,
    pub sections: Vec<Section>,
    /// To copy or to scan.
    pub link: Option<String>,
    /// The same for typing.
    pub code: Option<String>,
    /// Several lines to copy.
    pub text: Option<String>,
    pub keys: Vec<Hint>,
    pub charts: Option<Charts>,
    #[cfg_attr(feature = "page", serde(skip))]
    pub board: Option<Box<TrialBoard>>,
    /// What has gone wrong, or has just happened.
    pub message: Option<Text>,
    pub buttons: Vec<Button>,
    /// Whether the app wants every key, to bind it or to play it.
    pub takes_keys: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Only words and buttons. The first button is harmless.
    #[default]
    Menu,
    /// One field, to type into at once.
    Prompt,
    Form,
    /// It is only read.
    Info,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Section {
    pub title: &'static str,
    pub is_folded: bool,
    pub help: &'static str,
    pub fields: Vec<Field>,
    pub buttons: Vec<Button>,
}

/// A board beside the settings, to try them on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrialBoard {
    pub board: BoardView,
    pub has_keys: bool,
}

impl DialogView {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.sections.iter().flat_map(|section| &section.fields)
    }
}
