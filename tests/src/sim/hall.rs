//! A real server and any number of sessions, joined by perfect links in simulated time.

use std::{sync::Arc, time::Duration};

use minoduel_frontend::session::{Event, Session};
use minoduel_server::{
    connection::Connection,
    ops::settings::Settings,
    origin::Origin,
    outbox::{Item, Outbox},
    persistence::{PendingResults, Saver},
    room::{RoomHandle, RoomTask, Timer},
    state::ServerState,
    store::{StoreParts, Stored},
    tournament::Report,
};
use minoduel_shared::{
    Time, codec,
    engine::{Action, Controls, TICK},
    protocol::{ClientMessage, Credentials, Hello, Name, ServerMessage, Token},
};
use rand::{SeedableRng, rngs::StdRng};
use tokio::{runtime::Runtime, sync::mpsc::UnboundedReceiver};

use super::store::Disk;

/// Longer than any night here takes.
const MAX_TIME: Duration = Duration::from_secs(1800);

pub struct Visitor {
    pub session: Session,
    pub events: Vec<Event>,
    /// Whether they go to their matches and say ready.
    pub shows_up: bool,
    /// They drop a piece every so many ticks, so the quicker of two loses. With `None`, never.
    pub drops_every: Option<u32>,
    pub address: [u8; 4],
    socket: Option<(Connection, Outbox)>,
}

struct Server {
    state: Arc<ServerState>,
    saver: Saver,
    results: PendingResults,
    tasks: UnboundedReceiver<RoomTask>,
    stored: UnboundedReceiver<Stored>,
    rooms: Vec<RoomHandle>,
}

pub struct Hall {
    pub now: Time,
    pub visitors: Vec<Visitor>,
    server: Option<Server>,
    settings: Settings,
    runtime: Runtime,
    disk: Disk,
}

impl Hall {
    pub const HOST_KEY: Token = Token([9; 16]);

    pub fn new(change: impl FnOnce(&mut Settings)) -> Self {
        let timing = "countdown=300,intermission=100,follow_delay=500".parse().unwrap();
        let mut settings = Settings { timing, ..Settings::from_env(None).unwrap() };
        change(&mut settings);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let mut hall = Self {
            now: Time::ZERO,
            visitors: Vec::new(),
            server: None,
            settings,
            runtime,
            disk: Disk::new(),
        };
        hall.crash();
        hall
    }

    /// The server is killed, and starts again at once.
    pub fn crash(&mut self) {
        for visitor in self.visitors.iter_mut().filter(|it| it.socket.is_some()) {
            visitor.socket = None;
            visitor.session.disconnected(self.now, "it has crashed".to_owned());
        }
        self.server = None;
        let StoreParts { store, writer, stored } =
            StoreParts::open(self.disk.folder(), u64::MAX).unwrap();
        let (state, tasks) = ServerState::new(
            self.settings.clone(),
            store,
            StdRng::seed_from_u64(self.now.as_millis() as u64),
        );
        state.access.host_key.get_or_init(|| Self::HOST_KEY);
        let saver = Saver::start(self.now, self.now.as_secs(), state.clone(), writer.unwrap());
        self.server = Some(Server {
            saver,
            results: PendingResults::new(state.clone()),
            state,
            tasks,
            stored,
            rooms: Vec::new(),
        });
    }

    pub fn state(&self) -> &ServerState {
        &self.server.as_ref().unwrap().state
    }

    /// Someone at a machine and an address of their own, who is connected by the next step.
    pub fn arrive(&mut self, name: &str, credentials: Credentials) -> usize {
        let number = self.visitors.len();
        let hello = Hello {
            name: Name::lossy(name),
            token: Token((number as u128).to_le_bytes()),
            bot: false,
        };
        let mut session = Session::new(self.now, hello, None).claiming_name().without_replays();
        session.set_credentials(Credentials {
            device: Some(Token((number as u128 + 1000).to_be_bytes())),
            ..credentials
        });
        let address = [10, 0, (number / 256) as u8, number as u8];
        self.visitors.push(Visitor {
            session,
            events: Vec::new(),
            shows_up: true,
            drops_every: None,
            address,
            socket: None,
        });
        number
    }

    /// Sends a request once they are connected, and gives the answer: an event, or the code of a refusal.
    pub fn ask(&mut self, who: usize, request: ClientMessage) -> Result<Event, String> {
        // That also keeps them within the limit on requests.
        self.run_for(Duration::from_millis(100));
        self.run_until(|hall| hall.visitors[who].session.is_ready());
        self.visitors[who].events.clear();
        self.visitors[who].session.send(request);
        let answer = |event: &Event| match event {
            Event::Refused(why) | Event::EntryRefused { why, .. } => {
                Some(Err(why.code.to_string()))
            }
            Event::Done(_)
            | Event::Preview(_)
            | Event::People(_)
            | Event::Entered { .. }
            | Event::Chat { .. }
            | Event::Wins(_) => Some(Ok(event.clone())),
            Event::Notice(notice) if &*notice.code == "new_owner" => Some(Ok(event.clone())),
            _ => None,
        };
        self.run_until(|hall| hall.visitors[who].events.iter().any(|it| answer(it).is_some()));
        self.visitors[who].events.iter().find_map(answer).unwrap()
    }

