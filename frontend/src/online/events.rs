//! What the person is told and asked of, for each of the session's events.

use minoduel_shared::{
    Time,
    protocol::{MatchId, Role, ServerId, Token},
};

use super::{
    BotWish, Cue, Intent, Online, Output, Page, Panel, Prompt, RecordsTab, ServerKind,
    host_menus::people_menu,
};
use crate::{Context, replay::read_verified, session::Event, wording};

impl Online {
    pub(super) fn handle(&mut self, cx: Context, event: Event) {
        let now = cx.now;
        match event {
            Event::Connected => {
                if let Some(greeting) = self.session.greeting() {
                    self.log.note(greeting);
                }
                let is_remote = matches!(self.server, ServerKind::Remote { .. });
                self.outputs.extend(is_remote.then_some(Output::RememberServer));
            }
            // An address that has never answered is more likely wrong than down for a moment.
            Event::ConnectionLost { reason }
                if self.session.welcome().is_none() && !matches!(self.server, ServerKind::Page) =>
            {
                self.session.fail(reason)
            }
            Event::ConnectionLost { .. } => self.chat_cut_off(now),
            Event::Failed { .. } => self.outputs.push_back(Output::CloseDialog),
            Event::NameTokenNeeded(server) => self.outputs.push_back(Output::LoadNameToken(server)),
            Event::Identified { guest } => {
                self.outputs.push_back(Output::Identified { is_owner: guest.is_none() });
                self.list_tournaments();
                if let Some(why) = guest {
                    self.tell_guest(now, &why);
                }
            }

            Event::Entered { room, .. } => {
                self.room.offer = None;
                self.log.enter(room);
            }
            Event::EntryRefused { request, why } if &*why.code == "password" => {
                self.open(cx, Panel::Prompt(Prompt::RoomPassword(Box::new(request))));
            }
            Event::Removed(why) | Event::EntryRefused { why, .. } if &*why.code == "match_over" => {
                self.outputs.push_back(Output::CloseDialog);
            }
            Event::Removed(why) => {
                self.outputs.push_back(Output::CloseDialog);
                self.log.warn(now, &why.text);
            }
            Event::QueueOffered(room) => self.room.offer = Some(room),
            Event::RoomChanged => {
                if let Some(info) = self.session.room() {
                    self.room.follow(cx, info);
                }
                self.grant_bot_wish();
            }
            Event::Queued(place) => {
                self.log.announce(
                    now,
                    &format!("the seats are taken; you are number {place} in the queue"),
                );
            }
            Event::YourTurn => self.outputs.push_back(Output::Cue(Cue::YourTurn)),
            Event::PlaceLost => {
                self.log.warn(now, "your place could not be kept for as long as you were away")
            }
            Event::BotGone => {
                self.log.warn(now, "the bot has gone while you were away; add another")
            }
            Event::Chat { from, text } => self.hear(now, from, &text),
            Event::Refused(why) if matches!(&*why.code, "chat_too_fast" | "muted") => {
                self.chat_refused();
                self.log.warn(now, &why.text);
            }
            Event::Notice(why) if &*why.code == "unrated" => {
                if let Some(info) = self.session.room() {
                    self.room.set_unrated(info, &why.text);
                }
            }
            Event::Notice(why) if &*why.code == "announcement" => self.log.proclaim(now, &why.text),
            Event::Notice(why) if matches!(&*why.code, "called" | "tournament_role") => {
                self.list_tournaments();
                if &*why.code != "called" {
                    self.log.warn(now, &why.text);
                }
            }
            Event::PasswordNeeded => {
                self.needs_password = true;
                let has_tried = self.session.credentials().password.is_some();
                self.open(cx, Panel::Prompt(Prompt::ServerPassword { has_tried }));
            }
            Event::AddressForOthers(address) => self.server.correct_address(&address),
            Event::WrongHostKey => self.log.warn(now, "that is not this server's host key"),
            Event::Tournaments(page) => {
                self.records[RecordsTab::Tournaments as usize].receive_tournaments(&page);
                self.tournaments_listed(&page);
            }
            Event::TournamentChanged { before } => self.tournament_changed(now, before.as_deref()),
            Event::NoSuchTournament(name) => {
                self.log.warn(now, &wording::no_such_tournament(&name));
                // A TV may be set up before the tournament is.
                if !self.is_tv() {
                    self.close_tournament();
                }
            }
            Event::LiveDuels(duels) => self.tournament.live = duels,
            Event::Wins(wins) => self.tournament.wins = wins,
            Event::Preview(preview) => self.show_preview(cx, preview),
            Event::People(people) => self.open(cx, Panel::Menu(people_menu(&people))),
            Event::Done(text) => {
                self.log.confirm(now, &text);
                if let Some(name) = self.tournament.creating.take() {
                    self.open_tournament(Some(name), Intent::Look);
                }
            }
            Event::Refused(why) => {
                self.tournament.creating = None;
                self.bot_wish.take_if(|wish| !matches!(wish, BotWish::Fill { .. }));
                self.log.warn(now, &why.text);
            }
            Event::Notice(why) | Event::EntryRefused { why, .. } => self.log.warn(now, &why.text),

            Event::MatchEnded { report, .. } => {
                self.log.note(&wording::report(&report));
                self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
                self.outputs.push_back(Output::Report(report));
            }
            Event::MatchGone { played: true } => self.log.warn(now, wording::MATCH_GONE),
            Event::Rated { id, ratings } => self.current_match.ratings = Some((id, ratings)),

            Event::Rooms(page) => {
                if let Some(request) = self.lobby.receive(page) {
                    self.session.send(request);
                }
            }
            Event::Players(page) => {
                self.records[RecordsTab::Leaderboard as usize].receive_players(&page)
            }
            Event::Matches(page) => {
                self.records[RecordsTab::History as usize].receive_matches(&page)
            }
            Event::Replay { id, bytes } => self.replay_came(cx, id, bytes),

            Event::Reconnected => self.log.retract("The server is stopping"),
            // The view shows these by the session's state.
            Event::Export(_)
            | Event::NothingToWatch
            | Event::AwaitingOpponent
            | Event::MatchGone { played: false } => {}
        }
    }

