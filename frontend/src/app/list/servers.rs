//! The servers that can be found, and a field for one that cannot.

use minoduel_shared::protocol::DEFAULT_PORT;
use minoduel_words::say;

use crate::{
    app::{
        command::{Command, Purpose, Target},
        event::{FoundServer, Origin, ServerSearch, ServerStatus},
        model::Model,
        view::{Button, Field, Input, ListRow, ListView},
    },
    form::FieldId,
    input::Key,
    view::{Text, Tone},
    wording,
};

fn row(found: &FoundServer, purpose: Purpose) -> ListRow {
    let place = match found.origin {
        Origin::ThisMachine => say!(this_machine).to_owned(),
        Origin::Lan => found.address.clone(),
        Origin::Recent => say!(server_recent, address = found.address),
    };
    let connect = Button::new(
        say!(connect),
        Command::Connect(Target::Address(found.address.clone(), purpose)),
    );
    let row = ListRow {
        key: Some(found.address.clone()),
        buttons: vec![connect.with_key(Key::Enter)],
        ..ListRow::default()
    };
    match &found.status {
        Ok(ServerStatus { name, round_trip, has_password, people }) => {
            let mut details = match people {
                Some(people) => vec![say!(people, count = people)],
                None if *has_password => vec![say!(room_locked).to_owned()],
                None => Vec::new(),
            };
            details.push(say!(ping, millis = round_trip.as_millis()));
            ListRow { label: format!("{name} ({place})"), details, ..row }
        }
        Err(failure) => ListRow {
            label: place,
            details: vec![
                if failure.is_other_version {
                    say!(server_other_version)
                } else {
                    say!(server_no_answer)
                }
                .to_owned(),
            ],
            help: Some(Text::new(wording::capitalised(&failure.why), Tone::Bad)),
            ..row
        },
    }
}

fn advice(search: &ServerSearch) -> Vec<Text> {
    let mut lines = match &search.problem {
        Some(problem) => vec![Text::new(problem, Tone::Warning)],
        None => vec![
            Text::new(say!(no_server_found), Tone::Plain),
            Text::new(say!(check_firewall, port = DEFAULT_PORT), Tone::Dim),
            Text::new(say!(check_macos), Tone::Dim),
            Text::new(say!(check_subnet), Tone::Dim),
        ],
    };
    lines.push(Text::new(say!(check_address), Tone::Dim));
    lines
}

pub(super) fn view(model: &Model, purpose: Purpose) -> ListView {
    let found = &model.servers.found;
    let label = if found.is_empty() { say!(address) } else { say!(or_address) };
    ListView {
        title: match purpose {
            Purpose::Play => say!(join_game),
            Purpose::Watch => say!(watch),
            Purpose::Tv => say!(tv_mode),
        }
        .to_owned(),
        aside: say!(looking_for_servers).to_owned(),
        rows: found.iter().map(|found| row(found, purpose)).collect(),
        field: Some(Field::new(FieldId::Answer, label, "", Input::Text { placeholder: "" })),
        notes: if found.iter().all(|it| it.status.is_err()) {
            advice(&model.servers)
        } else {
            Vec::new()
        },
        ..ListView::default()
    }
}
