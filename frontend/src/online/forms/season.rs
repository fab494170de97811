//! A new season, or other points for one.

use minoduel_shared::{
    fields::{Range, Slot},
    protocol::{Name, Scoring, SeasonAction, SeasonRequest},
};
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Row},
    online::command::Command,
    wording,
};

pub struct SeasonForm {
    /// The one that it changes. Otherwise `name` is that of a new one.
    season: Option<Name>,
    name: String,
    points: String,
    best: u32,
}

impl SeasonForm {
    pub fn new(season: Option<Name>, scoring: &Scoring) -> Self {
        let points = scoring.points.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        Self { season, name: String::new(), points, best: scoring.best.unwrap_or(Range::UNLIMITED) }
    }
}

impl Form for SeasonForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        match self.season {
            Some(_) => FormWords::new(say!(change_points), say!(apply)),
            None => FormWords::new(say!(new_season), say!(create_season)),
        }
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let [name, points] =
            [&mut self.name, &mut self.points].map(|text| Control::Text { text, placeholder: "" });
        let name = Row::new(FieldId::Name, say!(name), name).with_help(say!(season_name_help));
        let mut rows = Vec::from_iter(self.season.is_none().then_some(name));
        rows.extend([
            Row::new(FieldId::Named("points"), say!(column_points), points)
                .with_help(say!(points_help)),
            Row::named("best", Slot::Number(&mut self.best, Scoring::BEST)),
        ]);
        rows
    }

    fn submit(&self) -> Result<Command, String> {
        let points = Scoring::parse_points(&wording::typed(&self.points))?;
        let scoring =
            Scoring { points, best: (self.best != Range::UNLIMITED).then_some(self.best) };
        Ok(Command::Season(match self.season.clone() {
            None => SeasonRequest::Create(wording::typed_name(&self.name)?, scoring),
            season => SeasonRequest::Organise(season, SeasonAction::SetScoring(scoring)),
        }))
    }
}
