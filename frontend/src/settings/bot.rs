//! What the last game against bots was played by, and so the next.

use minoduel_shared::{
    bot::Level,
    engine::{Preset, Rules},
    fields::{HasFields, Range, Slot, Unit},
    protocol::{RoomOptions, RoomSetup},
};

/// As many as a server's bots can fill by default, with some to spare.
const BATTLE_SEATS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotSettings {
    level: u32,
    rules: Preset,
    /// Of a duel. A battle against bots has one round.
    pub(crate) first_to: u32,
}

impl BotSettings {
    pub fn level(self) -> Level {
        Level::all().find(|level| u32::from(level.number()) == self.level).unwrap_or(Level::EASY)
    }

    pub fn set_level(&mut self, level: Level) {
        self.level = level.number().into();
    }

    pub(crate) fn rules(self) -> Rules {
        self.rules.into()
    }

    pub(crate) fn set_rules(&mut self, rules: &Rules) {
        self.rules = rules.nearest_preset();
    }

    /// The room for a battle against bots.
    pub fn room(self) -> RoomSetup {
        let options = RoomOptions { seats: BATTLE_SEATS, first_to: 1, ..RoomOptions::default() };
        RoomSetup { options: options.changes(), rules: Some(self.rules().changes()) }
    }
}

impl Default for BotSettings {
    fn default() -> Self {
        let first_to = RoomOptions::default().first_to;
        Self { level: Level::EASY.number().into(), rules: Preset::default(), first_to }
    }
}

impl HasFields for BotSettings {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        let up_to = |max| Range::new(1, max, Unit::Count);
        vec![
            ("level", Slot::Number(&mut self.level, up_to(Level::BEST.number().into()))),
            ("rules", Slot::Choice(&mut self.rules)),
            ("first_to", Slot::Number(&mut self.first_to, up_to(RoomOptions::MAX_FIRST_TO))),
        ]
    }
}
