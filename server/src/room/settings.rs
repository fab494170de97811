//! What a room's matches are played by.

use minoduel_shared::{
    engine::Rules,
    fields::{Choice, HasFields},
    protocol::{Name, Notice, Refusal, RoomOptions, RoomSetup},
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoomSettings {
    pub rules: Rules,
    pub options: RoomOptions,
    pub revision: u32,
}

impl RoomSettings {
    pub fn with(mut self, setup: &RoomSetup) -> Result<Self, Refusal> {
        for (name, value) in &setup.options {
            self.options.set_field(name, value)?;
        }
        self.options.check()?;
        if let Some(rules) = &setup.rules {
            self.rules = Rules::from_fields(rules)?;
        }
        Ok(self)
    }

    /// Says which of the options that a newcomer asks for these settings go against, if any.
    pub fn overrides(&self, setup: &RoomSetup) -> Option<Notice> {
        let (options, has_other_rules) = match self.with(setup) {
            Ok(asked) => (self.options.changes_from(&asked.options), asked.rules != self.rules),
            // Options that make no sense here go against all of them.
            Err(_) => (self.options.changes(), true),
        };
        let rules = has_other_rules.then(|| label(&self.rules));
        (has_other_rules || !options.is_empty()).then_some(Notice::Overridden { options, rules })
    }
}

/// A preset's name, with `*` after it if the rules differ from it.
pub(super) fn label(rules: &Rules) -> Name {
    let preset = rules.nearest_preset();
    let mark = if *rules == preset.into() { "" } else { "*" };
    Name::lossy(&format!("{}{mark}", preset.name()))
}
