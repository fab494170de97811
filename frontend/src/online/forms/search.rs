//! A search of the history.

use minoduel_shared::protocol::MatchFilter;
use minoduel_words::say;

use crate::{
    form::{Control, FieldId, Form, FormWords, Row},
    online::command::Command,
    wording,
};

/// The player, their opponent and the tournament.
pub struct SearchForm([String; 3]);

impl SearchForm {
    pub fn new(MatchFilter { player, against, tournament }: MatchFilter) -> Self {
        Self(
            [player, against, tournament]
                .map(|name| name.as_deref().unwrap_or_default().to_owned()),
        )
    }
}

impl Form for SearchForm {
    type Command = Command;

    fn words(&self) -> FormWords {
        FormWords::new(say!(search_matches), say!(search))
    }

    fn rows(&mut self) -> Vec<Row<'_>> {
        let labels = [
            ("player", say!(search_player)),
            ("against", say!(search_against)),
            ("tournament", say!(tournament)),
        ];
        let rows = labels.into_iter().zip(&mut self.0);
        rows.map(|((id, label), text)| {
            Row::new(
                FieldId::Named(id),
                label,
                Control::Text { text, placeholder: say!(search_any) },
            )
        })
        .collect()
    }

    fn submit(&self) -> Result<Command, String> {
        let name = |text: &String| {
            (!text.trim().is_empty()).then(|| wording::typed_name(text)).transpose()
        };
        let [player, against, tournament] = self.0.each_ref().map(name);
        Ok(Command::ShowHistory(MatchFilter {
            player: player?,
            against: against?,
            tournament: tournament?,
        }))
    }
}
