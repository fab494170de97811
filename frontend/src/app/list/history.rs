//! A server's matches: all of them, or those that a search finds.

use minoduel_shared::protocol::{MatchFilter, MatchRow, Name, Reply, Request};
use minoduel_words::say;

use super::records::{FIND, paged, tabs};
use crate::{
    app::{
        command::{Command, ListId},
        view::{Button, ListRow, ListView},
    },
    input::Key,
    online::{self, Online, Record, RecordsTab},
    route::Route,
    wording,
};

pub(super) fn of(player: &Name) -> MatchFilter {
    MatchFilter { player: Some(player.clone()), ..MatchFilter::default() }
}

/// The request for their record, if the search is for two players and nothing else.
pub(super) fn pair(filter: &MatchFilter) -> Option<Request> {
    let pair = [filter.player.clone()?, filter.against.clone()?];
    filter.tournament.is_none().then(|| Request::HeadToHeads(vec![pair]))
}

/// `known` is the player whose profile this is in.
fn row(row: &MatchRow, known: Option<&Name>) -> ListRow {
    let (result, mut details) = (&row.result, Vec::new());
    if let [first, second, ..] = &result.players[..]
        && result.is_battle
        && Some(&first.name) == result.winner.as_ref()
    {
        details.push(format!("{} {}", say!(ordinal, place = second.place), second.name));
    }
    for (holds, word) in [
        (row.rated, say!(rated)),
        (row.is_unlisted, say!(unlisted)),
        (!row.has_replay, say!(no_replay)),
    ] {
        if holds {
            details.push(word.to_owned());
        }
    }
    let label = wording::result(result);
    let others = result.players.iter().map(|it| &it.name).filter(|&name| Some(name) != known);
    let profile = |(name, digit): (&Name, char)| {
        Button::new(name, online::Command::ShowProfile(name.clone()))
            .described(say!(labelled, label = say!(profile), value = name))
            .with_key(Key::Char(digit))
    };
    let mut buttons: Vec<_> = others.zip('1'..='3').map(profile).collect();
    if row.has_replay {
        let replay =
            Button::new(say!(replay), Command::Open(Route::Replay { id: row.id, tick: None }));
        buttons.push(
            replay
                .described(say!(labelled, label = say!(replay), value = label))
                .with_key(Key::Enter),
        );
    }
    ListRow {
        key: Some(row.id.to_string()),
        label,
        details,
        time: Some(row.ended),
        buttons,
        ..ListRow::default()
    }
}

pub(super) fn matches(online: &Online, known: Option<&Name>) -> ListView {
    let row = |_, record: &Record| {
        if let Record::Match(it) = record { Some(row(it, known)) } else { None }
    };
    paged(online, RecordsTab::History, say!(no_matches), row)
}

pub(super) fn view(online: &Online, filter: &MatchFilter) -> ListView {
    let MatchFilter { player, against, tournament } = filter.clone();
    let mut list = ListView { title: say!(match_history).to_owned(), ..matches(online, None) };
    let own = online.session().name().map(of);
    let is_search = *filter != MatchFilter::default() && Some(filter) != own.as_ref();
    if let Some(own) = own
        && !is_search
    {
        let all = vec![
            (say!(all_matches), ListId::History(MatchFilter::default())),
            (say!(my_matches), ListId::History(own)),
        ];
        list.tabs = tabs(all, &ListId::History(filter.clone()));
    }
    if is_search {
        let record = match pair(filter).and_then(|it| online.detail(&it)) {
            Some(Ok(Reply::HeadToHeads(records))) => records.first().copied(),
            _ => None,
        };
        let who = match (player, against, record) {
            (Some(one), Some(two), Some(record)) => {
                Some(wording::head_to_head([&one, &two], record))
            }
            (Some(one), Some(two), None) => Some(say!(versus, one, two)),
            (one, two, _) => one.or(two).map(|name| name.to_string()),
        };
        let event = tournament.map(|name| say!(labelled, label = say!(tournament), value = name));
        list.intro = Some(wording::list(who.into_iter().chain(event)));
    }
    list.buttons.push(
        Button::new(say!(search), online::Command::SearchHistory(filter.clone())).with_key(FIND),
    );
    list
}
