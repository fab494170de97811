//! Changes to a form's rows, and what was typed that they could not take.

use minoduel_words::say;

use crate::{
    app::view::Field,
    form::{Control, FieldId, Row},
    wording,
};

pub(in crate::app) enum Change {
    Typed(String),
    Step { up: bool },
    Revert,
}

impl Change {
    pub fn apply(&self, row: &mut Row) -> Result<(), String> {
        match (self, &mut row.control) {
            (Self::Typed(typed), Control::Slot(slot)) => return slot.parse(&wording::typed(typed)),
            (
                Self::Typed(typed),
                Control::Text { text, .. } | Control::Secret(text) | Control::Lines(text),
            ) => typed.clone_into(text),
            (&Self::Step { up }, Control::Slot(slot)) => slot.step(up),
            (Self::Typed(typed), Control::Pick { options, chosen }) => {
                **chosen = typed.parse().unwrap_or(**chosen) % options.len()
            }
            (&Self::Step { up }, Control::Pick { options, chosen }) => {
                **chosen = (**chosen + if up { 1 } else { options.len() - 1 }) % options.len()
            }
            _ => {}
        }
        Ok(())
    }
}

struct Mistake {
    field: FieldId,
    label: String,
    typed: String,
    why: String,
}

#[derive(Default)]
pub(super) struct Mistakes(Vec<Mistake>);

impl Mistakes {
    /// Notes how a change to the row with this `label` went.
    pub fn note(
        &mut self,
        field: FieldId,
        label: &str,
        change: Change,
        outcome: Result<(), String>,
    ) {
        self.0.retain(|it| it.field != field);
        if let (Change::Typed(typed), Err(why)) = (change, outcome) {
            self.0.push(Mistake { field, label: label.to_owned(), typed, why });
        }
    }

    /// Names the first field that has one, with the reason.
    pub fn check(&self) -> Result<(), String> {
        self.0.first().map_or(Ok(()), |it| Err(say!(labelled, label = it.label, value = it.why)))
    }

    /// A field keeps the text that is wrong, for the person to correct.
    pub fn show(&self, mut field: Field) -> Field {
        if let Some(mistake) = self.0.iter().find(|it| it.field == field.field) {
            (field.value, field.error) =
                (mistake.typed.clone(), Some(wording::capitalised(&mistake.why)));
        }
        field
    }
}
