//! A new tournament.

use minoduel_shared::{
    engine::{Preset, Rules},
    fields::{HasFields, Slot},
    protocol::{RoomSetup, TournamentOptions},
};

use crate::{
    form::{Control, FieldId, Form, FormWords, Row},
    online::command::Command,
};

pub struct TournamentForm {
    name: String,
    options: TournamentOptions,
    preset: Preset,
}

impl Default for TournamentForm {
    fn default() -> Self {
        Self {
            name: "cup".to_owned(),
            options: TournamentOptions::default(),
            preset: Rules::default().nearest_preset(),
        }
    }
}

impl Form for TournamentForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        FormWords::new("New tournament", "Create the tournament")
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let unused: Vec<_> =
            self.options.unused().iter().map(|name| FieldId::Named(name)).collect();
        let mut rows = vec![
            Row::new(
                FieldId::Name,
                "Name",
                Control::Text { text: &mut self.name, placeholder: "choose one" },
            ),
            Row::new(FieldId::Preset, "Rules", Control::Slot(Slot::Choice(&mut self.preset))),
        ];
        rows.extend(Row::fields(&mut self.options).filter(|row| !unused.contains(&row.id)));
        rows
    }

    fn submit(&self) -> Result<Command, String> {
        let name = self.name.parse().map_err(|why| format!("the tournament's name: {why}"))?;
        let rules = Some(Rules::from(self.preset).changes());
        Ok(Command::CreateTournament(name, RoomSetup { options: self.options.changes(), rules }))
    }
}
