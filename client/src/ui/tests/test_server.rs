//! As much of a server as the screens need: one real room, and bots in it.

use std::time::Duration;

use minoduel_server::{
    outbox::{ConnId, Item, Outbox},
    room::{Arrival, Broadcaster, Command, Output, Recorded, Room, RoomContext},
};
use minoduel_session::Session;
use minoduel_shared::{
    Time,
    bot::MoveExecutor,
    codec,
    engine::{Controls, TICK},
    protocol::{
        ClientMessage, Hello, Identity, JoinRequest, Line, Name, PlayerId, Rating, Refusal,
        ReplayChunk, Reply, Request, RequestId, Role, RoomList, RoomRequest, RoomSetup, ServerId,
        ServerInfo, ServerKey, ServerMessage, Text, Token, Welcome, Who,
    },
    timing::Timing,
};

use crate::net::{SocketEnds, SocketEvent};

/// A message of a kind that this version does not know. It shows that the server is alive, and
/// unlike a pong it does not move the client's clock.
const SIGN_OF_LIFE: &[u8] = &[200];

pub const SERVER_KEY: ServerKey = ServerKey([7; 32]);

/// Connection 0 is the screen's, and the others the bots'.
pub struct Server {
    pub room: Room,
    broadcaster: Broadcaster,
    pub screen: SocketEnds,
    pub bots: Vec<(Session, MoveExecutor)>,
    pub bot_is_frozen: bool,
    replay: Vec<u8>,
    /// The answer to a request for the leaderboard or the history.
    pub records: Option<Reply>,
    /// Why the screen is not let into the room.
    pub entry_refusal: Option<Refusal>,
    /// The screen's last, with the name that it has been given since.
    pub hello: Option<Hello>,
}

fn bot_hello(conn: u64, is_for_battles: bool) -> Hello {
    let name = if conn == 1 { Name::lossy("Zoë") } else { Name::lossy("bot").numbered(conn) };
    let who = if is_for_battles { Who::Bot(name) } else { Who::Guest(name) };
    Hello::new(who, Token([conn as u8; 16]))
}

pub fn player_id(hello: &Hello) -> PlayerId {
    Arrival::new(ConnId(0), hello, den()).profile.id
}

fn identity(hello: &Hello) -> Identity {
    let (name, owns_name) = (hello.who.name().cloned(), matches!(hello.who, Who::Person(_)));
    Identity { id: player_id(hello), name, owns_name, guest: None }
}

fn server_info() -> ServerInfo {
    ServerInfo { id: Some(ServerId(1)), name: Text::lossy("Attic"), has_password: false }
}

fn den() -> JoinRequest {
    JoinRequest::new(Some(Name::lossy("den")), Role::Play)
}

impl Server {
    /// Its room has these options, and so many bots on their way in.
    pub fn new(screen: SocketEnds, options: &[(&str, &str)], bots: u64) -> Self {
        screen.events.try_send(SocketEvent::Opened(SERVER_KEY, server_info())).unwrap();
        let context = RoomContext::new(Duration::from_secs(60), 9, Timing::DEFAULT);
        let options = options.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
        let setup = RoomSetup { options: options.collect(), rules: None };
        let room = Room::new(Name::lossy("den"), None, &setup, context.into(), 1).unwrap();
        let bots = (1..=bots).map(|conn| {
            let mut bot = Session::with_hello(Time::ZERO, bot_hello(conn, bots > 1), Some(den()));
            bot.connected(Time::ZERO, SERVER_KEY, server_info());
            (bot, MoveExecutor::new(TICK * (24 + conn as u32 % 20)))
        });
        Self {
            room,
            broadcaster: Broadcaster::default(),
            screen,
            bots: bots.collect(),
            bot_is_frozen: false,
            replay: Vec::new(),
            records: None,
            entry_refusal: None,
            hello: None,
        }
    }

    pub fn run(&mut self, now: Time) {
        let mut said: Vec<_> = std::iter::from_fn(|| self.screen.outgoing.try_recv().ok())
            .flatten()
            .map(|each| (0, each))
            .collect();
        let positions = 3000 / self.bots.len() as u32;
        for (conn, (session, executor)) in (1..).zip(&mut self.bots).filter(|_| !self.bot_is_frozen)
        {
            session.end_due_ticks(now);
            match session.player_mut().filter(|player| player.takes_keys()) {
                Some(player) => {
                    if let Some(input) = executor.poll(now, player, 0) {
                        executor.follow(now, input.search(positions));
                    }
                }
                None => executor.rest(),
            }
            said.extend(session.take_messages(now).into_iter().map(|each| (conn, each)));
        }
        for (conn, message) in said {
            self.answer(now, conn, message);
        }
        self.room.advance(now);
        self.deliver(now);
    }

