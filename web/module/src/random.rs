//! Seeds and secrets, from the browser's generator.

use minoduel_shared::protocol::Token;

fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every browser with WebAssembly has getRandomValues");
    bytes
}

pub fn number() -> u64 {
    u64::from_le_bytes(bytes())
}

pub fn token() -> Token {
    Token(bytes())
}
