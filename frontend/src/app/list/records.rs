//! A server's leaderboard, its matches or its past tournaments.

use minoduel_words::say;

use super::entry::records_title;
use crate::{
    app::{
        command::Command,
        view::{Button, ListRow, ListView},
    },
    input::Key,
    online::{Online, RecordsRow, RecordsTab},
    route::Route,
    wording,
};

const MORE_ROWS: usize = 20;

fn row(row: &RecordsRow) -> ListRow {
    let action = match (&row.tournament, row.id) {
        (Some(name), _) => {
            Some((say!(open), Route::Tournament { name: name.clone(), signs_up: false }))
        }
        (None, Some(id)) if row.has_replay => {
            Some((say!(replay), Route::Replay { id, tick: None }))
        }
        _ => None,
    };
    let button = |(label, route)| {
        Button::new(label, Command::Open(route))
            .described(say!(labelled, label, value = row.label))
            .with_key(Key::Enter)
    };
    ListRow {
        key: Some(row.id.map_or(row.label.clone(), |id| id.to_string())),
        label: row.rank.map_or(row.label.clone(), |rank| format!("{rank}. {}", row.label)),
        details: row.details.clone(),
        time: row.ended,
        figure: row.rating.map(wording::rating),
        buttons: Vec::from_iter(action.map(button)),
        ..ListRow::default()
    }
}

pub(super) fn view(online: &Online, tab: RecordsTab) -> ListView {
    let (records, title) = (online.lobby.records(tab), records_title(tab));
    let rows: Vec<_> = records.rows.iter().map(row).collect();
    let more = Button::new(say!(more), Command::MoreRecords(tab, rows.len() + MORE_ROWS));
    let mut list = ListView {
        title: title.to_owned(),
        aside: online.server_name().to_owned(),
        ..ListView::default()
    };
    if records.has_more() {
        list.more = Some(more);
    }
    if records.is_empty() {
        list.empty = Some(match tab {
            RecordsTab::Leaderboard => say!(no_rated_matches),
            RecordsTab::History => say!(no_matches),
            RecordsTab::Tournaments => say!(no_past_tournaments),
        });
    }
    ListView { rows, ..list }
}
