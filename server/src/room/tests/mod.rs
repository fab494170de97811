//! A room and its members' sessions, joined with no delay.

mod battles;
mod fairness;
mod frames;
mod listing;
mod ownership;
mod players;
mod saving;
mod seats;

use std::time::Duration;

use minoduel_session::{Event, RoomInfo, Session};
use minoduel_shared::{
    bot::Level,
    codec,
    engine::TICK,
    protocol::{
        ClientMessage, Hello, Inputs, JoinRequest, Line, Notice, Role, ServerInfo, ServerKey,
        ServerMessage, Text, Token, Welcome, Who,
        wire::{Action, Input},
    },
    timing::Timing,
    versus::{Reason, Seat},
};

use super::*;
use crate::{
    identity::{Claim, Label, Origin, Profile, Salt},
    outbox::{Item, Outbox},
    store::Record,
};

const BOT: MemberKind = MemberKind::Bot(Level::DEFAULT);
const SALT: Salt = Salt([3; 16]);
const SECOND: Duration = Duration::from_secs(1);

struct TestRoom {
    room: Room,
    broadcaster: Broadcaster,
    now: Time,
    people: Vec<Person>,
    records: Vec<Record>,
    bots_asked_for: usize,
}

struct Person {
    name: &'static str,
    session: Session,
    outbox: Outbox,
    /// The number of frames in each message of them.
    batches: Vec<usize>,
    /// The code of each refusal and the name of each notice, but for being unrated, as all are guests.
    told: Vec<String>,
}

fn fields(name: &str, value: &str) -> Vec<(String, String)> {
    vec![(name.to_owned(), value.to_owned())]
}

/// Of the guest who arrives under this name.
fn id_of(name: &str) -> PlayerId {
    SecretHash::from(TestRoom::hello(name, MemberKind::Visitor).token).player_id()
}

fn with_profile(change: impl Fn(&mut Profile)) -> impl Fn(Arrival) -> Arrival {
    move |mut arrival| {
        change(Arc::make_mut(&mut arrival.profile));
        arrival
    }
}

/// Makes an arrival the player with this id, who owns their name.
fn as_player(id: u64) -> impl Fn(Arrival) -> Arrival {
    with_profile(move |profile| {
        profile.id = PlayerId(id);
        profile.label.as_mut().unwrap().claim = Claim::Owner { former_owners: Vec::new() };
    })
}

fn from_host(host: u8) -> impl Fn(Arrival) -> Arrival {
    let origin = Origin::new([192, 0, 2, host].into(), [192, 0, 2, 200].into());
    with_profile(move |profile| profile.origin = origin)
}

impl TestRoom {
    fn context() -> RoomContext {
        RoomContext::new(60 * SECOND, 70, Timing::DEFAULT)
    }

    fn around(room: Room, now: Time) -> Self {
        let (broadcaster, people, records) = Default::default();
        Self { room, broadcaster, now, people, records, bots_asked_for: 0 }
    }

    fn within(context: Arc<RoomContext>, request: &JoinRequest) -> Self {
        let password = request.password.as_ref().map(|password| SALT.hash(password));
        let room = Room::new(Name::lossy("den"), password, &request.setup, context, 1);
        Self::around(room.unwrap(), Time::ZERO)
    }

    fn new(request: &JoinRequest) -> Self {
        Self::within(Self::context().into(), request)
    }

