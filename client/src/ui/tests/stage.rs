//! The real screens, a real room and a bot, joined in simulated time.

use std::{
    task::{self, Poll, Waker},
    time::Duration,
};

use crossterm::event::{Event as Input, KeyCode};
use minoduel_platform::folders::Folders;
use minoduel_server::room::{
    Arrival, Command, ConnId, MemberKind, Output, Recorded, Room, RoomLimits,
};
use minoduel_shared::{
    Time,
    bot::MoveExecutor,
    engine::TICK,
    lockstep::Session,
    protocol::{
        ClientMessage, Hello, JoinRequest, Line, Name, Rating, ReplayChunk, Role, RoomList,
        ServerMessage, Text, Token, Welcome,
    },
};
use ratatui::{buffer::Buffer, layout::Rect};
use tokio::sync::mpsc;

use crate::{
    config::Config,
    net::{Link, LinkEvent},
    terminal::Capabilities,
    ui::{
        Depth, ThemeName,
        app::App,
        canvas::width_of,
        screen::{Context, Screen},
        screens::{Online, Venue},
        theme::Theme,
    },
};

pub struct Stage {
    pub app: App,
    now: Time,
    server: Option<Server>,
    _home: tempfile::TempDir,
}

/// Connection 0 is the screen's, and connection 1 the bot's.
struct Server {
    room: Room,
    to_screen: mpsc::Sender<LinkEvent>,
    from_screen: mpsc::UnboundedReceiver<Vec<ClientMessage>>,
    bot: (Session, MoveExecutor),
    bot_is_frozen: bool,
    replay: Vec<u8>,
}

fn hello(conn: u64) -> Hello {
    Hello {
        name: Name::lossy(["ann", "Zoë"][conn as usize]),
        token: Token([conn as u8; 16]),
        bot: false,
    }
}

fn den() -> JoinRequest {
    JoinRequest::new(Some(Name::lossy("den")), Role::Play)
}

impl Stage {
    pub fn new(first: impl FnOnce(&Context) -> Option<Box<dyn Screen>>) -> Self {
        let home = tempfile::tempdir().unwrap();
        let capabilities = Capabilities {
            depth: Depth::True,
            no_colour: false,
            unicode: true,
            light: false,
            multiplexed: false,
        };
        let mut cx = Context::new(
            Folders::at(home.path().to_owned()),
            Config::default(),
            Some(hello(0).name),
            capabilities,
        );
        (cx.now, cx.seeds) = (Time::ZERO, || 1);
        let first = first(&cx);
        Self { app: App::new(cx, first), now: Time::ZERO, server: None, _home: home }
    }

    /// On a server's room list, where a bot waits in a room.
    pub fn online() -> Self {
        let (link, to_screen) = Link::detached(Session::new(hello(0), None));
        let mut stage = Self::new(|cx| {
            Some(Box::new(Online::over(cx, link, "den.local".parse().unwrap(), Venue::Remote)))
        });
        let (outgoing, from_screen) = mpsc::unbounded_channel();
        to_screen.try_send(LinkEvent::Up(outgoing)).unwrap();
        let limits = RoomLimits {
            lag_allowance: Duration::from_secs(60),
            spectators: 9,
            timing: minoduel_shared::timing::Timing::DEFAULT,
        };
        let room = Room::new(Name::lossy("den"), &den(), limits, 1).unwrap();
        let mut bot = Session::new(hello(1), Some(den()));
        bot.connected();
        let bot = (bot, MoveExecutor::new(TICK * 25));
        stage.server = Some(Server {
            room,
            to_screen,
            from_screen,
            bot,
            bot_is_frozen: false,
            replay: Vec::new(),
        });
        stage.wait(1.0);
        stage
    }

