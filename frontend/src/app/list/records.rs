//! A server's leaderboard, its past tournaments and its seasons, and the parts that all its records share.

use minoduel_shared::protocol::{Name, PlayerRow, Refusal, SeasonSummary, TournamentSummary};
use minoduel_words::say;

use crate::{
    app::{
        command::{Command, ListId},
        view::{Button, ListRow, ListView},
    },
    input::Key,
    online::{self, Online, Prompt, Record, RecordsTab},
    route::Route,
    wording,
};

const MORE_ROWS: usize = 20;
pub(super) const FIND: Key = Key::Char('f');

/// Tab leads to the one after the present one.
pub(super) fn tabs(all: Vec<(&str, ListId)>, present: &ListId) -> Vec<Button> {
    let next = all.iter().position(|(_, id)| id == present).map_or(0, |at| (at + 1) % all.len());
    let tab = |(at, (label, id)): (usize, (&str, ListId))| Button {
        is_primary: id == *present,
        key: (at == next).then_some(Key::Tab),
        ..Button::new(label, Command::TurnTo(id))
    };
    all.into_iter().enumerate().map(tab).collect()
}

/// A row whose label opens something.
pub(super) fn link(label: String, verb: &str, command: impl Into<Command>) -> ListRow {
    let button = Button::new(verb, command).described(say!(labelled, label = verb, value = label));
    ListRow {
        key: Some(label.clone()),
        label,
        is_link: true,
        buttons: vec![button.with_key(Key::Enter)],
        ..ListRow::default()
    }
}

/// With their place in a table, if they have one.
pub(super) fn player_link(online: &Online, place: Option<u32>, name: &Name) -> ListRow {
    let label = place.map_or(name.to_string(), |place| format!("{place}. {name}"));
    ListRow {
        key: Some(name.to_string()),
        is_own: online.session().name() == Some(name),
        ..link(label, say!(profile), online::Command::ShowProfile(name.clone()))
    }
}

pub(super) fn tournament_link(name: &Name, date: u64) -> ListRow {
    let open = Command::Go(Route::Tournament { name: name.clone(), signs_up: false });
    ListRow { time: Some(date), ..link(name.to_string(), say!(open), open) }
}

pub(super) fn tournament_row(summary: &TournamentSummary) -> ListRow {
    ListRow { details: vec![summary.details()], ..tournament_link(&summary.name, summary.date) }
}

pub(super) fn season_row(summary: &SeasonSummary) -> ListRow {
    let open = online::Command::ShowSeason(summary.name.clone());
    let row = link(say!(season_named, name = summary.name), say!(open), open);
    ListRow { details: vec![wording::capitalised(&summary.progress())], ..row }
}

/// Says why there is nothing to show, and offers the name that may have been meant.
pub(super) fn refused(why: &Refusal, instead: impl Fn(Name) -> ListId) -> ListView {
    let nearest = match why {
        Refusal::NoSuchPlayer(_, nearest) | Refusal::NoSuchSeason(_, nearest) => nearest.clone(),
        _ => None,
    };
    let row =
        nearest.map(|name| link(name.to_string(), say!(open), Command::TurnTo(instead(name))));
    ListView {
        intro: Some(wording::capitalised(&why.to_string())),
        rows: Vec::from_iter(row),
        ..ListView::default()
    }
}

/// As many rows as have been scrolled to, or `none`.
pub(super) fn paged(
    online: &Online,
    tab: RecordsTab,
    none: &str,
    row: impl Fn(u32, &Record) -> Option<ListRow>,
) -> ListView {
    let records = online.lobby.records(tab);
    let rows: Vec<_> = (1..).zip(&records.rows).filter_map(|(rank, it)| row(rank, it)).collect();
    let more = Button::new(say!(more), Command::MoreRecords(tab, records.rows.len() + MORE_ROWS));
    let refusal = records.refusal.as_ref().map(|why| wording::capitalised(&why.to_string()));
    ListView {
        aside: online.server_name().to_owned(),
        more: records.has_more().then_some(more),
        empty: if records.is_empty() {
            Some(none.to_owned())
        } else if rows.is_empty() {
            refusal
        } else {
            None
        },
        rows,
        ..ListView::default()
    }
}

pub(super) fn leaderboard(online: &Online) -> ListView {
    let row = |rank, record: &Record| {
        let Record::Player(PlayerRow { name, rating, wins, losses, .. }) = record else {
            return None;
        };
        Some(ListRow {
            details: vec![say!(wins, count = wins), say!(losses, count = losses)],
            figure: Some(wording::rating(*rating)),
            ..player_link(online, Some(rank), name)
        })
    };
    let own = online.session().name().map(|name| online::Command::ShowProfile(name.clone()));
    let mut buttons =
        Vec::from_iter(own.map(|it| Button::new(say!(my_profile), it).with_key(Key::Char('m'))));
    buttons
        .push(Button::new(say!(search), online::Command::Ask(Prompt::FindPlayer)).with_key(FIND));
    ListView {
        title: say!(leaderboard).to_owned(),
        buttons,
        ..paged(online, RecordsTab::Leaderboard, say!(no_rated_matches), row)
    }
}

/// The tournaments that are over, or the seasons.
pub(super) fn past(online: &Online, id: &ListId) -> ListView {
    let row = |_, record: &Record| match record {
        Record::Tournament(summary) => Some(tournament_row(summary)),
        Record::Season(summary) => Some(season_row(summary)),
        _ => None,
    };
    let list = match id {
        ListId::Seasons => paged(online, RecordsTab::Seasons, say!(no_seasons), row),
        _ => paged(online, RecordsTab::Tournaments, say!(no_past_tournaments), row),
    };
    ListView {
        title: say!(past_tournaments).to_owned(),
        tabs: tabs(
            vec![(say!(tournaments), ListId::Tournaments), (say!(seasons), ListId::Seasons)],
            id,
        ),
        buttons: vec![
            Button::new(say!(new_season), online::Command::NewSeason).with_key(Key::Char('n')),
        ],
        ..list
    }
}
