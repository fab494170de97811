//! What each command does, and which of them a menu offers.

use minoduel_shared::{
    bot::Level,
    fields::HasFields,
    protocol::{ClientMessage, JoinRequest, Role},
};

use super::{Command, MenuItem, Online, Output, Page, Panel, Records, RoomForm, ServerKind};
use crate::{Context, session::Status};

impl Online {
    /// A command that does not apply at this moment does nothing.
    pub fn command(&mut self, cx: Context, command: Command) {
        let (session, current) = (&mut self.session, &mut self.current_match);
        let own_match = session.own_match().map(|game| game.confirmed.id());
        match command {
            Command::Resume => {}
            Command::Back => self.back(cx),
            Command::Enter(request) => session.send(ClientMessage::Enter(request)),
            Command::NewRoom => {
                let form = RoomForm::for_new_room(session.name());
                self.open(cx, Panel::RoomForm(Box::new(form)));
            }
            Command::ShowRecords(tab) => self.records = Some(Records::new(tab)),
            Command::ScrollRecords(row) => {
                if let Some(records) = &mut self.records {
                    records.scrolled_to = row;
                }
            }
            Command::WatchFromHistory(id) => {
                self.wanted_replay = Some(id);
                session.fetch_replay(id);
            }

            Command::Ready => self.ready(),
            Command::SwitchView if own_match.is_none() => current.toggle(),
            Command::SwitchView => {}
            Command::Resign => {
                if let Some(id) = own_match {
                    session.send(ClientMessage::Resign(id));
                }
            }
            Command::Leave if matches!(self.server, ServerKind::Private { .. }) => {
                self.outputs.push_back(Output::Back)
            }
            Command::Leave => session.send(ClientMessage::Leave),
            Command::TakeRole(role) => session.send(ClientMessage::TakeRole(role)),
            Command::AcceptQueueOffer => {
                if let Some(full) = session.room().and_then(|info| self.room.open_offer(info)) {
                    session.send(ClientMessage::Enter(JoinRequest::new(
                        Some(full.name.clone()),
                        Role::Play,
                    )));
                }
            }
            Command::Chat(line) => session.send(ClientMessage::Chat(line)),
            Command::AddBot(level) => session.send(ClientMessage::AddBot { level: level.number() }),
            Command::Kick(name) => session.send(ClientMessage::Remove(name)),
            Command::Configure { setup, handicaps } => {
                for (seat, handicap) in handicaps {
                    session.send(ClientMessage::SetHandicap {
                        seat: seat.into(),
                        handicap: handicap.changes(),
                    });
                }
                session.send(ClientMessage::Configure(setup));
            }

            Command::ShowChat if own_match.is_some() => {
                self.log.announce(cx.now, "players chat between matches")
            }
            Command::ShowChat => self.open(cx, Panel::Chat),
            Command::ShowMenu => self.open(cx, Panel::Menu(self.menu())),
            Command::ShowKickMenu => self.open(cx, Panel::Menu(self.kick_menu())),
            Command::ShowSettings => self.open(cx, Panel::Settings),
            Command::ShowHelp => self.open(cx, Panel::Help),
            Command::ShowRules => {
                if let Some(form) = session.room().map(RoomForm::for_room) {
                    self.open(cx, Panel::RoomForm(Box::new(form)));
                }
            }
            Command::ShowInvitation => {
                if let Some(url) = self.server.page_url() {
                    self.open(cx, Panel::Invitation(url.to_owned()));
                }
            }
            Command::ShowReplay | Command::ShowCharts => {
                let panel =
                    if command == Command::ShowReplay { Panel::Replay } else { Panel::Charts };
                if let Some(replay) = current.last_replay().cloned() {
                    self.open(cx, panel(Box::new(replay)));
                }
            }
        }
    }

    /// The person is going for good, so the server need not keep their place.
    pub fn give_up_place(&mut self) {
        self.session.send(ClientMessage::Leave);
    }

    pub(super) fn open(&mut self, cx: Context, panel: Panel) {
        self.release_keys(cx);
        self.outputs.push_back(Output::Open(panel));
    }

    fn back(&mut self, cx: Context) {
        match (self.page(), self.session.status()) {
            (Page::Records, _) => self.records = None,
            (Page::Waiting, Status::Online) => self.command(cx, Command::Leave),
            _ => self.outputs.push_back(Output::Back),
        }
    }

    fn ready(&mut self) {
        if self.page() == Page::Match && !self.current_match.offers_rematch(&self.session) {
            if self.current_match.is_over() {
                self.current_match.toggle();
            }
        } else if let Some(room) =
            self.session.room().filter(|_| self.session.own_match().is_none())
            && let Some(seat) = room.my_seat()
        {
            self.session.send(ClientMessage::Ready((!seat.ready).then_some(room.state.revision)));
        }
    }

    fn menu(&self) -> Vec<MenuItem> {
        let mut items = vec![("Resume", Command::Resume)];
        if self.session.own_match().is_some() {
            items.extend([("Resign", Command::Resign), ("Leave", Command::Leave)]);
        } else if let Some(room) = self.session.room() {
            items.push(match room.my_role() {
                Role::Play => ("Only watch", Command::TakeRole(Role::Watch)),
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

    fn kick_menu(&self) -> Vec<MenuItem> {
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
}
