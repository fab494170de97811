//! A person on a server. [`Online`] joins a session to the lobby, the records, a tournament, the room
//! and its match: it passes each its events and commands, and says which is in view.
//!
//! A front end gives it keys and commands, and the socket's news through its session. After any of
//! those, and at its deadline, it calls [`Online::advance`], and then takes the session's messages,
//! the outputs and the view.

mod actions;
mod answers;
mod bot_request;
mod command;
mod current_match;
mod events;
mod form;
mod host_menus;
mod keys;
mod lobby;
mod log;
mod menus;
mod output;
mod player;
mod prompt;
mod records;
mod room;
mod room_form;
mod server_kind;
mod tournament;
mod view;

use std::{collections::VecDeque, time::Duration};

use minoduel_session::{Session, Status, TournamentInfo, name_code::NameCode};
use minoduel_shared::{
    Time,
    lockstep::{Phase, Player},
    protocol::{MatchId, Name, Who},
};

use self::{
    bot_request::BotRequest, current_match::CurrentMatch, lobby::Lobby, log::Log, records::Records,
    room::Room, tournament::TournamentPage,
};
use crate::{Context, input::KeyEvent};

pub use self::{
    bot_request::against_bots,
    command::{Command, Intent, Menu, MenuItem, RecordsTab, SeatChoice, TournamentTab},
    current_match::{LiveMatchView, Overlay, ResultView},
    form::Form,
    lobby::{LobbyRow, LobbyView},
    log::{LogLine, LogLines},
    output::{CodeView, Cue, Naming, Output, Panel},
    prompt::Prompt,
    records::{RecordsRow, RecordsView},
    room::{RoomView, SeatView},
    server_kind::ServerKind,
    tournament::TournamentView,
    view::{OnlineView, PageView},
};
/// How often to look at a time that is counting down.
const COUNTDOWN_INTERVAL: Duration = Duration::from_millis(100);
/// The same for the calls of a tournament, whose view is far more work.
const CALL_INTERVAL: Duration = Duration::from_millis(250);

/// What is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    Failure,
    Waiting,
    Lobby,
    Records,
    Room,
    Match,
    Tournament,
    /// At a tournament.
    WarmUp,
}

pub struct Online {
    session: Session,
    server: ServerKind,
    lobby: Lobby,
    /// By [`RecordsTab`], and the one that is in view instead of the lobby.
    records: [Records; 3],
    records_tab: Option<RecordsTab>,
    room: Room,
    current_match: CurrentMatch,
    tournament: TournamentPage,
    log: Log,
    /// The match of the history that is to be played when its replay has come.
    wanted_replay: Option<MatchId>,
    /// The replays that the front end has asked for, and the file name of an export.
    fetched_replays: Vec<MatchId>,
    export_name: Option<String>,
    bot_request: Option<BotRequest>,
    /// What to say of a failure that the person is asked about. Its own words are for the command line.
    failure_question: Option<&'static str>,
    /// The last that was entered, unless the server has taken it.
    last_code: Option<NameCode>,
    /// The line of the log that says why the person is a guest.
    guest_notice: Option<String>,
    matches_left: Option<u32>,
    /// What was in view when it last advanced, and when it has to next.
    last_page: Page,
    view_changes_at: Option<Time>,
    outputs: VecDeque<Output>,
}

