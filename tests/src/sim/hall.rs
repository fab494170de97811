//! A real server and any number of sessions, joined by perfect links in simulated time.

use std::{collections::HashMap, path::Path, sync::Arc, time::Duration};

use minoduel_frontend::session::{Login, Session, Status};
use minoduel_platform::clock;
use minoduel_server::{
    ops::settings::Settings,
    persistence::{PendingResults, Saver},
    room::{Command, RoomHandle, RoomTask, Timer},
    state::ServerState,
    store::{StoreParts, Stored},
    tournament::Report,
};
use minoduel_shared::{
    Time,
    engine::TICK,
    protocol::{Identity, Name, Refusal, Reply, Request, ServerKey, Token, Who},
};
use rand::{SeedableRng, rngs::StdRng};
use tokio::{runtime::Runtime, sync::mpsc::UnboundedReceiver};

use super::{Device, Visitor, store::Disk};

/// Longer than any night here takes.
const MAX_TIME: Duration = Duration::from_secs(1800);

pub(super) struct Server {
    pub state: Arc<ServerState>,
    pub key: ServerKey,
    saver: Saver,
    results: PendingResults,
    tasks: UnboundedReceiver<RoomTask>,
    stored: UnboundedReceiver<Stored>,
    rooms: Vec<RoomHandle>,
    runtime: Runtime,
    /// The date at time zero, in seconds since 1970.
    epoch: u64,
}

pub struct Hall {
    pub now: Time,
    pub visitors: Vec<Visitor>,
    server: Option<Server>,
    settings: Settings,
    disk: Disk,
    epoch: u64,
    skipped: Duration,
}

impl Hall {
    pub const HOST_KEY: Token = Token([9; 16]);

    pub fn new(change: impl FnOnce(&mut Settings)) -> Self {
        let timing = "countdown=300,intermission=100,follow_delay=500".parse().unwrap();
        let mut settings = Settings { timing, ..Settings::from_env(None).unwrap() };
        change(&mut settings);
        let mut hall = Self {
            now: Time::ZERO,
            visitors: Vec::new(),
            server: None,
            settings,
            disk: Disk::new(),
            epoch: clock::unix_seconds(),
            skipped: Duration::ZERO,
        };
        hall.crash();
        hall
    }

    /// The server is killed, and starts again at once.
    pub fn crash(&mut self) {
        self.visitors.iter_mut().for_each(|visitor| visitor.cut(self.now, false));
        self.server = None;
        self.server = Some(Server::start(self.now, self.epoch, &self.settings, self.disk.folder()));
    }

    /// The server stops in good order, and starts again at once.
    pub fn restart(&mut self) {
        let mut server = self.server.take().unwrap();
        server.state.lobby.save_owners(
            self.now,
            self.epoch + self.now.as_secs(),
            &server.state.store,
        );
        server.state.lobby.stop(self.now, &Command::Abort);
        server.advance(self.now);
        server.saver.finish(self.now);
        self.crash();
    }

    /// Cuts every link, and goes straight to a much later time.
    pub fn skip(&mut self, time: Duration) {
        self.visitors.iter_mut().for_each(|visitor| visitor.cut(self.now, true));
        (self.now, self.skipped) = (self.now + time, self.skipped + time);
    }

    pub fn state(&self) -> &ServerState {
        &self.server.as_ref().unwrap().state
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
        let device = Device { token: Token(rand::random()), players: HashMap::new(), address };
        let session = Session::new(self.now, login, None).without_replays();
        self.visitors.push(Visitor::new(session, device));
        number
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
            self.now += TICK;
            let server = self.server.as_mut().unwrap();
            for visitor in &mut self.visitors {
                visitor.act(self.now);
                visitor.exchange(self.now, server);
            }
            server.advance(self.now);
        }
    }
}

impl Server {
    fn start(now: Time, epoch: u64, settings: &Settings, folder: &Path) -> Self {
        let StoreParts { store, writer, stored } = StoreParts::open(folder, u64::MAX).unwrap();
        let random = StdRng::seed_from_u64(now.as_millis() as u64);
        let (state, tasks) = ServerState::new(settings.clone(), store, random);
        state.access.host_key.get_or_init(|| Hall::HOST_KEY);
        Self {
            key: state.introduction().0.public(),
            saver: Saver::start(now, epoch + now.as_secs(), state.clone(), writer.unwrap()),
            results: PendingResults::new(state.clone()),
            state,
            tasks,
            stored,
            rooms: Vec::new(),
            runtime: tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap(),
            epoch,
        }
    }

    fn advance(&mut self, now: Time) {
        self.state.pulse.beat(now);
        while let Ok(task) = self.tasks.try_recv() {
            match task {
                RoomTask::KeepTime(room) => self.rooms.push(room),
                RoomTask::Record(room, finished) => {
                    self.results.add(now, clock::unix_seconds(), room, *finished)
                }
                RoomTask::Report { tournament, call, status } => {
                    self.state.tournaments.report(Report { tournament, call, status })
                }
                RoomTask::AddBots { .. } => unreachable!("nobody here asks for a bot"),
            }
        }
        self.rooms.retain(|room| room.timer() != Timer::RoomClosed);
        self.rooms
            .iter()
            .filter(|room| matches!(room.timer(), Timer::At(due) if due <= now))
            .for_each(|room| room.wake(now));
        self.state.tournaments.advance(now);
        self.saver.write(now, self.epoch + now.as_secs());
        while let Ok(stored) = self.stored.try_recv() {
            self.results.stored(now, stored);
        }
    }

    /// Does work that may wait for the store's writer.
    pub fn wait_for<T>(&mut self, now: Time, work: impl Future<Output = T>) -> T {
        let write = async {
            loop {
                self.saver.write(now, self.epoch + now.as_secs());
                tokio::task::yield_now().await;
            }
        };
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                done = work => done,
                never = write => never,
            }
        })
    }
}
