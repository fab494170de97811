//! A TV: what it follows through an evening, and whose turn it is to be shown.

mod slides;
mod view;

use std::time::Duration;

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::{
    Time,
    protocol::{CallPhase, JoinRequest, Name, Request, Role, Stage, TvChoice},
};

pub(super) use self::view::Evening;
pub use self::{
    slides::{CallView, Slide},
    view::TvView,
};
use crate::{Context, DeviceKind, route::Route};

/// How often it asks for tonight's wins, and for a match to watch if it has none.
const ASK_INTERVAL: Duration = Duration::from_secs(3);

/// A champion has the screen for so many turns.
const CHAMPION_TURNS: u32 = 4;

#[derive(Debug, Default)]
pub(super) struct Tv {
    pub wins: Vec<(Name, u32)>,
    /// Whether the match in its room, if there is one, comes before the slides.
    pub shows_match: bool,

    asks_at: Time,
    /// The final that it has turned to.
    shown_final: Option<u32>,
    /// The turns start again when this changes.
    situation: Situation,
    turns_since: Time,
    /// When it first saw that the tournament was over.
    ended_at: Option<Time>,
}

#[derive(Debug, Default, PartialEq)]
struct Situation {
    tournament: Option<(Name, Stage)>,
    latest_call: u32,
    choice: TvChoice,
    is_featured: bool,
    is_season_over: bool,
}

fn choice(session: &Session) -> TvChoice {
    session.welcome().map(|it| it.tv).unwrap_or_default()
}

impl Tv {
    /// `match_ended_at` is of the match in its room.
    pub fn advance(&mut self, cx: Context, session: &mut Session, match_ended_at: Option<Time>) {
        let is_stale = match_ended_at.is_some_and(|at| cx.now >= at + cx.timing.tv_turn);
        self.shows_match =
            !is_stale && matches!(choice(session), TvChoice::Auto | TvChoice::Matches);
        if self.featured(cx, session).is_some() {
            self.follow_final(session);
        } else if session.is_ready() && cx.now >= self.asks_at {
            self.asks_at = cx.now + ASK_INTERVAL;
            session.request(Request::ListWins);
            // A terminal has no space for the way in beside a match, so it keeps to the slides.
            if cx.device == DeviceKind::Browser && session.current_request().is_none() {
                session.request(Request::Enter(JoinRequest::new(None, Role::Watch)));
            }
        }
    }

    /// Starts the turns again if there is news.
    pub fn notice_changes(&mut self, cx: Context, session: &Session, is_season_over: bool) {
        let info = session.tournament();
        let tournament = info.map(|it| (it.name().clone(), it.state.summary.state));
        if tournament != self.situation.tournament {
            self.ended_at =
                info.is_some_and(|it| it.state.summary.state.is_over()).then_some(cx.now);
        }
        let calls = info.into_iter().flat_map(|it| &it.state.calls);
        let situation = Situation {
            tournament,
            latest_call: calls.map(|call| call.id).fold(self.situation.latest_call, u32::max),
            choice: choice(session),
            is_featured: self.featured(cx, session).is_some(),
            is_season_over,
        };
        if situation != self.situation {
            (self.situation, self.turns_since) = (situation, cx.now);
        }
    }

    /// The tournament that has the screen: one that is open, or whose champion is being shown.
    fn featured<'a>(&self, cx: Context, session: &'a Session) -> Option<&'a TournamentInfo> {
        let info = session.tournament()?;
        let is_celebrating = |at| {
            info.state.summary.champion.is_some()
                && cx.now < at + CHAMPION_TURNS * cx.timing.tv_turn
        };
        self.ended_at.is_none_or(is_celebrating).then_some(info)
    }

    /// A tournament takes the place of whichever match is on, and its final gets the whole screen.
    fn follow_final(&mut self, session: &mut Session) {
        let last = session.tournament().and_then(|info| {
            let is_final =
                |number| info.numbered(number).is_some_and(|(round, _)| round.part.is_final());
            info.state
                .calls
                .iter()
                .find(|call| call.phase == CallPhase::Playing && is_final(call.number))
        });
        if let Some(call) = last
            && self.shown_final.replace(call.id) != Some(call.id)
        {
            session.request(Request::Enter(JoinRequest::existing(call.room.clone(), Role::Watch)));
        } else if session.join_request().is_some_and(|request| request.room.is_none()) {
            session.request(Request::Leave);
        }
    }

    /// To the tournament that is open, or to the queue of the match that is shown.
    pub fn way_in(&self, cx: Context, session: &Session) -> Route {
        let room = session.room().filter(|it| self.shows_match && !it.is_booked());
        match (self.featured(cx, session), room) {
            (Some(info), _) if self.ended_at.is_none() => {
                Route::Tournament { name: info.name().clone(), signs_up: true }
            }
            (_, Some(room)) => {
                Route::Room { name: Some(room.name.clone()), role: Role::Play, password: None }
            }
            (_, None) => Route::Lobby,
        }
    }

    /// How many turns have gone by.
    fn turn(&self, cx: Context) -> u32 {
        (cx.now.saturating_sub(self.turns_since).as_millis() / cx.timing.tv_turn.as_millis().max(1))
            as u32
    }

    pub fn next_turn(&self, cx: Context) -> Time {
        self.turns_since + (self.turn(cx) + 1) * cx.timing.tv_turn
    }
}
