//! The level of a bot that is about to take a seat.

use minoduel_shared::fields::HasFields;

use crate::{
    form::{FieldId, Form, FormWords, Row},
    online::command::{BotPlace, Command},
    settings::BotSettings,
};

pub struct BotForm {
    pub place: BotPlace,
    pub bot: BotSettings,
}

impl Form for BotForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        match self.place {
            BotPlace::OneSeat => FormWords::new("Add a bot", "Add it"),
            BotPlace::FreeSeats => FormWords::new("Fill the seats with bots", "Add them"),
            BotPlace::InsteadOf(_) => FormWords::new("Change the bot", "Change it"),
        }
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let row = |(name, slot)| Row { id: FieldId::BotLevel, ..Row::named(name, slot) };
        self.bot.slots().into_iter().map(row).collect()
    }

    fn submit(&self) -> Result<Command, String> {
        Ok(Command::PlaceBot(self.place, self.bot.level()))
    }
}
