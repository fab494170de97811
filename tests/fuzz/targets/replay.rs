//! Any bytes as a replay file, with its length and its hash put right so that the reader goes on.

#![no_main]

use minoduel_shared::replay::{Playback, Replay};

const HEAD_BYTES: usize = 14;
const HASH_BYTES: usize = 8;
/// Enough for a keyframe, and few enough to stay quick.
const MAX_TICKS: u32 = 4000;

fn fnv_1a(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let body = bytes.len().checked_sub(HEAD_BYTES + HASH_BYTES)?;
    let mut file = bytes[..HEAD_BYTES + body].to_vec();
    file[HEAD_BYTES - 4..HEAD_BYTES].copy_from_slice(&(body as u32).to_le_bytes());
    file.extend(fnv_1a(&file).to_le_bytes());
    Some(file)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = Replay::from_bytes(bytes).ok().or_else(|| Replay::from_bytes(&sealed(bytes)?).ok());
    let Some(replay) = read else { return };
    let (verifies, end) = (replay.verify().is_ok(), replay.ticks().min(MAX_TICKS));
    let mut playback = Playback::new(replay);
    for position in [end, end / 16] {
        playback.seek(position);
        assert!(!verifies || playback.position() == position);
    }
});
