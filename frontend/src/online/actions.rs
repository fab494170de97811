//! What each command does.

use minoduel_session::{RoomInfo, Session, Status, name_code::HostKey};
use minoduel_shared::{
    battle::Team,
    fields::HasFields,
    lockstep::Game,
    protocol::{
        JoinRequest, Name, OrganiserAction, PlayerId, Request, Role, RoomRequest, TournamentRequest,
    },
};

use super::{
    BotRequest, Command, Form, Menu, Online, Output, Page, Panel, ServerKind, room_form::RoomForm,
};
use crate::{Context, replay::Timeline, tournament::file_name};

fn pick_team(player: PlayerId, team: Option<Team>) -> RoomRequest {
    RoomRequest::PickTeam(player, team.map(|team| team as u8))
}

/// A match keeps the names that it began with.
fn name_in_duel(session: &Session) -> Option<Name> {
    let game = session.game()?;
    Some(game.duel()?.names()[game.seat()?].clone())
}

impl Online {
    /// A command that does not apply at this moment does nothing.
    pub fn command(&mut self, cx: Context, command: Command) {
        if command.is_lost_offline() && !self.is_connected(cx.now) {
            return;
        }
        if matches!(command, Command::Resign | Command::Leave)
            && self.session.room().is_some()
            && !self.session.is_ready()
        {
            self.log.warn(cx.now, "the server will be told when the connection is back");
        }
        let (session, current) = (&mut self.session, &mut self.current_match);
        let own_match = session.own_match().map(Game::resignation);
        match command {
            Command::Resume => {}
            Command::Back => self.back(cx),
            Command::Enter(request) => self.enter(request),
            Command::PlayBots { level, is_battle } => self.play_bots(cx, level, is_battle),
            Command::NewRoom => {
                let form = RoomForm::for_new_room(session, self.lobby.room_names());
                self.open(cx, Panel::Form(Box::new(Form::Room(Box::new(form)))));
            }
            Command::ShowRecords(tab) => self.records_tab = Some(tab),
            Command::ScrollRecords(tab, row) => self.records[tab as usize].scroll_to(row),
            Command::WatchFromHistory(id) => {
                self.wanted_replay = Some(id);
                session.fetch_replay(id);
            }
            Command::FetchReplay(id) => {
                if !self.fetched_replays.contains(&id) {
                    self.fetched_replays.push(id);
                }
                session.fetch_replay(id);
            }
            Command::Export { name, is_csv } => {
                if self.export_name.is_none() {
                    self.export_name = Some(file_name(&name, is_csv));
                    session.fetch_export(Some(name), is_csv);
                }
            }

            Command::Rename(name) => self.rename(cx.now, name),
            Command::SwitchPlayer(name) => self.switch_player(cx.now, name),
            Command::EnterCode(code) => self.enter_code(cx.now, code),
            Command::ShowNameCode => self.show_name_code(cx),
            Command::ShowPlayerMenu => self.open(cx, Panel::Menu(self.player_menu())),
            Command::GivePassword(password) => session.set_password(cx.now, password),
            Command::GiveHostKey(key) => session.set_host_key(cx.now, key),
            Command::AcceptKey => session.accept_key(cx.now),

            Command::Ready => self.ready(),
            Command::SwitchView if session.room().is_none() => self.toggle_warm_up(cx),
            Command::SwitchView if own_match.is_none() => current.toggle(),
            Command::SwitchView => {}
            Command::Resign => {
                if let Some(resignation) = own_match {
                    session.request(resignation);
                }
            }
            Command::ChooseSeat(choice) => {
                if let Some(game) = session.game_mut() {
                    current.choose_seat(game, choice);
                }
            }
            Command::EndRound => {
                if let Some(round) = session.game().map(Game::round) {
                    self.send(RoomRequest::EndRound(round));
                }
            }
            Command::PickTeam(team) => {
                if let Some(me) = session.room().map(|room| room.me.id) {
                    session.request(pick_team(me, team));
                }
            }
            Command::FillWithBots(level) => {
                self.send(RoomRequest::FillWithBots { level: level.number() })
            }
            Command::Leave if matches!(self.server, ServerKind::Private { .. }) => {
                self.outputs.push_back(Output::Back)
            }
            Command::Leave => self.send(Request::Leave),
            Command::TakeRole(role) => self.send(RoomRequest::TakeRole(role)),
            Command::AcceptQueueOffer => {
                if let Some(full) = session.room().and_then(|info| self.room.open_offer(info)) {
                    let request = JoinRequest::new(Some(full.name.clone()), Role::Play);
                    self.enter(request);
                }
            }
            Command::Chat(line) => {
                if self.is_connected(cx.now) {
                    self.send(RoomRequest::Chat(line));
                } else {
                    self.keep_unsent(line);
                }
            }
            Command::AddBot(level) => self.send(RoomRequest::AddBot { level: level.number() }),
            Command::ChangeBot(bot, level) => {
                session.request(RoomRequest::Kick(bot));
                self.bot_request = Some(BotRequest::Replace(bot, level));
            }
            Command::Kick(player) => self.send(RoomRequest::Kick(player)),
            Command::Configure { setup, handicaps, teams } => {
                for (player, handicap) in handicaps {
                    session.request(RoomRequest::SetHandicap(player, handicap.changes()));
                }
                session.request(RoomRequest::Configure(setup));
                for (player, team) in teams {
                    session.request(pick_team(player, team));
                }
            }
            Command::ShowChat if own_match.is_some() => {
                self.log.announce(cx.now, "players chat between matches")
            }
            Command::ShowChat => self.open(cx, Panel::Chat),
            Command::HandOver(player) => self.send(RoomRequest::HandOver(player)),
            Command::NextOpponent => {
                self.bot_request = None;
                self.send(Request::NextOpponent);
            }

            Command::Host(action) => self.send(Request::Host(action)),
            Command::NewTournament => {
                self.open(cx, Panel::Form(Box::new(Form::for_new_tournament())))
            }
            Command::CreateTournament(name, setup) => {
                self.send(TournamentRequest::create(name, setup))
            }
            Command::OpenTournament(name, intent) => self.open_tournament(name, intent),
            Command::CloseTournament => self.close_tournament(),
            Command::ShowTab(tab) => self.show_tab(tab),
            Command::Withdraw(name) => self.send(TournamentRequest::Withdraw(name)),
            Command::Organise(action, agreed) => self.organise(action, agreed),
            Command::WithdrawOthers(names) => {
                names
                    .into_iter()
                    .for_each(|name| self.organise(OrganiserAction::Withdraw(name), None));
            }
            Command::ShowMatchMenu(number) => self.open_menu(cx, self.match_menu(number)),
            Command::CorrectResult(number) => {
                if let Some(form) = session.tournament().and_then(|it| Form::for_score(it, number))
                {
                    self.open(cx, Panel::Form(Box::new(form)));
                }
            }
            Command::ShowEntrantMenu(name) => self.open_menu(cx, self.entrant_menu(&name)),
            Command::ShowHostMenu => self.open(cx, Panel::Menu(self.host_menu())),
            Command::ShowHostLink => {
                if let Some((url, key)) = self.server.page_url().zip(session.host_key()) {
                    self.open(cx, Panel::Invitation(HostKey(key).link(url)));
                }
            }
            Command::Show(menu) => self.open(cx, Panel::Menu(*menu)),
            Command::Ask(prompt) => self.open(cx, Panel::Prompt(prompt)),
            Command::ShowMenu => {
                let mut menu = Menu::new("Menu".to_owned(), self.menu_items());
                if self.has_board() || self.session.room().is_some() {
                    "Resume".clone_into(&mut menu.items[0].label);
                }
                self.open(cx, Panel::Menu(menu));
            }
            Command::ShowSettings => self.open(cx, Panel::Settings),
            Command::ShowHelp => self.open(cx, Panel::Help),
            Command::ShowRules => {
                if let Some(form) = RoomForm::for_room(session) {
                    self.open(cx, Panel::Form(Box::new(Form::Room(Box::new(form)))));
                }
            }
            Command::ShowInvitation => {
                let tournament = self.session.tournament().filter(|_| self.is_at_tournament());
                if let Some(url) =
                    self.server.link(tournament.map(|it| &**it.name()), self.shown_password())
                {
                    self.open(cx, Panel::Invitation(url));
                }
            }
            Command::ShowReplay | Command::ShowReview => {
                if let Some(replay) = current.last_replay().cloned() {
                    let is_duel = !replay.is_battle();
                    let own = if is_duel { name_in_duel(session) } else { None };
                    let panel =
                        if command == Command::ShowReplay { Panel::Replay } else { Panel::Review };
                    let panel = panel(Box::new(replay), own.or(current.followed()));
                    self.open(cx, panel);
                }
            }
            Command::ShowLesson => self.open(cx, Panel::Lesson),
            Command::ShowCharts => {
                if let Some(timeline) = current.last_replay().map(Timeline::of) {
                    let charts = timeline.around(current.followed().as_ref());
                    self.open(cx, Panel::Charts(Box::new(charts)));
                }
            }
        }
    }

