//! The real screens, a real room and a bot, joined in simulated time.

use std::{
    task::{self, Waker},
    time::Duration,
};

use futures::executor::block_on;
use minoduel_frontend::{
    Device, DeviceKind,
    app::{self, Event},
    input::{Key, KeyEvent},
    route::Route,
    settings::{Settings, ThemeName},
    view::BoardView,
};
use minoduel_platform::folders::Folders;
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
    solo::Mode,
    timing::Timing,
};
use ratatui::{buffer::Buffer, layout::Rect, style::Modifier};

use crate::{
    backend::Backend,
    disk::Disk,
    net::{Access, Link, SocketEnds, SocketEvent},
    terminal::{Capabilities, Depth, Grid, Input},
    ui::{canvas::width_of, screens, shell::Shell},
};

/// A message of a kind that this version does not know. It shows that the server is alive, and
/// unlike a pong it does not move the client's clock.
const SIGN_OF_LIFE: &[u8] = &[200];

pub const SERVER_KEY: ServerKey = ServerKey([7; 32]);
pub const SERVER_ADDRESS: &str = "den.local";

pub struct Start {
    pub folders: Folders,
    pub settings: Settings,
    pub name: Option<Name>,
    pub access: Access,
}

pub struct TestApp {
    pub shell: Shell,
    now: Time,
    server: Option<Server>,
    home: tempfile::TempDir,
}

/// Connection 0 is the screen's, and the others the bots'.
struct Server {
    room: Room,
    broadcaster: Broadcaster,
    screen: SocketEnds,
    bots: Vec<(Session, MoveExecutor)>,
    bot_is_frozen: bool,
    replay: Vec<u8>,
    /// The answer to a request for the leaderboard or the history.
    records: Option<Reply>,
    /// Why the screen is not let into the room.
    entry_refusal: Option<Refusal>,
    /// The screen's last, with the name that it has been given since.
    hello: Option<Hello>,
}

fn bot_hello(conn: u64, is_for_battles: bool) -> Hello {
    let name = if conn == 1 { Name::lossy("Zoë") } else { Name::lossy("bot").numbered(conn) };
    let who = if is_for_battles { Who::Bot(name) } else { Who::Guest(name) };
    Hello::new(who, Token([conn as u8; 16]))
}

