//! What a front end gives with every call.

use minoduel_shared::{Time, timing::Timing};

use crate::input::PlayerInput;

#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub now: Time,
    pub input: PlayerInput<'a>,
    pub timing: &'a Timing,
    /// Where games without a server get their seeds.
    pub new_seed: fn() -> u64,
}
