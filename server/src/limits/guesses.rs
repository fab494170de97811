//! The limit on wrong passwords.

use std::{collections::VecDeque, hash::Hash};

use minoduel_shared::{Time, protocol::Refusal};

use super::KeyedLimiter;

/// From one address, for one room or for the server.
const GUESSES_PER_SECOND: u32 = 10;
const GUESS_BURST: u32 = 30;

/// Stands for one device having given one right password.
pub type Pass = u64;

/// The limit on guesses does not touch whoever has one of these. The oldest come first, and beyond
/// `MAX` are forgotten.
#[derive(Default)]
pub struct Passes<const MAX: usize>(pub VecDeque<Pass>);

impl<const MAX: usize> Passes<MAX> {
    pub fn has(&self, pass: Pass) -> bool {
        self.0.contains(&pass)
    }

    pub fn add(&mut self, pass: Pass) {
        if self.0.len() >= MAX {
            self.0.pop_front();
        }
        self.0.push_back(pass);
    }
}

pub struct Guesses<Key> {
    wrong: KeyedLimiter<Key>,
}

impl<Key: Eq + Hash> Guesses<Key> {
    pub fn new() -> Self {
        Self { wrong: KeyedLimiter::new(GUESSES_PER_SECOND, GUESS_BURST) }
    }

    /// Counts a wrong guess of someone with no pass. Once too many have come it refuses right ones
    /// too, or the refusals would tell which is which.
    pub fn count(&mut self, now: Time, key: Key, is_right: bool) -> Result<(), Refusal> {
        let limiter = self.wrong.of(now, key);
        let is_allowed = if is_right { limiter.has(now, 1) } else { limiter.spend(now) };
        if is_allowed { Ok(()) } else { Err(Refusal::TooManyGuesses(GUESSES_PER_SECOND)) }
    }
}
