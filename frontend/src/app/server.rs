//! Between the app and its visit to a server: who a command needs the person to be, and what the
//! visit asks for in its turn.

use minoduel_session::{Session, Status};
use minoduel_shared::{
    engine::Rules,
    fields::HasFields,
    protocol::{JoinRequest, Name, Request, Role, RoomSetup, Who},
};
use minoduel_words::say;

use super::{
    App,
    command::{self, FileKind, ListId},
    dialog::{Dialog, Prompt, Scope},
    effect::{Effect, Need},
    list,
    questions::your_turn,
    screen::{Screen, StoredReplay},
    view::DialogView,
};
use crate::{
    online::{self, Command, Cue, Intent, Naming, Output, Panel, PromptForm, roster_command},
    route::Route,
};

fn need(command: &Command, session: &Session) -> Option<Need> {
    let is_anonymous = session.who().name().is_none();
    match command {
        Command::Enter(JoinRequest { role: Role::Watch, .. }) => Some(Need::Nothing),
        Command::NewRoom
        | Command::NewTournament(_)
        | Command::NewSeason
        | Command::SignUp(_)
        | Command::OpenTournament(_, Intent::SignUp) => Some(Need::Name),
        Command::Enter(_) | Command::NextOpponent | Command::BattleBots(_) => Some(Need::Place),
        Command::TakeRole(Role::Play) | Command::Chat(_) if is_anonymous => Some(Need::Place),
        _ => None,
    }
}

impl App {
    /// Gives a command as it is.
    pub(super) fn send(&mut self, command: Command) {
        if let Some(online) = &mut self.online {
            online.command(self.model.context(), command);
        }
    }

    /// Gives a command as whoever it takes, after asking for a name if it needs one.
    pub(super) fn request(&mut self, command: Command) {
        match (self.session().map(|session| need(&command, session)), command) {
            (_, Command::Ask(prompt)) => self.open_panel(Panel::Prompt(prompt)),
            (_, Command::ListPlayers) => self.model.emit(Effect::ListPlayers),
            (_, Command::Show(menu)) => self.open_panel(Panel::Menu(*menu)),
            (_, Command::Rename(name)) => self.rename(name),
            (_, Command::ShowProfile(name)) => {
                self.push(Screen::List(ListId::Profile(name, Default::default())))
            }
            (_, Command::ShowSeason(name)) => {
                self.push(Screen::List(ListId::Season(name, Default::default())))
            }
            (_, Command::ShowHistory(filter)) => {
                if let Screen::List(ListId::History(_)) = self.top() {
                    self.pop();
                }
                self.push(Screen::List(ListId::History(filter)));
            }
            (_, Command::ChooseRoster) => {
                self.press(command::Command::ChooseFile(FileKind::Roster))
            }
            (None, Command::SwitchPlayer(name)) => self.save_name(name, Naming::Switched),
            (None, _) => {}
            (Some(Some(need)), command) => self.identify(need, command),
            (Some(None), command) => {
                match command {
                    Command::PlaceBot(_, level) => self.model.set_bot_level(level),
                    Command::Configure { ref setup, .. } => self.remember_bots_rules(setup),
                    Command::Leave | Command::CloseTournament => self.model.emit(Effect::LeftPlace),
                    // Its page comes into view only outside a room.
                    Command::CreateTournament(..)
                        if self.session().is_some_and(|it| it.room().is_some()) =>
                    {
                        self.leave_place()
                    }
                    Command::CreateTournament(..) => self.raise_server(),
                    Command::SwitchPlayer(_) | Command::EnterCode(_) if !self.is_live() => {
                        self.leave_place()
                    }
                    _ => {}
                }
                self.send(command);
            }
        }
    }

    pub(super) fn open_roster(&mut self, name: &str, contents: Result<String, String>) {
        let is_organiser =
            self.session().and_then(Session::tournament).is_some_and(|it| it.role.is_organiser);
        let text = if is_organiser && !self.is_live() {
            contents
        } else {
            Err(say!(roster_needs_tournament).to_owned())
        };
        self.dialogs.close(&mut self.model);
        match text.and_then(|text| roster_command(&text)) {
            Ok(command) => self.request(command),
            Err(why) => self.model.tell(&say!(labelled, label = name, value = why)),
        }
    }

