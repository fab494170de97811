//! A client's whole dealings with a server, across any number of connections.
//!
//! Whoever runs a [`Session`] keeps a socket open while it [wants one](Session::wants_socket), and
//! tells it what happens there. After that, and at its [deadline](Session::deadline), they take its
//! [messages](Session::take_messages) and its [events](Session::poll_event).

mod connection;
mod download;
mod event;
mod heartbeat;
mod place;
mod receive;
mod room_info;

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    lockstep::{ClientMatch, Player},
    protocol::{ClientMessage, Hello, JoinRequest, MatchId, Name, Role, ServerId, Token, Welcome},
};

pub use self::{connection::Status, event::Event, room_info::RoomInfo};
use self::{
    connection::{Connection, Handshake},
    download::Downloads,
    heartbeat::Heartbeat,
    place::{MatchSync, Place},
};

/// Whether the client proves that it owns its name.
#[derive(Clone, Copy, Debug)]
enum NameClaim {
    Never,
    Unknown,
    /// The token for this server, unless none could be had.
    Known(ServerId, Option<Token>),
}

#[derive(Debug)]
pub struct Session {
    hello: Hello,
    name_claim: NameClaim,
    connection: Connection,
    welcome: Option<Welcome>,
    place: Place,
    /// A resignation that has not been seen to take effect.
    resigned: Option<MatchId>,
    /// The room whose seat was given up with no connection to say so on.
    abandoned: Option<Name>,
    /// The last match whose end was told.
    reported: Option<MatchId>,
    fetches_replays: bool,
    downloads: Downloads,
    outgoing: Vec<ClientMessage>,
    events: VecDeque<Event>,
}

impl Session {
    /// A guest's session, which wants a socket.
    pub fn new(now: Time, hello: Hello, request: Option<JoinRequest>) -> Self {
        Self {
            hello,
            name_claim: NameClaim::Never,
            connection: Connection::new(now),
            welcome: None,
            place: request.map_or(Place::Lobby, Place::Joining),
            resigned: None,
            abandoned: None,
            reported: None,
            fetches_replays: true,
            downloads: Downloads::default(),
            outgoing: Vec::new(),
            events: VecDeque::new(),
        }
    }

    /// Asks for the name's token, with [`Event::NameTokenNeeded`], once for each server.
    pub fn claiming_name(self) -> Self {
        Self { name_claim: NameClaim::Unknown, ..self }
    }

    /// Does not fetch the replay of each match that it sees to its end.
    pub fn without_replays(self) -> Self {
        Self { fetches_replays: false, ..self }
    }

    /// Fails once it has been without a connection for this long.
    pub fn giving_up_after(mut self, outage: Duration) -> Self {
        self.connection.max_outage = outage;
        self
    }

    /// Whether there should be a socket, open or being opened. If not, close the one there is.
    pub fn wants_socket(&self) -> bool {
        self.connection.wants_socket()
    }

    /// The socket is open.
    pub fn connected(&mut self, now: Time) {
        self.connection.opened(now);
        if self.connection.handshake().is_some() {
            self.outgoing = vec![ClientMessage::Hello(self.hello.clone())];
        }
    }

    /// The socket has closed, or could not be opened. A player plays on to the end of the window.
    pub fn disconnected(&mut self, now: Time, reason: String) {
        self.events.extend(self.connection.lost(now, reason));
        self.cut_off();
    }

    /// Ends the session, because connecting again would not help.
    pub fn fail(&mut self, reason: String) {
        self.events.extend(self.connection.fail(reason));
        self.cut_off();
    }

    fn cut_off(&mut self) {
        self.place.set_sync(MatchSync::Rejoining);
        self.outgoing.clear();
    }

    /// Answers [`Event::NameTokenNeeded`]. With no token the client is a guest.
    pub fn claim(&mut self, server: ServerId, token: Option<Token>) {
        self.name_claim = NameClaim::Known(server, token);
        let is_asking = self.welcome.as_ref().is_some_and(|welcome| welcome.id == Some(server));
        if is_asking && self.connection.handshake() == Some(Handshake::AwaitingNameToken) {
            self.resume(token);
        }
    }

