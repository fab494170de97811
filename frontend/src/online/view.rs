//! All that a person on a server is shown.

use minoduel_session::Status;
use minoduel_shared::protocol::{JoinRequest, Refusal, Role};

use super::{
    LiveMatchView, LobbyView, LogLines, Online, Page, RecordsTab, RecordsView, RoomView,
    ServerKind, TournamentView,
};
use crate::{
    Context,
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
    Lobby(LobbyView),
    Records(RecordsView),
    Room(Box<RoomView>),
    Match(Box<LiveMatchView>),
    Tournament(Box<TournamentView>),
}

impl Online {
    pub fn view(&self, cx: Context) -> OnlineView {
        let (session, urgent) = (&self.session, self.urgent_status(cx));
        let is_my_turn = session.room().is_some_and(|room| room.is_my_turn());
        let reminder = || {
            self.tournament_reminder(cx)
                .filter(|_| !matches!(self.page(), Page::Tournament | Page::WarmUp | Page::Room))
        };
        OnlineView {
            server: session
                .server()
                .map_or(self.server.address(), |(_, info)| &info.name)
                .to_owned(),
            page: self.page_view(cx),
            status: urgent
                .or_else(|| self.log.toast().cloned())
                .or_else(|| self.absent_player())
                .or_else(reminder),
            log: self.log.lines(),
            has_news: self.log.toast().is_some(),
            reminder: is_my_turn.then_some("Someone is waiting: say ready soon"),
        }
    }

    pub fn page_view(&self, cx: Context) -> PageView {
        let session = &self.session;
        match (self.page(), session.room(), session.game(), self.records_tab) {
            (Page::Match, Some(info), Some(game), _) => {
                PageView::Match(Box::new(self.current_match.view(cx, session, info, game)))
            }
            (Page::Room | Page::WarmUp, ..) if let Some(room) = self.room_view(cx) => {
                PageView::Room(Box::new(RoomView {
                    prompt: self.urgent_status(cx).unwrap_or(room.prompt),
                    ..room
                }))
            }
            (Page::Records, .., Some(tab)) => PageView::Records(self.records_view(tab)),
            (Page::Tournament, ..) => PageView::Tournament(Box::new(self.tournament_view(cx))),
            (Page::Lobby, ..) => PageView::Lobby(self.lobby.view(session, &self.tournament.listed)),
            _ => PageView::Notice(self.notice()),
        }
    }

    /// For a front end that has space for the room beside its match.
    pub fn room_view(&self, cx: Context) -> Option<RoomView> {
        let Some(info) = self.session.room() else {
            return self.warm_up_view(cx).filter(|_| self.page() == Page::WarmUp);
        };
        let mut view = self.room.view(cx, &self.server, &self.session, info);
        view.facts.extend(self.tournament_reminder(cx).filter(|_| self.page() == Page::Room));
        view.facts.extend(self.organisers_questions());
        Some(view)
    }

    pub fn records_view(&self, tab: RecordsTab) -> RecordsView {
        self.records[tab as usize].view()
    }

    /// The latest news, which the [status](OnlineView::status) may give way to something worse.
    pub fn news(&self) -> Option<&Text> {
        self.log.toast()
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
        let join = (!matches!(self.server, ServerKind::Page))
            .then(|| Text::new(format!("To play: {join}"), Tone::Dim));
        [Text::new(waiting, Tone::Plain)]
            .into_iter()
            .chain(join)
            .chain(self.session.greeting().map(|greeting| Text::new(greeting, Tone::Accent)))
            .collect()
    }
}
