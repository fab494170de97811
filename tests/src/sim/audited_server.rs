//! The server of a [`World`](super::World): its ends of the sockets, and the audit in each of its rooms.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use minoduel_server::{
    connection::Connection,
    identity::Origin,
    ops::settings::Settings,
    outbox::{Item, Outbox},
    room::{MemberKind, RoomHandle, RoomId},
};
use minoduel_shared::{
    Time, codec,
    protocol::{
        ClientMessage, Hello, JoinRequest, Line, Refusal, Reply, Role, ServerInfo, ServerKey,
        ServerMessage, Token, Who,
    },
    timing::Timing,
};

use super::{
    LAG_ALLOWANCE, PASSWORD,
    audit::Audit,
    server::{Server, Setup},
    store::Disk,
};

/// Small, so that every replay takes several requests.
const CHUNK_BYTES: usize = 500;
const MAX_LAG: Duration = Duration::from_millis(300);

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

pub(super) struct AuditedServer {
    server: Server,
    sockets: BTreeMap<usize, Socket>,
    rooms: Vec<AuditedRoom>,
    /// The latest that the audit has tried to enter.
    last_room: Option<RoomId>,
}

impl AuditedServer {
    pub fn start(now: Time, seed: u64, disk: &Disk, audit: &mut Audit) -> Self {
        let settings = Settings {
            lag_allowance: LAG_ALLOWANCE,
            timing: Timing::DEFAULT,
            ..Settings::from_env(None).unwrap()
        };
        let server =
            Server::start(now, seed, &Setup { settings, epoch: 0, max_lag: MAX_LAG }, disk);
        let mut audited =
            Self { server, sockets: BTreeMap::new(), rooms: Vec::new(), last_room: None };
        audited.settle(now, audit);
        audited
    }

    /// The first half of stopping, after which clients are still told what there is to tell.
    pub fn begin_stop(&mut self, now: Time, disk: &Disk, audit: &mut Audit) {
        self.server.begin_stop(now, disk);
        self.settle(now, audit);
    }

    pub fn finish(self, now: Time) {
        self.server.finish(now);
    }

    pub fn introduction(&self) -> (ServerKey, ServerInfo) {
        self.server.introduction()
    }

    pub fn receive(
        &mut self,
        now: Time,
        number: usize,
        bytes: &[u8],
        disk: &Disk,
        audit: &mut Audit,
    ) {
        let origin = Origin::new([192, 0, 2, 1].into(), [192, 0, 2, 2].into());
        match (codec::decode(bytes).unwrap(), self.sockets.get_mut(&number)) {
            (ClientMessage::Hello(hello), None) => {
                let outbox = self.server.state.new_outbox();
                let mut admission = self.server.admit(now, origin, *hello, &outbox);
                let admitted = self.server.run(now, disk, &mut admission);
                let connection = admitted.expect("a guest waits for no write").unwrap();
                self.sockets.insert(number, Socket { outbox, connection, heard_at: now });
            }
            (message, socket) => {
                let Socket { outbox, connection, heard_at } = socket.expect("hello comes first");
                *heard_at = now;
                match connection.handle(now, message) {
                    Ok(Some(query)) => {
                        let mut answer = self.server.answer_at_once(now, disk, query);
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
        let connections = self.sockets.values().filter_map(|socket| socket.connection.deadline());
        connections.fold(self.server.deadline(), Ord::min)
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Time, disk: &Disk, audit: &mut Audit) {
        if self.deadline() > now {
            return;
        }
        self.server.advance(now, disk);
        for socket in self.sockets.values_mut() {
            socket.connection.advance(now);
            if now >= socket.heard_at + Timing::DEFAULT.silence_timeout {
                socket.outbox.close(Refusal::Silence(0));
            }
        }
        self.settle(now, audit);
    }

    pub fn open_rooms(&self) -> usize {
        self.rooms.len()
    }

    /// Does what the rooms have asked for, and shows the audit what they have done.
    fn settle(&mut self, now: Time, audit: &mut Audit) {
        self.server.serve_rooms(now);
        let rooms = self.server.rooms().iter();
        let opened: Vec<_> =
            rooms.filter(|room| Some(room.id()) > self.last_room).cloned().collect();
        opened.into_iter().for_each(|room| self.watch(now, room));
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
        self.last_room = Some(handle.id());
        let (hello, state) = (Hello::new(Who::Tv, Token([u8::MAX; 16])), &self.server.state);
        let outbox = state.new_outbox();
        let mut connection = Connection::local(state.clone(), &hello, outbox.clone());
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
            listings.map(|listing| (listing.summary, listing.occupants)).unzip();
        // A room is listed again when it announces a result, which waits for the store.
        if !self.server.has_results_waiting() {
            let listed = &self.server.state.lobby.list(now).rooms;
            assert_eq!(*listed, summaries, "the lobby is out of date");
        }
        let mut placed = BTreeSet::new();
        assert!(holders.concat().into_iter().all(|it| placed.insert(it)), "someone has two places");
    }
}
