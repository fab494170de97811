//! The limit on wrong passwords.

use std::{collections::VecDeque, hash::Hash};

use minoduel_shared::{Time, protocol::Refusal};

use crate::rate_limiter::KeyedLimiter;

/// From one address, for one room or for the server.
const GUESSES_PER_SECOND: u32 = 10;
const GUESS_BURST: u32 = 30;
/// Beyond this the oldest is forgotten.
const MAX_PASSES: usize = 4096;

/// Stands for one device having given one right password.
pub type Pass = u64;

pub struct Guesses<Key> {
    wrong: KeyedLimiter<Key>,
    /// The oldest first.
    pub passes: VecDeque<Pass>,
}

impl<Key: Eq + Hash> Guesses<Key> {
    pub fn new() -> Self {
        Self { wrong: KeyedLimiter::new(GUESSES_PER_SECOND, GUESS_BURST), passes: VecDeque::new() }
    }

    pub fn has_pass(&self, pass: Pass) -> bool {
        self.passes.contains(&pass)
    }

    pub fn add_pass(&mut self, pass: Pass) {
        if self.passes.len() >= MAX_PASSES {
            self.passes.pop_front();
        }
        self.passes.push_back(pass);
    }

    /// Counts a wrong guess of someone with no pass. Once too many have come it refuses right ones
    /// too, or the refusals would tell which is which.
    pub fn count(&mut self, now: Time, key: Key, is_right: bool) -> Result<(), Refusal> {
        let limiter = self.wrong.of(now, key);
        let is_allowed = if is_right { limiter.has(now, 1) } else { limiter.spend(now) };
        if is_allowed { Ok(()) } else { Err(Refusal::TooManyGuesses(GUESSES_PER_SECOND)) }
    }
}
