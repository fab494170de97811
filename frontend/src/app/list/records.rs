//! A server's leaderboard, its matches or its past tournaments.

use super::entry::records_title;
use crate::{
    app::{
        command::Command,
        view::{Button, ListRow, ListView},
    },
    input::Key,
    online::{Online, RecordsRow, RecordsTab},
    route::Route,
};

const MORE_ROWS: usize = 20;

fn row(row: &RecordsRow) -> ListRow {
    let action = match (&row.tournament, row.id) {
        (Some(name), _) => {
            Some(("Open", Route::Tournament { name: name.clone(), signs_up: false }))
        }
        (None, Some(id)) if row.has_replay => Some(("Replay", Route::Replay { id, tick: None })),
        _ => None,
    };
    let button = |(label, route)| {
        Button::new(label, Command::Open(route))
            .described(format!("{label}: {}", row.label))
            .with_key(Key::Enter)
    };
    ListRow {
        key: Some(row.id.map_or(row.label.clone(), |id| id.to_string())),
        label: row.rank.map_or(row.label.clone(), |rank| format!("{rank}. {}", row.label)),
        details: row.details.clone(),
        time: row.ended,
        figure: row.rating.map(|rating| format!("{} ±{}", rating.value, rating.deviation)),
        buttons: Vec::from_iter(action.map(button)),
        ..ListRow::default()
    }
}

/// With no more than `limit` rows.
pub(super) fn view(online: &Online, tab: RecordsTab, limit: usize) -> ListView {
    let (records, title) = (online.lobby.records(tab), records_title(tab));
    let rows: Vec<_> = records.rows.iter().take(limit).map(row).collect();
    let more = Button::new("More", Command::MoreRecords(tab, rows.len() + MORE_ROWS));
    let mut list = ListView {
        title: title.to_owned(),
        aside: online.server_name().to_owned(),
        ..ListView::default()
    };
    if records.rows.len() > limit || records.has_more() {
        list.more = Some(more.described(format!("More of the {}", title.to_lowercase())));
    }
    if records.is_empty() {
        list.empty = Some(match tab {
            RecordsTab::Leaderboard => "Nobody has played a rated match yet.",
            RecordsTab::History => "No match has been played yet.",
            RecordsTab::Tournaments => "No tournament has ended yet.",
        });
    }
    ListView { rows, ..list }
}