impl Online {
    /// With a number of `matches`, it has [finished](Output::Finished) after showing that many.
    pub fn new(cx: Context, session: Session, server: ServerKind, matches: Option<u32>) -> Self {
        Self {
            session,
            bot_request: match server {
                ServerKind::Private { bot } => Some(BotRequest::Fill { level: bot, starts: false }),
                _ => None,
            },
            server,
            lobby: Lobby::default(),
            records: [RecordsTab::Leaderboard, RecordsTab::History, RecordsTab::Tournaments]
                .map(Records::new),
            records_tab: None,
            room: Room::new(cx),
            current_match: CurrentMatch::default(),
            tournament: TournamentPage::default(),
            log: Log::default(),
            wanted_replay: None,
            fetched_replays: Vec::new(),
            export_name: None,
            failure_question: None,
            last_code: None,
            guest_notice: None,
            matches_left: matches,
            last_page: Page::Waiting,
            view_changes_at: None,
            outputs: VecDeque::new(),
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// For the front end's socket, and for saying that the person is away.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Does all that is due, and all that follows from what has happened.
    pub fn advance(&mut self, cx: Context) {
        self.session.end_due_ticks(cx.now);
        while let Some(event) = self.session.poll_event() {
            self.handle(cx, event);
        }
        self.attend(cx);
        if self.current_match.follow(cx, &mut self.session, self.room.warm_up.is_running()) {
            self.room.reset_warm_up(cx);
            self.outputs.extend([Output::CloseDialog, Output::Cue(Cue::MatchStarted)]);
        }
        let page = self.page();
        if std::mem::replace(&mut self.last_page, page) != page {
            self.release_keys(cx);
        }
        self.play(cx, None);
        self.log.advance(cx.now, self.session.is_away());

        if self.session.is_ready() && !self.session.is_away() {
            self.refresh_lists(cx.now, page);
        }
        if self.matches_left == Some(0) && !self.current_match.is_result_fresh(cx) {
            self.outputs.push_back(Output::Finished);
        }
        self.view_changes_at = self.next_change(cx, page);
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// When to call [`Online::advance`] again.
    pub fn deadline(&self) -> Option<Time> {
        let deadlines = [
            self.session.deadline(),
            self.current_match.keyboard.deadline(),
            self.room.warm_up.deadline(),
            self.log.deadline(),
            self.view_changes_at,
        ];
        deadlines.into_iter().flatten().min()
    }

    /// `None` for a viewer or a TV.
    pub fn name(&self) -> Option<&Name> {
        self.session.name()
    }

    /// The server's password, for an invitation that the person has asked for.
    pub fn shown_password(&self) -> Option<&str> {
        if self.is_tv() || matches!(self.session.who(), Who::Tv) {
            return self.public_password();
        }
        Some(self.session.password()?)
    }

    /// The same for a link that stays on a screen, which has it only if the host has chosen so.
    pub fn public_password(&self) -> Option<&str> {
        if self.session.welcome()?.shows_password { Some(self.session.password()?) } else { None }
    }

    /// Shows why something could not be loaded or saved.
    pub fn warn(&mut self, now: Time, text: &str) {
        self.log.warn(now, text);
    }

    fn page(&self) -> Page {
        let (session, current) = (&self.session, &self.current_match);
        // A result stays in view even if the server goes.
        if self.has_failed() && !(current.is_in_view() && current.is_over()) {
            return Page::Failure;
        }
        match (session.room(), session.game()) {
            (Some(_), Some(_)) if current.is_in_view() => Page::Match,
            (Some(_), _) => Page::Room,
            (None, _) if self.records_tab.is_some() => Page::Records,
            (None, _)
                if session.join_request().is_none()
                    && let Some(page) = self.tournament_page() =>
            {
                page
            }
            (None, _) if session.join_request().is_none() && session.welcome().is_some() => {
                Page::Lobby
            }
            (None, _) => Page::Waiting,
        }
    }

    /// The page's lobby shows the records beside the rooms.
    fn refresh_lists(&mut self, now: Time, page: Page) {
        let requests = match (page, self.records_tab) {
            (Page::Records, Some(tab)) => vec![self.records[tab as usize].poll(now)],
            (Page::Lobby, _) => {
                let is_page = matches!(self.server, ServerKind::Page);
                let records = self
                    .records
                    .iter_mut()
                    .filter(|it| is_page || it.tab == RecordsTab::Tournaments);
                [self.lobby.poll(now)]
                    .into_iter()
                    .chain(records.map(|records| records.poll(now)))
                    .collect()
            }
            _ => return,
        };
        for request in requests.into_iter().flatten() {
            self.session.request(request);
        }
    }

    /// Says so if there is no connection for what the person has just asked.
    fn is_connected(&mut self, now: Time) -> bool {
        if !self.session.is_ready() {
            self.log.warn(
                now,
                "that was not sent, as there is no connection; try again when it is back",
            );
        }
        self.session.is_ready()
    }

    fn has_failed(&self) -> bool {
        matches!(self.session.status(), Status::Failed(_))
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
        let game = self.session.game().filter(|_| page == Page::Match);
        let is_halted = game
            .is_some_and(|it| matches!(it.phase(cx.now), Phase::Countdown { .. } | Phase::Paused));
        let is_timed = self
            .session
            .room()
            .is_some_and(|room| room.seated().any(|seat| seat.ready_within.is_some()));
        let is_counting = |info: &TournamentInfo| {
            info.state.calls.iter().any(|call| info.time_left(call, cx.now).is_some())
        };
        let has_calls = self.session.tournament().is_some_and(is_counting) && !self.has_failed();
        // A player's own ticks move the opponent's board too.
        let is_ticking = self.session.player().is_some_and(Player::is_ticking);
        let changes = [
            ((is_halted || is_timed) && !self.has_failed()).then_some(cx.now + COUNTDOWN_INTERVAL),
            game.filter(|_| !is_ticking).and_then(|game| game.duel()?.next_animation()),
            self.current_match.result_deadline(cx),
            has_calls.then_some(cx.now + CALL_INTERVAL),
        ];
        changes.into_iter().flatten().min()
    }
}

#[cfg(test)]
mod tests;
