//! Standings, pools, the list of entrants, ratings and tonight's wins, as tables.

use minoduel_session::TournamentInfo;
use minoduel_shared::protocol::{
    Absence, EntrantStatus, Format, Name, PlayerRow, Pool, SeasonStanding, SeasonState, Seeding,
    Stage, Standing,
};
use minoduel_words::say;

use crate::{
    view::{Text, Tone},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Table {
    pub title: String,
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
            title: say!(tonights_wins).to_owned(),
            columns: vec![say!(column_won)],
            rows: wins.iter().map(row).collect(),
            caption: String::new(),
        }
    }

    /// `ratings` has the best first.
    pub(crate) fn of_ratings<'a>(ratings: impl Iterator<Item = &'a PlayerRow>) -> Self {
        let row = |(place, PlayerRow { name, rating, .. }): (u32, &PlayerRow)| TableRow {
            place: place.to_string(),
            name: Text::new(&**name, Tone::Plain),
            note: if rating.is_provisional() { say!(provisional) } else { "" },
            values: vec![rating.value.to_string()],
        };
        Self {
            title: say!(leaderboard).to_owned(),
            columns: vec![say!(column_rating)],
            rows: (1..).zip(ratings).map(row).collect(),
            caption: String::new(),
        }
    }

    pub fn of_season(SeasonState { summary, standings, .. }: &SeasonState) -> Self {
        let row = |it: &SeasonStanding| TableRow {
            place: it.place.to_string(),
            name: Text::new(
                &*it.name,
                if summary.leader.as_ref() == Some(&it.name) { Tone::Good } else { Tone::Plain },
            ),
            note: "",
            values: vec![it.played.to_string(), it.points.to_string()],
        };
        Self {
            title: say!(season_named, name = summary.name),
            columns: vec![say!(column_played), say!(column_points)],
            rows: standings.iter().map(row).collect(),
            caption: wording::capitalised(&summary.progress()),
        }
    }
}

/// Its label, and what an entrant has in it.
type Column = (&'static str, fn(&Standing) -> String);

/// Its pools while those are on, and else its standings.
pub fn tables(info: &TournamentInfo) -> Vec<Table> {
    if info.state.is_in_pools() { pools(info) } else { vec![standings(info)] }
}

/// Those who go on, as things stand, are in a good tone.
pub fn pools(info: &TournamentInfo) -> Vec<Table> {
    let table = |(index, pool): (usize, &Pool)| {
        let has_begun = pool.standings.iter().any(|it| it.wins > 0);
        let row = |it: &Standing| TableRow {
            place: it.place.to_string(),
            name: name(
                info,
                it,
                if has_begun && it.place <= pool.advancing { Tone::Good } else { Tone::Plain },
            ),
            note: it.note(),
            values: vec![
                it.wins.to_string(),
                it.losses.to_string(),
                it.round_difference().to_string(),
            ],
        };
        Table {
            title: Pool::title(index),
            columns: vec![say!(column_won), say!(column_lost), "+/-"],
            rows: pool.standings.iter().map(row).collect(),
            caption: String::new(),
        }
    };
    info.state.pools.iter().enumerate().map(table).collect()
}

fn name(info: &TournamentInfo, standing: &Standing, tone: Tone) -> Text {
    Text {
        highlighted: Some(&standing.name) == info.role.entrant.as_ref(),
        ..Text::new(&*standing.name, tone)
    }
}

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
        let note = match it.note() {
            "" if it.must_check_in => say!(note_not_checked_in),
            "" if is_in && !it.is_here && !stage.is_over() => say!(away),
            note => note,
        };
        let name = name(info, it, tone);
        TableRow { place, name, note, values: columns.iter().map(|(_, value)| value(it)).collect() }
    };
    let caption = match info.options.seeding {
        _ if has_begun => &explanation(info),
        _ if info.state.standings.is_empty() => say!(nobody_signed_up),
        Seeding::Season => say!(seeded_by_season),
        Seeding::Rating | Seeding::Hand if info.options.has_pools() => say!(seeded_into_pools),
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
    Table { title: title.to_owned(), columns, rows, caption: caption.to_owned() }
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
