//! A person at a tournament.

mod menus;
mod view;

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::{
    Time,
    protocol::{
        CallPhase, Decision, Following, LiveDuel, Name, TournamentRole, TournamentState,
        TournamentSummary,
    },
};
use minoduel_words::say;

use super::{
    command::{Command, Intent, TournamentTab},
    feedback::Feedback,
    output::{Cue, Output},
    page::Page,
};
use crate::tournament;

pub(super) use self::menus::preview_menu;
pub use self::view::TournamentView;

#[derive(Debug, Default)]
pub(super) struct TournamentPage {
    /// Unless its page is open, a tournament is followed only for the person's calls.
    open: Option<Intent>,
    tab: TournamentTab,
    /// The round of a bracket that the person has chosen to see from.
    pub first_round: Option<usize>,
    is_warming_up: bool,
    pub live: Vec<LiveDuel>,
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
        self.open?;
        Some(match session.tournament() {
            Some(_) if self.is_warming_up => Page::WarmUp,
            Some(_) => Page::Tournament,
            None => Page::Waiting,
        })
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

    /// Answers a call.
    pub fn attend(&mut self, session: &mut Session, feedback: &mut Feedback) {
        if !session.is_away()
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
        let is_in_view =
            page == Page::Tv || page == Page::Tournament && self.tab == TournamentTab::Now;
        let wants_boards = is_in_view && !session.is_away();
        if !wants_boards {
            self.live.clear();
        }
        session.follow(Some(Following { wants_boards, ..following }));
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

    /// What has been decided about the person without their playing.
    fn own_news(info: &TournamentInfo, before: &TournamentState) -> Option<String> {
        let last = tournament::last_own_match(info)?;
        let was_known = before
            .rounds
            .iter()
            .flat_map(|it| &it.matches)
            .any(|it| (it.number, it.result) == (last.number, last.result));
        let is_played = matches!(last.result?.decision, Decision::Played(_));
        (!was_known && !is_played)
            .then(|| say!(your_last_match, result = tournament::match_line(info, last)))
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
        if let Some(news) = before.and_then(|it| Self::own_news(info, it)) {
            feedback.log.proclaim(now, &news);
        }
        let count = |state: &TournamentState| {
            state.applicants.len()
                + state.calls.iter().filter(|it| it.phase == CallPhase::Missed).count()
        };
        let questions = tournament::questions(info);
        if count(&info.state) > before.map_or(0, count) && !questions.is_empty() {
            feedback.log.announce(now, &say!(to_decide, questions = questions.join(" ")));
        }
    }
}
