//! The level of a bot that is about to take a seat.

use minoduel_words::say;

use crate::{
    form::{Form, FormWords, Row},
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
        Vec::from_iter(Row::bot_level(&mut self.bot))
    }

    fn submit(&self) -> Result<Command, String> {
        Ok(Command::PlaceBot(self.place, self.bot.level()))
    }
}