    /// Answers [`Output::LoadNameToken`]. A name is claimed only with a token that has been saved,
    /// since it would otherwise be lost for good.
    pub fn name_token_loaded(&mut self, now: Time, server: ServerId, token: Result<Token, String>) {
        if let Err(why) = &token {
            self.tell_guest(now, &format!("you play as a guest: {why}"));
        }
        self.session.claim(server, token.ok());
    }

    /// Being a guest matters little to someone who only watches.
    fn tell_guest(&mut self, now: Time, why: &str) {
        match self.session.join_request().map(|request| request.role) {
            Some(Role::Watch) => self.log.note(why),
            _ => self.log.warn(now, why),
        }
    }

    /// Plays a replay that was asked for from the history, and saves any other.
    fn replay_came(&mut self, cx: Context, id: MatchId, bytes: Option<Vec<u8>>) {
        let was_asked_for = self.wanted_replay.take_if(|wanted| *wanted == id).is_some();
        let read = bytes.ok_or("the server no longer has it".to_owned()).and_then(|bytes| {
            Ok((read_verified(&bytes).map_err(|error| error.to_string())?, bytes))
        });
        match (read, was_asked_for) {
            (Ok((replay, _)), true) if matches!(self.page(), Page::Records | Page::Tournament) => {
                self.open(cx, Panel::Replay(Box::new(replay), Some(self.name().clone())))
            }
            (Ok(_), true) => {}
            (Ok((replay, bytes)), false) => {
                self.current_match.replay = Some((id, replay));
                self.outputs.push_back(Output::SaveReplay(bytes));
            }
            (Err(why), true) => self.log.warn(cx.now, &format!("it cannot be played: {why}")),
            (Err(why), false) => {
                self.log.warn(cx.now, &format!("{}: {why}", wording::REPLAY_NOT_SAVED))
            }
        }
    }
}