    fn of(names: &[&'static str]) -> Self {
        let mut den = Self::new(&Self::request(Role::Play));
        names.iter().for_each(|name| {
            den.arrive(name, MemberKind::Visitor, Self::request(Role::Play)).unwrap()
        });
        den
    }

    fn request(role: Role) -> JoinRequest {
        JoinRequest::new(Some(Name::lossy("den")), role)
    }

    /// Its tokens are the name, and it asks for the part before any `#`.
    fn hello(name: &str, kind: MemberKind) -> Hello {
        let token = Token(std::array::from_fn(|i| name.as_bytes().get(i).copied().unwrap_or(0)));
        let name = Name::lossy(name.split('#').next().unwrap());
        let who = match kind {
            MemberKind::Visitor | MemberKind::Follower => Who::Guest(name),
            MemberKind::Bot(_) => Who::Bot(name),
            MemberKind::Viewer => Who::Viewer,
            MemberKind::Tv => Who::Tv,
        };
        Hello::new(who, token)
    }

    /// Of a guest who is new to the server.
    fn profile(&self, name: &str, kind: MemberKind) -> Arc<Profile> {
        let hello = Self::hello(name, kind);
        let label = hello.who.name().map(|name| Label::new(name.clone(), Claim::Guest(None)));
        Arc::new(Profile { label, ..Profile::unchecked(self.now, &hello, Origin::SAME_PROGRAM) })
    }

    /// A new connection.
    fn arrive(
        &mut self,
        name: &'static str,
        kind: MemberKind,
        request: JoinRequest,
    ) -> Result<(), Refusal> {
        let profile = self.profile(name, kind);
        self.arrive_as(name, |arrival| Arrival { kind, profile, request, ..arrival })
    }

    /// A new connection, which wants to play unless `change` says otherwise.
    fn arrive_as(
        &mut self,
        name: &'static str,
        change: impl FnOnce(Arrival) -> Arrival,
    ) -> Result<(), Refusal> {
        let (conn, hello) =
            (ConnId(self.people.len() as u64), Self::hello(name, MemberKind::Visitor));
        let profile = self.profile(name, MemberKind::Visitor);
        let mut arrival =
            change(Arrival { profile, ..Arrival::new(conn, &hello, Self::request(Role::Play)) });
        arrival.password = arrival.request.password.as_ref().map(|password| SALT.hash(password));
        let session = welcomed(self.now, hello, &arrival);
        let outbox = Outbox::new(Default::default());
        self.broadcaster.add(conn, outbox.clone());
        self.people.push(Person { name, session, outbox, batches: Vec::new(), told: Vec::new() });
        let outcome = self.room.enter(self.now, arrival);
        self.wait(SECOND / 10);
        outcome
    }

    fn conn(&self, name: &str) -> ConnId {
        ConnId(self.people.iter().rposition(|person| person.name == name).unwrap() as u64)
    }

    fn person(&self, name: &str) -> &Person {
        &self.people[self.conn(name).0 as usize]
    }

    fn view(&self, name: &str) -> &RoomInfo {
        self.person(name).session.room().unwrap()
    }

    fn command(&mut self, command: Command) {
        self.room.handle(self.now, command);
        self.wait(SECOND / 10);
    }

    fn say(&mut self, name: &str, request: RoomRequest) {
        self.say_at_once(name, request);
        self.wait(SECOND / 10);
    }

    /// Nothing that the room says is carried out yet.
    fn say_at_once(&mut self, name: &str, request: RoomRequest) {
        let conn = self.conn(name);
        if let Err(why) = self.room.request(self.now, conn, request) {
            self.people[conn.0 as usize].told.push(why.code().to_owned());
        }
    }

    fn leave(&mut self, name: &str) {
        self.command(Command::Leave(self.conn(name)));
    }

    fn resync(&mut self, name: &str) {
        self.command(Command::Resync(self.conn(name)));
    }

    fn resign(&mut self, name: &str) {
        self.say(name, self.person(name).session.game().unwrap().resignation());
    }

    fn send_inputs(&mut self, name: &str, inputs: Inputs) {
        self.command(Command::Inputs(self.conn(name), inputs));
    }

    fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        loop {
            let outputs = self.room.take_outputs();
            if !outputs.is_empty() {
                outputs.into_iter().for_each(|output| self.carry_out(output));
                continue;
            }
            let Some(due) = self.room.deadline().filter(|&due| due <= until) else { break };
            self.now = self.now.max(due);
            self.room.advance(self.now);
        }
        self.now = until;
    }

    fn carry_out(&mut self, output: Output) {
        match output {
            Output::Delivery(Delivery::Close(conn, why)) => {
                self.people[conn.0 as usize].told.push(why.code().to_owned());
                self.broadcaster.deliver(Delivery::Release(conn));
            }
            Output::Delivery(delivery) => self.broadcaster.deliver(delivery),
            Output::Record(finished) => {
                let record = finished.into_record(0);
                self.room.handle(self.now, Command::Recorded(record.row.id, Recorded::Yes(None)));
                self.records.push(record);
            }
            Output::AddBots { count, .. } => self.bots_asked_for += count,
            _ => {}
        }
        for person in &mut self.people {
            while let Some(Item::Message(bytes)) = person.outbox.try_next() {
                person.hear(self.now, &bytes);
            }
        }
    }

