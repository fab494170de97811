//! Values to bytes and back. No other module knows that this is bincode.

use bincode::{config, error::DecodeError};
use minoduel_words::say;
use serde::{Serialize, de::DeserializeOwned};
use strum::EnumCount;

/// Without a limit, ten bytes that claim a huge length abort the process. The limit counts
/// decoded widths, so it is eight times the largest message on the wire.
const DECODED_LIMIT: usize = 8 * 256 * 1024;

/// Room for a batch of inputs or frames, so that encoding one allocates once.
const USUAL_BYTES: usize = 56;

/// Why bytes are not the value that was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodecError {
    #[error("{}", say!(bytes_too_few))]
    Truncated,
    #[error("{}", say!(bytes_too_many, count = .0))]
    Trailing(usize),
    #[error("{}", say!(bytes_wrong_length))]
    Oversized,
    #[error("{0}")]
    Invalid(String),
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    bincode::serde::encode_into_std_write(value, &mut bytes, config::standard())
        .expect("every type that is encoded has lists of known length");
    bytes
}

/// Reads a message that takes up all of `bytes`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    decode_within::<DECODED_LIMIT, T>(bytes)
}

/// Reads a value that takes up all of `bytes`, and at most `LIMIT` once decoded.
pub fn decode_within<const LIMIT: usize, T: DeserializeOwned>(
    bytes: &[u8],
) -> Result<T, CodecError> {
    match front::<LIMIT, T>(bytes)? {
        (value, []) => Ok(value),
        (_, rest) => Err(CodecError::Trailing(rest.len())),
    }
}

/// Reads an enum that later releases add to, and gives `None` for a variant that they have added.
pub fn decode_known<T: DeserializeOwned + EnumCount>(
    bytes: &[u8],
) -> Result<Option<T>, CodecError> {
    let (variant, _) = front::<DECODED_LIMIT, u32>(bytes)?;
    ((variant as usize) < T::COUNT).then(|| decode(bytes)).transpose()
}

/// Reads a value from the front of `bytes`, and gives the rest too.
pub fn decode_front<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), CodecError> {
    front::<DECODED_LIMIT, T>(bytes)
}

fn front<const LIMIT: usize, T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), CodecError> {
    let config = config::standard().with_limit::<LIMIT>();
    match bincode::serde::decode_from_slice(bytes, config) {
        Ok((value, length)) => Ok((value, &bytes[length..])),
        Err(DecodeError::UnexpectedEnd { .. }) => Err(CodecError::Truncated),
        Err(DecodeError::LimitExceeded) => Err(CodecError::Oversized),
        Err(DecodeError::OtherString(cause)) => Err(CodecError::Invalid(cause)),
        Err(other) => Err(CodecError::Invalid(other.to_string())),
    }
}
