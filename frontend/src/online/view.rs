//! All that a person on a server is shown.

use minoduel_session::Status;
use minoduel_shared::protocol::{JoinRequest, Refusal, Role};

use super::{
    LiveMatchView, LogLines, MenuItem, Online, Page, RoomView, TournamentView, links, menus::Menus,
};
use crate::{
    Context,
    route::Route,
    view::{Text, Tone},
    wording,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnlineView {
    /// The server's name, or its address until it has given one.
    pub server: String,
    pub page: PageView,
    /// The one line of news that matters most now.
    pub status: Option<Text>,
    pub log: LogLines,
    /// Whether the log's last lines are new.
    pub has_news: bool,
    /// For someone whose form hides the room while their turn has come.
    pub reminder: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PageView {
    /// There is nothing to show but these paragraphs.
    Notice(Vec<Text>),
    /// The app makes its lists.
    Lobby,
    Room(Box<RoomView>),
    Match(Box<LiveMatchView>),
    Tournament(Box<TournamentView>),
}

impl Online {
    pub(crate) fn view(&self, cx: Context) -> OnlineView {
        let (session, urgent) = (&self.session, self.urgent_status(cx));
        let is_my_turn = session.room().is_some_and(|room| room.is_my_turn());
        let reminder = || match self.page() {
            Page::Tournament | Page::WarmUp | Page::Room => None,
            _ => self.tournament.reminder(session, cx),
        };
        OnlineView {
            server: self.server_name().to_owned(),
            page: self.page_view(cx),
            status: urgent
                .or_else(|| self.feedback.log.toast().cloned())
                .or_else(|| self.absent_player())
                .or_else(reminder),
            log: self.feedback.log.lines(),
            has_news: self.feedback.log.toast().is_some(),
            reminder: is_my_turn.then_some("Someone is waiting: say ready soon"),
        }
    }

    fn page_view(&self, cx: Context) -> PageView {
        let session = &self.session;
        match (self.page(), session.room(), session.game()) {
            (Page::Match, Some(info), Some(game)) => {
                PageView::Match(Box::new(self.current_match.view(cx, session, info, game)))
            }
            (Page::Room | Page::WarmUp, ..) if let Some(room) = self.room_view(cx) => {
                PageView::Room(Box::new(RoomView {
                    prompt: self.urgent_status(cx).unwrap_or(room.prompt),
                    ..room
                }))
            }
            (Page::Tournament, ..) => PageView::Tournament(Box::new(self.tournament_view(cx))),
            (Page::Lobby, ..) => PageView::Lobby,
            _ => PageView::Notice(self.notice()),
        }
    }

    /// For a front end that has space for the room beside its match.
    pub fn room_view(&self, cx: Context) -> Option<RoomView> {
        let Some(info) = self.session.room() else {
            return if self.page() == Page::WarmUp {
                self.tournament.warm_up_view(&self.session, cx, &self.room.warm_up)
            } else {
                None
            };
        };
        let mut view = self.room.view(cx, &self.server, &self.session, info);
        if self.page() == Page::Room {
            view.facts.extend(self.tournament.reminder(&self.session, cx));
        }
        view.facts.extend(self.tournament.organisers_questions(&self.session));
        Some(view)
    }

    /// Or its address, until it has given one.
    pub(crate) fn server_name(&self) -> &str {
        self.session.server().map_or(self.server.address(), |(_, info)| &info.name)
    }

    pub fn tournament_view(&self, cx: Context) -> TournamentView {
        let name = self.session.tournament().map(|info| info.name());
        let way_in = self.server.way_in(name, links::public_password(&self.session));
        self.tournament.view(&self.session, cx, way_in)
    }

    pub(super) fn menus(&self) -> Menus<'_> {
        let Self { session, server, room, current_match, tournament, .. } = self;
        Menus { session, server, page: self.page(), room, current_match, tournament }
    }

    /// All that can be done in the room or at the tournament, for a front end with buttons.
    pub fn offers(&self) -> Vec<MenuItem> {
        if self.is_tv() || self.session.has_failed() { Vec::new() } else { self.menus().offers() }
    }

    pub(crate) fn player_items(&self) -> Vec<MenuItem> {
        self.player.items(&self.session)
    }

    /// With no password in it.
    pub(crate) fn link(&self, route: &Route) -> Option<String> {
        self.server.link(route, None)
    }

    /// One that stays on a screen.
    pub fn public_link(&self, route: &Route) -> Option<String> {
        self.server.link(route, links::public_password(&self.session))
    }

    /// One that the person has asked for.
    pub(super) fn private_link(&self, route: &Route) -> Option<String> {
        self.server.link(route, links::shown_password(&self.session, &self.tournament))
    }

    /// The latest news, which the [status](OnlineView::status) may give way to something worse.
    pub fn news(&self) -> Option<&Text> {
        self.feedback.log.toast()
    }

    /// What is wrong with the connection or the keyboard.
    fn urgent_status(&self, cx: Context) -> Option<Text> {
        match self.session.status() {
            Status::Failed(_) if self.failure_question.is_some() => None,
            Status::Failed(why) => Some(Text::new(wording::capitalised(why), Tone::Bad)),
            Status::Reconnecting(_) => {
                let cause = match (self.session.refusal(), self.session.game()) {
                    (Some(Refusal::Stopped), Some(game)) if !game.is_over() => {
                        "The server has stopped. It keeps the match for ten minutes"
                    }
                    (Some(Refusal::Stopped), _) => "The server has stopped",
                    _ => "Connection lost",
                };
                Some(Text::new(format!("{cause}. Reconnecting…"), Tone::Bad))
            }
            Status::Connecting | Status::Online => {
                let hint = self
                    .current_match
                    .keyboard
                    .layout_hint(cx.now)
                    .or(self.room.warm_up.layout_hint(cx.now));
                hint.map(|hint| Text::new(hint, Tone::Warning))
            }
        }
    }

    /// The server knows of a closed connection well before it declares a pause.
    fn absent_player(&self) -> Option<Text> {
        let room = self
            .session
            .room()
            .filter(|room| room.state.playing && !room.options.is_for_battles())?;
        let absent = room.seated().find(|seat| !seat.connected)?;
        Some(Text::new(format!("{} is disconnected", absent.name), Tone::Warning))
    }

    fn notice(&self) -> Vec<Text> {
        let request = self.session.join_request();
        let waiting = match (self.session.status(), request) {
            (Status::Failed(_), _) if let Some(text) = self.failure_question => {
                return vec![Text::new(text, Tone::Plain)];
            }
            (Status::Failed(why), _) => {
                return vec![Text::new(wording::capitalised(why), Tone::Bad)];
            }
            (Status::Reconnecting(why), _) => {
                return vec![Text::new(
                    format!("{}. Trying again…", wording::capitalised(why)),
                    Tone::Warning,
                )];
            }
            (Status::Connecting, _) => return vec![Text::new("Connecting…", Tone::Plain)],
            (_, Some(request)) if request.is_for_existing => {
                return vec![Text::new("Going to the match…", Tone::Plain)];
            }
            (_, Some(JoinRequest { role: Role::Watch, room: Some(room), .. })) => {
                format!("Waiting for players in room {room}…")
            }
            (_, Some(JoinRequest { role: Role::Watch, .. })) => "Waiting for a match…".to_owned(),
            _ => "Connecting…".to_owned(),
        };
        let join = self
            .server
            .join_command(request.and_then(|request| Some(("room", &**request.room.as_ref()?))));
        let mut lines = vec![Text::new(waiting, Tone::Plain)];
        if !self.server.is_page() {
            lines.push(Text::new(format!("To play: {join}"), Tone::Dim));
        }
        lines.extend(self.session.greeting().map(|greeting| Text::new(greeting, Tone::Accent)));
        lines
    }
}
