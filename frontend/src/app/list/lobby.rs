//! A server's lobby: who is here, what is on, and what can be done in each of its four places.

use minoduel_shared::protocol::{Role, RoomSummary, Stage, TournamentRole, TournamentSummary};
use minoduel_words::say;

use super::{
    entry::{self, Entry},
    records::season_row,
};
use crate::{
    app::{
        command::{Command, Place},
        model::Model,
        view::{Button, ListRow, ListView},
    },
    input::Key,
    online::{Lobby, Online},
    route::Route,
    view::{Text, Tone},
    wording,
};

/// Of those who are here.
const MAX_NAMED: usize = 4;
/// The rest are in their own list.
const MAX_SEASONS: usize = 2;
const WATCH: Key = Key::Char('w');

fn room_row(room: &RoomSummary, is_for_watching: bool) -> ListRow {
    let name = &room.name;
    let button = |label, role| {
        let enter = Command::Open(Route::Room { name: Some(name.clone()), role, password: None });
        Button::new(label, enter).described(say!(labelled, label, value = name))
    };
    let (watch, has_seat) =
        (button(say!(watch), Role::Watch), room.players.len() < room.seats as usize);
    let buttons = if is_for_watching || room.is_booked {
        vec![watch.with_key(Key::Enter)]
    } else {
        let label = match room.locked {
            true => say!(enter_password),
            false if has_seat => say!(take_seat),
            false => say!(join_queue),
        };
        vec![watch.with_key(WATCH), button(label, Role::Play).with_key(Key::Enter)]
    };
    ListRow {
        key: Some(format!("room {name}")),
        label: say!(labelled, label = say!(room_named, name), value = wording::pairing(room)),
        details: vec![wording::room_details(room)],
        buttons,
        ..ListRow::default()
    }
}

fn tournament_row((summary, role): &(TournamentSummary, TournamentRole)) -> ListRow {
    let name = &summary.name;
    let button = |label, signs_up| {
        let open = Command::Open(Route::Tournament { name: name.clone(), signs_up });
        Button::new(label, open).described(say!(labelled, label, value = name))
    };
    let may_sign_up =
        summary.state == Stage::SignUp && role.entrant.is_none() && !role.is_organiser;
    let buttons = if may_sign_up || role.must_check_in {
        vec![
            button(say!(open), false).with_key(WATCH),
            button(if may_sign_up { say!(sign_up) } else { say!(check_in) }, true)
                .with_key(Key::Enter),
        ]
    } else {
        vec![button(say!(open), false).with_key(Key::Enter)]
    };
    ListRow {
        key: Some(format!("tournament {name}")),
        label: say!(tournament_named, name, is_in = role.is_in),
        details: vec![summary.details()],
        buttons,
        ..ListRow::default()
    }
}

/// How many are connected, and the first of those who have a seat.
fn who_is_here(lobby: &Lobby) -> String {
    let seated = lobby.rooms.iter().flat_map(|room| &room.players).take(MAX_NAMED);
    let (count, names) = (lobby.people, wording::list(seated));
    if names.is_empty() { say!(people_here, count) } else { say!(people_here_named, count, names) }
}

pub(super) fn view(model: &Model, online: &Online) -> ListView {
    use Entry::*;
    let (lobby, is_there) = (&online.lobby, online.is_in_lobby());
    let mut entries = match model.place {
        // On a first visit the lesson has to be in view, even on a phone.
        Place::Play if model.device.is_browser() && model.settings.name.is_none() => {
            vec![PlayNow, Lesson, Bot, NewRoom, More]
        }
        Place::Play => vec![PlayNow, Bot, NewRoom, Lesson, More],
        Place::Train => entry::TRAINING.into(),
        Place::Club => vec![NewTournament, Leaderboard, History, Past],
        Place::Watch => vec![Watch, Tv, Replays],
    };
    // Settings has all that is under the person's name, so the host does without that.
    if model.place == Place::Club {
        entries.push(if online.session().is_host() { Host } else { Player });
    }
    let open = lobby.tournaments.iter().filter(|(it, _)| !it.state.is_over());
    let mut rows: Vec<_> =
        if model.place == Place::Train { Vec::new() } else { open.map(tournament_row).collect() };
    rows.extend(entry::rows(model, &entries, true));
    match model.place {
        Place::Play => rows.extend(lobby.rooms.iter().map(|room| room_row(room, false))),
        Place::Watch => {
            rows.extend(lobby.rooms.iter().filter(|it| it.playing).map(|room| room_row(room, true)))
        }
        Place::Club => rows
            .extend(lobby.seasons().filter(|it| !it.is_closed).take(MAX_SEASONS).map(season_row)),
        Place::Train => {}
    }
    // A terminal may have been given another name for this run.
    let given = online.session().name().filter(|_| !model.device.is_browser());
    let name = given.or(model.settings.name.as_ref());
    ListView {
        title: if is_there { online.server_name() } else { say!(lobby) }.to_owned(),
        aside: if is_there && lobby.people > 0 {
            who_is_here(lobby)
        } else {
            say!(connecting).to_owned()
        },
        intro: online.session().greeting().map(str::to_owned),
        tabs: entry::tabs(model.place),
        rows,
        notes: Vec::from_iter(name.map(|name| Text::new(say!(playing_as, name), Tone::Dim))),
        ..ListView::default()
    }
}