fn player_id(hello: &Hello) -> PlayerId {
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

impl TestApp {
    /// On the main menu.
    pub fn new() -> Self {
        Self::after(|_| {})
    }

    /// The same, for a client whose flags or files are set first.
    fn after(prepare: impl FnOnce(&mut Start)) -> Self {
        let home = tempfile::tempdir().unwrap();
        let capabilities = Capabilities {
            depth: Depth::True,
            no_colour: false,
            unicode: true,
            light: false,
            multiplexer: None,
            is_wezterm: false,
        };
        let folders = Folders::at(home.path().to_owned());
        let mut start = Start {
            folders,
            settings: Settings::default(),
            name: Some(Name::lossy("ann")),
            access: Access::default(),
        };
        // The snapshots are of what stays.
        start.settings.look.effects = false;
        prepare(&mut start);
        let mut backend =
            Backend::new(Disk::start(Ok(start.folders)).unwrap(), &start.settings, start.name);
        backend.servers.access = start.access;
        let shell = Shell::new(
            Time::ZERO,
            Device::new(DeviceKind::Terminal, || 1),
            start.settings,
            backend,
            capabilities,
        );
        Self { shell, now: Time::ZERO, server: None, home }
    }

    pub fn with(event: Event) -> Self {
        let mut app = Self::new();
        app.shell.handle(event);
        app
    }

    pub fn solo(mode: Mode) -> Self {
        Self::with(Event::Command(app::Command::Open(Route::Solo(mode, Default::default()))))
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) -> &mut Self {
        let mut settings = self.shell.app.settings().clone();
        change(&mut settings);
        self.shell.handle(Event::Settings(Box::new(settings)));
        self
    }

    pub fn boards(&self) -> Vec<BoardView> {
        screens::boards(&self.shell.app.view())
    }

    /// On a server's room list, where a bot waits in a room.
    pub fn online() -> Self {
        Self::online_after(|_| {})
    }

    /// The same, for a client whose flags or files are set first.
    pub fn online_after(prepare: impl FnOnce(&mut Start)) -> Self {
        Self::in_lobby(&[], 1, prepare)
    }

    /// The same, with bots in all but one of a battle's seats.
    pub fn before_battle(seats: u64, teams: &str) -> Self {
        Self::in_lobby(&[("seats", &seats.to_string()), ("teams", teams)], seats - 1, |_| {})
    }

    fn in_lobby(options: &[(&str, &str)], bots: u64, prepare: impl FnOnce(&mut Start)) -> Self {
        let (link, screen) = Link::with_channels(SERVER_ADDRESS.parse().unwrap());
        let mut app = Self::after(prepare);
        let Backend { servers, names, .. } = &mut app.shell.backend;
        let event = servers.visit_remote(Time::ZERO, names.in_use(), link, None, None);
        app.shell.handle(event);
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
        app.server = Some(Server {
            room,
            broadcaster: Broadcaster::default(),
            screen,
            bots: bots.collect(),
            bot_is_frozen: false,
            replay: Vec::new(),
            records: None,
            entry_refusal: None,
            hello: None,
        });
        app.wait(1.0);
        app
    }

    /// Presses each character, and for `^ v < >`, `\n`, `\t` and `~` an arrow, Enter, Tab or Esc.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let special =
                [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Tab, Key::Esc];
            let key = "^v<>\n\t~".find(key).map_or(Key::Char(key), |index| special[index]);
            self.down(key).wait(0.12);
        }
        self
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.shell.input(self.now, input);
        self
    }

    pub fn down(&mut self, key: Key) -> &mut Self {
        self.input(Input::Key(KeyEvent::Press { key, repeat: false }))
    }

    pub fn up(&mut self, key: Key) -> &mut Self {
        self.input(Input::Key(KeyEvent::Release(key)))
    }

    pub fn answer_lists_with(&mut self, records: Reply) -> &mut Self {
        self.server.as_mut().unwrap().records = Some(records);
        self
    }

    pub fn refuse_entry(&mut self, why: Refusal) -> &mut Self {
        self.server.as_mut().unwrap().entry_refusal = Some(why);
        self
    }

    /// Whom the server takes the screen for, if that has said hello.
    pub fn hello(&self) -> Option<&Hello> {
        self.server.as_ref().unwrap().hello.as_ref()
    }

    pub fn player_id(&self) -> PlayerId {
        player_id(self.hello().unwrap())
    }

    /// As another of the player's devices would.
    pub fn rename_elsewhere(&mut self, name: &str) -> &mut Self {
        self.server.as_mut().unwrap().rename(self.now, Name::lossy(name));
        self.wait(0.1)
    }

    /// Moves down the menu on screen to the row with this label.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        for _ in 0..30 {
            let cells = self.buffer(80, 24).content;
            let lit = cells.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
            if lit.map(|cell| cell.symbol()).collect::<String>().contains(label) {
                return self;
            }
            self.press("v");
        }
        panic!("no row says {label:?}:\n{}", self.text(80, 24));
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.select(label).press("\n")
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let until = self.now + Duration::from_secs_f64(seconds);
        while self.now < until {
            self.now += TICK / 2;
            if let Some(server) = &mut self.server {
                server.run(self.now);
            }
            block_on(self.shell.backend.files.disk.finish());
            while self
                .shell
                .poll(&mut task::Context::from_waker(Waker::noop()), self.now)
                .is_ready()
            {}
            self.shell.tick(self.now);
            self.shell.start_effects();
        }
        self
    }

    /// For what another thread is working out.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let began = std::time::Instant::now();
        while !self.wait(0.001).text(80, 24).contains(text) {
            assert!(began.elapsed().as_secs() < 120, "no {text:?} in\n{}", self.text(80, 24));
            std::thread::yield_now();
        }
        self
    }

    pub fn folders(&self) -> Folders {
        Folders::at(self.home.path().to_owned())
    }

    pub fn on_socket(&mut self, event: SocketEvent) -> &mut Self {
        self.server.as_ref().unwrap().screen.events.try_send(event).unwrap();
        self.wait(0.05)
    }

    pub fn receive(&mut self, message: &ServerMessage) -> &mut Self {
        self.on_socket(SocketEvent::Received(codec::encode(message)))
    }

    /// Asks for something as the bot, which owns the room.
    pub fn as_owner(&mut self, request: RoomRequest) -> &mut Self {
        self.server.as_mut().unwrap().room.request(self.now, ConnId(1), request).unwrap();
        self.wait(0.1)
    }

    /// The bot with this number, from 1, gives up the round.
    pub fn resign_bot(&mut self, number: u64) -> &mut Self {
        let room = &mut self.server.as_mut().unwrap().room;
        let resignation = RoomRequest::Resign(room.match_id().unwrap(), None);
        room.request(self.now, ConnId(number), resignation).unwrap();
        self.wait(0.5)
    }

    /// Every bot says that it is ready.
    pub fn ready_bots(&mut self) -> &mut Self {
        let server = self.server.as_mut().unwrap();
        for conn in (1..=server.bots.len() as u64).map(ConnId) {
            server.room.request(self.now, conn, RoomRequest::Ready(Some(0))).unwrap();
        }
        self.wait(0.1)
    }

    pub fn freeze_bot(&mut self, frozen: bool) -> &mut Self {
        self.server.as_mut().unwrap().bot_is_frozen = frozen;
        self
    }

    pub fn cut_off_bot(&mut self) -> &mut Self {
        self.server.as_mut().unwrap().room.handle(self.now, Command::Gone(ConnId(1)));
        self.freeze_bot(true).wait(0.3)
    }

    pub fn theme(&mut self, name: ThemeName) -> &mut Self {
        self.change_settings(|it| it.look.theme = name)
    }

    pub fn buffer(&self, columns: u16, rows: u16) -> Buffer {
        let mut grid = Grid::new(columns, rows);
        self.shell.draw(&mut grid);
        let content =
            (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).map(|(x, y)| grid.get(x, y));
        Buffer { area: Rect::new(0, 0, columns, rows), content: content.collect() }
    }

    pub fn text(&self, columns: u16, rows: u16) -> String {
        let buffer = self.buffer(columns, rows);
        let row = |y| {
            let mut line = String::new();
            while width_of(&line) < columns.into() {
                line.push_str(buffer[(width_of(&line) as u16, y)].symbol());
            }
            line.trim_end().to_owned() + "\n"
        };
        (0..rows).map(row).collect()
    }
}

impl Server {
    fn run(&mut self, now: Time) {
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

    fn rename(&mut self, now: Time, name: Name) {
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
