//! A whole server with a real store, and its connections with no sockets.

mod formats;
mod names;
mod passwords;
mod sanctions;

use std::{cell::Cell, rc::Rc, sync::Arc, thread::JoinHandle, time::Duration};

use clap::Parser;
use minoduel_platform::clock;
use minoduel_shared::{Time, codec, protocol::*};
use parking_lot::Mutex;
use rand::{SeedableRng, rngs::StdRng};
use tempfile::TempDir;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::{
    connection::Connection,
    identity::Origin,
    ops::settings::Settings,
    outbox::{Item, Outbox},
    persistence::Saver,
    room::RoomTask,
    state::ServerState,
    store::StoreParts,
};

const HOST_KEY: Token = Token([99; 16]);
const SECOND: Duration = Duration::from_secs(1);

/// Its time moves on a little with each hello and each request.
#[derive(Clone, Default)]
struct Clock(Rc<Cell<Time>>);

impl Clock {
    fn skip(&self, time: Duration) -> Time {
        self.0.set(self.0.get() + time);
        self.0.get()
    }

    fn tick(&self) -> Time {
        self.skip(Duration::from_millis(1))
    }
}

/// Dropping it is a crash.
pub(crate) struct TestServer {
    pub state: Arc<ServerState>,
    pub tasks: UnboundedReceiver<RoomTask>,
    clock: Clock,
    saver: Arc<Mutex<Saver>>,
    writing: Option<JoinHandle<()>>,
    flags: &'static str,
    folder: Rc<TempDir>,
}

impl TestServer {
    pub fn new(flags: &'static str) -> Self {
        Self::start(flags, tempfile::tempdir().unwrap().into(), clock::unix_seconds()).unwrap()
    }

    fn start(flags: &'static str, folder: Rc<TempDir>, unix_seconds: u64) -> anyhow::Result<Self> {
        let settings = Settings::parse_from(["test"].into_iter().chain(flags.split_whitespace()));
        let StoreParts { store, writer, .. } = StoreParts::open(folder.path(), 1 << 20).unwrap();
        let (state, tasks) = ServerState::new(settings, store.clone(), StdRng::seed_from_u64(1));
        state.access.host_key.set(HOST_KEY).unwrap();
        let saver = Saver::start(Time::ZERO, unix_seconds, state.clone(), writer.unwrap())?;
        let saver = Arc::new(Mutex::new(saver));
        let shared = saver.clone();
        let writing = std::thread::spawn(move || {
            while store.wait_for_writes(SECOND) {
                shared.lock().writer.write(Time::ZERO);
            }
        });
        Ok(Self {
            state,
            tasks,
            clock: Clock::default(),
            saver,
            writing: Some(writing),
            flags,
            folder,
        })
    }

    /// Saves the rooms, and writes all that waits for the store.
    fn save(&self) {
        assert!(self.saver.lock().write(self.clock.skip(SECOND), clock::unix_seconds()));
    }

    fn restart(self) -> Self {
        self.save();
        let (flags, folder) = (self.flags, self.folder.clone());
        drop(self);
        Self::start(flags, folder, clock::unix_seconds()).unwrap()
    }

    /// From 192.0.2.`host`.
    async fn connect_from(&self, host: u8, hello: Hello) -> Result<Client, Refusal> {
        let origin = Origin::new([192, 0, 2, host].into(), [192, 0, 2, 200].into());
        let (now, outbox) = (self.clock.tick(), self.state.new_outbox());
        let connection =
            Connection::open(now, self.state.clone(), origin, hello, outbox.clone()).await?;
        let Some(Item::Message(first)) = outbox.try_next() else { panic!() };
        let Ok(ServerMessage::Welcome(welcome)) = codec::decode(&first) else { panic!() };
        let (server, clock) = (self.state.clone(), self.clock.clone());
        Ok(Client { server, clock, connection, outbox, welcome: *welcome, heard: Vec::new() })
    }

    async fn connect(&self, hello: Hello) -> Client {
        self.connect_from(1, hello).await.unwrap()
    }

    /// Why this hello is turned away, if it is.
    async fn refusal(&self, host: u8, hello: Hello) -> Option<Refusal> {
        self.connect_from(host, hello).await.map(Client::hang_up).err()
    }

    async fn host(&self) -> Client {
        let hello = Hello { host_key: Some(HOST_KEY), ..Hello::new(Who::Viewer, token(98)) };
        self.connect_from(200, hello).await.unwrap()
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        self.state.store.close();
        self.writing.take().unwrap().join().unwrap();
    }
}

