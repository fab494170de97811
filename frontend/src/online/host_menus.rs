//! What the server's host is offered.

use minoduel_session::Session;
use minoduel_shared::protocol::{HostAction, Name, Person, Sanction, TvChoice};
use minoduel_words::say;
use strum::VariantArray;

use super::{
    command::{Command, Menu, MenuItem},
    lobby::Lobby,
    prompt::Prompt,
    server_kind::ServerKind,
};
use crate::wording;

fn host(label: impl Into<String>, action: HostAction) -> MenuItem {
    MenuItem::new(label, Command::Host(action))
}

fn submenu(label: impl Into<String>, menu: Menu) -> MenuItem {
    MenuItem::new(label, Command::Show(Box::new(menu)))
}

/// A ban reaches further than its one player, so it is asked about first.
fn imposition(sanction: Sanction, name: &Name) -> Command {
    let command = Command::Host(HostAction::Impose(sanction, name.clone()));
    if sanction != Sanction::Ban {
        return command;
    }
    Menu::question(say!(ban_question, name), Some(say!(ban_cost)), say!(ban_yes), command)
}

fn tv_menu(session: &Session) -> Option<Menu> {
    let welcome = session.welcome()?;
    let mut items: Vec<_> =
        TvChoice::VARIANTS.iter().map(|&it| host(it.label(), HostAction::SetTv(it))).collect();
    if session.password().is_some() {
        let shows = welcome.shows_password;
        items.push(host(say!(tv_password, shows), HostAction::ShowPassword(!shows)));
    }
    let lines = vec![say!(done_tv_set, choice = welcome.tv.label())];
    Some(Menu { lines, ..Menu::new(say!(tv_choose).to_owned(), items) })
}

fn person_menu(Person { name, is_here, sanctions, kept_out_by }: &Person) -> Menu {
    let all = [
        (Sanction::Mute, say!(mute), say!(unmute)),
        (Sanction::Kick, say!(kick), say!(unkick)),
        (Sanction::Ban, say!(ban), say!(unban)),
    ];
    let items = all.into_iter().filter_map(|(sanction, impose, lift)| {
        match sanctions.contains(&sanction) {
            true => Some(host(lift, HostAction::Lift(sanction, name.clone()))),
            false => (*is_here || sanction != Sanction::Kick)
                .then(|| MenuItem::new(impose, imposition(sanction, name))),
        }
    });
    let mut menu = Menu::new(name.to_string(), items.collect());
    match kept_out_by {
        Some(banned) => {
            menu.lines.push(say!(kept_out_help, banned));
            menu.items.insert(1, host(say!(let_in), HostAction::Lift(Sanction::Ban, name.clone())));
        }
        None => menu.items.extend([
            host(say!(make_recovery_code), HostAction::Recover(name.clone())),
            MenuItem::new(say!(profile), Command::ShowProfile(name.clone())),
        ]),
    }
    menu
}

pub(super) fn people_menu(people: &[Person]) -> Menu {
    let item = |person: &Person| {
        let states = person.sanctions.iter().map(|it| it.participle());
        let kept_out = person.kept_out_by.as_ref().map(|_| say!(kept_out));
        submenu(
            wording::list([&*person.name].into_iter().chain(states).chain(kept_out)),
            person_menu(person),
        )
    };
    let lines = Vec::from_iter(people.is_empty().then(|| say!(nobody_else).to_owned()));
    Menu { lines, ..Menu::new(say!(people_title).to_owned(), people.iter().map(item).collect()) }
}

/// The way to the host's menu, for the host.
pub(super) fn host_item(session: &Session) -> Option<MenuItem> {
    session.is_host().then(|| MenuItem::new(say!(host_tools), Command::ShowHostMenu))
}

pub(super) fn host_menu(session: &Session, server: &ServerKind, lobby: &Lobby) -> Menu {
    let mut items = vec![
        host(say!(people_title), HostAction::ListPeople),
        MenuItem::new(say!(announce), Command::Ask(Prompt::Announcement)),
        MenuItem::new(say!(make_recovery_code), Command::Ask(Prompt::Recover)),
    ];

    items.extend(tv_menu(session).map(|menu| submenu(say!(tv_choose), menu)));
    let rooms = match session.room() {
        Some(room) => {
            if !room.is_mine() && !room.is_booked() {
                items.push(host(say!(take_room), HostAction::TakeRoom));
            }
            vec![room.name.clone()]
        }
        None => lobby.room_names(),
    };
    let closings = rooms
        .into_iter()
        .map(|name| host(say!(close_room_named, name), HostAction::CloseRoom(name)));
    let lines = vec![say!(close_room_help).to_owned()];
    let closing = Menu { lines, ..Menu::new(say!(close_room).to_owned(), closings.collect()) };
    if closing.items.len() > 1 {
        items.push(submenu(say!(close_room), closing));
    }
    if !server.is_private() {
        items.push(MenuItem::new(say!(host_in_browser), Command::ShowHostLink));
    }
    Menu::new(say!(host_tools).to_owned(), items)
}
