//! A real server and any number of sessions, joined by links with no delay in simulated time.

use std::{collections::HashMap, path::Path, time::Duration};

use minoduel_platform::clock;
use minoduel_server::{
    identity::Origin, ops::settings::Settings, outbox::Item, state::ServerState,
};
use minoduel_session::{Login, Session, Status};
use minoduel_shared::{
    Time,
    engine::TICK,
    protocol::{
        ClientMessage, Hello, Identity, Name, Refusal, Reply, Request, RequestId, ServerInfo,
        ServerKey, ServerMessage, Token, Who,
    },
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{
    Device, ServerFault, Socket, Visitor,
    server::{self, Server, Setup},
    store::Disk,
};

/// Longer than any night here takes.
const MAX_TIME: Duration = Duration::from_secs(1800);

pub struct Hall {
    pub now: Time,
    pub visitors: Vec<Visitor>,
    /// Unless it is down.
    server: Option<Server>,
    /// When a server that is down starts, or one that is frozen goes on.
    server_runs_at: Time,
    setup: Setup,
    disk: Disk,
    random: StdRng,
    skipped: Duration,
}

impl Hall {
    pub const HOST_KEY: Token = server::HOST_KEY;

    /// Its server does all its work at once.
    pub fn new(change: impl FnOnce(&mut Settings)) -> Self {
        Self::seeded(0, Duration::ZERO, change)
    }

    /// Its server's threads leave their work waiting for up to `max_lag`.
    pub(super) fn seeded(seed: u64, max_lag: Duration, change: impl FnOnce(&mut Settings)) -> Self {
        let timing = "countdown=300,intermission=100,follow_delay=500".parse().unwrap();
        let mut settings = Settings { timing, ..Settings::from_env(None).unwrap() };
        change(&mut settings);
        let mut hall = Self {
            now: Time::ZERO,
            visitors: Vec::new(),
            server: None,
            server_runs_at: Time::ZERO,
            setup: Setup { settings, epoch: clock::unix_seconds(), max_lag },
            disk: Disk::new(),
            random: StdRng::seed_from_u64(seed),
            skipped: Duration::ZERO,
        };
        hall.start_server();
        hall
    }

    fn start_server(&mut self) {
        self.server = Some(Server::start(self.now, self.random.random(), &self.setup, &self.disk));
    }

    /// The server is killed, and starts again at once.
    pub fn crash(&mut self) {
        self.suffer(ServerFault::Crash(Duration::ZERO));
        self.start_server();
    }

    /// The server stops in good order, and starts again at once.
    pub fn restart(&mut self) {
        self.suffer(ServerFault::Stop(Duration::ZERO));
        self.start_server();
    }

    pub fn suffer(&mut self, fault: ServerFault) {
        let (now, until) = (self.now, self.now + fault.length());
        match fault {
            ServerFault::LockStore(_) => self.disk.lock_until(until),
            ServerFault::FillStore(_) => self.disk.fill_until(until),
            ServerFault::Freeze(_) => self.server_runs_at = until,
            ServerFault::Blackout(length) => {
                (0..self.visitors.len()).for_each(|who| self.cut(who, false, length));
            }
            ServerFault::Crash(_) | ServerFault::Stop(_) => {
                if let (Some(mut server), ServerFault::Stop(_)) = (self.server.take(), fault) {
                    server.begin_stop(now, &self.disk);
                    server.finish(now);
                }
                self.visitors.iter_mut().for_each(|visitor| _ = visitor.cut(now));
                self.server_runs_at = until;
            }
        }
    }

    /// Their link is down for `length`. Unless that `is_noticed`, the server's end stays open until
    /// it has been silent for too long.
    pub fn cut(&mut self, who: usize, is_noticed: bool, length: Duration) {
        let (now, visitor) = (self.now, &mut self.visitors[who]);
        visitor.offline_until = visitor.offline_until.max(now + length);
        if let (Some(connection), Some(server)) = (visitor.cut(now), &mut self.server) {
            let silence = self.setup.settings.timing.silence_timeout;
            server.abandon(connection, if is_noticed { now } else { now + silence });
        }
    }

    /// Cuts every link, and goes straight to a much later time.
    pub fn skip(&mut self, time: Duration) {
        (0..self.visitors.len()).for_each(|who| self.cut(who, true, Duration::ZERO));
        if let Some(server) = &mut self.server {
            server.notice_abandoned(self.now);
        }
        (self.now, self.skipped) = (self.now + time, self.skipped + time);
    }

    pub fn state(&self) -> &ServerState {
        &self.server.as_ref().unwrap().state
    }

    pub(super) fn is_up(&self) -> bool {
        self.server.is_some()
    }

    /// Whether the server is up, and not frozen.
    pub(super) fn is_running(&self) -> bool {
        self.is_up() && self.now >= self.server_runs_at
    }

    /// Has the server's threads do now what they would have got to a little later.
    pub(super) fn catch_up(&mut self) {
        self.server.as_mut().unwrap().catch_up(self.now, &self.disk);
    }

    /// Gives the answer to a request of the host's that only reads, and takes no time.
    pub(super) fn inspect(&mut self, request: impl Into<Request>) -> Reply {
        let (now, server) = (self.now, self.server.as_mut().unwrap());
        let hello =
            Hello { host_key: Some(Self::HOST_KEY), ..Hello::new(Who::Tv, Token([u8::MAX; 16])) };
        let mut admission =
            server.admit(now, Origin::SAME_PROGRAM, hello, &server.state.new_outbox());
        let mut connection = server.run(now, &self.disk, &mut admission).unwrap().unwrap();
        let query = connection.handle(now, ClientMessage::Request(RequestId(0), request.into()));
        let answer = server.answer_at_once(now, &self.disk, query.unwrap().unwrap());
        connection.disconnect(now);
        let ServerMessage::Answer(_, answer) = answer else { panic!("{answer:?} is no answer") };
        answer.unwrap()
    }

    pub(super) fn disk(&self) -> &Disk {
        &self.disk
    }

    /// The server's data folder.
    pub fn folder(&self) -> &Path {
        self.disk.folder()
    }

    /// Someone at a machine and an address of their own, who is connected by the next step.
    pub fn arrive(&mut self, name: &str) -> usize {
        self.arrive_with(Login::new(Who::Person(Name::lossy(name))))
    }

    pub fn arrive_with(&mut self, login: Login) -> usize {
        let number = self.visitors.len();
        let address = [10, 0, (number / 256) as u8, number as u8];
        let device =
            Device { token: Token(self.random.random()), players: HashMap::new(), address };
        let session = Session::new(self.now, login, None).without_replays();
        self.visitors.push(Visitor::new(session, device, self.random.random()));
        number
    }

    /// A connection for a client that runs outside the hall, with what its handshake would show.
    pub fn dial(&self) -> (Socket, ServerKey, ServerInfo) {
        let server = self.server.as_ref().unwrap();
        let (key, info) = server.introduction();
        (Socket::new(0, server.state.new_outbox()), key, info)
    }

    /// Gives the server what such a client has said, and gives back what it has for the client.
    pub fn exchange(
        &mut self,
        socket: &mut Socket,
        said: impl Iterator<Item = ClientMessage>,
    ) -> Vec<Vec<u8>> {
        socket.unread.extend(said);
        socket.serve(self.now, self.server.as_mut().unwrap(), &self.disk, Origin::SAME_PROGRAM);
        let bytes = |item| match item {
            Item::Message(bytes) => bytes.into(),
            _ => panic!("the server has given the client up"),
        };
        std::iter::from_fn(|| socket.outbox.try_next()).map(bytes).collect()
    }

    /// Whom the server takes them for, or why it turns them away. If their session has ended, they
    /// try again.
    #[track_caller]
    pub fn connect(&mut self, who: usize) -> Result<Identity, Refusal> {
        let has_failed =
            |hall: &Self| matches!(hall.visitors[who].session.status(), Status::Failed(_));
        self.run_for(2 * TICK);
        if has_failed(self) {
            self.visitors[who].session.retry(self.now);
        }
        self.run_until(|hall| has_failed(hall) || hall.visitors[who].session.is_ready());
        let session = &self.visitors[who].session;
        session.refusal().cloned().map_or_else(|| Ok(session.identity().unwrap().clone()), Err)
    }

    /// Their connection ends without a goodbye, and stays down until they [connect](Self::connect).
    pub fn hang_up(&mut self, who: usize) {
        self.visitors[who].session.fail("they have hung up".to_owned());
        self.run_for(TICK);
    }

    /// Sends a request once they are connected, and gives its answer.
    #[track_caller]
    pub fn ask(&mut self, who: usize, request: impl Into<Request>) -> Result<Reply, Refusal> {
        // That also keeps them within the limit on requests.
        self.run_for(Duration::from_millis(100));
        self.run_until(|hall| hall.visitors[who].session.is_ready());
        let id = self.visitors[who].session.request(request).unwrap();
        self.run_for(TICK);
        self.visitors[who].answers.remove(&id).expect("the connection has ended")
    }

    pub fn run_for(&mut self, time: Duration) {
        let until = self.now + time;
        self.run_until(|hall| hall.now >= until);
    }

    #[track_caller]
    pub fn run_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        while !done(self) {
            assert!(self.now < MAX_TIME + self.skipped, "it never happened");
            self.step();
        }
    }

    /// Moves on by a tick. In one in which the server starts, nothing else happens.
    pub(super) fn step(&mut self) {
        self.now += TICK;
        let (now, is_running) = (self.now, self.now >= self.server_runs_at);
        self.disk.advance(now);
        if is_running && self.server.is_none() {
            return self.start_server();
        }
        for visitor in &mut self.visitors {
            visitor.act(now);
            visitor.exchange(now, self.server.as_mut(), is_running, &self.disk);
        }
        if let Some(server) = &mut self.server
            && is_running
        {
            server.advance(now, &self.disk);
        }
    }
}
