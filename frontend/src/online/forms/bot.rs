//! The level of a bot that is about to take a seat.

use minoduel_shared::fields::HasFields;
use minoduel_words::say;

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
            BotPlace::OneSeat => FormWords::new(say!(add_bot), say!(add)),
            BotPlace::FreeSeats => FormWords::new(say!(fill_with_bots), say!(add)),
            BotPlace::InsteadOf(_) => FormWords::new(say!(change_bot), say!(change)),
        }
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let row = |(name, slot)| Row { id: FieldId::BotLevel, ..Row::named(name, slot) };
        self.bot.slots().into_iter().filter(|(name, _)| *name == "level").map(row).collect()
    }

    fn submit(&self) -> Result<Command, String> {
        Ok(Command::PlaceBot(self.place, self.bot.level()))
    }
}
