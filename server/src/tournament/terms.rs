//! A tournament's name, and what its matches are played by.

use std::time::Duration;

use minoduel_shared::{
    engine::Rules,
    fields::{Fields, HasFields},
    protocol::{Name, Part, Refusal, RoomOptions, RoomSetup, TournamentOptions},
};

#[derive(Debug)]
pub(super) struct Terms {
    pub name: Name,
    /// In seconds since 1970.
    pub created: u64,
    pub started: Option<u64>,
    /// The id of the one that it gives points in.
    pub season: Option<u64>,
    pub options: TournamentOptions,
    /// The options before seeding by hand or the draw changed them, for a tournament like it.
    pub chosen: TournamentOptions,
    /// As their differences from `standard`.
    pub rules: Option<Fields>,
}

impl Terms {
    pub fn new(name: Name, created: u64, setup: RoomSetup) -> Result<Self, Refusal> {
        setup.rules.as_ref().map(Rules::from_fields).transpose()?;
        let options = TournamentOptions::from_fields(&setup.options)?;
        Ok(Self {
            name,
            created,
            started: None,
            season: None,
            options,
            chosen: options,
            rules: setup.rules,
        })
    }

    /// What was chosen for this one, with all that is in `changes` in its place.
    pub fn repeated(&self, changes: RoomSetup) -> RoomSetup {
        let options = [self.chosen.changes(), changes.options].concat();
        RoomSetup { options, rules: changes.rules.or(self.rules.clone()) }
    }

    pub fn date(&self) -> u64 {
        self.started.unwrap_or(self.created)
    }

    pub fn setup(&self) -> RoomSetup {
        RoomSetup { options: self.options.changes(), rules: self.rules.clone() }
    }

    /// The rounds that win a match of this part.
    pub fn first_to(&self, part: Part) -> u32 {
        self.options.first_to(part.is_final())
    }

    pub fn room_setup(&self, part: Part) -> RoomSetup {
        let options = RoomOptions { first_to: self.first_to(part), ..RoomOptions::default() };
        RoomSetup { options: options.changes(), rules: self.rules.clone() }
    }

    pub fn no_show_time(&self) -> Duration {
        Duration::from_secs(self.options.no_show.into())
    }

    pub fn set_no_show_time(&mut self, seconds: u32) -> Result<(), Refusal> {
        let wanted = TournamentOptions { no_show: seconds, ..self.options };
        // Reading the fields back holds them to their ranges.
        self.options = TournamentOptions::from_fields(&wanted.changes())?;
        self.chosen.no_show = seconds;
        Ok(())
    }
}
