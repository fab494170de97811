//! All that a person on a server is shown.

use minoduel_session::Status;
use minoduel_shared::protocol::{JoinRequest, Name, Refusal, Role};
use minoduel_words::say;

use super::{
    LiveMatchView, LogLines, MenuItem, Offers, Online, Page, RecordsTab, RoomView, TournamentView,
    TvView, WayIn, links, menus::Menus, tv::Evening,
};
use crate::{
    Context, DeviceKind,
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
    Tv(Box<TvView>),
}

impl Online {
    pub(crate) fn view(&self, cx: Context) -> OnlineView {
        let (session, urgent) = (&self.session, self.urgent_status(cx));

        let reminder = || match self.page() {
            Page::Tournament | Page::Tv | Page::WarmUp | Page::Room => None,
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
            (Page::Tv, ..) => PageView::Tv(Box::new(self.tv_view(cx))),
            (Page::Lobby, ..) => PageView::Lobby,
            _ => PageView::Notice(self.notice()),
        }
    }

    /// For someone in a room. The page has a button, which a terminal has in its menu.
    pub(super) fn sign_up_advice(
        &self,
        cx: Context,
        name: &Name,
        is_check_in: bool,
    ) -> Option<String> {
        let is_in_room = self.session.room().is_some_and(|room| !room.is_booked()) && !self.is_tv();
        let has_button = cx.device != DeviceKind::Terminal;
        is_in_room.then(|| {
            if is_check_in {
                say!(check_in_advice, name, has_button)
            } else {
                say!(sign_up_advice, name, has_button)
            }
        })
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
        let record = self.head_to_heads.in_room(&self.session);
        view.facts.splice(..0, record.map(|line| Text::new(line, Tone::Accent)));
        if self.page() == Page::Room {
            view.facts.extend(self.tournament.reminder(&self.session, cx));
            let advice = self
                .lobby
                .sign_up()
                .and_then(|(name, is_check_in)| self.sign_up_advice(cx, name, is_check_in));
            view.facts.extend(advice.map(|it| Text::new(it, Tone::Accent)));
        }
        view.facts.extend(self.tournament.organisers_questions(&self.session));
        Some(view)
    }

    /// Or its address, until it has given one.
    pub(crate) fn server_name(&self) -> &str {
        self.session.server().map_or(self.server.address(), |(_, info)| &info.name)
    }

    fn tournament_view(&self, cx: Context) -> TournamentView {
        let open = self.session.tournament().filter(|it| !it.state.summary.state.is_over());
        let way_in = open.and_then(|it| {
            self.way_in(&Route::Tournament { name: it.name().clone(), signs_up: true })
        });
        let view = self.tournament.view(&self.session, cx, way_in).unwrap_or_default();
        TournamentView { main: self.offers().main, ..view }
    }

    /// It has no slide while the match in the TV's room is in view.
    pub fn tv_view(&self, cx: Context) -> TvView {
        let ratings = &self.lobby.records(RecordsTab::Leaderboard).rows;
        let evening = Evening {
            session: &self.session,
            live: &self.tournament.live,
            ratings,
            season: self.tv_season(),
            head_to_heads: &self.head_to_heads,
        };
        let way_in = self.way_in(&self.tv.way_in(cx, &self.session));
        self.tv.view(cx, &evening, self.page() == Page::Match, way_in)
    }

    /// It stays on a screen, so it has the password only if the host has chosen so.
    fn way_in(&self, route: &Route) -> Option<WayIn> {
        self.server.way_in(route, links::public_password(&self.session))
    }

    pub(super) fn menus(&self) -> Menus<'_> {
        let Self { session, server, room, current_match, tournament, .. } = self;
        Menus {
            lobby: &self.lobby,
            session,
            server,
            page: self.page(),
            room,
            current_match,
            tournament,
        }
    }

    /// What a front end with buttons has in view, in the room or at the tournament.
    pub fn offers(&self) -> Offers {
        if self.is_tv() || self.session.has_failed() {
            Offers::default()
        } else {
            Offers::of(self.menus().all())
        }
    }

    pub(crate) fn player_items(&self) -> Vec<MenuItem> {
        self.player.items(&self.session)
    }

    /// With no password in it.
    pub(crate) fn link(&self, route: &Route) -> Option<String> {
        self.server.link(route, None)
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
                        say!(reconnecting_with_match)
                    }
                    (Some(Refusal::Stopped), _) => say!(reconnecting_stopped),
                    _ => say!(reconnecting),
                };
                Some(Text::new(cause, Tone::Bad))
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
        Some(Text::new(say!(is_disconnected, name = absent.name), Tone::Warning))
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
                    say!(trying_again, why = wording::capitalised(why)),
                    Tone::Warning,
                )];
            }
            (Status::Connecting, _) => return vec![Text::new(say!(connecting), Tone::Plain)],
            (_, Some(request)) if request.is_for_existing => {
                return vec![Text::new(say!(going_to_match), Tone::Plain)];
            }
            (_, Some(JoinRequest { role: Role::Watch, room: Some(room), .. })) => {
                say!(waiting_in_room, room)
            }
            (_, Some(JoinRequest { role: Role::Watch, .. })) => say!(waiting_for_match).to_owned(),
            _ => say!(connecting).to_owned(),
        };
        let join = self.server.join_command(&request.map_or(Route::Lobby, Route::of));
        let mut lines = vec![Text::new(waiting, Tone::Plain)];
        if !self.server.is_page() {
            lines.push(Text::new(say!(to_play_command, join), Tone::Dim));
        }
        lines.extend(self.session.greeting().map(|greeting| Text::new(greeting, Tone::Accent)));
        lines
    }
}
