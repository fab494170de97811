//! The standings, the list of entrants and tonight's wins, as tables.

use minoduel_session::TournamentInfo;
use minoduel_shared::protocol::{Absence, EntrantStatus, Format, Name, Seeding, Stage, Standing};
use minoduel_words::say;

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
        Self {
            title: say!(tonights_wins),
            columns: vec![say!(column_won)],
            rows: wins.iter().map(row).collect(),
            caption: String::new(),
        }
    }

    /// `ratings` has the best first.
    pub(crate) fn of_ratings<'a>(ratings: impl Iterator<Item = (&'a str, u32)>) -> Self {
        let row = |(place, (name, rating)): (u32, (&str, u32))| TableRow {
            place: place.to_string(),
            name: Text::new(name, Tone::Plain),
            note: "",
            values: vec![rating.to_string()],
        };
        Self {
            title: say!(leaderboard),
            columns: vec![say!(column_rating)],
            rows: (1..).zip(ratings).map(row).collect(),
            caption: String::new(),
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
            (Some(Absence::NeverCame), EntrantStatus::Withdrawn) => say!(note_withdrawn_absent),
            (Some(Absence::Dropout), EntrantStatus::Withdrawn) => say!(note_withdrawn_dropout),
            (Some(Absence::NeverCame), _) => say!(note_absent),
            (Some(Absence::Dropout), _) => say!(note_dropout),
            (None, EntrantStatus::Withdrawn) => say!(note_withdrawn),
            (None, EntrantStatus::In) if !it.is_here && !stage.is_over() => say!(away),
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
        _ if info.state.standings.is_empty() => say!(nobody_signed_up),
        Seeding::Rating if !format.is_elimination() => say!(seeded_by_rating),
        Seeding::Hand if !format.is_elimination() => say!(seeded_in_order),
        Seeding::Rating => say!(seeded_by_rating_with_byes),
        Seeding::Random => say!(seeded_at_random),
        Seeding::Hand => say!(seeded_in_order_with_byes),
    };
    let (title, rows) = (
        if has_begun { say!(standings) } else { say!(entrants) },
        info.state.standings.iter().map(row).collect(),
    );
    let columns = columns.iter().map(|&(label, _)| label).collect();
    Table { title, columns, rows, caption: caption.to_owned() }
}

fn columns(info: &TournamentInfo) -> Vec<Column> {
    let wins: Column = (say!(column_won), |it| it.wins.to_string());
    let losses: Column = (say!(column_lost), |it| it.losses.to_string());
    let byes: Column = (say!(column_byes), |it| it.byes.to_string());
    let rounds: Column = ("+/-", |it| it.round_difference().to_string());
    let tie_break = |label| -> Column { (label, |it| it.tie_break().to_string()) };
    let mut columns = match info.options.format {
        _ if info.state.rounds.is_empty() => Vec::new(),
        Format::Single | Format::Double => vec![wins, losses],
        Format::RoundRobin => vec![wins, losses, tie_break(say!(column_head_to_head)), rounds],
        Format::Swiss => vec![wins, losses, tie_break(say!(column_opponents)), rounds, byes],
    };
    if has_play_off(info) {
        columns.push((say!(column_play_off), |it| match &it.play_offs[..] {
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
        (has_play_off(info), say!(order_play_off_column)),
        (is_by_points && info.state.standings.iter().any(has_withdrawn), say!(order_withdrawn)),
        (has(Absence::Dropout), say!(order_dropout)),
        (has(Absence::NeverCame), say!(order_absent)),
    ];
    let said = sentences.into_iter().filter(|&(applies, _)| applies).map(|(_, it)| it);
    said.collect::<Vec<_>>().join(" ")
}
