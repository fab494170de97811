//! The forms that can be open on a server.

use minoduel_session::TournamentInfo;
use minoduel_shared::{
    engine::{Preset, Rules},
    fields::{HasFields, Range, Slot, Unit},
    protocol::{Name, OrganiserAction, RoomOptions, RoomSetup, TournamentOptions},
};

use super::{Command, room_form::RoomForm};
use crate::{
    form::{Control, Row},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Room(Box<RoomForm>),
    Tournament {
        name: String,
        options: TournamentOptions,
        preset: Preset,
    },
    /// A match's result, for the organiser to correct.
    Score {
        number: u32,
        names: [Name; 2],
        score: [u32; 2],
    },
}

impl Form {
    pub(super) fn for_new_tournament() -> Self {
        Self::Tournament {
            name: "cup".to_owned(),
            options: TournamentOptions::default(),
            preset: Rules::default().nearest_preset(),
        }
    }

    /// `None` unless that match has a result.
    pub(super) fn for_score(info: &TournamentInfo, number: u32) -> Option<Self> {
        let (_, played) = info.numbered(number)?;
        let names = info.players(played)?.map(Name::clone);
        Some(Self::Score { number, names, score: played.result?.score })
    }

    /// Lets `work` read or change the rows.
    pub fn with_rows<T>(&mut self, work: impl FnOnce(&mut [Row]) -> T) -> T {
        let mut rows = Vec::new();
        match self {
            Self::Room(form) => return form.with_rows(work),
            Self::Tournament { name, options, preset } => {
                let unused: Vec<_> =
                    options.unused().iter().map(|name| wording::label(name)).collect();
                rows.extend([
                    Row::button("Create the tournament"),
                    Row::new(
                        "Name",
                        Control::Text { text: name, max_columns: 16, placeholder: "choose one" },
                    ),
                    Row::new("Rules", Control::Field(Slot::Choice(preset))),
                ]);
                rows.extend(Row::fields(options).filter(|row| !unused.contains(&row.label)));
            }
            Self::Score { names, score, .. } => {
                let range = Range::new(0, RoomOptions::MAX_FIRST_TO, Unit::Count);
                rows.push(Row::button("See what it changes"));
                rows.extend(names.iter().zip(score).map(|(name, won)| {
                    Row::new(
                        &format!("Rounds won by {name}"),
                        Control::Field(Slot::Number(won, range)),
                    )
                }));
            }
        }
        work(&mut rows)
    }

    /// What the button of an editable form does, or why it cannot.
    pub fn submit(&self) -> Result<Command, String> {
        match self {
            Self::Room(form) => form.submit(),
            Self::Tournament { name, options, preset } => Ok(Command::CreateTournament(
                name.parse().map_err(|why| format!("the tournament's name: {why}"))?,
                RoomSetup {
                    options: options.changes(),
                    rules: Some(Rules::from(*preset).changes()),
                },
            )),
            Self::Score { score: [one, two], .. } if one == two => {
                Err("one of them has to win more rounds".to_owned())
            }
            &Self::Score { number, ref names, score: [one, two] } => {
                let (winner, score) =
                    (names[usize::from(two > one)].clone(), Some([one.max(two), one.min(two)]));
                Ok(Command::Organise(OrganiserAction::SetResult { number, winner, score }, None))
            }
        }
    }

    pub fn is_editable(&self) -> bool {
        !matches!(self, Self::Room(form) if !form.is_editable())
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Room(form) => form.title(),
            Self::Tournament { .. } => "New tournament",
            Self::Score { .. } => "Correct the result",
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Room(form) => form.help(),
            Self::Tournament { .. } => "Enter on the top row creates it.",
            Self::Score { .. } => "Nothing changes until you have seen what would.",
        }
    }
}
