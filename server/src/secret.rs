//! Tokens and passwords as the server keeps them.

use minoduel_shared::protocol::{Line, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Wrong passwords, from one address for one room or for the server.
pub const GUESSES_PER_SECOND: u32 = 10;
pub const GUESS_BURST: u32 = 30;

/// A token is 128 random bits, so its hash needs no salt and no slowness. A password can be guessed
/// from its hash, but is kept only while its room is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SecretHash(pub [u8; 32]);

impl From<Token> for SecretHash {
    fn from(token: Token) -> Self {
        Self(Sha256::digest(token.0).into())
    }
}

impl From<&Line> for SecretHash {
    fn from(password: &Line) -> Self {
        Self(Sha256::digest(format!("minoduel room password {password}")).into())
    }
}
