//! What the app gives its parts with every call.

use minoduel_shared::{Time, timing::Timing};

use crate::{
    DeviceKind,
    input::PlayerInput,
    settings::{BotSettings, ControlSet, PlayerSettings},
};

#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub now: Time,
    pub input: PlayerInput<'a>,
    pub players: &'a [PlayerSettings; 2],
    pub device: DeviceKind,
    pub bot: BotSettings,
    pub shows_finesse: bool,
    pub timing: &'a Timing,
    /// Where games without a server get their seeds.
    pub new_seed: fn() -> u64,
}

impl Context<'_> {
    /// With these keys and this handling in place of the person's own.
    pub(crate) fn with_controls(self, set: ControlSet) -> Self {
        let ControlSet::Player(seat) = set else { return self };
        let PlayerSettings { handling, keys } = &self.players[seat];
        Self { input: PlayerInput { handling, keymap: keys, ..self.input }, ..self }
    }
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
            players: Box::leak(Box::new(PlayerSettings::defaults(DeviceKind::Terminal))),
            device: DeviceKind::Terminal,
            bot: BotSettings::default(),
            shows_finesse: true,
            timing: &Timing::DEFAULT,
            new_seed: || 1,
        }
    }
}
