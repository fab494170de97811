//! What each command does.

use minoduel_shared::{
    battle::Team,
    engine::Handicap,
    fields::HasFields,
    lockstep::Game,
    protocol::{
        ClientMessage, Credentials, JoinRequest, Name, OrganiserAction, Role, TournamentRequest,
        v1::Seat,
    },
};

use super::{
    BotWish, Command, Form, Menu, Online, Output, Page, Panel, ServerKind, room_form::RoomForm,
};
use crate::{
    Context,
    name_code::HostKey,
    replay::Timeline,
    session::{RoomInfo, Status},
};

fn pick_team((name, team): (Name, Option<Team>)) -> ClientMessage {
    ClientMessage::PickTeam { name, team: team.map(|team| team as u8) }
}

/// A room for duels may be on a server that knows seats only by their number.
fn set_handicap(room: &RoomInfo, (name, handicap): (Name, Handicap)) -> Option<ClientMessage> {
    let handicap = handicap.changes();
    if room.options.is_for_battles() {
        return Some(ClientMessage::SetHandicapOf { name, handicap });
    }
    Some(ClientMessage::SetHandicap {
        seat: *[Seat::One, Seat::Two].get(room.seat_of(&name)?)?,
        handicap,
    })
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

            Command::Ready => self.ready(),
            Command::SwitchView if session.room().is_none() => self.toggle_warm_up(cx),
            Command::SwitchView if own_match.is_none() => current.toggle(),
            Command::SwitchView => {}
            Command::Resign => {
                if let Some(resignation) = own_match {
                    session.send(resignation);
                }
            }
            Command::ChooseSeat(choice) => {
                if let Some(Game::Battle(battle)) = session.game_mut() {
                    current.choose_seat(battle, choice);
                }
            }
            Command::EndRound => {
                if let Some(round) = session.game().map(Game::round) {
                    session.send(ClientMessage::EndRound(round));
                }
            }
            Command::PickTeam(team) => {
                if let Some(name) = session.room().map(|room| room.me.clone()) {
                    session.send(pick_team((name, team)));
                }
            }
            Command::FillWithBots(level) => {
                session.send(ClientMessage::FillWithBots { level: level.number() })
            }
            Command::Leave if matches!(self.server, ServerKind::Private { .. }) => {
                self.outputs.push_back(Output::Back)
            }
            Command::Leave => session.send(ClientMessage::Leave),
            Command::TakeRole(role) => session.send(ClientMessage::TakeRole(role)),
            Command::AcceptQueueOffer => {
                if let Some(full) = session.room().and_then(|info| self.room.open_offer(info)) {
                    let request = JoinRequest::new(Some(full.name.clone()), Role::Play);
                    self.enter(request);
                }
            }
            Command::Chat(line) => self.say(cx.now, line),
            Command::AddBot(level) => session.send(ClientMessage::AddBot { level: level.number() }),
            Command::ChangeBot(name, level) => {
                session.send(ClientMessage::Remove(name.clone()));
                self.bot_wish = Some(BotWish::Replace(name, level));
            }
            Command::Kick(name) => session.send(ClientMessage::Remove(name)),
            Command::Configure { setup, handicaps, teams } => {
                let handicaps =
                    handicaps.into_iter().filter_map(|it| set_handicap(session.room()?, it));
                let messages = handicaps
                    .chain([ClientMessage::Configure(setup)])
                    .chain(teams.into_iter().map(pick_team));
                messages.collect::<Vec<_>>().into_iter().for_each(|message| session.send(message));
            }
            Command::ShowChat if own_match.is_some() => {
                self.log.announce(cx.now, "players chat between matches")
            }
            Command::ShowChat => self.open(cx, Panel::Chat),
            Command::HandOver(name) => session.send(ClientMessage::HandOver(name)),
            Command::NextOpponent => {
                (self.bot_wish, self.unheard) = Default::default();
                session.send(ClientMessage::NextOpponent);
            }
            Command::GivePassword(password) => {
                session.set_credentials(Credentials {
                    password: Some(password),
                    ..session.credentials().clone()
                });
                session.retry(cx.now);
                self.needs_password = false;
            }
            Command::Host(action) => session.send(ClientMessage::Host(action)),
            Command::NewTournament => {
                self.open(cx, Panel::Form(Box::new(Form::for_new_tournament())))
            }
            Command::CreateTournament(name, setup) => {
                self.tournament.creating = Some(name.clone());
                session.send(ClientMessage::Tournament(TournamentRequest::Create { name, setup }));
            }
            Command::OpenTournament(name, intent) => self.open_tournament(name, intent),
            Command::CloseTournament => self.close_tournament(),
            Command::ShowTab(tab) => self.show_tab(tab),
            Command::Withdraw(name) => {
                session.send(ClientMessage::Tournament(TournamentRequest::Withdraw(name)))
            }
            Command::Organise(action, agreed) => self.organise(action, agreed),
            Command::WithdrawOthers(names) => {
                names
                    .into_iter()
                    .for_each(|name| self.organise(OrganiserAction::Withdraw(name), None));
            }
            Command::ShowMatchMenu(number) => self.open_menu(cx, self.match_menu(number)),
            Command::ShowEntrantMenu(name) => self.open_menu(cx, self.entrant_menu(&name)),
            Command::ShowHostMenu => self.open(cx, Panel::Menu(self.host_menu())),
            Command::ShowHostLink => {
                if let Some((url, key)) = self.server.page_url().zip(session.credentials().host_key)
                {
                    self.open(cx, Panel::Invitation(HostKey(key).link(url)));
                }
            }
            Command::Show(menu) => self.open(cx, Panel::Menu(*menu)),
            Command::Ask(prompt) => self.open(cx, Panel::Prompt(prompt)),
            Command::Fill(form) => self.open(cx, Panel::Form(form)),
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
                if let Some(url) = self.server.link(
                    tournament.map(|it| &**it.name()),
                    self.session.credentials().password.as_deref(),
                ) {
                    self.open(cx, Panel::Invitation(url));
                }
            }
            Command::ShowReplay | Command::ShowReview => {
                if let Some(replay) = current.last_replay().cloned() {
                    let is_duel = !replay.is_battle();
                    let own = session.room().map(|room| room.me.clone()).filter(|_| is_duel);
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
        self.session.send(ClientMessage::Leave);
    }

    pub(super) fn enter(&mut self, request: JoinRequest) {
        (self.bot_wish, self.unheard) = Default::default();
        self.session.send(ClientMessage::Enter(request));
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
            self.session.send(ClientMessage::Leave);
        } else if self.page() == Page::Match && !self.current_match.offers_rematch(&self.session) {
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
}
