//! The screens that are lists. Each is a function from what the app knows to a view.

mod entry;
mod lobby;
mod records;
mod replays;
mod servers;
mod solo_modes;

use self::entry::Entry;
pub(super) use self::lobby::wide_lobby;
use super::{
    command::{Command, ListId},
    model::Model,
    view::{Button, ListView},
};
use crate::{
    input::{Binding, Key},
    online::Online,
};

pub(super) fn view(id: ListId, model: &Model, online: Option<&Online>) -> ListView {
    let mut list = match (id, online) {
        (ListId::Home, _) => return home(model),
        (ListId::Servers(role), _) => servers::view(model, role),
        (ListId::Lobby, Some(online)) => lobby::view(model, online),
        (ListId::More, _) => entry::list(
            "More",
            model,
            &[
                Entry::Bot,
                Entry::Battle,
                Entry::Solo,
                Entry::Practice,
                Entry::Replays,
                Entry::Tv,
                Entry::Settings,
            ],
        ),
        (ListId::Records(tab), Some(online)) => records::view(online, tab, usize::MAX),
        (ListId::SoloModes(options), _) => solo_modes::view(model, options),
        (ListId::Replays, _) => replays::view(model),
        (ListId::Lobby | ListId::Records(_), None) => ListView::default(),
    };
    list.buttons.push(Button::new("Back", Command::Back).with_key(Key::Esc));
    ListView { id, ..list }
}

fn home(model: &Model) -> ListView {
    use Entry::*;
    let entries = [
        Bot,
        Battle,
        HostGame,
        Join,
        WatchServer,
        Solo,
        Practice,
        Lesson,
        Browser,
        Replays,
        Settings,
        Quit,
    ];
    let help = Button {
        key: model.settings.keys.main_key(Binding::Help),
        ..Button::new("Keys", Command::ShowHelp)
    };
    ListView {
        aside: "a falling-block duel that anyone can host".to_owned(),
        buttons: vec![help, Button::new("Quit", Command::Quit).with_key(Key::Char('q'))],
        ..entry::list("minoduel", model, &entries)
    }
}
