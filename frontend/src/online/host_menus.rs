//! What the server's host is offered.

use minoduel_shared::protocol::{HostAction, Person, Sanction};

use super::{Command, Menu, MenuItem, Online, Prompt};

fn host(label: impl Into<String>, action: HostAction) -> MenuItem {
    MenuItem::new(label, Command::Host(action))
}

fn submenu(label: impl Into<String>, menu: Menu) -> MenuItem {
    MenuItem::new(label, Command::Show(Box::new(menu)))
}

fn person_menu(Person { name, is_here, sanctions }: &Person) -> Menu {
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
    Menu::new(name.to_string(), items.collect())
}

pub(super) fn people_menu(people: &[Person]) -> Menu {
    let item = |person: &Person| {
        let states: String =
            person.sanctions.iter().map(|it| format!(", {}", it.participle())).collect();
        submenu(format!("{}{states}", person.name), person_menu(person))
    };
    let lines = Vec::from_iter(people.is_empty().then(|| "Nobody else is here.".to_owned()));
    Menu { lines, ..Menu::new("People".to_owned(), people.iter().map(item).collect()) }
}

impl Online {
    /// The way to the host's menu, for the host.
    pub fn host_item(&self) -> Option<MenuItem> {
        self.session.is_host().then(|| MenuItem::new("Host", Command::ShowHostMenu))
    }

    pub(super) fn host_menu(&self) -> Menu {
        let mut items = vec![
            host("People", HostAction::ListPeople),
            MenuItem::new("Announce", Command::Ask(Prompt::Announcement)),
        ];
        let rooms = match self.session.room() {
            Some(room) => {
                items.extend(
                    (!room.is_mine() && !room.is_booked())
                        .then(|| host("Take over this room", HostAction::TakeRoom)),
                );
                vec![room.name.clone()]
            }
            None => self.lobby.room_names(),
        };
        let closings = rooms
            .into_iter()
            .map(|name| host(format!("Close {name}"), HostAction::CloseRoom(name)));
        let lines = vec!["Its match is called off, and everyone leaves it.".to_owned()];
        let closing = Menu { lines, ..Menu::new("Close a room".to_owned(), closings.collect()) };
        items.extend((closing.items.len() > 1).then(|| submenu("Close a room", closing)));
        items.extend(
            self.server
                .page_url()
                .map(|_| MenuItem::new("Host in a browser", Command::ShowHostLink)),
        );
        Menu::new("Host".to_owned(), items)
    }
}
