//! The standings, the list of entrants and tonight's wins, as tables.

use minoduel_session::TournamentInfo;
use minoduel_shared::protocol::{Absence, EntrantStatus, Format, Name, Seeding, Stage, Standing};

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
    pub caption: String,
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
            caption: caption.to_owned(),
        }
    }
}

/// Its label, and what an entrant has in it.
type Column = (&'static str, fn(&Standing) -> String);

pub fn standings(info: &TournamentInfo) -> Table {
    let (format, stage, has_begun) =
        (info.options.format, info.state.summary.state, !info.state.rounds.is_empty());
    let columns = columns(info);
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
        let note = match (it.absence, it.status) {
            (Some(Absence::NeverCame), EntrantStatus::Withdrawn) => "withdrawn, never came",
            (Some(Absence::Dropout), EntrantStatus::Withdrawn) => "withdrawn, dropout",
            (Some(Absence::NeverCame), _) => "never came",
            (Some(Absence::Dropout), _) => "dropout",
            (None, EntrantStatus::Withdrawn) => "withdrawn",
            (None, EntrantStatus::In) if !it.is_here && !stage.is_over() => "away",
            (None, EntrantStatus::In | EntrantStatus::Out) => "",
        };
        let name = Text {
            highlighted: Some(&it.name) == info.role.entrant.as_ref(),
            ..Text::new(&*it.name, tone)
        };
        TableRow { place, name, note, values: columns.iter().map(|(_, value)| value(it)).collect() }
    };
    let caption = match info.options.seeding {
        _ if has_begun => &explanation(info),
        _ if info.state.standings.is_empty() => "Nobody has signed up yet.",
        Seeding::Rating if !format.is_elimination() => "Seeded by rating.",
        Seeding::Hand if !format.is_elimination() => "Seeded in this order.",
        Seeding::Rating => "Seeded by rating. Any byes go to the top seeds.",
        Seeding::Random => "The seeds are drawn at the start.",
        Seeding::Hand => "Seeded in this order. Any byes go to the top seeds.",
    };
    let (title, rows) = (
        if has_begun { "Standings" } else { "Entrants" },
        info.state.standings.iter().map(row).collect(),
    );
    let columns = columns.iter().map(|&(label, _)| label).collect();
    Table { title, columns, rows, caption: caption.to_owned() }
}

fn columns(info: &TournamentInfo) -> Vec<Column> {
    let wins: Column = ("Won", |it| it.wins.to_string());
    let losses: Column = ("Lost", |it| it.losses.to_string());
    let byes: Column = ("Bye", |it| it.byes.to_string());
    let rounds: Column = ("+/-", |it| it.round_difference().to_string());
    let tie_break = |label| -> Column { (label, |it| it.tie_break().to_string()) };
    let mut columns = match info.options.format {
        _ if info.state.rounds.is_empty() => Vec::new(),
        Format::Single | Format::Double => vec![wins, losses],
        Format::RoundRobin => vec![wins, losses, tie_break("H2H"), rounds],
        Format::Swiss => vec![wins, losses, tie_break("Opp"), rounds, byes],
    };
    if has_play_off(info) {
        columns.push(("PO", |it| match &it.play_offs[..] {
            [] => String::new(),
            wins => wins.iter().copied().fold(0, u32::saturating_add).to_string(),
        }));
    }
    columns
}

pub(super) fn has_play_off(info: &TournamentInfo) -> bool {
    info.state.standings.iter().any(|it| !it.play_offs.is_empty())
}

/// What the order is, and each rule that has come into it.
fn explanation(info: &TournamentInfo) -> String {
    let has = |absence| info.state.standings.iter().any(|it| it.absence == Some(absence));
    let is_by_points = !info.options.format.is_elimination();
    let has_withdrawn = |it: &Standing| {
        it.status == EntrantStatus::Withdrawn && it.absence.is_none() && it.play_offs.is_empty()
    };
    let order = info.state.tie_breaks();
    let sentences = [
        (true, order.as_str()),
        (has_play_off(info), "PO is wins in the play-off."),
        (
            is_by_points && info.state.standings.iter().any(has_withdrawn),
            "Those who have withdrawn come after those who have not.",
        ),
        (
            has(Absence::Dropout),
            "A dropout missed over half of their matches, so none counts for anyone.",
        ),
        (has(Absence::NeverCame), "Those who never came are last, with no wins."),
    ];
    let said = sentences.into_iter().filter(|&(applies, _)| applies).map(|(_, it)| it);
    said.collect::<Vec<_>>().join(" ")
}
