//! The real screens, a real room and a bot, joined in simulated time.

use std::{
    cell::Cell,
    task::{self, Waker},
    time::Duration,
};

use crossterm::style::Attribute;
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
use minoduel_server::{outbox::ConnId, room::Command};
use minoduel_shared::{
    Time, codec,
    engine::TICK,
    protocol::{Hello, Name, PlayerId, Refusal, Reply, RoomRequest, ServerMessage},
    solo::Mode,
};
use minoduel_tests::sim::Hall;
use minoduel_words::Language;

use super::{
    test_server::{Server, player_id},
    whole_server::WholeServer,
};
use crate::{
    backend::Backend,
    disk::Disk,
    net::{Access, Link, SocketEnds, SocketEvent},
    terminal::{Capabilities, Depth, Grid, Input},
    ui::{
        screens,
        shell::{Languages, Shell},
    },
};

pub const SERVER_ADDRESS: &str = "den.local";
/// The day on which a puzzle of the progress fixture was missed, so that it is not due yet.
const TODAY: u64 = 1_798_900_000;

thread_local! {
/// That of the system, for each app that this thread starts.
pub static LANGUAGE: Cell<Language> = const { Cell::new(Language::ENGLISH) };
}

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
    whole_server: Option<WholeServer>,
    home: tempfile::TempDir,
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
            || TODAY,
            Device::new(DeviceKind::Terminal, || 1),
            start.settings,
            backend,
            capabilities,
            Languages { given: None, system: LANGUAGE.get() },
        );
        Self { shell, now: Time::ZERO, server: None, whole_server: None, home }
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
        screens::boards(&mut self.shell.app.view()).into_iter().map(|it| it.clone()).collect()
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

    /// In the lobby of this hall's server.
    pub fn in_hall(hall: Hall) -> Self {
        let mut app = Self { now: hall.now, ..Self::new() };
        app.whole_server = Some(WholeServer::new(hall, app.connect()));
        app.wait(1.0);
        app
    }

    pub fn hall(&mut self) -> &mut Hall {
        &mut self.whole_server.as_mut().unwrap().hall
    }

    fn in_lobby(options: &[(&str, &str)], bots: u64, prepare: impl FnOnce(&mut Start)) -> Self {
        let mut app = Self::after(prepare);
        app.server = Some(Server::new(app.connect(), options, bots));
        app.wait(1.0);
        app
    }

    fn connect(&mut self) -> SocketEnds {
        let (link, screen) = Link::with_channels(SERVER_ADDRESS.parse().unwrap());
        let Backend { servers, names, .. } = &mut self.shell.backend;
        let event = servers.visit_remote(self.now, names.in_use(), link, None, None);
        self.shell.handle(event);
        screen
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
        for _ in 0..90 {
            let grid = &self.grid(80, 24);
            let cells = (0..24).flat_map(|y| (0..80).map(move |x| grid.cell(x, y)));
            let lit = cells.filter(|cell| cell.style.attributes.has(Attribute::Reverse));
            // The second half of a wide letter has none.
            let letters = |all: String| all.replace(|it: char| !it.is_alphanumeric(), "");
            if letters(lit.map(|cell| cell.letter).collect()).contains(&letters(label.to_owned())) {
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
            self.server.iter_mut().for_each(|server| server.run(self.now));
            self.whole_server.iter_mut().for_each(|server| server.run(self.now));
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

    pub fn grid(&self, columns: u16, rows: u16) -> Grid {
        let mut grid = Grid::new(columns, rows);
        self.shell.draw(&mut grid);
        grid
    }

    pub fn text(&self, columns: u16, rows: u16) -> String {
        let grid = self.grid(columns, rows);
        let row = |y| {
            let mut line = String::new();
            for x in (0..columns).filter(|&x| x == 0 || !grid.is_wide(x - 1, y)) {
                grid.push_text(x, y, &mut line);
            }
            line.trim_end().to_owned() + "\n"
        };
        (0..rows).map(row).collect()
    }
}
