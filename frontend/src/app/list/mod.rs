//! The screens that are lists. Each is a function from what the app knows to a view.

mod course;
mod entry;
mod history;
mod lobby;
mod profile;
mod progress;
mod records;
mod replays;
mod season;
mod servers;
mod solo_modes;

use Entry::*;
use minoduel_shared::{
    Time,
    protocol::{Request, SeasonRequest},
};
use minoduel_words::say;

use self::entry::Entry;
use super::{
    command::{Command, ListId, Place, ProfileTab},
    model::Model,
    view::{Button, ListView},
};
use crate::{
    input::{Binding, Key},
    online::{Online, RecordsTab},
    view::{Text, Tone},
};

/// Has the server asked for what a list shows, when that is due. Call it while the list is in view.
pub(super) fn refresh(id: &ListId, now: Time, online: &mut Online) {
    match id {
        ListId::Leaderboard => online.refresh_records(now, RecordsTab::Leaderboard),
        ListId::Tournaments => online.refresh_records(now, RecordsTab::Tournaments),
        ListId::Course => online.refresh_detail(now, Request::ListDrills),
        ListId::Seasons => online.refresh_records(now, RecordsTab::Seasons),
        ListId::Season(name, _) => {
            online.refresh_detail(now, SeasonRequest::Show(Some(name.clone())).into())
        }
        ListId::History(filter) => {
            online.refresh_history(now, filter);
            history::pair(filter).into_iter().for_each(|it| online.refresh_detail(now, it));
        }
        ListId::Profile(name, tab) => {
            online.refresh_detail(now, Request::Profile(name.clone()));
            if *tab == ProfileTab::Matches {
                online.refresh_history(now, &history::of(name));
            }
        }
        _ => {}
    }
}

pub(super) fn view(id: ListId, model: &Model, online: Option<&Online>) -> ListView {
    let mut list = match (id.clone(), online) {
        (ListId::Home, _) if model.device.is_browser() => return home_without_server(model),
        (ListId::Home, _) => return home(model),
        (ListId::Servers(purpose), _) => servers::view(model, purpose),
        (ListId::Lobby, Some(online)) => lobby::view(model, online),
        (ListId::More, online) => {
            let other = if online.is_some() { Entry::NextOpponent } else { Entry::Browser };
            ListView {
                title: say!(more_ways).to_owned(),
                rows: entry::rows(model, &[Entry::Battle, Entry::Versus, other], true),
                ..ListView::default()
            }
        }
        (ListId::Leaderboard, Some(online)) => records::leaderboard(online),
        (ListId::Tournaments | ListId::Seasons, Some(online)) => records::past(online, &id),
        (ListId::History(filter), Some(online)) => history::view(online, &filter),
        (ListId::Season(name, tab), Some(online)) => season::view(online, &name, tab),
        (ListId::Profile(name, tab), Some(online)) => profile::view(online, &name, tab),
        (ListId::SoloModes(options), _) => solo_modes::view(model, options),
        (ListId::Replays, _) => replays::view(model),
        (ListId::Course, online) => course::drills(model, online),
        (ListId::Puzzles, _) => course::puzzles(model),
        (ListId::Progress(tab), _) => progress::overview(model, tab),
        (ListId::Record(activity, lists_runs), _) => progress::record(model, &activity, lists_runs),
        (_, None) => ListView::default(),
    };
    if id == ListId::Lobby {
        list.buttons.push(settings());
    }
    // A page has nothing beneath its lobby.
    if id != ListId::Lobby || !model.device.is_browser() {
        list.buttons.push(Button::new(say!(back), Command::Back).with_key(Key::Esc));
    }
    ListView { id, ..list }
}

fn settings() -> Button {
    Button::new(say!(settings), Command::ShowSettings).with_key(Key::Char('s'))
}

/// Of a page that no game server has served.
fn home_without_server(model: &Model) -> ListView {
    let entries: &[_] =
        if model.place == Place::Train { &entry::TRAINING } else { &[Bot, Versus, Lesson] };
    let mut tabs = entry::tabs(model.place);
    tabs.retain(|it| matches!(it.command, Command::ShowPlace(Place::Play | Place::Train)));
    let offline = model.device.works_offline.then(|| Text::new(say!(works_offline), Tone::Good));
    ListView {
        title: "minoduel".to_owned(),
        aside: say!(tagline).to_owned(),
        tabs,
        rows: entry::rows(model, entries, true),
        notes: offline
            .into_iter()
            .chain([Text::new(say!(page_has_no_server), Tone::Dim)])
            .collect(),
        buttons: vec![settings()],
        ..ListView::default()
    }
}

fn home(model: &Model) -> ListView {
    let entries: &[_] = match model.place {
        Place::Play => &[Bot, Join, HostGame, Lesson, More],
        Place::Train => &entry::TRAINING,
        Place::Club => &[Join, HostGame],
        Place::Watch => &[WatchServer, TvServer, Replays],
    };
    let help = Button {
        key: model.settings.keys.main_key(Binding::Help),
        ..Button::new(say!(help), Command::ShowHelp)
    };
    let notes =
        (model.place == Place::Club).then(|| Text::new(say!(club_needs_server), Tone::Plain));
    ListView {
        title: "minoduel".to_owned(),
        aside: say!(tagline).to_owned(),
        tabs: entry::tabs(model.place),
        rows: entry::rows(model, entries, true),
        notes: Vec::from_iter(notes),
        buttons: vec![
            settings(),
            help,
            Button::new(say!(quit), Command::Quit).with_key(Key::Char('q')),
        ],
        ..ListView::default()
    }
}
