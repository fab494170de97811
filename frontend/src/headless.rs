//! A bot or a spectator with no screen: what it reports, and when it is done.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use minoduel_session::{Accepted, Event, SecretsQuery, Session};
use minoduel_shared::{
    Time,
    lockstep::{MAX_OUTAGE, Report},
    protocol::{
        Identity, Name, Notice, Refusal, Reply, Request, TournamentMatch, TournamentState,
        TournamentSummary,
    },
};
use minoduel_words::say;

use crate::wording;

/// How long to stay after the last match, for its result and its replay. A result can take ten seconds.
const STAY_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Debug)]
pub enum Output {
    /// Answer with [`Session::give_secrets`].
    LoadSecrets(SecretsQuery),
    SaveSecrets(Box<Accepted>),
    /// A line for whoever is looking on.
    Status(String),
    Result(Box<Report>),
    /// For a spectator: a tournament's match has this result now, between these two.
    Decided(TournamentMatch, [Name; 2]),
    /// For a spectator: the tournament is over.
    TournamentOver(TournamentSummary),
    SaveReplay(Vec<u8>),
    /// The matches that were asked for have been played, or this is why they cannot be.
    Exit(Result<(), String>),
}

pub struct Headless {
    pub session: Session,
    /// A bot counts only the matches that it plays.
    is_bot: bool,
    matches_left: Option<u32>,
    /// When the last of them ended.
    done_at: Option<Time>,
    outputs: VecDeque<Output>,
}

impl Headless {
    pub fn new(session: Session, is_bot: bool, matches: Option<u32>) -> Self {
        let session = session.giving_up_after(MAX_OUTAGE);
        Self { session, is_bot, matches_left: matches, done_at: None, outputs: VecDeque::new() }
    }

    /// Whether it only waits for the last result or replay, and must not start another match.
    pub fn is_done(&self) -> bool {
        self.done_at.is_some()
    }

    pub fn poll_output(&mut self, now: Time) -> Option<Output> {
        while let Some(event) = self.session.poll_event() {
            self.handle(now, event);
        }
        if self.is_bot
            && !self.is_done()
            && let Some(request) = self.session.answer_call()
        {
            self.session.request(Request::Enter(request));
        }
        // A tournament can be over before its final's result has come, which waits for the store.
        let awaits_result = self.matches_left != Some(0)
            && self.session.game().is_some_and(|it| it.has_seat() && !it.is_over());
        let waits = awaits_result || self.session.is_fetching();
        let is_over = self.done_at.is_some_and(|at| !waits || now > at + STAY_TIMEOUT);
        self.outputs.pop_front().or(is_over.then_some(Output::Exit(Ok(()))))
    }

    fn handle(&mut self, now: Time, event: Event) {
        let status = match event {
            Event::Failed { reason } => return self.give_up(&reason),
            Event::SecretsNeeded(query) => {
                return self.outputs.push_back(Output::LoadSecrets(query));
            }
            Event::SecretsAccepted(accepted) => {
                return self.outputs.push_back(Output::SaveSecrets(accepted));
            }
            Event::Removed(_) | Event::EntryRefused { .. }
                if self.session.following().is_some() =>
            {
                return;
            }
            Event::NoSuchTournament(name) => {
                return self.give_up(&Refusal::NoSuchTournament(name, None).to_string());
            }
            Event::TournamentChanged { before } => {
                return self.follow_tournament(now, before.as_deref());
            }
            // After these a bot would wait for ever.
            Event::Removed(why)
            | Event::EntryRefused { why, .. }
            | Event::Notice(Notice::OnlyWatching(why))
            | Event::Answer {
                answer: Err(why @ (Refusal::TournamentFull(_) | Refusal::TournamentOver)),
                ..
            } => {
                return self.give_up(&why.to_string());
            }
            Event::MatchEnded { report, played, .. } if played || !self.is_bot => {
                self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
                self.done_at = self.done_at.or((self.matches_left == Some(0)).then_some(now));
                return self.outputs.push_back(Output::Result(report));
            }
            Event::Replay { bytes, .. } => {
                return self.outputs.extend(bytes.map(Output::SaveReplay));
            }

            Event::ConnectionLost { reason } => say!(status_reconnecting, reason),
            Event::Reconnected => say!(status_reconnected).to_owned(),
            Event::Identified
                if let Some(Identity { guest: Some(why), .. }) = self.session.identity() =>
            {
                why.to_string()
            }
            Event::Entered { room, name } => say!(status_in_room, room, name),
            Event::NothingToWatch => say!(status_no_players).to_owned(),
            Event::AwaitingOpponent => match self.session.room() {
                Some(room) if room.options.is_for_battles() => say!(status_seats_free).to_owned(),
                _ => say!(status_no_opponent).to_owned(),
            },
            Event::MatchGone { .. } => say!(match_gone).to_owned(),
            Event::Notice(notice) => notice.to_string(),
            Event::Answer { answer: Err(why), .. } => why.to_string(),
            Event::Answer { answer: Ok(Reply::Done(done, unstored)), .. } => {
                wording::done(&done, unstored.as_ref())
            }
            _ => return,
        };
        self.outputs.push_back(Output::Status(status));
    }

    /// A bot stays to the end even when it is out, since a corrected result may bring it back.
    fn follow_tournament(&mut self, now: Time, before: Option<&TournamentState>) {
        if self.done_at.is_some() {
            return;
        }
        let Some(info) = self.session.tournament() else {
            return;
        };
        let known = before.iter().flat_map(|it| &it.rounds).flat_map(|round| &round.matches);
        let known: BTreeMap<_, _> = known.map(|it| (it.number, it.result)).collect();
        let news = info.matches().filter(|(_, it)| {
            !self.is_bot && it.result.is_some() && known.get(&it.number) != Some(&it.result)
        });
        self.outputs.extend(news.filter_map(|(_, it)| {
            Some(Output::Decided(it.clone(), info.players(it)?.map(Name::clone)))
        }));
        let summary = &info.state.summary;
        if summary.state.is_over()
            && (before.is_some() || !self.is_bot || info.role.entrant.is_some())
        {
            self.outputs.push_back(match self.is_bot {
                true => Output::Status(format!("{}: {}", summary.name, summary.details())),
                false => Output::TournamentOver(summary.clone()),
            });
            self.done_at = Some(now);
        }
    }

    fn give_up(&mut self, why: &str) {
        if self.is_done() {
            let status =
                Output::Status(say!(labelled, label = say!(replay_not_saved), value = why));
            self.outputs.extend([status, Output::Exit(Ok(()))]);
        } else {
            self.outputs.push_back(Output::Exit(Err(why.to_owned())));
        }
    }
}
