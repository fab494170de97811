//! What the app gives its parts with every call.

use minoduel_shared::{Time, bot::Level, timing::Timing};

use crate::input::PlayerInput;

#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub now: Time,
    pub input: PlayerInput<'a>,
    /// For a bot that is added with one key.
    pub bot_level: Level,
    pub timing: &'a Timing,
    /// Where games without a server get their seeds.
    pub new_seed: fn() -> u64,
}

#[cfg(test)]
impl Context<'static> {
    /// With the default keys and handling, and with releases.
    pub(crate) fn for_tests() -> Self {
        let input = PlayerInput {
            handling: Box::leak(Box::default()),
            keymap: Box::leak(Box::default()),
            reports_releases: true,
            pointer: crate::input::Pointer::None,
        };
        Self {
            now: Time::ZERO,
            input,
            bot_level: Level::EASY,
            timing: &Timing::DEFAULT,
            new_seed: || 1,
        }
    }
}
