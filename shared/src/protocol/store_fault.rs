//! Why a server cannot read or write its records.

use minoduel_words::say;
use serde::{Deserialize, Serialize};

use super::Sentence;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum StoreFault {
    /// In the words of SQLite or of the server's system.
    #[error("{0}")]
    System(Sentence),
    #[error("{}", say!(store_slow))]
    SlowDisk,
    #[error("{}", say!(store_busy))]
    Busy,
    #[error("{}", say!(store_stopping))]
    Stopping,
    #[error("{}", say!(store_none))]
    NoRecords,
    /// It could not look the player up when they connected.
    #[error("{}", say!(store_unknown_player))]
    UnknownPlayer,
}

impl StoreFault {
    pub fn system(cause: &str) -> Self {
        Self::System(Sentence::lossy(cause))
    }
}
