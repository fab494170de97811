//! What can be wrong with a message from the server.

use minoduel_words::say;

use crate::{codec::CodecError, fields::FieldError};

/// Why something that the server sent cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolError {
    #[error("{}", say!(protocol_unreadable, why = .0))]
    Unreadable(CodecError),
    #[error("{}", say!(protocol_newer, name = format!("{:?}", .0)))]
    Newer(String),
    #[error("{}", say!(protocol_field, why = .0))]
    Field(FieldError),
    /// With the name of the part that is wrong, for a bug report.
    #[error("{}", say!(protocol_snapshot, what = .0))]
    Snapshot(&'static str),
}

impl From<FieldError> for ProtocolError {
    fn from(error: FieldError) -> Self {
        match error {
            FieldError::Unknown { name, .. } => Self::Newer(name),
            other => Self::Field(other),
        }
    }
}
