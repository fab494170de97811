//! A client's whole dealings with a server, across any number of connections.
//!
//! Whoever runs a [`Session`] keeps a socket open while it [wants one](Session::wants_socket), and
//! tells it what happens there. After that, and at its [deadline](Session::deadline), they take its
//! [messages](Session::take_messages) and its [events](Session::poll_event).

mod attendance;
mod connection;
mod credentials;
mod download;
mod event;
mod heartbeat;
mod place;
mod receive;
mod room_info;

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{
    Time,
    lockstep::{Game, Player},
    protocol::{
        BATTLES_VERSION, ClientMessage, Credentials, Hello, JoinRequest, LEAGUE2_VERSION, MatchId,
        Name, Notice, Role, ServerId, Token, VERSION, Welcome,
    },
};

use self::{
    attendance::Attendance,
    connection::{Connection, Handshake},
    download::Downloads,
    heartbeat::Heartbeat,
    place::{MatchSync, Place},
};
pub use self::{connection::Status, event::Event, room_info::RoomInfo};

/// Whether the client proves that it owns its name.
#[derive(Clone, Copy, Debug)]
enum NameClaim {
    Never,
    Unknown,
    /// The token for this server, unless none could be had.
    Known(ServerId, Option<Token>),
}

/// The stamp of a ping that follows a leaving. Its answer shows that the server has heard that too.
const RECEIPT: u32 = u32::MAX;
const ASK_FOR_RECEIPT: ClientMessage = ClientMessage::Ping { stamp: RECEIPT, round_trip: None };

/// A place that was given up, until the receipt comes.
#[derive(Debug)]
struct Abandoned {
    /// Leads back to its room, to leave once more.
    visit: JoinRequest,
    /// All that a room says before the receipt is then about that visit.
    is_visiting: bool,
}

