//! One run of the real lobby, rooms, tournaments and store, with the simulation for their clock and
//! their threads.

use std::{sync::Arc, time::Duration};

use minoduel_server::{
    connection::{Connection, Query},
    identity::Origin,
    ops::{pulse::BEAT_INTERVAL, settings::Settings},
    outbox::{Item, Outbox},
    persistence::{PendingResults, Saver},
    room::{RoomHandle, RoomTask, Timer},
    state::ServerState,
    store::{StoreParts, Stored},
    tournament::Report,
};
use minoduel_shared::{
    Time, codec,
    protocol::{Hello, Refusal, ServerInfo, ServerKey, ServerMessage, Token},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::sync::mpsc::UnboundedReceiver;

use super::{
    executor::{Executor, Task},
    store::Disk,
};

pub(super) const HOST_KEY: Token = Token([9; 16]);

/// What stays the same from one run to the next.
pub(super) struct Setup {
    pub settings: Settings,
    /// The date at time zero, in seconds since 1970.
    pub epoch: u64,
    /// The longest that the store's writer, and the tournaments' thread, leave their work waiting.
    pub max_lag: Duration,
}

pub(super) struct Server {
    pub state: Arc<ServerState>,
    key: ServerKey,
    epoch: u64,
    max_lag: Duration,
    random: StdRng,
    executor: Executor,
    /// Those that wait for the writer, or for the tournaments' thread.
    queries: Vec<Task<()>>,
    /// Connections whose clients have gone, each with when the server finds that out.
    abandoned: Vec<(Time, Connection)>,
    rooms: Vec<RoomHandle>,
    room_tasks: UnboundedReceiver<RoomTask>,
    stored: UnboundedReceiver<Stored>,
    results: PendingResults,
    saver: Saver,
    feels_full: bool,
    beat_at: Time,
    turn_at: Time,
    write_at: Time,
}

impl Server {
    pub fn start(now: Time, seed: u64, setup: &Setup, disk: &Disk) -> Self {
        let (Setup { settings, epoch, max_lag }, mut random) = (setup, StdRng::seed_from_u64(seed));
        let StoreParts { store, writer, stored } =
            StoreParts::open(disk.folder(), u64::MAX).unwrap();
        let mut writer = writer.unwrap();
        writer.lock_timeout = Duration::ZERO;
        let (state, room_tasks) =
            ServerState::new(settings.clone(), store.clone(), StdRng::from_rng(&mut random));
        state.access.host_key.get_or_init(|| HOST_KEY);
        let mut server = Self {
            saver: Saver::start(now, epoch + now.as_secs(), state.clone(), writer).unwrap(),
            results: PendingResults::new(state.clone()),
            key: state.introduction().0.public(),
            state,
            epoch: *epoch,
            max_lag: *max_lag,
            random,
            executor: Executor::new(store),
            queries: Vec::new(),
            abandoned: Vec::new(),
            rooms: Vec::new(),
            room_tasks,
            stored,
            feels_full: false,
            beat_at: now,
            turn_at: now,
            write_at: now,
        };
        server.serve_rooms(now);
        server
    }

    /// The first half of stopping, after which clients are still told what there is to tell.
    pub fn begin_stop(&mut self, now: Time, disk: &Disk) {
        self.state.lobby.stop(now);
        self.catch_up(now, disk);
    }

    pub fn finish(self, now: Time) {
        let date = self.date(now);
        self.saver.finish(now, date);
    }

    fn date(&self, now: Time) -> u64 {
        self.epoch + now.as_secs()
    }

    /// What its handshake would show.
    pub fn introduction(&self) -> (ServerKey, ServerInfo) {
        (self.key, self.state.introduction().1)
    }

    /// The oldest first.
    pub fn rooms(&self) -> &[RoomHandle] {
        &self.rooms
    }

    pub fn has_results_waiting(&self) -> bool {
        self.results.deadline().is_some()
    }

    pub fn has_queries_waiting(&self) -> bool {
        !self.queries.is_empty()
    }

    pub fn admit(
        &self,
        now: Time,
        origin: Origin,
        hello: Hello,
        outbox: &Outbox,
    ) -> Task<Result<Connection, Refusal>> {
        Task::new(Connection::open(now, self.state.clone(), origin, hello, outbox.clone()))
    }

    /// Takes a task as far as it gets at this moment.
    pub fn run<T>(&mut self, now: Time, disk: &Disk, task: &mut Task<T>) -> Option<T> {
        while task.can_go_on() {
            if self.turn_at > now {
                self.executor.hold_tournaments();
            } else {
                self.executor.release_tournaments();
            }
            if let Some(output) = self.executor.run(task) {
                return Some(output);
            }
            if self.write_at <= now {
                self.write(now, disk);
            }
        }
        None
    }

    /// Answers now, or once the threads have done their part.
    pub fn answer(&mut self, now: Time, disk: &Disk, query: Query, outbox: &Outbox) {
        let (state, outbox) = (self.state.clone(), outbox.clone());
        let task = Task::new(async move { query.answer(now, &state, &outbox).await });
        self.run_query(now, disk, task);
    }

    fn run_query(&mut self, now: Time, disk: &Disk, mut task: Task<()>) {
        if self.run(now, disk, &mut task).is_none() {
            self.queries.push(task);
        }
    }

    fn run_queries(&mut self, now: Time, disk: &Disk) {
        for task in std::mem::take(&mut self.queries) {
            self.run_query(now, disk, task);
        }
    }

    /// For a query that only reads. Those that wait for the tournaments' thread go first.
    pub fn answer_at_once(&mut self, now: Time, disk: &Disk, query: Query) -> ServerMessage {
        self.turn_at = now;
        self.executor.release_tournaments();
        self.run_queries(now, disk);
        let outbox = self.state.new_outbox();
        self.answer(now, disk, query, &outbox);
        let Some(Item::Message(bytes)) = outbox.try_next() else { panic!("a query has no answer") };
        codec::decode(&bytes).unwrap()
    }

    /// Its client has gone, which the server is to notice `at` that time.
    pub fn abandon(&mut self, connection: Connection, at: Time) {
        self.abandoned.push((at, connection));
    }

    pub fn notice_abandoned(&mut self, now: Time) {
        for (_, connection) in self.abandoned.extract_if(.., |(at, _)| *at <= now) {
            connection.disconnect(now);
        }
    }

    pub fn deadline(&self) -> Time {
        let rooms = self.rooms.iter().filter_map(|room| match room.timer() {
            Timer::At(due) => Some(due),
            Timer::Off | Timer::RoomClosed => None,
        });
        let abandoned = self.abandoned.iter().map(|&(at, _)| at);
        let threads = [self.turn_at, self.write_at, self.saver.deadline()];
        let all = rooms.chain(abandoned).chain(threads).chain(self.results.deadline());
        all.fold(self.beat_at, Ord::min)
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time, disk: &Disk) {
        if self.beat_at <= now {
            self.state.pulse.beat(now);
            self.beat_at = now + BEAT_INTERVAL;
        }
        self.notice_abandoned(now);
        self.serve_rooms(now);
        self.results.advance(now);
        for room in &self.rooms {
            if matches!(room.timer(), Timer::At(due) if due <= now) {
                room.wake(now);
            }
        }
        self.serve_rooms(now);
        let is_tournaments_turn = self.turn_at <= now;
        if is_tournaments_turn {
            self.executor.release_tournaments();
            self.state.tournaments.advance(now);
            self.serve_rooms(now);
        }
        if self.write_at.min(self.saver.deadline()) <= now {
            self.write(now, disk);
        }
        self.run_queries(now, disk);
        self.serve_rooms(now);
        if is_tournaments_turn {
            self.turn_at = now + self.lag();
        }
    }

    /// Has the threads do now what they would have got to a little later.
    pub fn catch_up(&mut self, now: Time, disk: &Disk) {
        // A stored result is told to its room, which tells its tournament, which is stored in turn.
        for _ in 0..2 {
            (self.turn_at, self.write_at) = (now, now);
            self.advance(now, disk);
        }
    }

    fn lag(&mut self) -> Duration {
        self.random.random_range(Duration::ZERO..=self.max_lag)
    }

    fn write(&mut self, now: Time, disk: &Disk) {
        if std::mem::replace(&mut self.feels_full, disk.is_full()) != disk.is_full() {
            disk.limit(self.saver.writer.connection());
        }
        self.write_at = now + self.lag();
        self.saver.write(now, self.date(now));
        while let Ok(stored) = self.stored.try_recv() {
            self.results.stored(now, stored);
        }
    }

    /// Does what the rooms have asked for.
    pub fn serve_rooms(&mut self, now: Time) {
        while let Ok(task) = self.room_tasks.try_recv() {
            match task {
                RoomTask::KeepTime(room) => self.rooms.push(room),
                RoomTask::Record(room, finished) => {
                    self.results.add(now, self.date(now), room, *finished);
                }
                RoomTask::Report { tournament, call, status } => {
                    self.state.tournaments.report(Report { tournament, call, status });
                }
                RoomTask::AddBots { .. } => unreachable!("nobody here asks for a bot"),
            }
        }
        self.rooms.retain(|room| room.timer() != Timer::RoomClosed);
    }
}