    pub fn run_for(&mut self, time: Duration) {
        let until = self.now + time;
        self.run_until(|hall| hall.now >= until);
    }

    #[track_caller]
    pub fn run_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        while !done(self) {
            assert!(self.now < MAX_TIME, "it never happened");
            self.now += TICK;
            let server = self.server.as_mut().unwrap();
            for (number, visitor) in self.visitors.iter_mut().enumerate() {
                visitor.act(self.now, number);
                visitor.exchange(self.now, server, &self.runtime);
            }
            server.advance(self.now);
        }
    }
}

impl Server {
    fn advance(&mut self, now: Time) {
        self.state.pulse.beat(now);
        while let Ok(task) = self.tasks.try_recv() {
            match task {
                RoomTask::KeepTime(room) => self.rooms.push(room),
                RoomTask::Record(room, finished) => {
                    self.results.add(now, minoduel_platform::clock::unix_seconds(), room, *finished)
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
        self.saver.write(now, now.as_secs());
        while let Ok(stored) = self.stored.try_recv() {
            self.results.stored(now, stored);
        }
    }
}

/// Does work that may wait for the store's writer.
fn with_writer<T>(
    now: Time,
    saver: &mut Saver,
    runtime: &Runtime,
    work: impl Future<Output = T>,
) -> T {
    let write = async {
        loop {
            saver.write(now, now.as_secs());
            tokio::task::yield_now().await;
        }
    };
    runtime.block_on(async {
        tokio::select! {
            biased;
            done = work => done,
            never = write => never,
        }
    })
}

impl Visitor {
    fn act(&mut self, now: Time, number: usize) {
        let session = &mut self.session;
        while let Some(event) = session.poll_event() {
            match event {
                Event::NameTokenNeeded(server) => {
                    session.claim(server, Some(Token((number as u128 + 2000).to_be_bytes())))
                }
                Event::TournamentChanged { .. } | Event::RoomChanged => {}
                event => self.events.push(event),
            }
        }
        if let Some(request) = self.shows_up.then(|| session.answer_call()).flatten() {
            session.send(ClientMessage::Enter(request));
        }
        let seat = session
            .room()
            .filter(|room| self.shows_up && room.is_booked() && session.game().is_none())
            .and_then(|it| it.my_seat());
        if seat.is_some_and(|seat| !seat.ready)
            && (now.as_nanos() / TICK.as_nanos()).is_multiple_of(10)
        {
            session.send(ClientMessage::Ready(Some(0)));
        }
        session.end_due_ticks(now);
        if let Some((player, ticks)) =
            session.player_mut().filter(|it| it.takes_keys()).zip(self.drops_every)
            && player.well().totals().pieces < player.well().tick() / ticks
        {
            player.act(Action::HardDrop);
        }
    }

    fn exchange(&mut self, now: Time, server: &mut Server, runtime: &Runtime) {
        if self.socket.is_none() && self.session.wants_socket() {
            self.session.connected(now);
        }
        let origin = Origin::new(self.address.into(), [10, 9, 9, 9].into());
        for message in self.session.take_messages(now) {
            match (message, &mut self.socket) {
                (ClientMessage::Hello(hello), _) => {
                    let outbox = server.state.new_outbox();
                    self.socket = Some((
                        Connection::new(server.state.clone(), origin, hello, outbox.clone()),
                        outbox,
                    ));
                }
                (message, Some((connection, outbox))) => {
                    let work = async {
                        match connection.handle(now, message).await {
                            Ok(Some(query)) => {
                                match query.answer(now, &server.state, origin.address).await {
                                    Ok(answer) => outbox.send(&answer),
                                    Err(why) => outbox.refuse(&why),
                                }
                            }
                            Ok(None) => {}
                            Err(why) => outbox.close(why),
                        }
                    };
                    with_writer(now, &mut server.saver, runtime, work);
                }
                (_, None) => unreachable!("hello comes first"),
            }
        }
        let Some((connection, outbox)) = &mut self.socket else { return };
        connection.advance(now);
        while let Some(item) = outbox.try_next() {
            match item {
                Item::Message(bytes) => self.session.receive(now, &bytes),
                Item::Overflowed => connection.refresh(now),
                Item::Closed(why) => {
                    self.session.receive(now, &codec::encode(&ServerMessage::Closed(why.notice())));
                    break;
                }
            }
        }
        if let Some((connection, _)) = self.socket.take_if(|_| !self.session.wants_socket()) {
            connection.disconnect(now);
        }
    }
}
