//! The real lobby, rooms and connections, with the simulation for their clock, sockets and store.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    task::{Context, Poll, Waker},
    time::Duration,
};

use futures::FutureExt;
use minoduel_server::{
    connection::{Connection, Query},
    ops::settings::Settings,
    outbox::{Item, Outbox},
    room::{Command, MemberKind, Recorded, RoomHandle, RoomTask, Timer},
    state::ServerState,
    store::Store,
};
use minoduel_shared::{
    Time, codec,
    protocol::{
        Anonymous, ClientMessage, Hello, JoinRequest, MatchId, Name, ReplayChunk, Role,
        ServerMessage, Token,
    },
    timing::Timing,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::sync::mpsc::UnboundedReceiver;

use super::{LAG_ALLOWANCE, audit::Audit};

/// Small, so that every replay takes several requests.
const CHUNK_BYTES: usize = 500;

/// The server's end of a socket.
struct Socket {
    outbox: Outbox,
    /// From its hello until it closes.
    connection: Option<Connection>,
}

/// A room, and what it tells the audit, which is an unseen member.
struct AuditedRoom {
    handle: RoomHandle,
    outbox: Outbox,
    _connection: Connection,
}

pub(super) struct Server {
    state: Arc<ServerState>,
    tasks: UnboundedReceiver<RoomTask>,
    sockets: Vec<Socket>,
    rooms: Vec<AuditedRoom>,
    /// When the store answers each room that waits for it.
    storing: Vec<(Time, RoomHandle)>,
    random: StdRng,
    pub replays: HashMap<MatchId, Vec<u8>>,
    pub audit: Audit,
}

fn next_item(outbox: &Outbox) -> Option<Item> {
    match outbox.poll_next(&Context::from_waker(Waker::noop())) {
        Poll::Ready(item) => Some(item),
        Poll::Pending => None,
    }
}

impl Server {
    pub fn new(seed: u64) -> Self {
        let settings = Settings {
            lag_allowance: LAG_ALLOWANCE,
            timing: Timing::DEFAULT,
            ..Settings::from_env(None).unwrap()
        };
        let mut random = StdRng::seed_from_u64(seed);
        let (state, tasks) =
            ServerState::new(settings, Store::none(), StdRng::from_rng(&mut random));
        let (sockets, rooms, storing, replays, audit) = Default::default();
        Self { state, tasks, sockets, rooms, storing, random, replays, audit }
    }

    /// Sockets are numbered from 0, in the order in which they open.
    pub fn accept(&mut self) {
        self.sockets.push(Socket { outbox: self.state.new_outbox(), connection: None });
    }

    pub fn receive(&mut self, now: Time, socket: usize, bytes: &[u8]) {
        let Socket { outbox, connection } = &mut self.sockets[socket];
        match (codec::decode(bytes).unwrap(), &mut *connection) {
            (ClientMessage::Hello(hello), None) => {
                *connection = Some(Connection::new(self.state.clone(), hello, outbox.clone()));
            }
            (message, connection) => {
                let handled = connection.as_mut().expect("hello comes first").handle(now, message);
                let query = handled.now_or_never().expect("there is no store to wait for").unwrap();
                if let Some(Query::Replay { id, offset }) = query {
                    let whole = &self.replays[&id];
                    let bytes =
                        whole.iter().skip(offset as usize).take(CHUNK_BYTES).copied().collect();
                    let chunk = ReplayChunk { id, offset, total: whole.len() as u32, bytes };
                    outbox.send(&ServerMessage::ReplayChunk(chunk));
                }
            }
        }
        self.settle(now);
    }

    pub fn close(&mut self, now: Time, socket: usize) {
        if let Some(connection) = self.sockets[socket].connection.take() {
            connection.disconnect(now);
        }
        self.settle(now);
    }

    /// The next thing for a socket that the server has not seen close.
    pub fn take_output(&self, socket: usize) -> Option<Item> {
        let socket = &self.sockets[socket];
        socket.connection.as_ref().and_then(|_| next_item(&socket.outbox))
    }

    pub fn deadline(&self) -> Option<Time> {
        let rooms = self.rooms.iter().filter_map(|room| match room.handle.timer() {
            Timer::At(due) => Some(due),
            Timer::Off | Timer::RoomClosed => None,
        });
        let searches =
            self.sockets.iter().filter_map(|socket| socket.connection.as_ref()?.deadline());
        rooms.chain(searches).chain(self.storing.iter().map(|&(due, _)| due)).min()
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time) {
        if self.deadline().is_none_or(|due| due > now) {
            return;
        }
        for (_, room) in self.storing.extract_if(.., |(due, _)| *due <= now) {
            room.tell(now, Command::Recorded(Recorded::Yes(None)));
        }
        self.settle(now);
        for room in &self.rooms {
            if matches!(room.handle.timer(), Timer::At(due) if due <= now) {
                room.handle.wake(now);
            }
        }
        for connection in self.sockets.iter_mut().filter_map(|socket| socket.connection.as_mut()) {
            connection.advance(now);
        }
        self.settle(now);
    }

    pub fn open_rooms(&self) -> usize {
        self.rooms.len()
    }

    /// Does what the rooms have asked for, and shows the audit what they have done.
    fn settle(&mut self, now: Time) {
        while let Ok(task) = self.tasks.try_recv() {
            match task {
                RoomTask::KeepTime(room) => self.watch(now, room),
                RoomTask::Record(room, finished) => {
                    let record = finished.into_record(0);
                    let earlier = self.replays.insert(record.row.id, record.replay.unwrap().into());
                    assert!(earlier.is_none(), "a match was recorded twice");
                    self.storing.push((
                        now + Duration::from_millis(self.random.random_range(0..300)),
                        room,
                    ));
                }
                RoomTask::AddBot { .. } => unreachable!("nobody here asks for a bot"),
            }
        }
        self.rooms.retain(|AuditedRoom { handle, outbox, .. }| {
            let mut has_spoken = false;
            while let Some(Item::Message(bytes)) = next_item(outbox) {
                self.audit.room_said(handle.id(), &codec::decode(&bytes).unwrap());
                has_spoken = true;
            }
            let compare = |room: &_| {
                if has_spoken {
                    self.audit.compare(handle.id(), room)
                }
            };
            handle.inspect(compare).is_some()
        });
    }

    fn watch(&mut self, now: Time, handle: RoomHandle) {
        let hello = Hello { name: Name::lossy("audit"), token: Token([u8::MAX; 16]), bot: false };
        let outbox = self.state.new_outbox();
        let mut connection = Connection::new(self.state.clone(), hello, outbox.clone());
        let password = handle.inspect(|room| room.listing().password).unwrap();
        let request = JoinRequest { password, ..JoinRequest::new(None, Role::Watch) };
        connection
            .join(now, handle.clone(), MemberKind::Anonymous(Anonymous::Tv), request)
            .unwrap();
        self.rooms.push(AuditedRoom { handle, outbox, _connection: connection });
    }

    /// The lobby lists exactly the open rooms as they are, and nobody has a place in two.
    pub fn check_lobby(&self) {
        let listings =
            self.rooms.iter().map(|room| room.handle.inspect(|room| room.listing()).unwrap());
        let (summaries, tokens): (Vec<_>, Vec<_>) =
            listings.map(|listing| (listing.summary, listing.tokens)).unzip();
        // A room is listed again when it announces a result, which waits for the store.
        if self.storing.is_empty() {
            assert_eq!(self.state.lobby.page(0).rooms, summaries, "the lobby is out of date");
        }
        let mut placed = HashSet::new();
        assert!(
            tokens.concat().into_iter().all(|token| placed.insert(token)),
            "someone has two places"
        );
    }
}