    /// Asks a server that has just said welcome for the name, and for all that is still wanted.
    fn resume(&mut self, name_token: Option<Token>) {
        self.connection.reach(Handshake::Done);
        self.outgoing.extend(name_token.map(ClientMessage::Claim));
        if let Some(room) = self.abandoned.take() {
            let visit = JoinRequest::new(Some(room), Role::Watch);
            self.outgoing.extend([ClientMessage::Enter(visit), ClientMessage::Leave]);
        }
        self.outgoing.extend(self.place.renew_request().map(ClientMessage::Enter));
        self.outgoing.extend(self.resigned.map(ClientMessage::Resign));
        self.downloads.ask_again();
    }

    /// Sends a request, if there is a connection. Entering, leaving and resigning outlast it.
    pub fn send(&mut self, message: ClientMessage) {
        match &message {
            ClientMessage::Enter(request) => self.place = Place::Joining(request.clone()),
            ClientMessage::Leave => {
                let seated = self.room().filter(|room| room.my_seat().is_some());
                if let Some(room) = seated.filter(|_| !self.connection.is_ready()) {
                    self.abandoned = Some(room.name.clone());
                }
                self.place = Place::Lobby;
            }
            ClientMessage::Resign(id) => self.resigned = Some(*id),
            _ => {}
        }
        if self.connection.is_ready() {
            self.outgoing.push(message);
        }
    }

    /// Starts to fetch a match's replay, which comes as [`Event::Replay`].
    pub fn fetch_replay(&mut self, id: MatchId) {
        self.downloads.add(id);
    }

    /// Ends the player's ticks that are due. Call it before acting, so that a key lands in the
    /// tick that it came in.
    pub fn end_due_ticks(&mut self, now: Time) {
        if let Some(game) = self.game_mut() {
            game.end_due_ticks(now);
        }
    }

    /// Does all that is due, and gives what to send now.
    pub fn take_messages(&mut self, now: Time) -> Vec<ClientMessage> {
        self.end_due_ticks(now);
        self.connection.retry_if_due(now);
        let inputs = self.place.live_match().and_then(ClientMatch::take_inputs);
        self.outgoing.extend(inputs.map(ClientMessage::Inputs));
        if self.connection.is_ready() {
            self.outgoing.extend(self.downloads.poll(now));
        }
        if let Some(heartbeat) = self.connection.heartbeat_mut() {
            self.outgoing.extend(heartbeat.poll_ping(now));
            if heartbeat.is_dead(now) {
                let reason =
                    "the server does not answer; check your network, and that it is running";
                self.disconnected(now, reason.to_owned());
            }
        }
        std::mem::take(&mut self.outgoing)
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// When to take its events and messages again: at once, if an event is waiting.
    pub fn deadline(&self) -> Option<Time> {
        let download = self.downloads.deadline().filter(|_| self.connection.is_ready());
        let tick = self.player().and_then(Player::deadline);
        let event = self.events.front().map(|_| Time::ZERO);
        [event, self.connection.deadline(), download, tick].into_iter().flatten().min()
    }

    pub fn status(&self) -> Status<'_> {
        self.connection.status()
    }

    /// Whether requests can be sent.
    pub fn is_ready(&self) -> bool {
        self.connection.is_ready()
    }

    pub fn is_fetching(&self) -> bool {
        !self.downloads.is_empty()
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.connection.heartbeat()?.round_trip()
    }

    /// The name that the client asks for.
    pub fn name(&self) -> &Name {
        &self.hello.name
    }

    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    /// What the client has asked to enter, unless it is in the lobby.
    pub fn join_request(&self) -> Option<&JoinRequest> {
        self.place.request()
    }

    pub fn room(&self) -> Option<&RoomInfo> {
        self.place.membership()?.room.as_ref()
    }

    /// The room's match, or the last one that was seen there.
    pub fn game(&self) -> Option<&ClientMatch> {
        self.place.membership()?.game.as_ref()
    }

    pub fn game_mut(&mut self) -> Option<&mut ClientMatch> {
        self.place.membership_mut()?.game.as_mut()
    }

    /// The match that this client is playing now.
    pub fn own_match(&self) -> Option<&ClientMatch> {
        self.game().filter(|game| game.player.is_some() && !game.is_over())
    }

    pub fn player(&self) -> Option<&Player> {
        self.game()?.player.as_ref()
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        self.game_mut()?.player.as_mut()
    }
}

#[cfg(test)]
mod tests;
