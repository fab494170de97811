//! The servers that can be found, and a field for one that cannot.

use minoduel_shared::protocol::{DEFAULT_PORT, Role};

use crate::{
    app::{
        command::{Command, Target},
        event::{FoundServer, Origin, ServerSearch, ServerStatus},
        model::Model,
        view::{Button, Field, Input, ListRow, ListView},
    },
    form::FieldId,
    input::Key,
    view::{Text, Tone},
    wording,
};

fn row(found: &FoundServer, role: Role) -> ListRow {
    let place = match found.origin {
        Origin::ThisMachine => "this machine".to_owned(),
        Origin::Lan => found.address.clone(),
        Origin::Recent => format!("{}, recent", found.address),
    };
    let connect =
        Button::new("Connect", Command::Connect(Target::Address(found.address.clone(), role)));
    let row = ListRow {
        key: Some(found.address.clone()),
        buttons: vec![connect.with_key(Key::Enter)],
        ..ListRow::default()
    };
    match &found.status {
        Ok(ServerStatus { name, round_trip, has_password, people }) => {
            let mut details = match people {
                Some(people) => vec![wording::count(*people, "player", "players")],
                None if *has_password => vec!["has a password".to_owned()],
                None => Vec::new(),
            };
            details.push(format!("{} ms", round_trip.as_millis()));
            ListRow { label: format!("{name} ({place})"), details, ..row }
        }
        Err(failure) => ListRow {
            label: place,
            details: vec![
                if failure.is_other_version { "another version" } else { "no answer" }.to_owned(),
            ],
            help: Some(Text::new(wording::capitalised(&failure.why), Tone::Bad)),
            ..row
        },
    }
}

fn advice(search: &ServerSearch) -> Vec<Text> {
    let firewall =
        format!("- its firewall lets in TCP {DEFAULT_PORT} (or its own port) and UDP 5353;");
    let checks = [
        &firewall,
        "- on macOS, the terminal has the Local Network permission;",
        "- it is on this subnet, and not on a guest Wi-Fi.",
        "The host's screen shows the address to type.",
    ];
    let mut lines =
        vec![Text::new("No server found yet. If one is running, check that:", Tone::Plain)];
    lines.extend(checks.map(|check| Text::new(check, Tone::Dim)));
    lines.extend(search.problem.iter().map(|problem| Text::new(problem, Tone::Warning)));
    lines
}

pub(super) fn view(model: &Model, role: Role) -> ListView {
    let found = &model.servers.found;
    let label = if found.is_empty() { "Address" } else { "Or an address" };
    ListView {
        title: if role == Role::Play { "Join a game" } else { "Watch" }.to_owned(),
        aside: "looking for servers…".to_owned(),
        rows: found.iter().map(|found| row(found, role)).collect(),
        field: Some(Field::new(FieldId::Answer, label, "", Input::Text { placeholder: "" })),
        notes: if found.iter().all(|it| it.status.is_err()) {
            advice(&model.servers)
        } else {
            Vec::new()
        },
        ..ListView::default()
    }
}
