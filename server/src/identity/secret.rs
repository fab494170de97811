//! Tokens and passwords as the server keeps them.

use minoduel_shared::protocol::{Line, PlayerId, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A token is 128 random bits, so its hash needs no salt and no slowness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SecretHash(pub [u8; 32]);

impl SecretHash {
    pub fn of(parts: &[&[u8]]) -> Self {
        Self(parts.iter().fold(Sha256::new(), Digest::chain_update).finalize().into())
    }

    /// Its first 63 bits, which SQLite can hold as a positive number.
    pub fn short(self) -> u64 {
        self.0[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte)) >> 1
    }

    /// The id of a player who first came with this token. So a guest needs no row in the database to
    /// stay the same player, and keeps the id on getting one.
    pub fn player_id(self) -> PlayerId {
        PlayerId(self.short())
    }

    /// For when the id that this gives is not to be used.
    pub fn next(self) -> Self {
        Self::of(&[&self.0])
    }
}

impl From<Token> for SecretHash {
    fn from(token: Token) -> Self {
        Self::of(&[&token.0])
    }
}

/// What rooms' passwords are hashed with. Rooms are looked up by their password, so those that are
/// open at one time share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salt(pub [u8; 16]);

impl Salt {
    pub fn hash(self, password: &Line) -> SecretHash {
        self.add_to(SecretHash::of(&[b"minoduel room password ", password.as_bytes()]))
    }

    /// Version 1 of the saved rooms has passwords' hashes without it.
    pub fn add_to(self, unsalted: SecretHash) -> SecretHash {
        SecretHash::of(&[&self.0, &unsalted.0])
    }
}
