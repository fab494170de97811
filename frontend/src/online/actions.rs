//! What each command does.

use minoduel_session::{RoomInfo, Session, Status, name_code::HostKey};
use minoduel_shared::{
    Time,
    battle::Team,
    fields::HasFields,
    lockstep::Game,
    protocol::{
        ExportRequest, JoinRequest, Name, OrganiserAction, PlayerId, Request, Role, RoomRequest,
        Scoring, TournamentRequest,
    },
};
use minoduel_words::say;

use super::{
    BotPlace, BotRequest, Command, Menu, Naming, Online, Output, Page, Panel, SharedLink,
    bot_request::private_room,
    forms::{BotForm, RoomForm, ScoreForm, SearchForm, SeasonForm, TournamentForm},
    host_menus::host_menu,
    links, player,
};
use crate::{Context, replay::Timeline, route::Route, warm_up::WarmUp};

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
    pub(crate) fn command(&mut self, cx: Context, command: Command) {
        if command.is_lost_offline() && !self.is_connected(cx.now) {
            return;
        }
        if matches!(command, Command::Resign | Command::Leave)
            && self.session.room().is_some()
            && !self.session.is_ready()
        {
            self.feedback.log.warn(cx.now, say!(told_later));
        }
        let (session, current) = (&mut self.session, &mut self.current_match);
        let own_match = session.own_match().map(Game::resignation);
        match command {
            Command::Resume => {}
            Command::Back => self.back(cx),
            Command::Enter(request) => self.enter(request),
            Command::BattleBots(level) => {
                self.enter(private_room(cx));
                self.room.bot_request = Some(BotRequest::Fill { level, starts: true });
            }
            Command::NewRoom => {
                let form = RoomForm::for_new_room(session, self.lobby.room_names());
                self.feedback.open(Panel::Form(Box::new(form)));
            }
            Command::WatchFromHistory(id) => self.feedback.open(Panel::StoredReplay(id)),
            Command::FetchReplay(id) => {
                if !self.fetched_replays.contains(&id) {
                    self.fetched_replays.push(id);
                }
                session.fetch_replay(id);
            }
            Command::Export(subject, format) => {
                let request = ExportRequest::new(subject, format);
                if !self.exports.contains(&request) {
                    self.exports.push(request.clone());
                    session.fetch_export(request);
                }
            }
            Command::SearchHistory(filter) => {
                self.feedback.open(Panel::Form(Box::new(SearchForm::new(filter))))
            }
            Command::NewSeason => self
                .feedback
                .open(Panel::Form(Box::new(SeasonForm::new(None, &Scoring::default())))),
            Command::EditScoring(name, scoring) => {
                self.feedback.open(Panel::Form(Box::new(SeasonForm::new(Some(name), &scoring))))
            }
            Command::Season(request) => self.send(request),

            Command::Rename(name) => {
                if !session.is_ready() {
                    self.feedback.log.warn(cx.now, say!(told_later));
                }
                session.rename(name);
            }
            Command::SwitchPlayer(_) | Command::EnterCode(_) if own_match.is_some() => {
                self.feedback.log.warn(cx.now, say!(finish_match_first))
            }
            Command::SwitchPlayer(name) => {
                session.switch_player(cx.now, name.clone());
                player::tell_name(cx.now, &mut self.feedback, name, Naming::Switched);
            }
            Command::EnterCode(code) => self.player.enter_code(cx.now, session, code),
            Command::ShowNameCode => match session.name_code() {
                Some(code) if session.is_ready() => {
                    let link = self.private_link(&Route::Name(code.clone()));
                    self.feedback.open(Panel::Link(player::name_code(code, link)));
                }
                _ => self.feedback.log.warn(cx.now, say!(no_code_for_guest)),
            },
            Command::ShowPlayerMenu => self.feedback.open(Panel::Menu(self.player.menu(session))),
            Command::GivePassword(password) => session.set_password(cx.now, password),
            Command::GiveHostKey(key) => session.set_host_key(cx.now, key),
            Command::AcceptKey => session.accept_key(cx.now),

            Command::Ready => self.ready(),
            Command::SwitchView if session.room().is_none() => {
                if let Some(info) = session.tournament() {
                    self.room.warm_up = WarmUp::new(cx, info.rules);
                    self.tournament.toggle_warm_up();
                }
            }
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
            Command::Leave if self.server.is_private() => self.feedback.push(Output::Back),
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
                    self.feedback.keep_unsent(line);
                }
            }
            Command::AskForBot(place) => {
                self.feedback.open(Panel::Form(Box::new(BotForm { place, bot: cx.bot })))
            }
            Command::PlaceBot(BotPlace::OneSeat, level) => {
                self.send(RoomRequest::AddBot { level: level.number() })
            }
            Command::PlaceBot(BotPlace::FreeSeats, level) => {
                self.send(RoomRequest::FillWithBots { level: level.number() })
            }
            Command::PlaceBot(BotPlace::InsteadOf(bot), level) => {
                session.request(RoomRequest::Kick(bot));
                self.room.bot_request = Some(BotRequest::Replace(bot, level));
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
                self.feedback.log.announce(cx.now, say!(chat_between_matches))
            }
            Command::ShowChat => self.feedback.open(Panel::Chat),
            Command::HandOver(player) => self.send(RoomRequest::HandOver(player)),
            Command::NextOpponent => {
                self.room.bot_request = None;
                self.send(Request::NextOpponent);
            }

            Command::Host(action) => self.send(Request::Host(action)),
            Command::NewTournament(season) => {
                let form = TournamentForm::new(session, &self.lobby, season);
                self.feedback.open(Panel::Form(Box::new(form)));
            }
            Command::CreateTournament(request) => self.send(request),
            Command::OpenTournament(name, intent) => self.tournament.open(session, name, intent),
            Command::SignUp(name) => session.attend(Some(name), true),
            Command::CloseTournament => self.tournament.close(session),
            Command::ShowTab(tab) => self.tournament.show_tab(tab),
            Command::ShowRound(round) => self.tournament.first_round = Some(round),
            Command::Withdraw(name) => self.send(TournamentRequest::Withdraw(name)),
            Command::Organise(action, agreed) => self.organise(action, agreed),
            Command::WithdrawOthers(names) => {
                names
                    .into_iter()
                    .for_each(|name| self.organise(OrganiserAction::Withdraw(name), None));
            }
            Command::ShowMatchMenu(number) => {
                self.open_menu(self.tournament.match_menu(&self.session, number))
            }
            Command::CorrectResult(number) => {
                if let Some(form) = session.tournament().and_then(|it| ScoreForm::new(it, number)) {
                    self.feedback.open(Panel::Form(Box::new(form)));
                }
            }
            Command::ShowEntrantMenu(name) => {
                self.open_menu(self.tournament.entrant_menu(&self.session, &name))
            }
            Command::ShowHostMenu => {
                self.feedback.open(Panel::Menu(host_menu(session, &self.server, &self.lobby)))
            }
            Command::ShowHostLink => {
                if let Some(key) = session.host_key() {
                    let (title, text) =
                        (say!(host_in_browser).to_owned(), say!(host_link_help).to_owned());
                    let link = self.server.link(&Route::Host(HostKey(key)), None);
                    self.feedback.open(Panel::Link(SharedLink { title, text, link, code: None }));
                }
            }
            // The app does these, since they send nothing.
            Command::ShowProfile(_)
            | Command::ShowSeason(_)
            | Command::ShowHistory(_)
            | Command::ChooseRoster
            | Command::Show(_)
            | Command::Ask(_)
            | Command::ListPlayers => {}
            Command::ShowMenu => {
                let mut menu = Menu::new(say!(menu).to_owned(), self.menus().items());
                if self.has_board() || self.session.room().is_some() {
                    say!(resume).clone_into(&mut menu.items[0].label);
                }
                self.feedback.open(Panel::Menu(menu));
            }
            Command::ShowSettings => self.feedback.open(Panel::Settings),
            Command::ShowHelp => self.feedback.open(Panel::Help),
            Command::ShowRules => {
                if let Some(form) = RoomForm::for_room(session) {
                    self.feedback.open(Panel::Form(Box::new(form)));
                }
            }
            Command::ShowInvitation => {
                if let Some(link) = links::invitation(&self.server, session, &self.tournament) {
                    self.feedback.open(Panel::Link(link));
                }
            }
            Command::ShowReplay | Command::ShowReview => {
                if let Some(replay) = current.last_replay().cloned() {
                    let is_duel = !replay.is_battle();
                    let own = if is_duel { name_in_duel(session) } else { None };
                    let panel =
                        if command == Command::ShowReplay { Panel::Replay } else { Panel::Review };
                    let panel = panel(Box::new(replay), own.or(current.followed()));
                    self.feedback.open(panel);
                }
            }

            Command::ShowCharts => {
                if let Some(timeline) = current.last_replay().map(Timeline::of) {
                    let charts = timeline.around(current.followed().as_ref());
                    self.feedback.open(Panel::Charts(Box::new(charts)));
                }
            }
        }
    }

    /// Says so if there is no connection for what the person has just asked.
    fn is_connected(&mut self, now: Time) -> bool {
        if !self.session.is_ready() {
            self.feedback.log.warn(now, say!(not_sent_offline));
        }
        self.session.is_ready()
    }

    fn enter(&mut self, request: JoinRequest) {
        self.room.bot_request = None;
        self.send(Request::Enter(request));
    }

    fn organise(&mut self, action: OrganiserAction, agreed: Option<u64>) {
        if let Some(name) = self.session.tournament().map(|info| info.name().clone()) {
            self.send(TournamentRequest::organise(Some(name), action, agreed));
        }
    }

    fn open_menu(&mut self, menu: Option<Menu>) {
        if let Some(menu) = menu {
            self.feedback.open(Panel::Menu(menu));
        }
    }

    fn back(&mut self, cx: Context) {
        match (self.page(), self.session.status()) {
            (Page::Waiting, Status::Online) if self.session.join_request().is_none() => {
                self.tournament.close(&mut self.session)
            }
            (Page::Waiting, Status::Online) => self.command(cx, Command::Leave),
            _ => self.feedback.push(Output::Back),
        }
    }

    fn ready(&mut self) {
        if self.current_match.is_over() && self.session.room().is_some_and(RoomInfo::is_booked) {
            self.send(Request::Leave);
        } else if self.page() == Page::Match && !self.current_match.offers_rematch(&self.session) {
            if self.current_match.is_over() {
                self.current_match.toggle();
            }
        } else if self.session.own_match().is_none()
            && let Some(room) = self.session.room()
            && let Some(seat) = room.my_seat()
        {
            self.send(RoomRequest::Ready((!seat.ready).then_some(room.state.revision)));
        }
    }
}
