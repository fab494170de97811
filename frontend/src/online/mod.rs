//! A person on a server. [`Online`] joins a session to the lobby, the records, a tournament, the room
//! and its match: it passes each its events and commands, and says which is in view.
//!
//! The app gives it keys and commands, and a front end gives the socket's news to its session. After
//! any of those, and at its deadline, the app calls [`Online::advance`] and takes the outputs.

mod actions;
mod bot_request;
mod command;
mod current_match;
mod events;
mod feedback;
mod fetched;
mod forms;
mod head_to_heads;
mod host_menus;
mod keys;
mod links;
mod lobby;
mod log;
mod menus;
mod offers;
mod output;
mod page;
mod player;
mod prompt;
mod records;
mod refreshing;
mod room;
mod season_menu;
mod server_kind;
mod sharing;
mod tournament;
mod tv;
mod view;

use std::time::Duration;

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::{
    Time,
    lockstep::{self, Phase},
    protocol::{ExportRequest, MatchId, Request},
};

use self::{
    bot_request::BotRequest, current_match::CurrentMatch, feedback::Feedback, fetched::Fetched,
    head_to_heads::HeadToHeads, page::Page, player::Player, room::Room, tournament::TournamentPage,
    tv::Tv,
};
pub use self::{
    command::{BotPlace, Command, Intent, Menu, MenuItem, SeatChoice, TournamentTab},
    current_match::{LiveMatchView, Overlay},
    log::{LogLine, LogLines},
    offers::Offers,
    output::{Cue, Naming},
    prompt::Prompt,
    records::RecordsTab,
    room::{RoomView, SeatView},
    server_kind::{ServerKind, WayIn},
    tournament::TournamentView,
    tv::{CallView, Slide, TvView},
    view::{OnlineView, PageView},
};
pub(crate) use self::{
    forms::{PromptForm, roster_command},
    lobby::Lobby,
    output::{Output, Panel, SharedLink},
    player::choice_of_players,
    records::Record,
    season_menu::season_menu,
    sharing::profiles_item,
};
use crate::{
    Context,
    input::{Key, KeyEvent},
};

/// How often to look at a time that is counting down.
const COUNTDOWN_INTERVAL: Duration = Duration::from_millis(100);
/// The same for the calls of a tournament, whose view is far more work.
const CALL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Online {
    session: Session,
    server: ServerKind,
    player: Player,
    pub(crate) lobby: Lobby,
    room: Room,
    current_match: CurrentMatch,
    tournament: TournamentPage,
    tv: Tv,
    feedback: Feedback,
    /// The profile or the season that is in view.
    detail: Fetched,
    head_to_heads: HeadToHeads,
    /// The replays and the exports that the app has asked for.
    fetched_replays: Vec<MatchId>,
    exports: Vec<ExportRequest>,
    /// What to say of a failure that the person is asked about. Its own words are for the command line.
    failure_question: Option<&'static str>,
    /// The line of the log that says that the server is stopping.
    stopping_notice: Option<String>,
    matches_left: Option<u32>,
    /// What was in view when it last advanced, and when it has to next.
    last_page: Page,
    view_changes_at: Option<Time>,
}