    /// Presses each character, and for `^ v < >`, `\n`, `\t` and `~` an arrow, Enter, Tab or Esc.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let fields = [
                KeyCode::Up,
                KeyCode::Down,
                KeyCode::Left,
                KeyCode::Right,
                KeyCode::Enter,
                KeyCode::Tab,
                KeyCode::Esc,
            ];
            let code = "^v<>\n\t~".find(key).map_or(KeyCode::Char(key), |index| fields[index]);
            self.app.input(self.now, &Input::Key(code.into()));
            self.wait(0.12);
        }
        self
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let until = self.now + Duration::from_secs_f64(seconds);
        while self.now < until {
            self.now += TICK / 2;
            self.server.iter_mut().for_each(|server| server.run(self.now));
            while let Poll::Ready((screen, event)) =
                self.app.poll_news(&mut task::Context::from_waker(Waker::noop()))
            {
                self.app.news(self.now, screen, event);
            }
            self.app.tick(self.now);
        }
        self
    }

    pub fn tell(&mut self, event: LinkEvent) -> &mut Self {
        self.server.as_ref().unwrap().to_screen.try_send(event).unwrap();
        self.wait(0.05)
    }

    /// Asks for something as the bot, which owns the room.
    pub fn as_owner(&mut self, message: ClientMessage) -> &mut Self {
        self.server.as_mut().unwrap().answer(self.now, 1, message);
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
        self.app.cx.theme = Theme::new(name, self.app.cx.capabilities);
        self
    }

    pub fn buffer(&self, columns: u16, rows: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.app.draw(&mut buffer);
        buffer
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
        let mut said: Vec<_> = std::iter::from_fn(|| self.from_screen.try_recv().ok())
            .flatten()
            .map(|each| (0, each))
            .collect();
        if !self.bot_is_frozen {
            let (session, executor) = &mut self.bot;
            session.poll(now);
            match session.player_mut().filter(|player| player.takes_keys()) {
                Some(player) => executor
                    .poll(now, player, 0)
                    .map(|asked| asked.search(3000))
                    .into_iter()
                    .for_each(|plan| executor.follow(now, plan)),
                None => executor.rest(),
            }
            said.extend(session.take_messages(now).into_iter().map(|each| (1, each)));
        }
        for (conn, message) in said {
            self.answer(now, conn, message);
        }
        self.room.advance(now);
        for output in self.room.take_outputs() {
            match output {
                Output::Send(conns, message) => {
                    conns.iter().for_each(|conn| self.send(now, conn.0, message.clone()))
                }
                Output::Record(finished) => {
                    self.replay = finished.into_record(0).replay.unwrap().into();
                    let ratings = [1338, 1662]
                        .map(|after| [1500, after].map(|value| Rating { value, deviation: 0 }));
                    self.room.handle(
                        now,
                        Command::Recorded(Recorded::Yes(Some(Box::new([ratings[1], ratings[0]])))),
                    );
                }
                _ => {}
            }
        }
    }

    fn answer(&mut self, now: Time, conn: u64, message: ClientMessage) {
        match message {
            ClientMessage::Hello(_) => {
                let welcome = Welcome {
                    id: None,
                    name: Text::lossy("Attic"),
                    greeting: Some(Line::lossy("Pizza at nine.")),
                };
                self.send(now, conn, ServerMessage::Welcome(welcome));
            }
            ClientMessage::FetchReplay { id, offset } => {
                let chunk = ReplayChunk {
                    id,
                    offset,
                    total: self.replay.len() as u32,
                    bytes: self.replay.clone(),
                };
                self.send(now, conn, ServerMessage::ReplayChunk(chunk));
            }
            ClientMessage::ListRooms { .. } => {
                self.send(
                    now,
                    conn,
                    ServerMessage::Rooms(RoomList {
                        total: 1,
                        people: 1,
                        rooms: vec![self.room.listing().summary],
                    }),
                );
            }
            ClientMessage::Enter(entry) => {
                let round_trip = Some(Duration::from_millis(3 + 20 * conn).into());
                let arrival = Arrival {
                    conn: ConnId(conn),
                    hello: hello(conn),
                    player: None,
                    kind: MemberKind::Visitor,
                    request: entry,
                    round_trip,
                };
                self.room.enter(now, arrival).unwrap();
                if conn == 1 {
                    self.room
                        .handle(now, Command::Request(ConnId(conn), ClientMessage::Ready(Some(0))));
                }
            }
            message => self.room.handle(now, Command::Request(ConnId(conn), message)),
        }
    }

    fn send(&mut self, now: Time, conn: u64, message: ServerMessage) {
        match conn {
            1 => self.bot.0.handle(now, &message).unwrap(),
            _ => drop(self.to_screen.try_send(LinkEvent::Message(message))),
        }
    }
}