    /// Waits, with a ping from `name` each second.
    fn ping_for(&mut self, name: &str, seconds: u32) {
        for _ in 0..seconds {
            self.room.handle(self.now, Command::Ping(self.conn(name), None));
            self.wait(SECOND);
        }
    }

    /// Both play on for three ticks, with these actions in the first. Their own sessions know nothing
    /// of it, so only a spectator's follows the match from here on.
    fn play(&mut self, pair: [&str; 2], actions: [&[Action]; 2]) {
        self.wait(3 * TICK);
        let referee = self.room.referee().unwrap();
        let (round, first_tick) = (referee.round(), referee.series().duel().tick());
        for (name, actions) in pair.into_iter().zip(actions) {
            let ticks =
                vec![actions.to_vec().try_into().unwrap(), Input::default(), Input::default()];
            let inputs = Inputs { round, first_tick, ticks };
            self.room.handle(self.now, Command::Inputs(self.conn(name), inputs));
        }
        self.wait(Duration::ZERO);
    }

    fn ready(&mut self, name: &str) {
        self.say(name, RoomRequest::Ready(Some(self.view(name).state.revision)));
    }

    /// Starts a match and plays its first tick.
    fn start(&mut self, pair: [&str; 2]) {
        pair.iter().for_each(|name| self.ready(name));
        self.wait(Timing::DEFAULT.countdown - SECOND / 10);
        let inputs = Inputs {
            round: self.room.referee().unwrap().round(),
            first_tick: 0,
            ticks: vec![Input::default()],
        };
        pair.iter().for_each(|name| self.send_inputs(name, inputs.clone()));
    }

    fn beat(&mut self, winner: &str, loser: &str) {
        self.start([winner, loser]);
        self.say(loser, RoomRequest::Resign(self.room.match_id().unwrap(), None));
    }

    /// The seats and the queue, as `name` sees them.
    fn line_up(&self, name: &str) -> String {
        let state = &self.view(name).state;
        let seats = state
            .seats
            .iter()
            .map(|seat| seat.as_ref().map_or("_", |seat| &seat.name))
            .collect::<Vec<_>>();
        format!(
            "{} | {}",
            seats.join(" "),
            state.queue.iter().map(|member| &*member.name).collect::<Vec<_>>().join(" ")
        )
    }

    fn last_told(&self, name: &str) -> &str {
        self.person(name).told.last().map_or("", String::as_str)
    }

    fn reason(&self) -> Option<Reason> {
        Some(self.room.referee()?.verdict()?.reason)
    }
}

/// A session that has asked to enter.
fn welcomed(now: Time, hello: Hello, arrival: &Arrival) -> Session {
    let welcome = Welcome {
        identity: arrival.profile.identity(),
        token: hello.token,
        greeting: None,
        is_host: false,
        address: None,
        password: None,
        shows_password: false,
        tv: Default::default(),
    };
    let mut session = Session::with_hello(now, hello, Some(arrival.request.clone()));
    let info = ServerInfo { id: None, name: Text::lossy("test"), has_password: false };
    session.connected(now, ServerKey([0; 32]), info);
    session.receive(now, &codec::encode(&ServerMessage::Welcome(welcome.into())));
    session
}

impl Person {
    fn hear(&mut self, now: Time, bytes: &[u8]) {
        if let ServerMessage::Frames(frames) = codec::decode(bytes).unwrap() {
            self.batches.push(frames.frames.len());
        }
        self.session.receive(now, bytes);
        while let Some(event) = self.session.poll_event() {
            match event {
                Event::Notice(Notice::WillBeUnrated(_)) => {}
                Event::Notice(Notice::OnlyWatching(why)) | Event::Removed(why) => {
                    self.told.push(why.code().to_owned())
                }
                Event::Notice(notice) => {
                    let name = format!("{notice:?}");
                    self.told.push(name.chars().take_while(char::is_ascii_alphabetic).collect());
                }
                Event::Failed { reason } => panic!("{reason}"),
                _ => {}
            }
        }
    }
}