    fn remember_bots_rules(&mut self, setup: &RoomSetup) {
        if self.online().is_some_and(|it| it.is_against_bots())
            && let Some(Ok(rules)) = setup.rules.as_ref().map(Rules::from_fields)
        {
            self.model.change_settings(|it| it.bot.set_rules(&rules));
        }
    }

    fn identify(&mut self, need: Need, command: Command) {
        // Bots will play a guest.
        let needs_name = need != Need::Nothing && !matches!(command, Command::BattleBots(_));
        if needs_name && self.model.settings.name.is_none() {
            let unsent = if let Command::Chat(line) = &command { Some(line.clone()) } else { None };
            self.open(Dialog { unsent, ..Dialog::form(Prompt::name(command)).within(Scope::Link) });
        } else {
            self.model.emit(Effect::Identify(need, command));
        }
    }

    /// The connection may be a new one, which is not yet back in the room.
    pub(super) fn approved(&mut self, command: Command) {
        let Some(session) = self.session() else { return };
        match (command, session.current_request()) {
            (Command::Chat(line), _) => self.waiting_line = Some(line),
            (Command::TakeRole(role), Some(request)) => {
                let room = session.room().map(|room| room.name.clone()).or(request.room.clone());
                self.send(Command::Enter(JoinRequest { room, role, ..request }));
            }
            (Command::NextOpponent, _) => {
                self.raise_server();
                self.send(Command::NextOpponent);
            }
            (command, _) => self.send(command),
        }
    }

    pub(super) fn offer_to_move(&mut self, room: Option<Name>, command: Command) {
        if let Command::Chat(line) = command {
            self.model.emit(Effect::RestoreChat(line.to_string()));
        }
        let text = say!(other_tab_has_place, room = room.as_deref().unwrap_or(say!(a_room)));
        self.open(Dialog::question(
            say!(move_here_question),
            &text,
            [say!(cancel), say!(move_here)],
            command::Command::MovePlaceHere,
        ));
    }

    pub(super) fn rename(&mut self, name: Name) {
        match self.session().map(|session| (session.who(), session.is_ready())) {
            // The settings follow once the server has granted it.
            Some((Who::Person(_), true)) => self.send(Command::Rename(name)),
            Some((Who::Guest(_), _)) => {
                self.save_name(name.clone(), Naming::Chosen);
                self.send(Command::Rename(name));
            }
            _ => self.save_name(name, Naming::Chosen),
        }
    }

    fn save_name(&mut self, name: Name, naming: Naming) {
        self.model.settings.name = Some(name.clone());
        self.model.emit(Effect::SaveName(name, naming));
    }

    /// With `keeps_place`, the server holds the person's seat for them to come back to.
    pub(super) fn disconnect(&mut self, keeps_place: bool) {
        let Some(online) = self.online.take() else { return };
        let mut session = Box::new(online.into_session());
        if !keeps_place {
            session.request(Request::Leave);
        }
        self.dialogs.interrupt(false);
        self.model.emit(Effect::Disconnect { session, keeps_place });
    }

    pub(super) fn advance_server(&mut self) {
        self.send_waiting_line();

        let Some(online) = &mut self.online else { return };
        online.advance(self.model.context());
        if let Some(Screen::List(id)) = self.screens.last() {
            list::refresh(id, self.model.now, online);
        }
        while let Some(output) = self.online.as_mut().and_then(online::Online::poll_output) {
            self.follow(output);
        }
    }

    fn send_waiting_line(&mut self) {
        let Some(session) = self.online.as_ref().map(online::Online::session) else { return };
        let is_on_its_way = session.room().is_some()
            && matches!(session.status(), Status::Connecting | Status::Online);
        match self.waiting_line.take_if(|_| session.is_in_room() || !is_on_its_way) {
            Some(line) if session.is_in_room() => self.send(Command::Chat(line)),
            Some(line) => {
                self.warn(say!(not_sent_no_room));
                self.model.emit(Effect::RestoreChat(line.to_string()));
            }
            None => {}
        }
    }

