//! What the app gives its parts with every call.

use minoduel_shared::{Time, timing::Timing};

use crate::{DeviceKind, input::PlayerInput, settings::BotSettings};

#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub now: Time,
    pub input: PlayerInput<'a>,
    pub device: DeviceKind,
    pub bot: BotSettings,
    pub shows_finesse: bool,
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
            device: DeviceKind::Terminal,
            bot: BotSettings::default(),
            shows_finesse: true,
            timing: &Timing::DEFAULT,
            new_seed: || 1,
        }
    }
}
