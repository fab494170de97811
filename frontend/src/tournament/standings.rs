//! The standings, the list of entrants and tonight's wins, as tables.

use minoduel_shared::protocol::{EntrantStatus, Format, Name, Seeding, Stage, Standing};

use super::{TournamentInfo, tie_breaks};
use crate::view::{Text, Tone};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Table {
    pub title: &'static str,
    pub columns: Vec<&'static str>,
    pub rows: Vec<TableRow>,
    /// What its order is, or that it is empty.
    pub caption: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct TableRow {
    pub place: String,
    /// The person's own is highlighted.
    pub name: Text,
    pub note: &'static str,
    pub values: Vec<String>,
}

impl Table {
    /// `wins` has the most first.
    pub fn of_wins(wins: &[(Name, u32)]) -> Self {
        let row = |(name, count): &(Name, u32)| TableRow {
            place: (1 + wins.iter().filter(|(_, other)| other > count).count()).to_string(),
            name: Text::new(&**name, Tone::Plain),
            note: "",
            values: vec![count.to_string()],
        };
        let caption = if wins.is_empty() { "Nobody has won a match yet." } else { "" };
        Self {
            title: "Tonight's wins",
            columns: vec!["Won"],
            rows: wins.iter().map(row).collect(),
            caption,
        }
    }
}

impl TournamentInfo {
    pub fn standings(&self) -> Table {
        let (format, stage, has_begun) =
            (self.options.format, self.state.summary.state, !self.state.rounds.is_empty());
        let columns = match format {
            _ if !has_begun => Vec::new(),
            Format::Single | Format::Double => vec!["Won", "Lost"],
            Format::RoundRobin => vec!["Won", "Lost", "H2H", "+/-"],
            Format::Swiss => vec!["Won", "Lost", "Opp", "+/-", "Bye"],
        };
        let row = |it: &Standing| {
            let is_in = it.status == EntrantStatus::In;
            let place = match has_begun {
                false => it.seed.to_string(),
                true if is_in && format.is_elimination() => "-".to_owned(),
                true => it.place.to_string(),
            };
            let tone = match stage {
                Stage::Finished if it.place == 1 => Tone::Good,
                _ if is_in || stage.is_over() => Tone::Plain,
                _ => Tone::Dim,
            };
            let note = match it.status {
                EntrantStatus::Withdrawn => "withdrawn",
                EntrantStatus::In if !it.is_here && !stage.is_over() => "away",
                EntrantStatus::In | EntrantStatus::Out => "",
            };
            let values = [
                it.wins as i32,
                it.losses as i32,
                it.tie_breaks[0],
                it.tie_breaks[1],
                it.byes as i32,
            ];
            let name = Text {
                highlighted: Some(&it.name) == self.role.entrant.as_ref(),
                ..Text::new(&*it.name, tone)
            };
            TableRow {
                place,
                name,
                note,
                values: values.iter().take(columns.len()).map(i32::to_string).collect(),
            }
        };
        let caption = match self.options.seeding {
            _ if has_begun => tie_breaks(format),
            _ if self.state.standings.is_empty() => "Nobody has signed up yet.",
            Seeding::Rating if !format.is_elimination() => "Seeded by rating.",
            Seeding::Hand if !format.is_elimination() => "Seeded in this order.",
            Seeding::Rating => "Seeded by rating. Any byes go to the top seeds.",
            Seeding::Random => "The seeds are drawn at the start.",
            Seeding::Hand => "Seeded in this order. Any byes go to the top seeds.",
        };
        let (title, rows) = (
            if has_begun { "Standings" } else { "Entrants" },
            self.state.standings.iter().map(row).collect(),
        );
        Table { title, columns, rows, caption }
    }
}