    /// The person is going for good, so the server need not keep their place.
    pub fn give_up_place(&mut self) {
        self.send(Request::Leave);
    }

    /// Its answer comes with the request, so the id is of no use.
    pub(super) fn send(&mut self, request: impl Into<Request>) {
        self.session.request(request);
    }

    pub(super) fn enter(&mut self, request: JoinRequest) {
        self.bot_request = None;
        self.send(Request::Enter(request));
    }

    pub(super) fn open(&mut self, cx: Context, panel: Panel) {
        self.release_keys(cx);
        self.outputs.push_back(Output::Open(panel));
    }

    fn open_menu(&mut self, cx: Context, menu: Option<Menu>) {
        if let Some(menu) = menu {
            self.open(cx, Panel::Menu(menu));
        }
    }

    fn back(&mut self, cx: Context) {
        match (self.page(), self.session.status()) {
            (Page::Records, _) => self.records_tab = None,
            (Page::Waiting, Status::Online) if self.session.join_request().is_none() => {
                self.close_tournament()
            }
            (Page::Waiting, Status::Online) => self.command(cx, Command::Leave),
            _ => self.outputs.push_back(Output::Back),
        }
    }

    fn ready(&mut self) {
        if self.current_match.is_over() && self.session.room().is_some_and(RoomInfo::is_booked) {
            self.send(Request::Leave);
        } else if self.page() == Page::Match && !self.current_match.offers_rematch(&self.session) {
            if self.current_match.is_over() {
                self.current_match.toggle();
            }
        } else if let Some(room) =
            self.session.room().filter(|_| self.session.own_match().is_none())
            && let Some(seat) = room.my_seat()
        {
            self.send(RoomRequest::Ready((!seat.ready).then_some(room.state.revision)));
        }
    }
}
