//! A client's whole dealings with a server, across any number of connections.

use std::time::Duration;

use super::{ClientMatch, Download, MatchReport, Player, RoomView, round_trip::RoundTrip};
use crate::{
    Time,
    protocol::{
        ClientMessage, Hello, JoinRequest, MatchId, MatchResult, Millis, Name, Notice,
        ProtocolError, Role, RoomState, ServerMessage, Snapshot, Token, Welcome,
    },
};

/// More wait only if the server has stopped answering.
const MAX_DOWNLOADS: usize = 4;

#[derive(Debug)]
pub struct Session {
    hello: Hello,
    name_token: Option<Token>,
    /// What to ask for again on each new connection.
    entry: Option<JoinRequest>,
    /// Whether the entry has been asked for and not yet granted.
    knocking: bool,
    resigned: Option<MatchId>,
    /// The room whose seat was given up with no connection to say so on.
    abandoned: Option<Name>,
    /// Present while connected.
    round_trip: Option<RoundTrip>,
    welcome: Option<Welcome>,
    /// Whether the present connection has had its welcome.
    is_welcome: bool,
    keeps_replays: bool,
    downloads: Vec<Download>,
    entered: Option<(Name, Name)>,
    room: Option<RoomView>,
    pings: [Option<Millis>; 2],
    game: Option<ClientMatch>,
    /// Whether `game` follows the server. If not, only a snapshot is of any use.
    in_step: bool,
    /// Whether `game` is from before the room was entered again, and no snapshot has come since.
    awaits_match: bool,
    reported: Option<MatchId>,
    report: Option<MatchReport>,
    outgoing: Vec<ClientMessage>,
}

impl Session {
    pub fn new(hello: Hello, entry: Option<JoinRequest>) -> Self {
        Self {
            hello,
            entry,
            knocking: true,
            resigned: None,
            round_trip: None,
            name_token: None,
            welcome: None,
            is_welcome: false,
            keeps_replays: true,
            downloads: Vec::new(),
            entered: None,
            room: None,
            pings: [None; 2],
            game: None,
            in_step: false,
            awaits_match: false,
            abandoned: None,
            reported: None,
            report: None,
            outgoing: Vec::new(),
        }
    }

    /// Sets the token with which the next welcome is answered. With none the client is a guest.
    pub fn claim_with(&mut self, token: Option<Token>) {
        self.name_token = token;
    }

    /// Does not fetch the replay of each match.
    pub fn without_replays(self) -> Self {
        Self { keeps_replays: false, ..self }
    }

    /// A connection is up.
    pub fn connected(&mut self) {
        self.disconnected();
        self.round_trip = Some(RoundTrip::default());
        self.outgoing.push(ClientMessage::Hello(self.hello.clone()));
    }

    /// Asks for the client's name, and for the place that it had or wants. That waits for the
    /// welcome, since a name's token must go only to the server that it is for.
    fn welcomed(&mut self, welcome: &Welcome) {
        self.outgoing.extend(welcome.id.and(self.name_token).map(ClientMessage::Claim));
        if let (Some(entry), Some(room)) = (&mut self.entry, &self.room)
            && (entry.room.is_some() || [entry.role, room.my_role()].contains(&Role::Play))
        {
            (entry.room, entry.role) = (Some(room.name.clone()), room.my_role());
        }
        if let Some(room) = self.abandoned.take() {
            self.outgoing.extend([
                ClientMessage::Enter(JoinRequest::new(Some(room), Role::Watch)),
                ClientMessage::Leave,
            ]);
        }
        self.outgoing.extend(self.entry.clone().map(ClientMessage::Enter));
        self.outgoing.extend(self.resigned.map(ClientMessage::Resign));
        self.downloads.iter_mut().for_each(Download::ask_again);
        (self.welcome, self.is_welcome) = (Some(welcome.clone()), true);
    }

    /// The connection is gone. A player's well runs on to the end of its window.
    pub fn disconnected(&mut self) {
        self.round_trip = None;
        self.is_welcome = false;
        self.knocking = true;
        self.in_step = false;
        self.outgoing.clear();
    }