impl Online {
    /// With a number of `matches`, it has [finished](Output::Finished) after showing that many.
    pub(crate) fn new(
        cx: Context,
        session: Session,
        server: ServerKind,
        matches: Option<u32>,
    ) -> Self {
        let mut room = Room::new(cx);
        if let ServerKind::Private { bot } = server {
            room.bot_request = Some(BotRequest::Fill { level: bot, starts: false });
        }
        Self {
            session,
            server,
            player: Player::default(),
            lobby: Lobby::default(),
            room,
            current_match: CurrentMatch::default(),
            tournament: TournamentPage::default(),
            tv: Tv::default(),
            feedback: Feedback::default(),
            fetched_replays: Vec::new(),
            exports: Vec::new(),
            detail: Fetched::default(),
            head_to_heads: HeadToHeads::default(),
            failure_question: None,
            stopping_notice: None,
            matches_left: matches,
            last_page: Page::Waiting,
            view_changes_at: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub(crate) fn into_session(self) -> Session {
        self.session
    }

    /// The page has learnt the address that others reach it by.
    pub(crate) fn set_page_url(&mut self, page_url: String) {
        self.server = ServerKind::Page { page_url };
    }

    pub fn is_tv(&self) -> bool {
        self.tournament.is_tv()
    }

    /// Whether the room is one that was made to play bots in.
    pub(crate) fn is_against_bots(&self) -> bool {
        room::is_against_bots(&self.server, &self.session)
    }

    /// Whether a tournament's page is what the person comes back to from a room.
    pub fn is_at_tournament(&self) -> bool {
        self.tournament.is_open()
    }

    /// Does all that is due, and all that follows from what has happened.
    pub(crate) fn advance(&mut self, cx: Context) {
        self.session.end_due_ticks(cx.now);
        while let Some(event) = self.session.poll_event() {
            self.handle(cx, event);
        }
        if self.is_tv() {
            let is_season_over = self.tv_season().is_some_and(|it| it.summary.is_closed);
            self.tv.notice_changes(cx, &self.session, is_season_over);
            self.tv.advance(cx, &mut self.session, self.current_match.ended_at());
        } else {
            self.tournament.attend(&mut self.session, &mut self.feedback);
        }
        if self.current_match.follow(cx, &mut self.session, self.room.warm_up.is_running()) {
            self.room.reset_warm_up(cx);
            self.feedback.push(Output::Cue(Cue::MatchStarted));
        }
        let page = self.page();
        self.tournament.follow_boards(&mut self.session, page);
        if std::mem::replace(&mut self.last_page, page) != page {
            self.release_keys(cx);
        }
        self.play(cx, None);
        self.feedback.log.advance(cx.now, self.session.is_away());

        self.refresh(cx.now, page);
        if self.matches_left == Some(0) && !self.current_match.is_result_fresh(cx) {
            self.feedback.push(Output::Finished);
        }
        self.view_changes_at = self.next_change(cx, page);
    }

    pub(crate) fn poll_output(&mut self) -> Option<Output> {
        self.feedback.pop()
    }

    /// When to call [`Online::advance`] again.
    pub(crate) fn deadline(&self) -> Option<Time> {
        let deadlines = [
            self.session.deadline(),
            self.current_match.keyboard.deadline(),
            self.room.warm_up.deadline(),
            self.feedback.log.deadline(),
            self.view_changes_at,
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Shows why something could not be loaded or saved.
    pub(crate) fn warn(&mut self, now: Time, text: &str) {
        self.feedback.log.warn(now, text);
    }

    fn page(&self) -> Page {
        let (session, current) = (&self.session, &self.current_match);
        // A result stays in view even if the server goes.
        if self.session.has_failed() && !(current.is_in_view() && current.is_over()) {
            return Page::Failure;
        }
        match (session.room(), session.game()) {
            (Some(_), Some(_))
                if current.is_in_view() && (!self.is_tv() || self.tv.shows_match) =>
            {
                Page::Match
            }
            _ if self.is_tv() && session.welcome().is_some() => Page::Tv,
            (Some(_), _) => Page::Room,

            (None, _)
                if session.join_request().is_none()
                    && let Some(page) = self.tournament.page(session) =>
            {
                page
            }
            (None, _) if session.join_request().is_none() && session.welcome().is_some() => {
                Page::Lobby
            }
            (None, _) => Page::Waiting,
        }
    }

    pub(crate) fn is_in_lobby(&self) -> bool {
        self.page() == Page::Lobby
    }

    /// Its answer comes with the request, so the id is of no use.
    fn send(&mut self, request: impl Into<Request>) {
        self.session.request(request);
    }

    /// Whether a press is to do nothing at all, not even in a dialog.
    pub(crate) fn ignores_keys(&self, now: Time) -> bool {
        self.page() == Page::Match && self.current_match.ignores_keys(now)
    }

    /// Whether the person's own board is in view. Keys may be meant for it even after its game.
    pub(crate) fn has_board(&self) -> bool {
        matches!(self.page(), Page::Room | Page::WarmUp)
            || self.page() == Page::Match && self.session.game().is_some_and(|game| game.has_seat())
    }

    /// Plays a key, or gives the command that it stands for.
    pub(crate) fn key(&mut self, cx: Context, event: KeyEvent) -> Option<Command> {
        self.session.end_due_ticks(cx.now);
        match event {
            KeyEvent::Press { key, repeat }
                if let Some(command) = self.command_for(cx, key, repeat) =>
            {
                return Some(command);
            }
            KeyEvent::FocusLost => self.release_keys(cx),
            _ => self.play(cx, Some(event)),
        }
        None
    }

    fn command_for(&self, cx: Context, key: Key, repeat: bool) -> Option<Command> {
        keys::command_for(cx, &self.session, self.page(), &self.tournament, key, repeat)
    }

    /// Gives `event` to whichever board has the keys. With none, that board catches up with now.
    fn play(&mut self, cx: Context, event: Option<KeyEvent>) {
        match (self.page(), self.session.player_mut()) {
            (Page::Match, Some(player)) => {
                self.current_match.keyboard.update(cx.now, cx.input, event, player)
            }
            (Page::Room | Page::WarmUp, _) => self.room.warm_up.update(cx, event),
            _ => {}
        }
    }

    /// Stops both boards from hearing the keys that are down.
    fn release_keys(&mut self, cx: Context) {
        self.current_match.keyboard.release_all();
        self.room.warm_up.update(cx, Some(KeyEvent::FocusLost));
    }

    /// When time alone next changes the view, other than by the person's own ticks.
    fn next_change(&self, cx: Context, page: Page) -> Option<Time> {
        let game = if page == Page::Match { self.session.game() } else { None };
        let is_halted = game
            .is_some_and(|it| matches!(it.phase(cx.now), Phase::Countdown { .. } | Phase::Paused));
        let is_timed = self
            .session
            .room()
            .is_some_and(|room| room.seated().any(|seat| seat.ready_within.is_some()));
        let is_counting = |info: &TournamentInfo| {
            info.state.calls.iter().any(|call| info.time_left(call, cx.now).is_some())
        };
        let has_calls =
            self.session.tournament().is_some_and(is_counting) && !self.session.has_failed();
        // A player's own ticks move the opponent's board too.
        let is_ticking = self.session.player().is_some_and(lockstep::Player::is_ticking);
        let changes = [
            ((is_halted || is_timed) && !self.session.has_failed())
                .then_some(cx.now + COUNTDOWN_INTERVAL),
            if is_ticking { None } else { game.and_then(|game| game.duel()?.next_animation()) },
            self.current_match.result_deadline(cx),
            has_calls.then_some(cx.now + CALL_INTERVAL),
            self.is_tv().then(|| self.tv.next_turn(cx)),
        ];
        changes.into_iter().flatten().min()
    }
}