struct Client {
    server: Arc<ServerState>,
    clock: Clock,
    connection: Connection,
    outbox: Outbox,
    welcome: Welcome,
    /// All but the welcome and the answers.
    heard: Vec<ServerMessage>,
}

impl Client {
    fn id(&self) -> PlayerId {
        self.welcome.identity.id
    }

    /// As it was in the welcome.
    fn name(&self) -> &str {
        self.welcome.identity.name.as_deref().unwrap()
    }

    async fn ask(&mut self, request: impl Into<Request>) -> Result<Reply, Refusal> {
        let now = self.clock.tick();
        let id = RequestId(now.as_millis() as u32);
        let query = self.connection.handle(now, ClientMessage::Request(id, request.into()));
        if let Some(query) = query.unwrap() {
            query.answer(now, &self.server, &self.outbox).await;
        }
        self.listen();
        let answers = self.heard.extract_if(.., |it| matches!(it, ServerMessage::Answer(..)));
        match &answers.collect::<Vec<_>>()[..] {
            [ServerMessage::Answer(answered, answer)] if *answered == id => answer.clone(),
            others => panic!("the answers are {others:?}"),
        }
    }

    async fn done(&mut self, request: impl Into<Request>) -> Done {
        match self.ask(request).await {
            Ok(Reply::Done(done, None)) => done,
            other => panic!("the answer is {other:?}"),
        }
    }

    fn listen(&mut self) -> &[ServerMessage] {
        while let Some(Item::Message(bytes)) = self.outbox.try_next() {
            self.heard.push(codec::decode(&bytes).unwrap());
        }
        &self.heard
    }

    /// Gives the client's name there, and the room's state.
    async fn enter(&mut self, request: JoinRequest) -> Result<(Member, RoomState), Refusal> {
        self.heard.clear();
        self.ask(Request::Enter(request)).await?;
        let mut messages = self.heard.iter();
        let me = messages.find_map(|it| {
            if let ServerMessage::Entered { me, .. } = it { Some(me) } else { None }
        });
        let state = messages
            .find_map(|it| if let ServerMessage::Room(state) = it { Some(state) } else { None });
        Ok((me.unwrap().clone(), RoomState::clone(state.unwrap())))
    }

    /// The tournament called "cup", and what the client is to it.
    async fn cup(&mut self) -> (TournamentState, TournamentRole) {
        self.heard.clear();
        let following = Following { name: Some(name("cup")), wants_boards: false };
        self.ask(TournamentRequest::Follow(Some(following))).await.unwrap();
        match &self.heard[..] {
            [
                ..,
                ServerMessage::TournamentRole { role, .. },
                ServerMessage::Tournament(Some(state)),
            ] => (TournamentState::clone(state), role.clone()),
            others => panic!("it has heard {others:?}"),
        }
    }

    fn hang_up(self) {
        self.connection.disconnect(self.clock.tick());
    }
}

fn name(text: &str) -> Name {
    Name::lossy(text)
}

fn token(byte: u8) -> Token {
    Token([byte; 16])
}

/// All its tokens are of this byte.
fn person(asked: &str, byte: u8) -> Hello {
    Hello::new(Who::Person(name(asked)), token(byte))
}

/// From another program, on this device.
fn on_device(device: u8, hello: Hello) -> Hello {
    Hello { device: token(device), client: Token(rand::random()), ..hello }
}

fn room(called: &str) -> JoinRequest {
    JoinRequest::new(Some(name(called)), Role::Play)
}

fn create_cup() -> TournamentRequest {
    TournamentRequest::create(name("cup"), RoomSetup::default())
}

fn sign_up() -> TournamentRequest {
    TournamentRequest::SignUp(name("cup"))
}

fn organise(action: OrganiserAction) -> TournamentRequest {
    TournamentRequest::organise(Some(name("cup")), action, None)
}

fn impose(sanction: Sanction, on: &str) -> Request {
    Request::Host(HostAction::Impose(sanction, name(on)))
}

fn lift(sanction: Sanction, on: &str) -> Request {
    Request::Host(HostAction::Lift(sanction, name(on)))
}

fn entrants(cup: &TournamentState) -> Vec<&str> {
    cup.standings.iter().map(|standing| &*standing.name).collect()
}
