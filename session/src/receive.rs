//! What each of the server's messages means. No other code on a client's side reads them.

use std::time::Duration;

use minoduel_shared::{
    Time,
    lockstep::{Desync, Game, Report},
    protocol::{MatchEnd, MatchId, ProtocolError, Refusal, Request, RoomState, ServerMessage},
};

use super::{Event, File, Heartbeat, MatchSync, Place, RoomInfo, Session};

impl Session {
    /// Takes one message from the socket, decrypted.
    pub fn receive(&mut self, now: Time, bytes: &[u8]) {
        let Some(heartbeat) = self.connection.heartbeat_mut() else { return };
        heartbeat.heard(now);
        let outcome = match ServerMessage::decode(bytes) {
            Ok(Some(message)) => self.handle(now, message),
            // It is from a later release.
            Ok(None) => Ok(()),
            Err(error) => Err(ProtocolError::Unreadable(error)),
        };
        if let Err(error) = outcome {
            self.fail(error.to_string());
        }
    }

    fn handle(&mut self, now: Time, message: ServerMessage) -> Result<(), ProtocolError> {
        let delay = self.connection.heartbeat().map_or(Duration::ZERO, Heartbeat::delay);
        let events = &mut self.events;
        match message {
            ServerMessage::Answer(id, answer) => self.answered(now, id, answer),
            ServerMessage::Closed(why) => self.closed(now, why),
            ServerMessage::Notice(notice) => events.push_back(Event::Notice(notice)),
            ServerMessage::Welcome(welcome) => self.welcomed(*welcome),
            ServerMessage::Pong { stamp } => {
                if let Some(heartbeat) = self.connection.heartbeat_mut() {
                    heartbeat.pong(now, stamp);
                }
            }
            ServerMessage::Identity(identity) => {
                if let Some(membership) = self.place.membership_mut() {
                    membership.follow_identity(&identity);
                }
                self.account.identified(identity, events);
            }
            ServerMessage::Tv { shows_password, choice } => {
                if let Some(welcome) = &mut self.account.welcome {
                    (welcome.shows_password, welcome.tv) = (shows_password, choice);
                }
            }

            ServerMessage::Entered { room, me } => {
                let name = me.name.clone();
                if self.place.entered(room.clone(), me) {
                    events.push_back(Event::Entered { room, name });
                }
            }
            ServerMessage::Waiting => {
                self.place.wait();
                events.push_back(Event::NothingToWatch);
            }
            ServerMessage::Left(why) => self.removed(why),
            ServerMessage::Room(state) => self.update_room(now, *state)?,
            ServerMessage::Pings(pings) => {
                events.extend(self.place.membership_mut().and_then(|it| it.update_pings(pings)));
            }
            ServerMessage::QueueOffer(room) => events.push_back(Event::QueueOffered(room)),
            ServerMessage::Chat { from, text } => {
                events.push_back(Event::Chat { from: from.name, text })
            }

            ServerMessage::Snapshot(snapshot) => {
                if let Some(membership) = self.place.membership_mut() {
                    membership.restore(now, delay, &snapshot)?;
                }
                match snapshot.end {
                    Some(end) => self.finish(now, end)?,
                    None => self.reopen(snapshot.id),
                }
            }
            ServerMessage::NextRound { round, seed } => {
                if let Some(game) = self.place.live_match() {
                    game.next_round(now, round, seed);
                }
            }
            ServerMessage::Frames(frames) => self.play(|game| game.frames(now, delay, &frames)),
            ServerMessage::BattleFrame(frame) => {
                self.play(|game| game.battle_frame(now, delay, &frame));
            }
            ServerMessage::Halt(halt) => {
                if let Some(game) = self.place.live_match() {
                    game.halt(now, delay, &halt);
                }
            }
            ServerMessage::End(end) => self.finish(now, end)?,
            ServerMessage::Rated { id, ratings } => events.push_back(Event::Rated { id, ratings }),

            ServerMessage::TournamentRole { followed, role, age } => {
                self.attendance.announced = Some((followed, role, age.into()))
            }
            ServerMessage::Tournament(state) => self.update_tournament(now, state)?,
            ServerMessage::LiveDuels(duels) => events.push_back(Event::LiveDuels(duels)),
        }
        Ok(())
    }

    fn removed(&mut self, why: Refusal) {
        let has_moved_on = self.requests.entering.is_some() || matches!(why, Refusal::MatchOver);
        if has_moved_on && self.place.membership().is_none() {
            return;
        }
        self.events.push_back(Event::Removed(why));
        self.place = Place::Lobby;
        // Saying so stops the server from taking a spectator on to another room.
        self.request(Request::Leave);
    }

    fn update_room(&mut self, now: Time, state: RoomState) -> Result<(), ProtocolError> {
        let Some(membership) = self.place.membership_mut() else { return Ok(()) };
        membership.update_room(now, state, &mut self.events)?;
        let rank = membership.room.as_ref().and_then(RoomInfo::rank);
        let has_dropped =
            self.rank_before.take().zip(rank).is_some_and(|(before, now)| now > before);
        if has_dropped {
            self.events.push_back(Event::PlaceLost);
        }
        Ok(())
    }

    fn play(&mut self, frames: impl FnOnce(&mut Game) -> Result<(), Desync>) {
        if let Some(Err(Desync)) = self.place.live_match().map(frames) {
            self.place.set_sync(MatchSync::Desynced);
            self.send(Request::Resync);
        }
    }

    /// A crash can undo an end that was not stored, and the real one is then told too.
    fn reopen(&mut self, id: MatchId) {
        self.reported.take_if(|reported| *reported == id);
    }

    fn finish(&mut self, now: Time, end: MatchEnd) -> Result<(), ProtocolError> {
        if let Some(game) = self.place.live_match().filter(|game| game.id() == end.id) {
            let report = game.finish(now, end)?;
            self.report(end.id, report);
        }
        Ok(())
    }

    fn report(&mut self, id: MatchId, report: Report) {
        self.requests.resignation = None;
        if self.reported.replace(id) != Some(id) {
            if self.fetches_replays && report.result.ticks > 0 {
                self.downloads.add(File::Replay(id));
            }
            let played = self.place.membership().is_some_and(|membership| membership.has_played());
            self.events.push_back(Event::MatchEnded { id, report: Box::new(report), played });
        }
    }
}