    /// Sends a request, if there is a connection. Entering, leaving and resigning outlast it.
    pub fn request(&mut self, message: ClientMessage) {
        match &message {
            ClientMessage::Enter(entry) => {
                self.forget_room();
                self.entry = Some(entry.clone());
            }
            ClientMessage::Leave => {
                let seated =
                    self.room.as_ref().filter(|room| !self.is_welcome && room.my_seat().is_some());
                self.abandoned = seated.map(|room| room.name.clone()).or(self.abandoned.take());
                self.forget_room();
                self.entry = None;
            }
            ClientMessage::Resign(id) => self.resigned = Some(*id),
            _ => {}
        }
        if self.is_welcome {
            self.outgoing.push(message);
        }
    }

    /// Takes in a message. Those that are only to be shown, such as chat, are left to the caller.
    pub fn handle(&mut self, now: Time, message: &ServerMessage) -> Result<(), ProtocolError> {
        let delay = self.round_trip.as_ref().map_or(Duration::ZERO, RoundTrip::delay);
        let game =
            self.game.as_mut().filter(|game| self.in_step && game.confirmed.result().is_none());
        match (message, game) {
            (ServerMessage::Welcome(welcome), _) => self.welcomed(welcome),
            (ServerMessage::ReplayChunk(chunk), _) => {
                self.downloads.iter_mut().for_each(|each| each.receive(chunk))
            }
            (&ServerMessage::Pong { stamp }, _) => {
                self.round_trip.iter_mut().for_each(|trip| trip.pong(now, stamp));
            }
            (ServerMessage::Entered { room, name }, _) if self.entry.is_some() => {
                if self.entered.as_ref().is_some_and(|(was, _)| was != room) {
                    self.forget_room();
                }
                self.entered = Some((room.clone(), name.clone()));
                (self.knocking, self.awaits_match) = (false, self.game.is_some());
            }
            (ServerMessage::Waiting, _) => self.forget_room(),
            // Saying so stops the server from taking a spectator on to another room.
            (ServerMessage::Left(_), _) => self.request(ClientMessage::Leave),
            (ServerMessage::Room(state), _) => self.update_room(now, state)?,
            (ServerMessage::Pings(pings), _) => self.pings = *pings,
            (ServerMessage::Snapshot(snapshot), _) => self.restore(now, delay, snapshot)?,
            (&ServerMessage::NextRound { round, seed }, Some(game)) => {
                game.next_round(now, round, seed);
            }
            (ServerMessage::Frames(frames), Some(game)) => {
                self.in_step = game.frames(now, delay, frames).is_ok();
                self.outgoing.extend((!self.in_step).then_some(ClientMessage::Resync));
            }
            (&ServerMessage::Halt(halt), Some(game)) => game.halt(now, delay, halt),
            (&ServerMessage::Result(result), Some(_)) => self.finish(now, result),
            _ => {}
        }
        Ok(())
    }

    fn update_room(&mut self, now: Time, state: &RoomState) -> Result<(), ProtocolError> {
        if let Some(entered) = self.entered.clone() {
            self.room = Some(RoomView::new(now, entered, state)?);
            // A room that we come back to sends its match first. If none came, it is gone.
            self.game.take_if(|_| std::mem::take(&mut self.awaits_match));
        }
        Ok(())
    }

    fn restore(
        &mut self,
        now: Time,
        delay: Duration,
        snapshot: &Snapshot,
    ) -> Result<(), ProtocolError> {
        let before = self.game.take();
        self.awaits_match = false;
        let followed = before.as_ref().is_some_and(|game| game.confirmed.id() == snapshot.id);
        let of_interest = snapshot.result.is_none() || followed || snapshot.seat.is_some();
        if self.entered.is_some() && of_interest {
            self.game = Some(ClientMatch::restore(now, delay, snapshot, before)?);
            self.in_step = true;
            snapshot.result.into_iter().for_each(|result| self.finish(now, result));
        }
        Ok(())
    }

