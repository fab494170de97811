//! A person at a tournament, or a TV that shows the evening.

mod menus;
mod view;

use std::time::Duration;

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::{
    Time,
    protocol::{
        CallPhase, Following, JoinRequest, LiveDuel, Name, Request, Role, TournamentRole,
        TournamentState, TournamentSummary,
    },
};

use super::{
    command::{Command, Intent, TournamentTab},
    feedback::Feedback,
    output::{Cue, Output},
    page::Page,
};
use crate::tournament;

pub(super) use self::menus::preview_menu;
pub use self::view::TournamentView;
const WINS_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(super) struct TournamentPage {
    /// Unless its page is open, a tournament is followed only for the person's calls.
    open: Option<Intent>,
    tab: TournamentTab,
    /// The round of a bracket that the person has chosen to see from.
    pub first_round: Option<usize>,
    is_warming_up: bool,
    pub live: Vec<LiveDuel>,
    pub wins: Vec<(Name, u32)>,
    wins_due: Time,
    /// The final that a TV has turned to.
    shown_final: Option<u32>,
}

impl TournamentPage {
    /// Whether it is what the person comes back to from a room.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn is_tv(&self) -> bool {
        self.open == Some(Intent::Tv)
    }

    /// The page to show when the person is in no room.
    pub fn page(&self, session: &Session) -> Option<Page> {
        let is_there = session.tournament().is_some();
        match self.open? {
            _ if is_there && self.is_warming_up => Some(Page::WarmUp),
            Intent::Tv if session.welcome().is_some() => Some(Page::Tournament),
            _ => Some(if is_there { Page::Tournament } else { Page::Waiting }),
        }
    }

    pub fn open(&mut self, session: &mut Session, name: Option<Name>, intent: Intent) {
        session.attend(name, intent == Intent::SignUp);
        *self = Self { open: Some(intent), ..Self::default() };
    }

    pub fn close(&mut self, session: &mut Session) {
        let is_entered = session
            .tournament()
            .is_some_and(|it| it.role.entrant.is_some() || it.role.is_organiser);
        if !is_entered || self.is_tv() {
            session.follow(None);
        }
        self.open = None;
    }

    pub fn deleted(&mut self, session: &mut Session) {
        session.follow(None);
        self.open = None;
    }

    pub fn show_tab(&mut self, tab: TournamentTab) {
        (self.tab, self.first_round, self.is_warming_up) = (tab, None, false);
    }

    pub fn toggle_warm_up(&mut self) {
        self.is_warming_up ^= true;
    }

    /// Answers a call. A TV follows the evening instead.
    pub fn attend(&mut self, now: Time, session: &mut Session, feedback: &mut Feedback) {
        if session.following().is_none() {
            return;
        }
        if self.is_tv() {
            self.show_evening(now, session);
        } else if !session.is_away()
            && let Some(request) = session.answer_call()
        {
            self.open = Some(Intent::Look);
            self.show_tab(TournamentTab::Now);
            feedback.push(Output::Called(Command::Enter(request)));
        }
    }

    /// Keeps the server told whether the live boards are in view.
    pub fn follow_boards(&mut self, session: &mut Session, page: Page) {
        let Some(following) = session.following().cloned() else { return };
        let is_in_view = page == Page::Tournament && self.tab == TournamentTab::Now;
        let is_beside_a_match = self.is_tv() && session.tournament().is_none();
        let wants_boards = (is_in_view || is_beside_a_match) && !session.is_away();
        if !wants_boards {
            self.live.clear();
        }
        session.follow(Some(Following { wants_boards, ..following }));
    }

    /// A tournament takes the place of whichever match is on, and its final gets the whole screen.
    fn show_evening(&mut self, now: Time, session: &mut Session) {
        let Some(info) = session.tournament() else {
            if session.is_ready() && now >= self.wins_due {
                self.wins_due = now + WINS_INTERVAL;
                session.request(Request::ListWins);
            }
            return;
        };
        let is_final =
            |number| info.numbered(number).is_some_and(|(round, _)| round.part.is_final());
        let last = info
            .state
            .calls
            .iter()
            .find(|call| call.phase == CallPhase::Playing && is_final(call.number));
        if let Some(call) = last
            && self.shown_final.replace(call.id) != Some(call.id)
        {
            session.request(Request::Enter(JoinRequest::existing(call.room.clone(), Role::Watch)));
        } else if session.join_request().is_some_and(|request| request.room.is_none()) {
            session.request(Request::Leave);
        }
    }

    /// Someone who is in a tournament follows it wherever they are, or they would miss their call.
    pub fn follow_own(
        &self,
        session: &mut Session,
        listed: &[(TournamentSummary, TournamentRole)],
    ) {
        let own = listed.iter().filter(|(it, role)| {
            !it.state.is_over() && (role.entrant.is_some() || role.is_organiser)
        });
        let own = own.max_by_key(|(it, role)| (role.is_called, role.is_in, it.created));
        let is_called_here = session.tournament().is_some_and(|it| it.my_call().is_some());
        let is_free = !self.is_open() || own.is_some_and(|(_, role)| role.is_called);
        match own {
            _ if self.is_tv() || is_called_here || !is_free => {}
            Some((summary, _)) => session.attend(Some(summary.name.clone()), false),
            None => session.follow(None),
        }
    }

    /// The tournament, unless this is a TV, which takes no part in it.
    fn attended<'a>(&self, session: &'a Session) -> Option<&'a TournamentInfo> {
        if self.is_tv() { None } else { session.tournament() }
    }

    pub fn changed(
        &self,
        now: Time,
        session: &Session,
        feedback: &mut Feedback,
        before: Option<&TournamentState>,
    ) {
        let Some(info) = self.attended(session) else { return };
        let was_called = |id| before.is_some_and(|it| it.calls.iter().any(|call| call.id == id));
        if info.my_call().is_some_and(|call| !was_called(call.id)) {
            feedback.push(Output::Cue(Cue::YourTurn));
        }
        let count = |state: &TournamentState| {
            state.applicants.len()
                + state.calls.iter().filter(|it| it.phase == CallPhase::Missed).count()
        };
        let questions = tournament::questions(info);
        if count(&info.state) > before.map_or(0, count) && !questions.is_empty() {
            feedback.log.announce(
                now,
                &format!("for you to decide, in the menu: {}", questions.join(". ")),
            );
        }
    }
}