    fn follow(&mut self, output: Output) {
        let effect = match output {
            Output::Open(panel) => return self.open_panel(panel),
            Output::CloseDialog => {
                self.dialogs.interrupt(self.session().is_some_and(Session::has_failed));
                Effect::CloseChat
            }
            Output::Cue(cue) => {
                match cue {
                    Cue::MatchStarted => {
                        self.model.notice = None;
                        self.clear_the_way();
                    }
                    Cue::YourTurn => self.call_to_the_room(),
                }
                Effect::Alert(cue)
            }
            Output::Called(command) => {
                self.clear_the_way();
                return self.request(command);
            }
            Output::LoadSecrets(query) => Effect::LoadSecrets(query),
            Output::SaveSecrets(accepted) => Effect::SaveSecrets(accepted),
            Output::Named(name, naming) => Effect::SaveName(name, naming),
            Output::ReplayFetched { id, bytes } => return self.replay_fetched(id, bytes),
            Output::Drill { name, text } => return self.open_club_drill(&name, text),
            // A TV would keep every match of every evening.
            Output::SaveReplay(_) if self.online().is_some_and(online::Online::is_tv) => return,
            Output::SaveReplay(bytes) => return self.save_replay(bytes),
            Output::Exported { file_name, text } => {
                Effect::Download { name: file_name, bytes: text.into_bytes() }
            }
            Output::ShareText(text) => {
                let view = DialogView { text: Some(text.clone()), ..DialogView::default() };
                self.open(Dialog::info(say!(export_text), Vec::new(), view));
                Effect::Copy(text)
            }
            Output::SeasonCreated(name) => return self.request(Command::ShowSeason(name)),
            Output::Report(report) => Effect::Log(format!(
                "checksum {:016x}, desyncs {}, waited {} ms",
                report.checksum,
                report.desyncs,
                report.waited.as_millis()
            )),
            Output::ChatUnsent(line) => Effect::RestoreChat(line.to_string()),
            Output::RememberServer => Effect::RememberServer,
            Output::Back => return self.close_server(),
            Output::Finished => {
                self.close_server();
                Effect::Quit
            }
        };
        self.model.emit(effect);
    }

    /// What was being filled in waits behind the call, and all else is closed.
    fn call_to_the_room(&mut self) {
        self.dialogs.close_within(&[Scope::Aside, Scope::Quit]);
        self.raise_server();
        self.model.emit(Effect::CloseChat);
        if self.has_dialog()
            && self.session().and_then(Session::room).is_some_and(|it| it.is_my_turn())
        {
            self.open(your_turn());
        }
    }

    /// The person's match comes over everything.
    fn clear_the_way(&mut self) {
        self.dialogs.close_all(&mut self.model);
        self.raise_server();
        self.model.emit(Effect::CloseChat);
    }

    fn open_panel(&mut self, panel: Panel) {
        let game = self.session().and_then(Session::game).filter(|game| game.is_recorded());
        let stored = game.map(|game| StoredReplay { id: game.id(), tick: None });
        match panel {
            Panel::Menu(menu) => self.open(Dialog::server_menu(menu)),
            Panel::Chat => {
                self.cover();
                self.model.emit(Effect::OpenChat);
            }
            Panel::Prompt(prompt) => self.open(Dialog::form(Box::new(PromptForm::new(prompt)))),
            Panel::Form(form) => self.open(Dialog::form(form)),
            Panel::Link(link) => self.open(Dialog::link(link)),
            Panel::StoredReplay(id) => self.open_route(Route::Replay { id, tick: None }),
            Panel::Replay(replay, followed) => self.watch(*replay, stored, followed, false),
            Panel::Review(replay, followed) => self.watch(*replay, stored, followed, true),
            Panel::Charts(timeline) => self.open(Dialog::charts(&timeline)),
            Panel::Settings => self.open_settings(),
            Panel::Help => self.open_help(),
        }
    }
}
