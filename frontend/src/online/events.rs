//! What follows from each of the session's events, and from the answer to each request.

use minoduel_session::{Event, name_code::NameCode};
use minoduel_shared::{
    Time,
    protocol::{
        Done, FileFormat, MatchId, Notice, Refusal, Reply, Request, RoomRequest, SeasonRequest,
        TournamentRequest,
    },
};
use minoduel_words::say;

use super::{
    BotRequest, Cue, Intent, Naming, Online, Output, Panel, Prompt, Record, RecordsTab, ServerKind,
    command::Menu,
    host_menus::people_menu,
    player::{self, key_question},
    sharing::file_name,
    tournament::preview_menu,
};
use crate::{Context, replay::read_verified, route::Route, wording};

impl Online {
    pub(super) fn handle(&mut self, cx: Context, event: Event) {
        let now = cx.now;
        match event {
            Event::Connected => {
                if let Some(greeting) = self.session.greeting() {
                    self.feedback.log.note(greeting);
                }
                self.correct_address();
                if matches!(self.server, ServerKind::Remote { .. }) {
                    self.feedback.push(Output::RememberServer);
                }
            }
            // An address that has never answered is more likely wrong than down for a moment.
            Event::ConnectionLost { reason }
                if self.session.server().is_none() && !self.server.is_page() =>
            {
                self.session.fail(reason)
            }
            Event::Failed { .. } => {
                self.failure_question = None;
                self.feedback.push(Output::CloseDialog);
            }
            Event::PasswordNeeded => {
                self.failure_question = Some(say!(server_has_password));
                let has_tried =
                    matches!(self.session.refusal(), Some(Refusal::WrongServerPassword));
                self.feedback.open(Panel::Prompt(Prompt::ServerPassword { has_tried }));
            }
            Event::KeyChanged => {
                self.failure_question = Some(say!(key_changed));
                self.feedback.open(Panel::Menu(key_question()));
            }

            Event::SecretsNeeded(query) => self.feedback.push(Output::LoadSecrets(query)),
            Event::SecretsAccepted(accepted) => self.feedback.push(Output::SaveSecrets(accepted)),
            Event::TokenUnsaved(why) => player::tell_guest(
                now,
                &self.session,
                &mut self.feedback.log,
                &say!(guest_because, why),
            ),
            Event::WrongHostKey => self.feedback.log.warn(now, say!(wrong_host_key)),
            Event::CodeAccepted => {
                self.player.code_accepted(now, &self.session, &mut self.feedback)
            }
            Event::CodeRefused => self.feedback.log.warn(now, &Refusal::WrongCode.to_string()),
            Event::Identified => {
                self.expire_records();
                self.list_tournaments();
                self.player.identified(now, &self.session, &mut self.feedback.log);
            }
            Event::Renamed(name) => {
                player::tell_name(now, &mut self.feedback, name, Naming::Renamed)
            }
            Event::KnownAs(name) => player::tell_name(now, &mut self.feedback, name, Naming::Kept),

            Event::Answer { request, answer, .. } => {
                self.detail.receive(&request, &answer);
                self.head_to_heads.0.receive(&request, &answer);
                match answer {
                    Ok(reply) => self.replied(now, *request, reply),
                    Err(why) => self.refused(now, *request, &why),
                }
            }
            Event::Unanswered { request, .. } => self.unanswered(now, *request),

            Event::Entered { room, .. } => {
                self.room.offer = None;
                self.feedback.log.enter(room);
            }
            Event::EntryRefused { request, why: Refusal::Password } => {
                self.feedback.open(Panel::Prompt(Prompt::RoomPassword(Box::new(request))));
            }
            Event::Removed(Refusal::MatchOver)
            | Event::EntryRefused { why: Refusal::MatchOver, .. } => {
                self.feedback.push(Output::CloseDialog);
            }
            Event::Removed(why) => {
                self.feedback.push(Output::CloseDialog);
                self.feedback.log.warn(now, &why.to_string());
            }
            Event::EntryRefused { why, .. } => self.feedback.log.warn(now, &why.to_string()),
            Event::QueueOffered(room) => self.room.offer = Some(room),
            Event::RoomChanged => {
                if let Some(info) = self.session.room() {
                    self.room.follow(cx, info);
                }
                self.room.bot_request =
                    self.room.bot_request.take().and_then(|it| it.follow(&mut self.session));
            }
            Event::Queued(place) => {
                self.feedback.log.announce(now, &say!(queued_news, place));
            }
            Event::YourTurn => self.feedback.push(Output::Cue(Cue::YourTurn)),
            Event::PlaceLost => self.feedback.log.warn(now, say!(place_lost)),
            Event::BotGone => self.feedback.log.warn(now, say!(bot_gone)),
            Event::Chat { from, text } => self.feedback.log.chat(now, from, &text),
            Event::Notice(notice) => self.show_notice(cx, &notice),
            Event::TournamentChanged { before } => {
                self.tournament.changed(now, &self.session, &mut self.feedback, before.as_deref())
            }
            Event::NoSuchTournament(name) => {
                let nearest = name.nearest(self.lobby.tournaments.iter().map(|(it, _)| &it.name));
                self.feedback.log.warn(now, &Refusal::NoSuchTournament(name, nearest).to_string());
                // A TV may be set up before the tournament is.
                if !self.is_tv() {
                    self.tournament.close(&mut self.session);
                }
            }
            Event::LiveDuels(duels) => self.tournament.live = duels,

            Event::MatchEnded { report, .. } => {
                self.feedback.log.note(&wording::result(&report.result));
                if self.session.room().is_some_and(|room| room.is_booked()) {
                    self.feedback.log.end_room();
                }
                self.head_to_heads.0.expire();
                self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
                self.feedback.push(Output::Report(report));
            }
            Event::MatchGone { played: true } => self.feedback.log.warn(now, say!(match_gone)),
            Event::Rated { id, ratings } => self.current_match.ratings = Some((id, ratings)),

            Event::Export(request, file) => {
                self.exports.retain(|it| *it != request);
                match (file, request.format) {
                    (Ok(text), FileFormat::Text) if self.session.own_match().is_none() => {
                        self.feedback.push(Output::ShareText(text))
                    }
                    (Ok(text), format) => self.feedback.push(Output::Exported {
                        file_name: file_name(&request.subject, format),
                        text,
                    }),
                    (Err(why), _) => self.feedback.log.warn(now, &why),
                }
            }
            Event::Replay { id, bytes } => self.replay_came(now, id, bytes),

            Event::Reconnected => {
                self.correct_address();
                if let Some(notice) = self.stopping_notice.take() {
                    self.feedback.log.retract(&notice);
                }
            }
            // The view shows these by the session's state.
            Event::ConnectionLost { .. }
            | Event::NothingToWatch
            | Event::AwaitingOpponent
            | Event::MatchGone { played: false } => {}
        }
    }