    fn finish(&mut self, now: Time, result: MatchResult) {
        if let Some(game) = self.game.as_mut().filter(|game| game.confirmed.id() == result.id) {
            let report = game.finish(now, result);
            self.resigned = None;
            if self.reported.replace(result.id) != Some(result.id) {
                if self.keeps_replays && report.ticks > 0 {
                    self.fetch_replay(result.id);
                }
                self.report = Some(report);
            }
        }
    }

    fn forget_room(&mut self) {
        (self.entered, self.room, self.game, self.pings) = (None, None, None, [None; 2]);
        self.knocking = true;
    }

    /// Ends the player's ticks that are due. Call it before acting, so that a key lands in the
    /// tick that it came in.
    pub fn poll(&mut self, now: Time) {
        if let Some(ClientMatch { player: Some(player), confirmed, .. }) = &mut self.game {
            player.poll(now, confirmed.series().duel());
        }
    }

    /// What to send now.
    pub fn take_messages(&mut self, now: Time) -> Vec<ClientMessage> {
        self.poll(now);
        if let Some(ClientMatch { player: Some(player), confirmed, .. }) = &mut self.game
            && self.in_step
        {
            self.outgoing.extend(player.take_inputs(confirmed.round()).map(ClientMessage::Inputs));
        }
        self.outgoing.extend(self.round_trip.as_mut().and_then(|trip| trip.poll(now)));
        let download = self.downloads.first_mut().filter(|_| self.is_welcome);
        self.outgoing.extend(download.and_then(|download| download.poll(now)));
        std::mem::take(&mut self.outgoing)
    }

    /// When to call [`Session::take_messages`] again.
    pub fn deadline(&self) -> Option<Time> {
        let ping = self.round_trip.as_ref().map(RoundTrip::deadline);
        let download =
            self.downloads.first().filter(|_| self.is_welcome).and_then(Download::deadline);
        ping.into_iter().chain(download).chain(self.player().and_then(Player::deadline)).min()
    }

    /// The report of a match that has ended. Each is given once.
    pub fn take_report(&mut self) -> Option<MatchReport> {
        self.report.take()
    }

    /// Starts to fetch a match's replay. That of each match seen to its end is fetched unasked.
    pub fn fetch_replay(&mut self, id: MatchId) {
        if self.downloads.len() < MAX_DOWNLOADS && self.downloads.iter().all(|each| each.id != id) {
            self.downloads.push(Download::new(id));
        }
    }

    pub fn is_fetching(&self) -> bool {
        !self.downloads.is_empty()
    }

    /// A replay that has come whole, or `None` in its place if the server does not have it.
    pub fn take_replay(&mut self) -> Option<(MatchId, Option<Vec<u8>>)> {
        let index = self.downloads.iter().position(Download::is_done)?;
        Some(self.downloads.remove(index).finish())
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip.as_ref()?.median()
    }

    pub fn pings(&self) -> [Option<Millis>; 2] {
        self.pings
    }

    /// The name that the client asks for.
    pub fn name(&self) -> &Name {
        &self.hello.name
    }

    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    pub fn entry(&self) -> Option<&JoinRequest> {
        self.entry.as_ref()
    }

    /// The entry that a refusal answers, if it answers one.
    pub fn refused_entry(&self, refusal: &Notice) -> Option<&JoinRequest> {
        let is_about_else =
            ["silence", "no_hello", "store", "unknown_request"].contains(&&*refusal.code);
        self.entry.as_ref().filter(|_| self.knocking && !is_about_else)
    }

    pub fn room(&self) -> Option<&RoomView> {
        self.room.as_ref()
    }

    pub fn game(&self) -> Option<&ClientMatch> {
        self.game.as_ref()
    }

    pub fn game_mut(&mut self) -> Option<&mut ClientMatch> {
        self.game.as_mut()
    }

    pub fn player(&self) -> Option<&Player> {
        self.game.as_ref()?.player.as_ref()
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        self.game.as_mut()?.player.as_mut()
    }
}
