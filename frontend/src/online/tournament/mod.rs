//! A person at a tournament, or a TV that shows the evening.

mod menus;
mod view;

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{
        CallPhase, Following, JoinRequest, LiveDuel, Name, OrganiserAction, Page as Rows, Request,
        Role, TournamentRequest, TournamentRole, TournamentState, TournamentSummary,
    },
};

use super::{Command, Cue, Intent, Online, Output, Page, ServerKind, TournamentTab};
use crate::{Context, tournament, warm_up::WarmUp};

pub(super) use self::menus::preview_menu;
pub use self::view::TournamentView;
const WINS_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(super) struct TournamentPage {
    /// Unless its page is open, a tournament is followed only for the person's calls.
    open: Option<Intent>,
    tab: TournamentTab,
    is_warming_up: bool,
    /// The first page of the server's list.
    pub listed: Vec<(TournamentSummary, TournamentRole)>,
    pub live: Vec<LiveDuel>,
    pub wins: Vec<(Name, u32)>,
    wins_due: Time,
    /// The final that a TV has turned to.
    shown_final: Option<u32>,
}

impl Online {
    /// Whether its page is what the person comes back to from a room.
    pub fn is_at_tournament(&self) -> bool {
        self.tournament.open.is_some()
    }

    pub(super) fn is_tv(&self) -> bool {
        self.tournament.open == Some(Intent::Tv)
    }

    /// The page to show when the person is in no room.
    pub(super) fn tournament_page(&self) -> Option<Page> {
        let is_there = self.session.tournament().is_some();
        match self.tournament.open? {
            _ if is_there && self.tournament.is_warming_up => Some(Page::WarmUp),
            Intent::Tv if self.session.welcome().is_some() => Some(Page::Tournament),
            _ => Some(if is_there { Page::Tournament } else { Page::Waiting }),
        }
    }

    pub(super) fn open_tournament(&mut self, name: Option<Name>, intent: Intent) {
        self.session.attend(name, intent == Intent::SignUp);
        let listed = std::mem::take(&mut self.tournament.listed);
        (self.tournament, self.records_tab) =
            (TournamentPage { open: Some(intent), listed, ..TournamentPage::default() }, None);
    }

    pub(super) fn close_tournament(&mut self) {
        let is_entered = self
            .session
            .tournament()
            .is_some_and(|it| it.role.entrant.is_some() || it.role.is_organiser);
        if !is_entered || self.is_tv() {
            self.session.follow(None);
        }
        self.tournament.open = None;
    }

    pub(super) fn leave_deleted_tournament(&mut self) {
        self.session.follow(None);
        self.tournament.open = None;
        self.list_tournaments();
    }

    pub(super) fn show_tab(&mut self, tab: TournamentTab) {
        (self.tournament.tab, self.tournament.is_warming_up) = (tab, false);
    }

    pub(super) fn toggle_warm_up(&mut self, cx: Context) {
        if let Some(info) = self.session.tournament() {
            self.room.warm_up = WarmUp::new(cx, info.rules);
            self.tournament.is_warming_up ^= true;
        }
    }

    /// Answers a call, and keeps the server told what is in view.
    pub(super) fn attend(&mut self, cx: Context) {
        let Some(following) = self.session.following().cloned() else { return };
        if self.is_tv() {
            self.show_evening(cx.now);
        } else if !self.session.is_away()
            && let Some(request) = self.session.answer_call()
        {
            (self.tournament.open, self.records_tab) = (Some(Intent::Look), None);
            self.show_tab(TournamentTab::Now);
            self.outputs.extend([Output::CloseDialog, Output::Called(Command::Enter(request))]);
        }
        let is_in_view =
            self.page() == Page::Tournament && self.tournament.tab == TournamentTab::Now;
        let is_beside_a_match = self.is_tv() && self.session.tournament().is_none();
        let wants_boards = (is_in_view || is_beside_a_match) && !self.session.is_away();
        self.tournament.live.retain(|_| wants_boards);
        self.session.follow(Some(Following { wants_boards, ..following }));
    }

    /// A tournament takes the place of whichever match is on, and its final gets the whole screen.
    fn show_evening(&mut self, now: Time) {
        let Some(info) = self.session.tournament() else {
            if self.session.is_ready() && now >= self.tournament.wins_due {
                self.tournament.wins_due = now + WINS_INTERVAL;
                self.send(Request::ListWins);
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
            && self.tournament.shown_final.replace(call.id) != Some(call.id)
        {
            self.enter(JoinRequest::existing(call.room.clone(), Role::Watch));
        } else if self.session.join_request().is_some_and(|request| request.room.is_none()) {
            self.send(Request::Leave);
        }
    }

    /// Someone who is in a tournament follows it wherever they are, or they would miss their call.
    pub(super) fn tournaments_listed(&mut self, page: &Rows<(TournamentSummary, TournamentRole)>) {
        if page.offset > 0 {
            return;
        }
        self.tournament.listed.clone_from(&page.rows);
        let own = page.rows.iter().filter(|(it, role)| {
            !it.state.is_over() && (role.entrant.is_some() || role.is_organiser)
        });
        let own = own.max_by_key(|(it, role)| (role.is_called, role.is_in, it.created));
        let is_called_here = self.session.tournament().is_some_and(|it| it.my_call().is_some());
        let is_free = !self.is_at_tournament() || own.is_some_and(|(_, role)| role.is_called);
        match own {
            _ if self.is_tv() || is_called_here || !is_free => {}
            Some((summary, _)) => self.session.attend(Some(summary.name.clone()), false),
            None => self.session.follow(None),
        }
    }

    pub(super) fn list_tournaments(&mut self) {
        if !matches!(self.server, ServerKind::Private { .. }) {
            self.send(TournamentRequest::List { offset: 0 });
        }
    }

    pub(super) fn tournament_changed(&mut self, now: Time, before: Option<&TournamentState>) {
        let Some(info) = self.session.tournament().filter(|_| !self.is_tv()) else { return };
        let was_called = |id| before.is_some_and(|it| it.calls.iter().any(|call| call.id == id));
        if info.my_call().is_some_and(|call| !was_called(call.id)) {
            self.outputs.push_back(Output::Cue(Cue::YourTurn));
        }
        let count = |state: &TournamentState| {
            state.applicants.len()
                + state.calls.iter().filter(|it| it.phase == CallPhase::Missed).count()
        };
        if count(&info.state) > before.map_or(0, count) && !tournament::questions(info).is_empty() {
            self.log.announce(
                now,
                &format!(
                    "for you to decide, in the menu: {}",
                    tournament::questions(info,).join(". ")
                ),
            );
        }
    }

    pub(super) fn organise(&mut self, action: OrganiserAction, agreed: Option<u64>) {
        if let Some(name) = self.session.tournament().map(|info| info.name().clone()) {
            self.send(TournamentRequest::organise(Some(name), action, agreed));
        }
    }
}
