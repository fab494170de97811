//! Which commands are offered: in a menu, or as buttons that are always in view.

use minoduel_shared::{bot::Level, protocol::Role};

use super::{Command, MenuItem, Online, Page};
use crate::wording;

impl Online {
    pub(super) fn menu(&self) -> Vec<MenuItem> {
        let mut items = vec![("Resume", Command::Resume)];
        if self.session.own_match().is_some() {
            items.extend([("Resign", Command::Resign), ("Leave", Command::Leave)]);
        } else if let Some(room) = self.session.room() {
            items.push(match room.my_role() {
                Role::Play => ("Only watch", Command::TakeRole(Role::Watch)),
                Role::Watch if room.has_free_seat() => {
                    ("Take a seat", Command::TakeRole(Role::Play))
                }
                Role::Watch => ("Queue to play", Command::TakeRole(Role::Play)),
            });
            items.push(("Rules and options", Command::ShowRules));
            if self.current_match.last_replay().is_some() {
                items.extend([
                    ("Watch the replay", Command::ShowReplay),
                    ("See the charts", Command::ShowCharts),
                ]);
            }
            if room.is_mine() {
                items.extend([
                    ("Add a bot", Command::AddBot(Level::EASY)),
                    ("Kick someone", Command::ShowKickMenu),
                ]);
            }
            items.extend([("Settings", Command::ShowSettings), ("Leave", Command::Leave)]);
        }
        items.into_iter().map(|(label, command)| MenuItem::new(label, command)).collect()
    }

    pub(super) fn kick_menu(&self) -> Vec<MenuItem> {
        let mut items = vec![MenuItem::new("Resume", Command::Resume)];
        if let Some(room) = self.session.room() {
            let names = room
                .seated()
                .map(|seat| &seat.name)
                .chain(&room.state.queue)
                .chain(&room.state.watchers);
            let others = names.filter(|&name| *name != room.me);
            items
                .extend(others.map(|name| {
                    MenuItem::new(format!("Kick {name}"), Command::Kick(name.clone()))
                }));
        }
        items
    }

    /// For a front end with buttons: the menu, and what has only a key elsewhere.
    pub fn offers(&self) -> Vec<MenuItem> {
        let mut items = Vec::new();
        if let Some(room) = self.session.room().filter(|_| self.session.own_match().is_none()) {
            let in_match = self.page() == Page::Match;
            let is_called = self.current_match.is_over() && room.my_seat().is_some();
            let ready = match in_match {
                true => self
                    .current_match
                    .rematch_label(&self.session)
                    .or(is_called.then_some("to your seat")),
                false => room.my_seat().map(|seat| if seat.ready { "not yet" } else { "ready" }),
            };
            items.extend(
                ready.map(|label| MenuItem::new(wording::capitalised(label), Command::Ready)),
            );
            items.extend(self.room.open_offer(room).map(|full| {
                MenuItem::new(
                    format!("Queue in {}: {}", full.name, wording::pairing(full)),
                    Command::AcceptQueueOffer,
                )
            }));
            let other_view = match (in_match, self.current_match.is_over()) {
                (true, _) => "Warm up",
                (false, true) => "Show the result",
                (false, false) => "Watch the match",
            };
            items.extend(
                self.session.game().map(|_| MenuItem::new(other_view, Command::SwitchView)),
            );
        }
        items.extend(self.menu().into_iter().filter(|item| item.command != Command::Resume));
        items
    }
}
