//! A client's whole dealings with a server, across any number of connections.
//!
//! Whoever runs a [`Session`] keeps open the [socket](Session::socket) that it wants, encrypts, and
//! tells it what happens there. After that, and at its [deadline](Session::deadline), they take its
//! [messages](Session::take_messages) and its [events](Session::poll_event).

#![doc(hidden)]

pub mod name_code;
pub mod shell;

mod account;
mod attendance;
mod connection;
mod download;
mod event;
mod heartbeat;
mod logging_in;
mod place;
mod receive;
mod requests;
mod room_info;
mod secrets;
mod tournament_info;

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    lockstep::{Game, Player},
    protocol::{ClientMessage, ExportRequest, Hello, JoinRequest, MatchId, Refusal, Role},
};
use minoduel_words::say;

use self::{
    account::Account,
    attendance::Attendance,
    connection::Connection,
    download::{Downloads, File},
    heartbeat::Heartbeat,
    place::{MatchSync, Place},
    requests::Requests,
};

pub use self::{
    connection::Status,
    event::Event,
    room_info::RoomInfo,
    secrets::{Accepted, Login, Secrets, SecretsQuery},
    tournament_info::TournamentInfo,
};

#[derive(Debug)]
pub struct Session {
    account: Account,
    attendance: Attendance,
    connection: Connection,
    /// Why the server closed the last connection.
    refusal: Option<Refusal>,
    place: Place,
    requests: Requests,
    /// The [rank](RoomInfo::rank) that the client had when it was last in its room.
    rank_before: Option<usize>,
    outlasts_restarts: bool,
    /// Nobody is looking, so the player's ticks are held back.
    is_away: bool,
    /// The last match whose end was told.
    reported: Option<MatchId>,
    fetches_replays: bool,
    downloads: Downloads,
    outgoing: Vec<ClientMessage>,
    events: VecDeque<Event>,
}

impl Session {
    /// It wants a socket, and then [its secrets](Event::SecretsNeeded).
    pub fn new(now: Time, login: Login, request: Option<JoinRequest>) -> Self {
        Self::with_account(now, Account::new(login), request)
    }

    /// It sends this hello to whichever key answers, and has nothing stored.
    pub fn with_hello(now: Time, hello: Hello, request: Option<JoinRequest>) -> Self {
        Self::with_account(now, Account::fixed(hello), request)
    }

    fn with_account(now: Time, account: Account, request: Option<JoinRequest>) -> Self {
        Self {
            account,
            attendance: Attendance::default(),
            connection: Connection::new(now),
            refusal: None,
            place: request.map_or(Place::Lobby, Place::Joining),
            requests: Requests::default(),
            rank_before: None,
            outlasts_restarts: false,
            is_away: false,
            reported: None,
            fetches_replays: true,
            downloads: Downloads::default(),
            outgoing: Vec::new(),
            events: VecDeque::new(),
        }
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

    /// Waits for a server that says that it has stopped, even with no match or tournament to go on with.
    pub fn outlasting_restarts(self) -> Self {
        Self { outlasts_restarts: true, ..self }
    }

    /// Connects again, even if it has failed. What has been said so far still goes to the old socket.
    pub fn retry(&mut self, now: Time) {
        let outgoing = std::mem::take(&mut self.outgoing);
        self.connection.restart(now);
        self.cut_off();
        self.outgoing = outgoing;
    }

    /// It takes over from a session that had this [rank](RoomInfo::rank) in the room that it enters.
    pub fn expect_rank(&mut self, rank: Option<usize>) {
        self.rank_before = rank;
    }

    /// While the person is away no inputs are sent, so their match pauses as for a lost link. The
    /// connection stays, and with it their place.
    pub fn set_away(&mut self, is_away: bool) {
        self.is_away = is_away;
    }

    pub fn is_away(&self) -> bool {
        self.is_away
    }

    /// The number of the socket that there should be, open or being opened. Send the messages first,
    /// and then close any other.
    pub fn socket(&self) -> Option<u32> {
        self.connection.socket()
    }

    pub fn wants_socket(&self) -> bool {
        self.socket().is_some()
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
        self.rank_before = self.rank();
        self.drop_requests();
        self.place.set_sync(MatchSync::Rejoining);
        self.outgoing.clear();
    }

    /// Starts to fetch a match's replay, which comes as [`Event::Replay`].
    pub fn fetch_replay(&mut self, id: MatchId) {
        self.downloads.add(File::Replay(id));
    }

    /// Starts to fetch a tournament as a file, which comes as [`Event::Export`].
    pub fn fetch_export(&mut self, request: ExportRequest) {
        self.downloads.add(File::Export(request));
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
        let playing = if !self.is_away { self.place.live_match() } else { None };
        self.outgoing.extend(playing.into_iter().flat_map(Game::take_messages));
        if self.requests.reenter_at.is_some_and(|at| at <= now) {
            self.enter_again();
        }
        if self.is_ready()
            && let Some(request) = self.downloads.poll(now)
        {
            self.downloads.asked = self.send(request);
        }
        if let Some(heartbeat) = self.connection.heartbeat_mut() {
            self.outgoing.extend(heartbeat.poll_ping(now));
            if heartbeat.is_dead(now) {
                let reason = say!(server_silent);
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
        let download = if self.connection.is_ready() { self.downloads.deadline() } else { None };
        let tick = self.player().and_then(Player::deadline);
        let event = self.events.front().map(|_| Time::ZERO);
        let deadlines =
            [event, self.connection.deadline(), self.requests.reenter_at, download, tick];
        deadlines.into_iter().flatten().min()
    }

    pub fn status(&self) -> Status<'_> {
        self.connection.status()
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.status(), Status::Failed(_))
    }

    /// Whether the client has a seat, or a place in a queue.
    pub fn has_place(&self) -> bool {
        self.room().is_some_and(|room| room.my_role() == Role::Play)
    }

    /// Whether requests can be sent.
    pub fn is_ready(&self) -> bool {
        self.connection.is_ready()
    }

    /// Whether its room has let it in on this connection.
    pub fn is_in_room(&self) -> bool {
        self.room().is_some() && self.place.pending_request().is_none()
    }

    pub fn is_fetching(&self) -> bool {
        !self.downloads.is_empty()
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.connection.heartbeat()?.round_trip()
    }

    /// What the client has asked to enter, unless it is in the lobby.
    pub fn join_request(&self) -> Option<&JoinRequest> {
        self.place.request()
    }

    /// What leads back to where the client is now, or to where it is going.
    pub fn current_request(&self) -> Option<JoinRequest> {
        self.place.current_request()
    }

    /// Its [rank](RoomInfo::rank), or the last that it had if it is on its way back.
    pub fn rank(&self) -> Option<usize> {
        self.rank_before.or_else(|| self.room()?.rank())
    }

    pub fn room(&self) -> Option<&RoomInfo> {
        self.place.membership()?.room.as_ref()
    }

    /// The room's match, or the last one that was seen there.
    pub fn game(&self) -> Option<&Game> {
        self.place.membership()?.game.as_ref()
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.place.membership_mut()?.game.as_mut()
    }

    /// The duel that this client is playing now, or the battle whose round it is still in.
    pub fn own_match(&self) -> Option<&Game> {
        self.game().filter(|game| game.player().is_some() && !game.is_over())
    }

    pub fn player(&self) -> Option<&Player> {
        self.game()?.player()
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        self.game_mut()?.player_mut()
    }
}

#[cfg(test)]
mod tests;
