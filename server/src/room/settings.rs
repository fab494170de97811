//! What a room's matches are played by.

use minoduel_shared::{
    engine::Rules,
    fields::{Choice, HasFields},
    protocol::{Name, RoomOptions, RoomSetup, version_needed},
};

use crate::refusal::Refusal;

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

    /// Says which of a newcomer's wishes these settings go against, if any.
    pub fn overrides(&self, setup: &RoomSetup) -> Option<String> {
        let kept = match self.with(setup) {
            Ok(wished) => {
                let options = self.options.changes_from(&wished.options).into_iter();
                let options =
                    options.map(|(name, value)| format!("{} {value}", name.replace('_', " ")));
                let rules = (wished.rules != self.rules).then(|| format!("{} rules", self.label()));
                options.chain(rules).collect::<Vec<_>>().join(", ")
            }
            Err(refusal) => refusal.to_string(),
        };
        (!kept.is_empty()).then(|| format!("the room was here first, so its options hold: {kept}"))
    }

    pub fn label(&self) -> Name {
        let preset = self.rules.nearest_preset();
        let mark = if self.rules == preset.into() { "" } else { "*" };
        Name::lossy(&format!("{}{mark}", preset.name()))
    }

    pub fn version_needed(&self) -> u32 {
        version_needed(&self.rules, self.options.is_for_battles())
    }
}
