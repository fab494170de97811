//! Format 1. These types are its layout, so they never change; a format 2 would have its own.

mod track;

use serde::{Deserialize, Serialize};

pub(super) use track::{Track, TrackCursor};

use super::{Replay, ReplayError};
use crate::{codec, engine::Checksum, fields::Fields, protocol::v1::Verdict, text::Name};

/// As in PNG, these bytes show a transfer that dropped the high bit or changed line endings.
const MAGIC: &[u8; 8] = b"\x89MDR\r\n\x1a\n";
const VERSION: u16 = 1;
/// A match to 25 has 49 decided rounds at most, and two draws before each.
const MAX_ROUNDS: usize = 49 * 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Body {
    pub ended: u64,
    /// Every field, so that the file does not depend on what a preset means.
    pub rules: Fields,
    pub game: Game,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Game {
    Duel {
        id: u64,
        names: [Name; 2],
        handicaps: [Fields; 2],
        first_to: u32,
        verdict: Verdict,
        score: [u32; 2],
    },
    Solo {
        name: Name,
        mode: Name,
        score: u32,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Round {
    pub seed: u64,
    pub ticks: u32,
    /// By seat. A solo game leaves the second empty.
    pub tracks: [Track; 2],
    /// After every [`Round::CHECK_INTERVAL`] ticks, and then of the final state.
    pub checksums: Vec<u64>,
}

impl Round {
    pub const CHECK_INTERVAL: u32 = 600;
}

fn hash(bytes: &[u8]) -> [u8; 8] {
    let mut sum = Checksum::new();
    sum.add_bytes(bytes);
    sum.0.to_le_bytes()
}

impl Body {
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = codec::encode(self);
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &(body.len() as u32).to_le_bytes(), &body]
                .concat();
        bytes.extend(hash(&bytes));
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let damaged = |why: &dyn ToString| ReplayError::Damaged(why.to_string());
        if bytes.len() > Replay::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let is_begun = !bytes.is_empty() && MAGIC.starts_with(bytes);
        let rest = bytes.strip_prefix(MAGIC).ok_or(if is_begun {
            ReplayError::Truncated
        } else {
            ReplayError::NotAReplay
        })?;
        let (&version, rest) = rest.split_first_chunk().ok_or(ReplayError::Truncated)?;
        match u16::from_le_bytes(version) {
            VERSION => {}
            0 => return Err(damaged(&"it has no version")),
            newer => return Err(ReplayError::Newer(format!("format {newer}"))),
        }
        let (&length, rest) = rest.split_first_chunk().ok_or(ReplayError::Truncated)?;
        let split = rest.split_at_checked(u32::from_le_bytes(length) as usize);
        let (body, sum) = split.filter(|(_, sum)| sum.len() >= 8).ok_or(ReplayError::Truncated)?;
        if sum != hash(&bytes[..bytes.len() - sum.len()]) {
            return Err(damaged(&"its checksum is wrong"));
        }
        let body: Self = codec::decode_within::<{ 2 * Replay::MAX_BYTES }, _>(body)
            .map_err(|error| damaged(&error))?;
        let max_rounds = if matches!(body.game, Game::Solo { .. }) { 1 } else { MAX_ROUNDS };
        (1..=max_rounds)
            .contains(&body.rounds.len())
            .then_some(body)
            .ok_or(damaged(&"its rounds are miscounted"))
    }
}