    fn correct_address(&mut self) {
        if let Some(welcome) = self.session.welcome() {
            self.server.correct_address(welcome);
        }
    }

    fn show_notice(&mut self, cx: Context, notice: &Notice) {
        let (now, text) = (cx.now, &notice.to_string());
        match notice {
            Notice::WillBeUnrated(_) => {
                if let Some(info) = self.session.room() {
                    self.room.set_unrated(info, text);
                }
            }
            Notice::Announcement(_) | Notice::TurnedAway(_) | Notice::Dropped(_) => {
                self.feedback.log.proclaim(now, text)
            }
            Notice::OpenToInternet => {
                self.feedback.log.proclaim(now, text);
                // It comes only once, and a small screen may have no room for the log.
                if self.session.own_match().is_none() && !self.is_tv() {
                    let menu = Menu::new(say!(open_to_internet_title).to_owned(), Vec::new());
                    let lines = vec![wording::capitalised(text)];
                    self.feedback.open(Panel::Menu(Menu { lines, ..menu }));
                }
            }
            Notice::KeptOut { name, banned } => {
                self.feedback.log.proclaim(now, &say!(kept_out_news, banned, name))
            }
            Notice::Stopping { .. } => {
                self.feedback.log.warn(now, self.stopping_notice.insert(wording::capitalised(text)))
            }
            Notice::Called(_) => self.list_tournaments(),
            Notice::NewTournament(name) | Notice::CheckIn(name) => {
                self.list_tournaments();
                // It is not kept in the log, where it would outlast the sign-up.
                if self.session.own_match().is_none() {
                    let advice =
                        self.sign_up_advice(cx, name, matches!(notice, Notice::CheckIn(_)));
                    self.feedback.log.announce(now, advice.as_ref().unwrap_or(text));
                }
            }
            Notice::Entered(_) | Notice::MadeOrganiser(_) => {
                self.list_tournaments();
                self.feedback.log.warn(now, text);
            }
            _ => self.feedback.log.warn(now, text),
        }
    }

    /// The replay of this room's match is kept, whoever else has asked for it.
    fn replay_came(&mut self, now: Time, id: MatchId, bytes: Option<Vec<u8>>) {
        if let Some(index) = self.fetched_replays.iter().position(|&fetched| fetched == id) {
            self.fetched_replays.remove(index);
            self.feedback.push(Output::ReplayFetched { id, bytes: bytes.clone() });
            if self.session.game().is_none_or(|game| game.id() != id) {
                return;
            }
        }
        let read = bytes.ok_or(say!(replay_not_on_server).to_owned()).and_then(|bytes| {
            Ok((read_verified(&bytes).map_err(|error| error.to_string())?, bytes))
        });
        match read {
            Ok((replay, bytes)) => {
                self.current_match.replay = Some((id, replay));
                self.feedback.push(Output::SaveReplay(bytes));
            }
            Err(why) => self
                .feedback
                .log
                .warn(now, &say!(labelled, label = say!(replay_not_saved), value = why)),
        }
    }

