//! What the page's buttons do.

use minoduel_frontend::online::Command;
use minoduel_shared::protocol::{Line, Role, is_forbidden};
use wasm_bindgen::prelude::*;

use super::{App, dialogs::Dialog, offers::Action};
use crate::{address::Address, view::Request};

const MORE_RECORDS: usize = 20;

#[wasm_bindgen]
impl App {
    pub fn press(&mut self, id: &str) {
        if let Some(action) = self.offers.action(id) {
            self.dialog
                .take_if(|dialog| matches!(dialog, Dialog::Menu(_) | Dialog::Question { .. }));
            self.is_new_step = true;
            self.act(action);
        }
    }

    /// If the line is not sent, it comes back in a `Request`.
    pub fn say(&mut self, text: &str) {
        match text.replace(is_forbidden, " ").parse() {
            Ok(line) => self.request(Command::Chat(line)),
            Err(_) if text.trim().is_empty() => {}
            Err(why) => {
                self.connection.online.warn(self.now, &format!("that was not sent: {why}"));
                self.requests.push(Request::RestoreChat { text: text.to_owned() });
            }
        }
    }
}

impl App {
    fn act(&mut self, action: Action) {
        match action {
            Action::Online(command) => self.ask_to_request(command),
            Action::Confirmed(command) => self.request(command),
            Action::Go(address) => self.go(address),
            Action::Resume(wish) => self.resume(wish),
            Action::Reconnect => self.connection.online.session_mut().retry(self.now),
            Action::MoreRecords(tab) => {
                self.records_shown[tab as usize] += MORE_RECORDS;
                self.command(Command::ScrollRecords(tab, self.records_shown[tab as usize]));
            }
            Action::ShowRound(round) => self.first_round = Some(round),
            Action::DismissNotice => self.notice = None,

            Action::Solo(command) => self.solo_command(command),
            Action::PauseSolo => self.lose_focus(),
            Action::Practice(command) => self.practice_command(command),
            Action::ChooseFile => self.requests.push(Request::ChooseFile),
            Action::ReplayKey(key) => self.replay_key(key),
            Action::ReviewPlayer(number) => self.with_player(|it, _| it.select_player(number)),
            Action::ReviewMistake(index) => self.with_player(|it, _| it.select_mistake(index)),
            Action::ChartReplay => self.chart_replay(),
            Action::ShareReplay => self.share_replay(),
            Action::SaveReplay => self.save_replay(),
            Action::CloseReplay => self.close_replay(),

            Action::Invite => self.invite(),
            Action::ShowSettings => self.open_settings(),
            Action::Switch(command) => self.switch(command),
            Action::Listen(binding, device) => self.listen(Some((binding, device))),
            Action::ClearBinding(binding, device) => {
                self.settings.keys.clear(&mut self.storage, binding, device)
            }
            Action::ResetBindings(device) => self.settings.keys.reset(&mut self.storage, device),
            Action::Submit => self.submit(),
            Action::CloseDialog => self.close_dialog(),
        }
    }

    /// A button is easily hit by mistake, so what loses a match is asked about.
    fn ask_to_request(&mut self, command: Command) {
        let dialog = match command {
            Command::Resign => Dialog::Question {
                title: "Resign?",
                text: match self.connection.session().game().and_then(|game| game.battle()) {
                    Some(_) => "You would be out of this round.",
                    None => "You would lose the match.",
                }
                .to_owned(),
                yes: ("Give up", Box::new(Action::Confirmed(command))),
                no: "Play on",
                loses_match: true,
            },
            Command::Leave => {
                let is_at_tournament = self.connection.online.is_at_tournament();
                let leave = if is_at_tournament {
                    Action::Confirmed(command)
                } else {
                    Action::Go(Address::Lobby)
                };
                match self.connection.session().own_match() {
                    Some(_) => self.leaving_question(leave),
                    None => return self.act(leave),
                }
            }
            Command::WatchFromHistory(id) => return self.fetch_replay(id, None),
            Command::CloseTournament => return self.go(Address::Lobby),
            Command::ShowInvitation => return self.invite(),
            Command::ShowTab(_) => {
                self.first_round = None;
                return self.command(command);
            }
            Command::AddBot(_) | Command::FillWithBots(_) | Command::ChangeBot(..) => {
                Dialog::Bot(command)
            }
            _ => return self.request(command),
        };
        self.open(dialog);
    }

    pub(super) fn restore_chat(&mut self, line: &Line) {
        self.requests.push(Request::RestoreChat { text: line.to_string() });
    }

    pub(super) fn invite(&mut self) {
        let session = self.connection.session();
        if let Some(info) =
            session.tournament().filter(|_| self.connection.online.is_at_tournament())
        {
            let link =
                self.invitation(&Address::Tournament { name: info.name().clone(), signs_up: true });
            let text = format!("Whoever opens this link signs up for {}.", info.name());
            return self.open(Dialog::link("Invite someone", vec![text], link));
        }
        let (Some(room), Some(request)) = (session.room(), session.join_request()) else { return };
        let password = request.password.clone().filter(|_| room.state.locked);
        let text = format!(
            "Whoever opens this link gets a seat in {}, or a place in its queue.{}",
            room.name,
            if password.is_some() || self.connection.online.shown_password().is_some() {
                " It has the password in it."
            } else {
                ""
            }
        );
        let link = self.invitation(&Address::Room {
            name: Some(room.name.clone()),
            role: Role::Play,
            password,
        });
        self.open(Dialog::link("Invite someone", vec![text], link));
    }
}
