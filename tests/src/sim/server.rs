//! One run of the real lobby, rooms, connections and store, with the simulation for their clock and
//! their sockets.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use minoduel_server::{
    connection::Connection,
    identity::Origin,
    ops::{pulse::BEAT_INTERVAL, settings::Settings},
    outbox::{Item, Outbox},
    persistence::{PendingResults, Saver},
    room::{Command, MemberKind, RoomHandle, RoomTask, Timer},
    state::ServerState,
    store::{StoreParts, Stored},
};
use minoduel_shared::{
    Time, codec,
    protocol::{
        ClientMessage, Hello, JoinRequest, Line, Refusal, Reply, Role, ServerInfo, ServerKey,
        ServerMessage, Token, Who,
    },
    timing::Timing,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{runtime::Runtime, sync::mpsc::UnboundedReceiver};

use super::{LAG_ALLOWANCE, PASSWORD, audit::Audit, store::Disk};

/// Small, so that every replay takes several requests.
const CHUNK_BYTES: usize = 500;

/// The server's end of a socket, from its hello until it closes.
struct Socket {
    outbox: Outbox,
    connection: Connection,
    heard_at: Time,
}

/// A room, and what it tells the audit, which is an unseen member.
struct AuditedRoom {
    handle: RoomHandle,
    outbox: Outbox,
    _connection: Connection,
}

pub(super) struct Server {
    state: Arc<ServerState>,
    key: ServerKey,
    /// Only for waiting until the store's readers have answered.
    runtime: Runtime,
    tasks: UnboundedReceiver<RoomTask>,
    stored: UnboundedReceiver<Stored>,
    results: PendingResults,
    saver: Saver,
    /// When the writer gets to a result that is waiting.
    write_at: Option<Time>,
    feels_full: bool,
    beat_at: Time,
    sockets: BTreeMap<usize, Socket>,
    rooms: Vec<AuditedRoom>,
    random: StdRng,
}

impl Server {
    pub fn start(now: Time, seed: u64, is_busy: bool, disk: &Disk, audit: &mut Audit) -> Self {
        let settings = Settings {
            lag_allowance: LAG_ALLOWANCE,
            timing: Timing::DEFAULT,
            busy_matches: if is_busy { 0 } else { u32::MAX },
            ..Settings::from_env(None).unwrap()
        };
        let mut random = StdRng::seed_from_u64(seed);
        let StoreParts { store, writer, stored } =
            StoreParts::open(disk.folder(), u64::MAX).unwrap();
        let mut writer = writer.unwrap();
        writer.lock_timeout = Duration::ZERO;
        let (state, tasks) = ServerState::new(settings, store, StdRng::from_rng(&mut random));
        let mut server = Self {
            saver: Saver::start(now, now.as_secs(), state.clone(), writer),
            results: PendingResults::new(state.clone()),
            key: state.introduction().0.public(),
            state,
            runtime: tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap(),
            tasks,
            stored,
            write_at: None,
            feels_full: false,
            beat_at: now,
            sockets: BTreeMap::new(),
            rooms: Vec::new(),
            random,
        };
        server.settle(now, audit);
        server
    }

    /// The first half of stopping, after which clients are still told what there is to tell.
    pub fn end_matches(&mut self, now: Time, disk: &Disk, audit: &mut Audit) {
        self.state.lobby.stop(now, &Command::Abort);
        self.settle(now, audit);
        self.write(now, disk);
        self.results.advance(now + Timing::DEFAULT.store_timeout);
        self.settle(now, audit);
    }

    pub fn finish(self, now: Time) {
        self.saver.finish(now);
    }

    /// What its handshake would show.
    pub fn introduction(&self) -> (ServerKey, ServerInfo) {
        (self.key, self.state.introduction().1)
    }

    pub fn receive(&mut self, now: Time, number: usize, bytes: &[u8], audit: &mut Audit) {
        let origin = Origin::new([192, 0, 2, 1].into(), [192, 0, 2, 2].into());
        match (codec::decode(bytes).unwrap(), self.sockets.get_mut(&number)) {
            (ClientMessage::Hello(hello), None) => {
                let outbox = self.state.new_outbox();
                let opening =
                    Connection::open(now, self.state.clone(), origin, *hello, outbox.clone());
                let connection = self.runtime.block_on(opening).unwrap();
                self.sockets.insert(number, Socket { outbox, connection, heard_at: now });
            }
            (message, socket) => {
                let Socket { outbox, connection, heard_at } = socket.expect("hello comes first");
                *heard_at = now;
                match connection.handle(now, message) {
                    Ok(Some(query)) => {
                        let answered = self.state.new_outbox();
                        self.runtime.block_on(query.answer(now, &self.state, &answered));
                        let Some(Item::Message(bytes)) = answered.try_next() else {
                            panic!("a query has no answer")
                        };
                        let mut answer = codec::decode(&bytes).unwrap();
                        if let ServerMessage::Answer(_, Ok(Reply::Replay(chunk))) = &mut answer {
                            chunk.bytes.truncate(CHUNK_BYTES.max(chunk.total as usize / 8));
                        }
                        outbox.send_without_fail(&answer);
                    }
                    Ok(None) => {}
                    Err(why) => outbox.close(why),
                }
            }
        }
        self.settle(now, audit);
    }

    pub fn close(&mut self, now: Time, number: usize, audit: &mut Audit) {
        if let Some(socket) = self.sockets.remove(&number) {
            socket.connection.disconnect(now);
            self.settle(now, audit);
        }
    }

    /// The next thing for a socket that the server has not seen close.
    pub fn take_output(&self, number: usize) -> Option<Item> {
        self.sockets.get(&number)?.outbox.try_next()
    }

    pub fn deadline(&self) -> Time {
        let rooms = self.rooms.iter().filter_map(|room| match room.handle.timer() {
            Timer::At(due) => Some(due),
            Timer::Off | Timer::RoomClosed => None,
        });
        let connections = self.sockets.values().filter_map(|socket| socket.connection.deadline());
        let store = [self.write_at, self.results.deadline(), Some(self.saver.deadline())];
        rooms.chain(connections).chain(store.into_iter().flatten()).fold(self.beat_at, Ord::min)
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time, disk: &Disk, audit: &mut Audit) {
        if self.deadline() > now {
            return;
        }
        if self.beat_at <= now {
            self.state.pulse.beat(now);
            self.beat_at = now + BEAT_INTERVAL;
        }
        if self.write_at.is_some_and(|due| due <= now) || self.saver.deadline() <= now {
            self.write(now, disk);
        }
        self.results.advance(now);
        self.settle(now, audit);
        for room in &self.rooms {
            if matches!(room.handle.timer(), Timer::At(due) if due <= now) {
                room.handle.wake(now);
            }
        }
        for socket in self.sockets.values_mut() {
            socket.connection.advance(now);
            if now >= socket.heard_at + Timing::DEFAULT.silence_timeout {
                socket.outbox.close(Refusal::Silence(0));
            }
        }
        self.settle(now, audit);
    }

    fn write(&mut self, now: Time, disk: &Disk) {
        if std::mem::replace(&mut self.feels_full, disk.is_full()) != disk.is_full() {
            disk.limit(self.saver.writer.connection().unwrap());
        }
        self.write_at = None;
        self.saver.write(now, now.as_secs());
        while let Ok(stored) = self.stored.try_recv() {
            self.results.stored(now, stored);
        }
    }

    pub fn open_rooms(&self) -> usize {
        self.rooms.len()
    }

    /// Does what the rooms have asked for, and shows the audit what they have done.
    fn settle(&mut self, now: Time, audit: &mut Audit) {
        while let Ok(task) = self.tasks.try_recv() {
            match task {
                RoomTask::KeepTime(room) => self.watch(now, room),
                RoomTask::Record(room, finished) => {
                    self.results.add(now, now.as_secs(), room, *finished);
                    let delay = Duration::from_millis(self.random.random_range(0..300));
                    self.write_at.get_or_insert(now + delay);
                }
                RoomTask::AddBots { .. } | RoomTask::Report { .. } => {
                    unreachable!("nobody here asks for a bot or a tournament")
                }
            }
        }
        self.rooms.retain(|AuditedRoom { handle, outbox, .. }| {
            let mut has_spoken = false;
            while let Some(Item::Message(bytes)) = outbox.try_next() {
                audit.room_said(handle.id(), &codec::decode(&bytes).unwrap());
                has_spoken = true;
            }
            let check = |room: &_| {
                audit.observe(room);
                has_spoken.then(|| audit.compare(handle.id(), room))
            };
            handle.inspect(check).is_some()
        });
    }

    fn watch(&mut self, now: Time, handle: RoomHandle) {
        let hello = Hello::new(Who::Tv, Token([u8::MAX; 16]));
        let outbox = self.state.new_outbox();
        let mut connection = Connection::local(self.state.clone(), &hello, outbox.clone());
        let password = Some(Line::lossy(PASSWORD));
        let request = JoinRequest { password, ..JoinRequest::new(None, Role::Watch) };
        // A restored room that nobody had a place in closes at once.
        if connection.join(now, handle.clone(), MemberKind::Tv, request).is_ok() {
            self.rooms.push(AuditedRoom { handle, outbox, _connection: connection });
        }
    }

    /// The lobby lists exactly the open rooms as they are, and nobody has a place in two.
    pub fn check_lobby(&self, now: Time) {
        let listings =
            self.rooms.iter().map(|room| room.handle.inspect(|room| room.listing()).unwrap());
        let (summaries, holders): (Vec<_>, Vec<_>) =
            listings.map(|listing| (listing.summary, listing.holders)).unzip();
        // A room is listed again when it announces a result, which waits for the store.
        if self.results.deadline().is_none() {
            assert_eq!(self.state.lobby.list(now).rooms, summaries, "the lobby is out of date");
        }
        let mut placed = BTreeSet::new();
        assert!(holders.concat().into_iter().all(|it| placed.insert(it)), "someone has two places");
    }
}