    fn deliver(&mut self, now: Time) {
        for output in self.room.take_outputs() {
            match output {
                Output::Delivery(delivery) => {
                    self.broadcaster.deliver(delivery);
                    for conn in 0..=self.bots.len() as u64 {
                        while let Some(Item::Message(bytes)) =
                            self.broadcaster.get(ConnId(conn)).and_then(Outbox::try_next)
                        {
                            self.send_bytes(now, conn, bytes.into());
                        }
                    }
                }
                Output::Record(finished) => {
                    let record = finished.into_record(0);
                    self.replay = record.replay.unwrap();
                    let ratings = [1338, 1662]
                        .map(|after| [1500, after].map(|value| Rating { value, deviation: 0 }));
                    self.room.handle(
                        now,
                        Command::Recorded(
                            record.row.id,
                            Recorded::Yes(Some(Box::new([ratings[1], ratings[0]]))),
                        ),
                    );
                }
                _ => {}
            }
        }
    }

    fn answer(&mut self, now: Time, conn: u64, message: ClientMessage) {
        match message {
            ClientMessage::Hello(hello) => {
                let welcome = Welcome {
                    identity: identity(&hello),
                    token: hello.token,
                    greeting: Some(Line::lossy("Pizza at nine.")),
                    is_host: false,
                    address: None,
                    password: None,
                    shows_password: false,
                    tv: Default::default(),
                };
                if conn == 0 {
                    self.hello = Some(*hello);
                }
                self.send(now, conn, &ServerMessage::Welcome(Box::new(welcome)));
            }
            ClientMessage::Ping { .. } => {
                self.room.handle(now, Command::Ping(ConnId(conn), None));
                self.send_bytes(now, conn, SIGN_OF_LIFE.to_vec())
            }
            ClientMessage::Inputs(inputs) => {
                self.room.handle(now, Command::Inputs(ConnId(conn), inputs))
            }
            ClientMessage::Target(target) => {
                self.room.handle(now, Command::Target(ConnId(conn), target))
            }
            ClientMessage::Request(id, request) => self.answer_request(now, conn, id, request),
        }
    }

    fn answer_request(&mut self, now: Time, conn: u64, id: RequestId, request: Request) {
        let answer = match request {
            Request::FetchReplay { id, offset } => {
                let (total, bytes) = (self.replay.len() as u32, self.replay.clone());
                Ok(Reply::Replay(ReplayChunk { id, offset, total, bytes }))
            }
            Request::ListPlayers { .. } | Request::ListMatches { .. }
                if let Some(records) = self.records.clone() =>
            {
                Ok(records)
            }
            Request::ListRooms { .. } => {
                let rooms = vec![(*self.room.listing().summary).clone()];
                Ok(Reply::Rooms(RoomList { total: 1, people: 1, rooms }))
            }
            Request::Enter(_) if let Some(why) = self.entry_refusal.clone() => Err(why),
            Request::Enter(JoinRequest { role: Role::Watch, .. }) => {
                self.send(now, conn, &ServerMessage::Waiting);
                Ok(Reply::Ok)
            }
            Request::Enter(request) => {
                self.enter(now, conn, request);
                Ok(Reply::Ok)
            }
            Request::Leave => {
                self.room.handle(now, Command::Leave(ConnId(conn)));
                Ok(Reply::Ok)
            }
            Request::Rename(name) => {
                self.rename(now, name);
                Ok(Reply::Ok)
            }
            Request::Room(request) => {
                self.room.request(now, ConnId(conn), request).map(|()| Reply::Ok)
            }
            _ => return,
        };
        self.deliver(now);
        self.send(now, conn, &ServerMessage::Answer(id, answer));
    }

    fn enter(&mut self, now: Time, conn: u64, request: JoinRequest) {
        let hello = match conn {
            0 => self.hello.clone().unwrap(),
            _ => bot_hello(conn, self.room.is_for_battles()),
        };
        let round_trip = Some(Duration::from_millis(3 + 20 * conn).into());
        let arrival = Arrival { round_trip, ..Arrival::new(ConnId(conn), &hello, request) };
        self.broadcaster.add(ConnId(conn), Outbox::new(Default::default()));
        self.room.enter(now, arrival).unwrap();
        if conn > 0 {
            self.room.request(now, ConnId(conn), RoomRequest::Ready(Some(0))).unwrap();
        }
    }

    pub fn rename(&mut self, now: Time, name: Name) {
        let hello = self.hello.as_mut().unwrap();
        hello.who = Who::Person(name.clone());
        let identity = identity(hello);
        self.room.handle(now, Command::Rename(identity.id, name));
        self.send(now, 0, &ServerMessage::Identity(identity));
    }

    fn send(&mut self, now: Time, conn: u64, message: &ServerMessage) {
        self.send_bytes(now, conn, codec::encode(message));
    }

    fn send_bytes(&mut self, now: Time, conn: u64, bytes: Vec<u8>) {
        match conn {
            1.. => self.bots[conn as usize - 1].0.receive(now, &bytes),
            // The screen may have closed its socket.
            _ => drop(self.screen.events.try_send(SocketEvent::Received(bytes))),
        }
    }
}
