//! What the person is told and asked of, for each of the session's events.

use minoduel_session::Event;
use minoduel_shared::{
    Time,
    protocol::{Identity, MatchId, Notice, Refusal, Welcome},
};

use super::{
    Cue, Naming, Online, Output, Page, Panel, Prompt, ServerKind,
    player::{KEY_CHANGED, key_question},
};
use crate::{Context, replay::read_verified, wording};

impl Online {
    pub(super) fn handle(&mut self, cx: Context, event: Event) {
        let now = cx.now;
        match event {
            Event::Connected => {
                if let Some(greeting) = self.session.greeting() {
                    self.log.note(greeting);
                }
                if let Some(Welcome { address: Some(address), .. }) = self.session.welcome() {
                    self.server.correct_address(address);
                }
                let is_remote = matches!(self.server, ServerKind::Remote { .. });
                self.outputs.extend(is_remote.then_some(Output::RememberServer));
            }
            // An address that has never answered is more likely wrong than down for a moment.
            Event::ConnectionLost { reason }
                if self.session.server().is_none() && !matches!(self.server, ServerKind::Page) =>
            {
                self.session.fail(reason)
            }
            Event::Failed { .. } => {
                self.failure_question = None;
                self.outputs.push_back(Output::CloseDialog);
            }
            Event::PasswordNeeded => {
                self.failure_question = Some(Prompt::HAS_PASSWORD);
                let has_tried =
                    matches!(self.session.refusal(), Some(Refusal::WrongServerPassword));
                self.open(cx, Panel::Prompt(Prompt::ServerPassword { has_tried }));
            }
            Event::KeyChanged => {
                self.failure_question = Some(KEY_CHANGED);
                self.open(cx, Panel::Menu(key_question()));
            }

            Event::SecretsNeeded(query) => self.outputs.push_back(Output::LoadSecrets(query)),
            Event::SecretsAccepted(accepted) => {
                self.outputs.push_back(Output::SaveSecrets(accepted))
            }
            Event::TokenUnsaved(why) => {
                self.tell_guest(now, &format!("you play as a guest: {why}"))
            }
            Event::WrongHostKey => self.log.warn(now, "that is not this server's host key"),
            Event::CodeAccepted => {
                self.last_code = None;
                self.log.retract(&wording::capitalised(&Refusal::WrongCode.to_string()));
                if let Some(name) = self.name().cloned() {
                    self.tell_name(now, name, Naming::Switched);
                }
            }
            Event::CodeRefused => self.log.warn(now, &Refusal::WrongCode.to_string()),
            Event::Identified => {
                self.list_tournaments();
                if let Some(notice) = self.guest_notice.take() {
                    self.log.retract(&notice);
                }
                if let Some(Identity { guest: Some(why), .. }) = self.session.identity() {
                    let notice = wording::capitalised(&why.to_string());
                    self.tell_guest(now, &notice);
                    self.guest_notice = Some(notice);
                }
            }
            Event::Renamed(name) => self.tell_name(now, name, Naming::Renamed),
            Event::KnownAs(name) => self.tell_name(now, name, Naming::Kept),

            Event::Answer { request, answer: Ok(reply), .. } => self.replied(cx, *request, reply),
            Event::Answer { request, answer: Err(why), .. } => self.refused(now, *request, &why),
            Event::Unanswered { request, .. } => self.unanswered(now, *request),

            Event::Entered { room, .. } => {
                self.room.offer = None;
                self.log.enter(room);
            }
            Event::EntryRefused { request, why: Refusal::Password } => {
                self.open(cx, Panel::Prompt(Prompt::RoomPassword(Box::new(request))));
            }
            Event::Removed(Refusal::MatchOver)
            | Event::EntryRefused { why: Refusal::MatchOver, .. } => {
                self.outputs.push_back(Output::CloseDialog);
            }
            Event::Removed(why) => {
                self.outputs.push_back(Output::CloseDialog);
                self.log.warn(now, &why.to_string());
            }
            Event::EntryRefused { why, .. } => self.log.warn(now, &why.to_string()),
            Event::QueueOffered(room) => self.room.offer = Some(room),
            Event::RoomChanged => {
                if let Some(info) = self.session.room() {
                    self.room.follow(cx, info);
                }
                self.add_requested_bots();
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
            Event::Chat { from, text } => self.log.chat(now, from, &text),
            Event::Notice(notice) => self.show_notice(now, &notice),
            Event::TournamentChanged { before } => self.tournament_changed(now, before.as_deref()),
            Event::NoSuchTournament(name) => {
                self.log.warn(now, &Refusal::NoSuchTournament(name).to_string());
                // A TV may be set up before the tournament is.
                if !self.is_tv() {
                    self.close_tournament();
                }
            }
            Event::LiveDuels(duels) => self.tournament.live = duels,

            Event::MatchEnded { report, .. } => {
                self.log.note(&wording::result(&report.result));
                self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
                self.outputs.push_back(Output::Report(report));
            }
            Event::MatchGone { played: true } => self.log.warn(now, wording::MATCH_GONE),
            Event::Rated { id, ratings } => self.current_match.ratings = Some((id, ratings)),

            Event::Export(file) => match (self.export_name.take(), file) {
                (Some(file_name), Ok(text)) => {
                    self.outputs.push_back(Output::Exported { file_name, text })
                }
                (_, Err(why)) => self.log.warn(now, &why),
                (None, Ok(_)) => {}
            },
            Event::Replay { id, bytes } => self.replay_came(cx, id, bytes),

            Event::Reconnected => self.log.retract("The server is stopping"),
            // The view shows these by the session's state.
            Event::ConnectionLost { .. }
            | Event::NothingToWatch
            | Event::AwaitingOpponent
            | Event::MatchGone { played: false } => {}
        }
    }

    fn show_notice(&mut self, now: Time, notice: &Notice) {
        let text = &notice.to_string();
        match notice {
            Notice::WillBeUnrated(_) => {
                if let Some(info) = self.session.room() {
                    self.room.set_unrated(info, text);
                }
            }
            Notice::Announcement(_) => self.log.proclaim(now, text),
            Notice::KeptOut { name, banned } => self.log.proclaim(
                now,
                &format!(
                    "the ban on {banned} keeps {name} out; you can let them in under Host, People"
                ),
            ),
            Notice::Called(_) => self.list_tournaments(),
            Notice::Entered(_) | Notice::MadeOrganiser(_) => {
                self.list_tournaments();
                self.log.warn(now, text);
            }
            _ => self.log.warn(now, text),
        }
    }

    /// Plays a replay that was asked for from the history, and saves any other.
    fn replay_came(&mut self, cx: Context, id: MatchId, bytes: Option<Vec<u8>>) {
        if let Some(index) = self.fetched_replays.iter().position(|&fetched| fetched == id) {
            self.fetched_replays.remove(index);
            self.outputs.push_back(Output::ReplayFetched { id, bytes: bytes.clone() });
            let is_of_this_room = self.session.game().is_some_and(|game| game.id() == id);
            if !is_of_this_room && self.wanted_replay != Some(id) {
                return;
            }
        }
        let was_asked_for = self.wanted_replay.take_if(|wanted| *wanted == id).is_some();
        let read = bytes.ok_or("the server no longer has it".to_owned()).and_then(|bytes| {
            Ok((read_verified(&bytes).map_err(|error| error.to_string())?, bytes))
        });
        match (read, was_asked_for) {
            (Ok((replay, _)), true) if matches!(self.page(), Page::Records | Page::Tournament) => {
                self.open(cx, Panel::Replay(Box::new(replay), self.name().cloned()))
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
