//! What the server's host is offered.

use minoduel_session::Session;
use minoduel_shared::protocol::{HostAction, Person, Sanction};

use super::{
    command::{Command, Menu, MenuItem},
    lobby::Lobby,
    prompt::Prompt,
    server_kind::ServerKind,
};

const RECOVERY: &str = "Make a recovery code";

fn host(label: impl Into<String>, action: HostAction) -> MenuItem {
    MenuItem::new(label, Command::Host(action))
}

fn submenu(label: impl Into<String>, menu: Menu) -> MenuItem {
    MenuItem::new(label, Command::Show(Box::new(menu)))
}

fn person_menu(Person { name, is_here, sanctions, kept_out_by }: &Person) -> Menu {
    let all = [
        (Sanction::Mute, "Mute", "Unmute"),
        (Sanction::Kick, "Kick", "Let back in"),
        (Sanction::Ban, "Ban", "Unban"),
    ];
    let items = all.into_iter().filter_map(|(sanction, impose, lift)| {
        match sanctions.contains(&sanction) {
            true => Some(host(lift, HostAction::Lift(sanction, name.clone()))),
            false => (*is_here || sanction != Sanction::Kick)
                .then(|| host(impose, HostAction::Impose(sanction, name.clone()))),
        }
    });
    let mut menu = Menu::new(name.to_string(), items.collect());
    match kept_out_by {
        Some(banned) => {
            menu.lines
                .push(format!("They share a network or a device with {banned}, who is banned."));
            menu.items
                .insert(1, host("Let them in", HostAction::Lift(Sanction::Ban, name.clone())));
        }
        None => menu.items.push(host(RECOVERY, HostAction::Recover(name.clone()))),
    }
    menu
}

pub(super) fn people_menu(people: &[Person]) -> Menu {
    let item = |person: &Person| {
        let states: String =
            person.sanctions.iter().map(|it| format!(", {}", it.participle())).collect();
        let kept_out = if person.kept_out_by.is_some() { ", kept out" } else { "" };
        submenu(format!("{}{states}{kept_out}", person.name), person_menu(person))
    };
    let lines = Vec::from_iter(people.is_empty().then(|| "Nobody else is here.".to_owned()));
    Menu { lines, ..Menu::new("People".to_owned(), people.iter().map(item).collect()) }
}

/// The way to the host's menu, for the host.
pub(super) fn host_item(session: &Session) -> Option<MenuItem> {
    session.is_host().then(|| MenuItem::new("Host", Command::ShowHostMenu))
}

pub(super) fn host_menu(session: &Session, server: &ServerKind, lobby: &Lobby) -> Menu {
    let mut items = vec![
        host("People", HostAction::ListPeople),
        MenuItem::new("Announce", Command::Ask(Prompt::Announcement)),
        MenuItem::new(RECOVERY, Command::Ask(Prompt::Recover)),
    ];
    if let (Some(_), Some(welcome)) = (session.password(), session.welcome()) {
        items.push(match welcome.shows_password {
            true => host("Hide the password on TVs", HostAction::ShowPassword(false)),
            false => host("Show the password on TVs", HostAction::ShowPassword(true)),
        });
    }
    let rooms = match session.room() {
        Some(room) => {
            if !room.is_mine() && !room.is_booked() {
                items.push(host("Take over this room", HostAction::TakeRoom));
            }
            vec![room.name.clone()]
        }
        None => lobby.room_names(),
    };
    let closings =
        rooms.into_iter().map(|name| host(format!("Close {name}"), HostAction::CloseRoom(name)));
    let lines = vec!["Its match is called off, and everyone leaves it.".to_owned()];
    let closing = Menu { lines, ..Menu::new("Close a room".to_owned(), closings.collect()) };
    if closing.items.len() > 1 {
        items.push(submenu("Close a room", closing));
    }
    if !server.is_private() {
        items.push(MenuItem::new("Host in a browser", Command::ShowHostLink));
    }
    Menu::new("Host".to_owned(), items)
}