    fn replied(&mut self, now: Time, request: Request, reply: Reply) {
        match reply {
            Reply::Done(done, unstored) | Reply::DoneWithExport(done, unstored, _) => {
                self.feedback.log.confirm(now, &wording::done(&done, unstored.as_ref()));
                if let Request::Season(_) = request {
                    self.expire_records();
                }
                match done {
                    Done::Created { name, .. } => {
                        self.list_tournaments();
                        self.tournament.open(&mut self.session, Some(name), Intent::Look)
                    }
                    Done::SignedUp { .. } | Done::CheckedIn(_) => self.list_tournaments(),
                    Done::SeasonCreated(name) => self.feedback.push(Output::SeasonCreated(name)),
                    Done::Deleted(_) => {
                        self.tournament.deleted(&mut self.session);
                        self.list_tournaments();
                    }
                    _ => {}
                }
            }
            Reply::Preview(preview) => {
                if let Request::Tournament(TournamentRequest::Organise { action, .. }) = request {
                    self.feedback.open(Panel::Menu(preview_menu(action, &preview)));
                }
            }
            Reply::Rooms(page) => {
                if let Request::ListRooms { offset } = request
                    && let Some(next) = self.lobby.receive(offset, page)
                {
                    self.session.request(next);
                }
            }
            Reply::Players(page) => self
                .lobby
                .records_mut(RecordsTab::Leaderboard)
                .receive(&page, |it| Some(Record::Player(it.clone()))),
            Reply::Matches(page) => {
                let history = self.lobby.records_mut(RecordsTab::History);
                if matches!(request, Request::ListMatches { filter, .. } if filter == history.filter)
                {
                    history.receive(&page, |it| Some(Record::Match(it.clone())));
                }
            }
            Reply::Seasons(page) => self
                .lobby
                .records_mut(RecordsTab::Seasons)
                .receive(&page, |it| Some(Record::Season(it.clone()))),
            Reply::Tournaments(page) => {
                let past = self.lobby.records_mut(RecordsTab::Tournaments);
                past.receive(&page, |(it, _)| {
                    it.state.is_over().then(|| Record::Tournament(it.clone()))
                });
                if page.offset == 0 {
                    self.tournament.follow_own(&mut self.session, &page.rows);
                    self.lobby.tournaments = page.rows;
                }
            }
            Reply::Wins(wins) => self.tv.wins = wins,
            Reply::People(people) => self.feedback.open(Panel::Menu(people_menu(&people))),
            Reply::RecoveryCode(name, token) => {
                let code = NameCode { name, token };
                let link = self.private_link(&Route::Name(code.clone()));
                self.feedback.open(Panel::Link(player::recovery_code(code, link)));
            }
            // The session puts files together.
            Reply::Ok | Reply::Replay(_) | Reply::Export(_) => {}
            // These are kept with their requests.
            Reply::Profile(_) | Reply::HeadToHeads(_) | Reply::Season(_) | Reply::Drills(_) => {}
            Reply::Drill(name, text) => self.feedback.push(Output::Drill { name, text }),
        }
    }

    fn refused(&mut self, now: Time, request: Request, why: &Refusal) {
        match request {
            Request::Room(RoomRequest::Chat(line)) => self.feedback.keep_unsent(line),
            // These are asked for again and again, so their screens say why, if any do.
            Request::ListMatches { filter, .. } => {
                let history = self.lobby.records_mut(RecordsTab::History);
                if filter == history.filter {
                    history.refusal = Some(why.clone());
                }
                return;
            }
            Request::Profile(_)
            | Request::HeadToHeads(_)
            | Request::ListDrills
            | Request::Season(SeasonRequest::Show(_) | SeasonRequest::List { .. }) => return,
            Request::Room(RoomRequest::Kick(_)) => {
                self.room.bot_request.take_if(|it| matches!(it, BotRequest::Replace(..)));
            }
            _ => {}
        }
        self.feedback.log.warn(now, &why.to_string());
    }

    fn unanswered(&mut self, now: Time, request: Request) {
        match request {
            Request::Room(RoomRequest::Chat(line)) => {
                self.feedback.log.warn(now, say!(maybe_not_sent));
                self.feedback.keep_unsent(line);
            }
            Request::Season(SeasonRequest::Create(..) | SeasonRequest::Organise(..))
            | Request::Host(_)
            | Request::Tournament(
                TournamentRequest::Create { .. }
                | TournamentRequest::Withdraw(_)
                | TournamentRequest::Organise { .. },
            ) => self.feedback.log.warn(now, say!(maybe_not_done)),
            _ => {}
        }
    }
}
