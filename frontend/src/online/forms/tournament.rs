//! A new tournament.

use minoduel_shared::{
    engine::{Preset, Rules},
    fields::{HasFields, Slot},
    protocol::{RoomSetup, TournamentOptions},
};
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Row},
    online::command::Command,
    wording,
};

const RARE: [&str; 5] = ["final_first_to", "third_place", "rounds", "seeding", "no_show"];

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
        FormWords::new(say!(new_tournament), say!(create_tournament))
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let unused: Vec<_> =
            self.options.unused().iter().map(|name| FieldId::Named(name)).collect();
        let name = Control::Text { text: &mut self.name, placeholder: "" };
        let mut rows = vec![
            Row::new(FieldId::Name, say!(name), name).with_help(say!(tournament_name_help)),
            Row::named("rules", Slot::Choice(&mut self.preset)),
        ];
        let options = Row::fields(&mut self.options).filter(|row| !unused.contains(&row.id));
        rows.extend(options.map(|row| row.rare_among(&RARE)));
        rows
    }

    fn submit(&self) -> Result<Command, String> {
        let name = wording::typed_name(&self.name)?;
        let rules = Some(Rules::from(self.preset).changes());
        Ok(Command::CreateTournament(name, RoomSetup { options: self.options.changes(), rules }))
    }
}