#[derive(Debug)]
pub struct Session {
    hello: Hello,
    name_claim: NameClaim,
    credentials: Credentials,
    /// Once the server has taken them, whether they make the client its host.
    admitted_as_host: Option<bool>,
    attendance: Attendance,
    connection: Connection,
    /// Of the protocol, as agreed with the server.
    version: u32,
    welcome: Option<Welcome>,
    place: Place,
    /// Whether the place that it waits for is with its next opponent.
    seeks_opponent: bool,
    /// A resignation that has not been seen to take effect.
    resigned: Option<ClientMessage>,
    abandoned: Option<Abandoned>,
    /// A refusal that may or may not answer the request to enter.
    doubtful_refusal: Option<Notice>,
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
    /// A guest's session, which wants a socket.
    pub fn new(now: Time, hello: Hello, request: Option<JoinRequest>) -> Self {
        Self {
            hello,
            name_claim: NameClaim::Never,
            credentials: Credentials::default(),
            admitted_as_host: None,
            seeks_opponent: false,
            attendance: Attendance::default(),
            connection: Connection::new(now),
            version: VERSION,
            welcome: None,
            place: request.map_or(Place::Lobby, Place::Joining),
            resigned: None,
            abandoned: None,
            doubtful_refusal: None,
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

    /// Waits for a server that says that it has stopped, and does not fail.
    pub fn outlasting_restarts(self) -> Self {
        Self { outlasts_restarts: true, ..self }
    }

    /// Connects again after it has failed.
    pub fn retry(&mut self, now: Time) {
        self.connection = Connection::new(now);
    }

    /// It takes over from a session that had this [rank](RoomInfo::rank) in the room that it enters.
    pub fn expect_rank(&mut self, rank: Option<usize>) {
        self.rank_before = rank;
    }

    /// Starts again as someone else, in the same place. The caller replaces its socket.
    pub fn reconnect_as(&mut self, now: Time, hello: Hello, claims_name: bool) {
        self.name_claim = if claims_name { NameClaim::Unknown } else { NameClaim::Never };
        (self.hello, self.connection) = (hello, Connection::new(now));
        self.cut_off();
    }

    /// Another session has this one's place, so this one asks for something else without leaving it.
    pub fn hand_over(&mut self, request: JoinRequest) {
        (self.place, self.rank_before, self.abandoned, self.resigned) =
            (Place::Joining(request), None, None, None);
    }

    /// While the person is away no inputs are sent, so their match pauses as for a lost link. The
    /// connection stays, and with it their place.
    pub fn set_away(&mut self, is_away: bool) {
        self.is_away = is_away;
    }

    pub fn is_away(&self) -> bool {
        self.is_away
    }

    /// Whether there should be a socket, open or being opened. If not, close the one there is.
    pub fn wants_socket(&self) -> bool {
        self.connection.wants_socket()
    }

    /// For a socket that may speak an older version than this build's.
    pub fn set_version(&mut self, version: u32) {
        self.version = version;
    }

    pub fn server_has_league2(&self) -> bool {
        self.version >= LEAGUE2_VERSION
    }

    pub fn server_has_battles(&self) -> bool {
        self.version >= BATTLES_VERSION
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
        (self.rank_before, self.doubtful_refusal) = (self.rank(), None);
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
        self.present_credentials();
        self.outgoing.extend(name_token.map(ClientMessage::Claim));
        if let Some(Abandoned { visit, is_visiting }) = &mut self.abandoned {
            *is_visiting = true;
            self.outgoing.extend([
                ClientMessage::Enter(visit.clone()),
                ClientMessage::Leave,
                ASK_FOR_RECEIPT,
            ]);
        }
        let is_seeking = self.seeks_opponent && self.place.membership().is_none();
        let request = self.place.renew_request().map(ClientMessage::Enter);
        self.outgoing.extend(
            request.map(|request| if is_seeking { ClientMessage::NextOpponent } else { request }),
        );
        self.outgoing.extend(self.resigned.clone());
        self.downloads.ask_again();
        self.attend_again();
    }

    /// Sends a request, if there is a connection. Entering, leaving and resigning outlast it.
    pub fn send(&mut self, message: ClientMessage) {
        let had_abandoned = self.abandoned.is_some();
        match &message {
            ClientMessage::Enter(request) => self.move_to(Place::Joining(request.clone())),
            ClientMessage::NextOpponent => {
                self.move_to(Place::Joining(JoinRequest::new(None, Role::Play)));
                self.seeks_opponent = true;
            }
            ClientMessage::Leave => self.move_to(Place::Lobby),
            ClientMessage::Resign(_) | ClientMessage::GiveUp(..) => {
                self.resigned = Some(message.clone())
            }
            _ => {}
        }
        if self.connection.is_ready() {
            self.outgoing.push(message);
            self.outgoing
                .extend((self.abandoned.is_some() && !had_abandoned).then_some(ASK_FOR_RECEIPT));
        }
    }

    fn move_to(&mut self, place: Place) {
        let held =
            self.current_request().filter(|held| self.room().is_some() && held.role == Role::Play);
        // Its tournament keeps a booked seat, whatever its holder does.
        if let Some(JoinRequest { room, password, .. }) = held.filter(|it| !it.is_for_existing()) {
            let visit = JoinRequest { password, ..JoinRequest::new(room, Role::Watch) };
            self.abandoned = Some(Abandoned { visit, is_visiting: false });
        }
        (self.place, self.rank_before, self.doubtful_refusal) = (place, None, None);
        self.seeks_opponent = false;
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
        let playing = self.place.live_match().filter(|_| !self.is_away);
        self.outgoing.extend(playing.into_iter().flat_map(Game::take_messages));
        if self.connection.is_ready() {
            self.outgoing.extend(self.downloads.poll(now));
        }
        let awaits_receipt = self.abandoned.is_some() && self.connection.is_ready();
        if let Some(heartbeat) = self.connection.heartbeat_mut() {
            let ping = heartbeat.poll_ping(now);
            self.outgoing.extend((ping.is_some() && awaits_receipt).then_some(ASK_FOR_RECEIPT));
            self.outgoing.extend(ping);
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

    /// The name that the client asks for.
    pub fn name(&self) -> &Name {
        &self.hello.name
    }

    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    pub fn greeting(&self) -> Option<&str> {
        self.welcome()?.greeting.as_deref()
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
