//! A tournament or a season as a file.

use serde::{Deserialize, Serialize};

use super::Name;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ExportRequest {
    pub subject: ExportSubject,
    pub format: FileFormat,
    /// A code such as `ko`. It is for the formats that people read, and is English if it is unknown.
    pub language: Name,
}

/// With no name, the present one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ExportSubject {
    Tournament(Option<Name>),
    Season(Option<Name>),
}

/// Its names are those of `?format=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    #[default]
    Json,
    Csv,
    /// One page that needs no other file.
    Html,
    /// A picture of the bracket or the table.
    Svg,
    /// A few lines for a chat.
    Text,
}

impl ExportRequest {
    /// In this thread's language.
    pub fn new(subject: ExportSubject, format: FileFormat) -> Self {
        Self { subject, format, language: Name::lossy(minoduel_words::say!(language_code)) }
    }
}

/// Part of such a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportChunk {
    /// It names the file in a request for the rest.
    pub digest: u64,
    pub total: u32,
    pub bytes: Vec<u8>,
}
