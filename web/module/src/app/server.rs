//! The socket's news, and what the session asks of the page.

use minoduel_frontend::online::{Command, Cue, Output, Panel};
use minoduel_session::Status;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{App, dialogs::Dialog};
use crate::{address::Address, secrets, storage::Scope, view::Request};

const NOT_AN_ANSWER: &str = "something other than the server answered";

/// Where the page came from.
pub(super) struct About {
    /// The address to give to others.
    url: String,
    version: String,
    /// The server's version, if it is another.
    newer: Option<String>,
}

impl About {
    pub fn new(url: String, version: String) -> Self {
        Self { url, version, newer: None }
    }

    pub fn link(&self, address: &Address) -> String {
        format!("{}{address}", self.url).trim_end_matches('#').to_owned()
    }
}

#[derive(Deserialize)]
struct Answer {
    version: String,
    run: String,
    url: Option<String>,
}

#[wasm_bindgen]
impl App {
    /// Takes the answer to `page/about`, which comes before each socket.
    #[wasm_bindgen(js_name = serverAnswered)]
    pub fn server_answered(&mut self, text: &str) {
        let Ok(Answer { version, run, url }) = serde_json::from_str(text) else {
            return self.connection.closed(self.now, NOT_AN_ANSWER.to_owned());
        };
        if let Some(url) = url {
            self.about.url = url;
        }
        if version != self.about.version {
            self.about.newer = Some(version);
            // The page that this one reloads as will say that the server has restarted.
            return;
        }
        let has_restarted =
            self.storage.load::<String>(Scope::Tab, "run").is_some_and(|before| before != run);
        self.storage.save(Scope::Tab, "run", &run);
        if has_restarted && !self.is_tv && self.connection.session().join_request().is_some() {
            self.tell("the server was restarted");
        }
    }

    #[wasm_bindgen(js_name = socketOpened)]
    pub fn socket_opened(&mut self) {
        self.connection.opened();
    }

    pub fn receive(&mut self, frame: &[u8]) {
        self.connection.receive(self.now, frame);
    }

    #[wasm_bindgen(js_name = socketClosed)]
    pub fn socket_closed(&mut self, reason: String) {
        self.connection.closed(self.now, reason);
    }

    #[wasm_bindgen(js_name = nextFrame)]
    pub fn next_frame(&mut self) -> Option<Vec<u8>> {
        self.connection.next_frame()
    }
}

impl App {
    pub(super) fn command(&mut self, command: Command) {
        self.connection.online.command(self.settings.context(self.now), command);
    }

    /// A solo game, practice or a replay is not cut short for it.
    pub(super) fn reload_if_outdated(&mut self) {
        let is_free = self.solo.is_none() && self.viewer.is_none() && self.practice.is_none();
        let Some(version) = self.about.newer.take_if(|_| is_free) else { return };
        // If a cache on the way keeps giving the old page, reloading again would never end.
        let is_first_try = self
            .storage
            .load::<String>(Scope::Tab, "reloaded_for")
            .is_none_or(|tried| tried != version);
        if is_first_try && self.storage.save(Scope::Tab, "reloaded_for", &version) {
            self.requests.push(Request::Reload);
        } else {
            self.tell("the server has another version of this page; reload it");
        }
    }

    pub(super) fn advance_online(&mut self) {
        let session = self.connection.session();
        let is_on_its_way = session.room().is_some()
            && matches!(session.status(), Status::Connecting | Status::Online);
        match self.waiting_line.take_if(|_| session.is_in_room() || !is_on_its_way) {
            Some(line) if session.is_in_room() => self.command(Command::Chat(line)),
            Some(line) => {
                self.connection
                    .online
                    .warn(self.now, "that was not sent, as you are not in the room");
                self.restore_chat(&line);
            }
            None => {}
        }
        // Secrets that are given can fail the session, which is news in its turn.
        loop {
            self.connection.online.advance(self.settings.context(self.now));
            let Some(output) = self.connection.online.poll_output() else { return };
            self.carry_out(output);
        }
    }

    fn carry_out(&mut self, output: Output) {
        match output {
            Output::Open(panel) => self.open_panel(panel),
            Output::CloseDialog => self.clear_dialog(),
            Output::Cue(cue) => {
                if cue == Cue::MatchStarted {
                    self.close_dialog();
                    self.notice = None;
                }
                (self.viewer, self.practice) = (None, None);
                self.requests.push(Request::Alert);
            }
            Output::Called(command) => {
                self.close_dialog();
                (self.solo, self.viewer, self.practice) = (None, None, None);
                self.request(command);
            }
            Output::LoadSecrets(query) => self.give_secrets(&query),
            Output::SaveSecrets(accepted) => secrets::save(&mut self.storage, &accepted),
            Output::Named(name, naming) => self.named(name, naming),
            Output::ReplayFetched { id, bytes } => self.replay_fetched(id, bytes),
            Output::Exported { file_name, text } => {
                self.requests.push(Request::Download { name: file_name, bytes: text.into_bytes() })
            }
            Output::Report(report) => {
                let (checksum, desyncs, waited) = (report.checksum, report.desyncs, report.waited);
                let waited = waited.as_millis();
                self.requests.push(Request::Log {
                    text: format!(
                        "checksum {checksum:016x}, desyncs {desyncs}, waited {waited} ms"
                    ),
                });
            }
            Output::ChatUnsent(line) => self.restore_chat(&line),
            Output::Back => self.go(Address::Lobby),
            // A page has one server, no folder of replays, and no number of matches to stay for.
            Output::SaveReplay(_) | Output::RememberServer | Output::Finished => {}
        }
    }

    fn open_panel(&mut self, panel: Panel) {
        let stored = self
            .connection
            .session()
            .game()
            .filter(|game| game.is_recorded())
            .map(|game| game.id());
        match panel {
            Panel::Menu(menu) => self.open(Dialog::Menu(menu)),
            Panel::Chat => self.requests.push(Request::FocusChat),
            Panel::Prompt(prompt) => {
                let text = prompt.initial_text();
                self.open(Dialog::Prompt(prompt, text))
            }
            Panel::Form(form) => self.open(Dialog::Form(form, Default::default())),
            Panel::Code(view) => self.show_code(view),
            Panel::Invitation(_) => self.invite(),
            Panel::Replay(replay, followed) => self.view_replay(*replay, stored, followed, false),
            Panel::Review(replay, followed) => self.view_replay(*replay, stored, followed, true),
            Panel::Lesson => self.go(Address::Lesson),
            Panel::Charts(timeline) => self.open(Dialog::charts(&timeline)),
            Panel::Settings | Panel::Help => self.open_settings(),
        }
    }
}
