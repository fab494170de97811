//! What can be wrong with a message from the server.

use crate::{codec::CodecError, fields::FieldError};

/// Why something that the server sent cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolError {
    #[error("the server sent a message that cannot be read: {0}; tell its host")]
    Unreadable(CodecError),
    #[error("the server uses {0:?}, which this version does not know; upgrade minoduel")]
    Newer(String),
    #[error("the server uses a setting that this version cannot play ({0}); upgrade minoduel")]
    Field(FieldError),
    #[error("the server sent a snapshot with an impossible {0}; tell its host")]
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
