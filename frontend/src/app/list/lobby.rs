//! A server's lobby: ways to play, its open tournaments and its rooms.

use minoduel_shared::protocol::{Role, RoomSummary, Stage, TournamentRole, TournamentSummary};

use super::{
    entry::{self, Entry},
    records, solo_modes,
};
use crate::{
    app::{
        command::Command,
        model::Model,
        view::{Button, Field, ListRow, ListView, LobbyView},
    },
    input::Key,
    online::{Lobby, Online, RecordsTab},
    practice::LESSON_SUMMARY,
    route::Route,
    tournament::details,
    wording,
};

/// Of each of the records, until the person asks for more.
const FIRST_RECORDS: usize = 8;
const WATCH: Key = Key::Char('w');

fn room_row(room: &RoomSummary) -> ListRow {
    let name = &room.name;
    let button = |label, role| {
        Button::new(
            label,
            Command::Open(Route::Room { name: Some(name.clone()), role, password: None }),
        )
    };
    let verb = if room.players.len() < room.seats as usize { "Take a seat" } else { "Queue" };
    let watch = button("Watch", Role::Watch).described(format!("Watch {name}"));
    let buttons = if room.is_booked {
        vec![watch.with_key(Key::Enter)]
    } else if room.locked {
        vec![
            watch.with_key(WATCH),
            button("Enter password", Role::Play)
                .described(format!("Enter password for {name}"))
                .with_key(Key::Enter),
        ]
    } else {
        vec![
            watch.with_key(WATCH),
            button(verb, Role::Play).described(format!("{verb} in {name}")).with_key(Key::Enter),
        ]
    };
    ListRow {
        key: Some(format!("room {name}")),
        label: format!("{name}: {}", wording::pairing(room)),
        details: vec![wording::room_details(room)],
        buttons,
        ..ListRow::default()
    }
}

fn tournament_row((summary, role): &(TournamentSummary, TournamentRole)) -> ListRow {
    let name = &summary.name;
    let button = |label, signs_up| {
        let open = Command::Open(Route::Tournament { name: name.clone(), signs_up });
        Button {
            is_primary: signs_up,
            ..Button::new(label, open).described(format!("{label}: {name}"))
        }
    };
    let buttons = if summary.state == Stage::SignUp && role.entrant.is_none() && !role.is_organiser
    {
        vec![button("Open", false).with_key(WATCH), button("Sign up", true).with_key(Key::Enter)]
    } else {
        vec![button("Open", false).with_key(Key::Enter)]
    };
    ListRow {
        key: Some(format!("tournament {name}")),
        label: format!("{name}{}", if role.is_in { " (you are in)" } else { "" }),
        details: vec![details(summary)],
        buttons,
        ..ListRow::default()
    }
}

fn tournament_rows(lobby: &Lobby) -> impl Iterator<Item = ListRow> {
    lobby.tournaments.iter().filter(|(it, _)| !it.state.is_over()).map(tournament_row)
}

fn population(lobby: &Lobby) -> String {
    let people = wording::count(lobby.people, "person", "people");
    format!("{people} in {}", wording::count(lobby.total, "room", "rooms"))
}

fn with_host(online: &Online, entries: &[Entry]) -> Vec<Entry> {
    let mut entries = entries.to_vec();
    if online.session().is_host() {
        entries.push(Entry::Host);
    }
    entries
}

/// All in one list.
pub(super) fn view(model: &Model, online: &Online) -> ListView {
    use {Entry::*, RecordsTab::*};
    let entries = [
        PlayNow,
        NewRoom,
        Watch,
        Records(Leaderboard),
        Records(History),
        NextOpponent,
        NewTournament,
        Records(Tournaments),
        Lesson,
        Player,
        More,
    ];
    let mut list = entry::list(online.server_name(), model, &with_host(online, &entries));
    list.rows.extend(tournament_rows(&online.lobby).chain(online.lobby.rooms.iter().map(room_row)));
    ListView {
        aside: population(&online.lobby),
        intro: online.session().greeting().map(str::to_owned),
        buttons: vec![Button::new("Watch", Watch.button().command).with_key(WATCH)],
        ..list
    }
}

/// With the solo modes and the records laid out beside the rooms. Solo play does not wait for the server.
pub(in crate::app) fn wide_lobby(model: &Model, online: &Online) -> LobbyView {
    use {Entry::*, RecordsTab::*};
    let (lobby, server, is_there) = (&online.lobby, online.server_name(), online.is_in_lobby());
    let greeting = match (online.session().greeting(), &model.settings.name) {
        _ if !is_there => "Connecting…".to_owned(),
        (Some(greeting), _) => greeting.to_owned(),
        (None, Some(name)) => format!("Welcome to {server}, {name}"),
        (None, None) => format!("Welcome to {server}"),
    };
    let titled =
        |title: &str, rows| ListView { title: title.to_owned(), rows, ..ListView::default() };
    let mut rooms = titled("Rooms", lobby.rooms.iter().map(room_row).collect());
    if rooms.rows.is_empty() {
        rooms.empty = Some("No rooms yet. Play now makes one.");
    }
    let mut solo = solo_modes::view(model, Default::default());
    solo.rows.insert(0, Practice.row(model));
    let shown = [Leaderboard, History, Tournaments]
        .into_iter()
        .filter(|&tab| tab != Tournaments || !lobby.records(tab).rows.is_empty());
    LobbyView {
        server: if is_there { server } else { "Lobby" }.to_owned(),
        greeting,
        population: if is_there { population(lobby) } else { String::new() },
        play: Button { is_primary: true, ..PlayNow.button() },
        bot: Bot.button(),
        battle: Battle.button(),
        bot_level: Field::bot_level(model.settings.bot.level()),
        lesson: Button::new(LESSON_SUMMARY, Lesson.button().command),
        others: with_host(online, &[NextOpponent, NewRoom, NewTournament, Watch, Tv, Replays])
            .into_iter()
            .map(Entry::button)
            .collect(),
        solo,
        tournaments: titled("Tournaments", tournament_rows(lobby).collect()),
        rooms,
        records: shown
            .map(|tab| {
                records::view(online, tab, lobby.records(tab).scrolled_to().max(FIRST_RECORDS))
            })
            .collect(),
    }
}
