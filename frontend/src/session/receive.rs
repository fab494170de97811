//! What each of the server's messages means. No other code on a client's side reads them.

use std::time::Duration;

use minoduel_shared::{
    Time,
    lockstep::{Desync, Game, Report},
    protocol::{
        BattleResult, ClientMessage, HistoryRow, MatchId, MatchResult, Notice, Page, ProtocolError,
        RoomState, ServerMessage, Welcome,
    },
};

use super::{Event, Handshake, Heartbeat, MatchSync, NameClaim, Place, RECEIPT, RoomInfo, Session};

/// The stamp of a ping that follows a refusal. The server answers in order, so if the client has not
/// been let in by the time that it is answered, the refusal was of that.
const ENTRY_RECEIPT: u32 = RECEIPT - 1;
/// Refusals that can come while a request to enter is on its way, and do not answer it.
const NOT_ABOUT_ENTERING: [&str; 4] = ["silence", "no_hello", "store", "unknown_request"];

impl Session {
    /// Takes one binary frame from the socket.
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
        // A tournament outlasts a restart too.
        let outlasts_restarts = self.outlasts_restarts
            || self.tournament().is_some_and(|it| !it.state.summary.state.is_over());
        let events = &mut self.events;
        match message {
            ServerMessage::Welcome(welcome) => self.welcomed(welcome),
            ServerMessage::Identity(identity) => {
                events.push_back(Event::Identified { guest: identity.guest.map(|why| why.text) });
            }
            ServerMessage::Pong { stamp: RECEIPT } => self.abandoned = None,
            ServerMessage::Pong { stamp: ENTRY_RECEIPT } => self.give_up_entering(),
            ServerMessage::Entered { .. }
            | ServerMessage::Waiting
            | ServerMessage::Refused(_)
            | ServerMessage::Chat { .. }
                if self.abandoned.as_ref().is_some_and(|it| it.is_visiting) => {}
            ServerMessage::Pong { stamp } => {
                if let Some(heartbeat) = self.connection.heartbeat_mut() {
                    heartbeat.pong(now, stamp);
                }
            }
            ServerMessage::Notice(notice) => events.push_back(Event::Notice(notice)),
            ServerMessage::Refused(why) => self.refused(why),
            ServerMessage::Closed(why) if outlasts_restarts && &*why.code == "stopped" => {
                self.disconnected(now, "the server has stopped".to_owned())
            }
            ServerMessage::Closed(why) => {
                self.fail(why.text.to_string());
                self.events
                    .extend((&*why.code == "server_password").then_some(Event::PasswordNeeded));
            }

            ServerMessage::Entered { room, name } => {
                events.extend(self.doubtful_refusal.take().map(Event::Refused));
                if self.place.entered(room.clone(), name.clone()) {
                    events.push_back(Event::Entered { room, name });
                }
            }
            ServerMessage::Waiting => {
                events.extend(self.doubtful_refusal.take().map(Event::Refused));
                self.place.wait();
                events.push_back(Event::NothingToWatch);
            }
            // That room has closed just as the client left it for another.
            ServerMessage::Left(why)
                if &*why.code == "match_over" && self.place.membership().is_none() => {}
            ServerMessage::Left(why) => {
                events.push_back(Event::Removed(why));
                self.place = Place::Lobby;
                // Saying so stops the server from taking a spectator on to another room.
                self.send(ClientMessage::Leave);
            }
            ServerMessage::Room(state) => self.update_room(now, (*state).into())?,
            ServerMessage::BattleRoom(state) => self.update_room(now, *state)?,
            ServerMessage::Pings(pings) => {
                events.extend(
                    self.place.membership_mut().and_then(|it| it.update_pings(pings.into())),
                );
            }
            ServerMessage::BattlePings(pings) => {
                events.extend(self.place.membership_mut().and_then(|it| it.update_pings(pings)));
            }
            ServerMessage::QueueOffer(room) => events.push_back(Event::QueueOffered(room.into())),
            ServerMessage::Chat { from, text } => events.push_back(Event::Chat { from, text }),

            ServerMessage::Snapshot(snapshot) => {
                if let Some(membership) = self.place.membership_mut() {
                    membership.restore(now, delay, &snapshot)?;
                }
                match snapshot.result {
                    Some(result) => self.finish(now, result),
                    None => self.reopen(snapshot.id),
                }
            }
            ServerMessage::BattleSnapshot(snapshot) => {
                if let Some(membership) = self.place.membership_mut() {
                    membership.restore_battle(now, delay, &snapshot)?;
                }
                match snapshot.result {
                    Some(result) => self.finish_battle(now, result)?,
                    None => self.reopen(snapshot.id),
                }
            }
            ServerMessage::NextRound { round, seed } => {
                if let Some(Game::Duel(game)) = self.place.live_match() {
                    game.next_round(now, round, seed);
                }
            }
            ServerMessage::Frames(frames) => {
                if let Some(Game::Duel(game)) = self.place.live_match()
                    && let Err(Desync) = game.frames(now, delay, &frames)
                {
                    self.ask_for_snapshot();
                }
            }
            ServerMessage::BattleFrame(frame) => {
                if let Some(Game::Battle(game)) = self.place.live_match()
                    && let Err(Desync) = game.frame(now, delay, &frame)
                {
                    self.ask_for_snapshot();
                }
            }
            ServerMessage::BattleHalt(halt) => {
                if let Some(Game::Battle(game)) = self.place.live_match() {
                    game.halt(now, delay, halt);
                }
            }
            ServerMessage::Halt(halt) => {
                if let Some(Game::Duel(game)) = self.place.live_match() {
                    game.halt(now, delay, halt);
                }
            }
            ServerMessage::Result(result) => self.finish(now, result),
            ServerMessage::BattleResult(result) => self.finish_battle(now, result)?,
            ServerMessage::Rated { id, ratings } => events.push_back(Event::Rated { id, ratings }),

            ServerMessage::Rooms(page) => events.push_back(Event::Rooms(page.convert())),
            ServerMessage::AllRooms(page) => events.push_back(Event::Rooms(page)),
            ServerMessage::Players(page) => events.push_back(Event::Players(page)),
            ServerMessage::Matches(Page { offset, total, rows }) => {
                let rows = rows.into_iter().map(HistoryRow::Duel).collect();
                events.push_back(Event::Matches(Page { offset, total, rows }));
            }
            ServerMessage::History(page) => events.push_back(Event::Matches(page)),
            ServerMessage::Admitted { is_host, address, password } => {
                self.credentials.password = password.or(self.credentials.password.take());
                events.extend(address.map(Event::AddressForOthers));
                self.admitted_as_host = Some(is_host);
                events.extend(
                    (self.credentials.host_key.is_some() && !is_host)
                        .then_some(Event::WrongHostKey),
                );
            }
            ServerMessage::Tournaments(page) => events.push_back(Event::Tournaments(page)),
            ServerMessage::TournamentRole { followed, role, age } => {
                self.attendance.announced = Some((followed, role, age.into()))
            }
            ServerMessage::Tournament(state) => self.update_tournament(now, state)?,
            ServerMessage::LiveDuels(duels) => events.push_back(Event::LiveDuels(duels)),
            ServerMessage::Preview(preview) => events.push_back(Event::Preview(preview)),
            ServerMessage::Done(text) => events.push_back(Event::Done(text)),
            ServerMessage::Export(chunk) => events.push_back(Event::Export(chunk)),
            ServerMessage::People(people) => events.push_back(Event::People(people)),
            ServerMessage::Wins(wins) => events.push_back(Event::Wins(wins)),
            ServerMessage::ReplayChunk(chunk) => events.extend(self.downloads.receive(chunk)),
        }
        Ok(())
    }

    /// A name's token must go only to the server that it is for, so it is asked for only now.
    fn welcomed(&mut self, welcome: Welcome) {
        let server = welcome.id;
        let was_welcomed = self.welcome.replace(welcome).is_some();
        self.events.push_back(if was_welcomed { Event::Reconnected } else { Event::Connected });
        match (server, self.name_claim) {
            (None, _) | (_, NameClaim::Never) => self.resume(None),
            (Some(server), NameClaim::Known(known, token)) if known == server => self.resume(token),
            (Some(server), _) => {
                self.connection.reach(Handshake::AwaitingNameToken);
                self.events.push_back(Event::NameTokenNeeded(server));
            }
        }
    }

    /// To take a refusal for the answer to a request to enter, and leave, could forfeit a match. So
    /// the client first makes sure.
    fn refused(&mut self, why: Notice) {
        if self.place.pending_request().is_none() || NOT_ABOUT_ENTERING.contains(&&*why.code) {
            return self.events.push_back(Event::Refused(why));
        }
        match self.doubtful_refusal.replace(why) {
            Some(earlier) => self.events.push_back(Event::Refused(earlier)),
            None => self.send(ClientMessage::Ping { stamp: ENTRY_RECEIPT, round_trip: None }),
        }
    }

    fn give_up_entering(&mut self) {
        let request = self.place.pending_request().cloned();
        if let Some((why, request)) = self.doubtful_refusal.take().zip(request) {
            self.send(ClientMessage::Leave);
            self.events.push_back(Event::EntryRefused { request, why });
        }
    }

    fn update_room(&mut self, now: Time, state: RoomState) -> Result<(), ProtocolError> {
        let Some(membership) = self.place.membership_mut() else { return Ok(()) };
        membership.update_room(now, state, &mut self.events)?;
        let rank = membership.room.as_ref().and_then(RoomInfo::rank);
        let has_dropped =
            self.rank_before.take().zip(rank).is_some_and(|(before, now)| now > before);
        self.events.extend(has_dropped.then_some(Event::PlaceLost));
        Ok(())
    }

    fn ask_for_snapshot(&mut self) {
        self.place.set_sync(MatchSync::Desynced);
        self.outgoing.push(ClientMessage::Resync);
    }

    /// A crash can undo an end that was not stored, and the real one is then told too.
    fn reopen(&mut self, id: MatchId) {
        self.reported.take_if(|reported| *reported == id);
    }

    fn finish(&mut self, now: Time, result: MatchResult) {
        if let Some(Game::Duel(game)) = self.place.live_match().filter(|it| it.id() == result.id) {
            let report = Report::Duel(game.finish(now, result));
            self.report(result.id, report);
        }
    }

    fn finish_battle(&mut self, now: Time, result: BattleResult) -> Result<(), ProtocolError> {
        if let Some(Game::Battle(game)) = self.place.live_match().filter(|it| it.id() == result.id)
        {
            let report = Report::Battle(game.finish(now, result)?);
            self.report(result.id, report);
        }
        Ok(())
    }

    fn report(&mut self, id: MatchId, report: Report) {
        self.resigned = None;
        if self.reported.replace(id) != Some(id) {
            if self.fetches_replays && report.ticks() > 0 {
                self.downloads.add(id);
            }
            let played = self.place.membership().is_some_and(|membership| membership.has_played());
            self.events.push_back(Event::MatchEnded { id, report: Box::new(report), played });
        }
    }
}
