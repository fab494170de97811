//! A tournament match's result, for the organiser to correct.

use minoduel_session::TournamentInfo;
use minoduel_shared::{
    fields::{Range, Slot, Unit},
    protocol::{Name, OrganiserAction, RoomOptions},
};
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Row},
    online::command::Command,
    view::{Text, Tone},
};

pub struct ScoreForm {
    number: u32,
    names: [Name; 2],
    score: [u32; 2],
}

impl ScoreForm {
    /// `None` unless that match has a result.
    pub fn new(info: &TournamentInfo, number: u32) -> Option<Self> {
        let (_, played) = info.numbered(number)?;
        let names = info.players(played)?.map(Name::clone);
        Some(Self { number, names, score: played.result?.score })
    }
}

impl Form for ScoreForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        let help = Text::new(say!(correction_help), Tone::Dim);
        FormWords { help: Some(help), ..FormWords::new(say!(correct_result), say!(preview_change)) }
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let range = Range::new(0, RoomOptions::MAX_FIRST_TO, Unit::Count);
        let row = |(slot, (name, won))| {
            Row::new(
                FieldId::Score(slot),
                &say!(rounds_won_by, name),
                Control::Slot(Slot::Number(won, range)),
            )
        };
        self.names.iter().zip(&mut self.score).enumerate().map(row).collect()
    }

    fn submit(&self) -> Result<Command, String> {
        let (number, [one, two]) = (self.number, self.score);
        if one == two {
            return Err(say!(score_is_level).to_owned());
        }
        let (winner, score) =
            (self.names[usize::from(two > one)].clone(), Some([one.max(two), one.min(two)]));
        Ok(Command::Organise(OrganiserAction::SetResult { number, winner, score }, None))
    }
}
