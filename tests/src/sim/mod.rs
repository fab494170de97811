//! A whole match in simulated time: the real room, two players and a spectator, and links that
//! misbehave. Every message goes through the codec. It panics as soon as an invariant fails.

mod audit;
mod client;
mod pipe;
mod scenario;

use std::time::Duration;

use minoduel_server::{
    refusal::Refusal,
    room::{Arrival, Command, ConnId, MemberKind, Output, Recorded, Room, RoomLimits},
};
use minoduel_shared::{
    Time, codec,
    engine::Pcg32,
    lockstep::MatchReport,
    protocol::{
        ClientMessage, Hello, MatchResult, Name, ReplayChunk, ServerMessage, Text, Welcome,
    },
    replay::{Replay, State},
    versus::Seat,
};

pub use scenario::{Fault, LinkProfile, Person, Scenario};

use self::{audit::Audit, client::Client, pipe::Pipe};

pub const ALLOWANCE: Duration = Duration::from_secs(60);
/// No scenario comes near this. One that does is stuck.
const HORIZON: Duration = Duration::from_secs(900);
/// Time after the result for every fault to end and every client to hear of it.
const SETTLING: Duration = Duration::from_secs(20);

/// What happened.
#[derive(Debug)]
pub struct Outcome {
    pub result: MatchResult,
    /// For each person, in the scenario's order, what their last process reported.
    pub reports: Vec<Option<MatchReport>>,
    /// For each of the two players, the lag that they were charged.
    pub charged: [Duration; 2],
    pub seats: [Seat; 2],
    /// Lines that were cancelled between the wells.
    pub crossed: u32,
    pub pauses: u32,
    /// The bytes of every message to each client, and from it.
    pub heard: Vec<Vec<Vec<u8>>>,
    pub said: Vec<Vec<Vec<u8>>>,
}

struct Connection {
    person: usize,
    hello: Option<Hello>,
    /// `None` is the news that the connection has ended.
    up: Pipe<Option<Vec<u8>>>,
    down: Pipe<Vec<u8>>,
}

struct World {
    now: Time,
    random: Pcg32,
    room: Room,
    clients: Vec<Client>,
    connections: Vec<Connection>,
    /// Latest first.
    faults: Vec<(Time, usize, Fault)>,
    audit: Audit,
    replay: Option<Vec<u8>>,
    /// When the store answers.
    stored_at: Option<Time>,
    ended: Option<(Time, MatchResult, [Name; 2])>,
}

pub fn run(scenario: &Scenario) -> Outcome {
    let limits = RoomLimits {
        lag_allowance: ALLOWANCE,
        spectators: 10,
        timing: minoduel_shared::timing::Timing::DEFAULT,
    };
    let clients: Vec<_> = (0..)
        .zip(&scenario.people)
        .map(|(index, person)| Client::new(index, person, scenario))
        .collect();
    let mut faults: Vec<_> = (0..)
        .zip(&scenario.people)
        .flat_map(|(index, person)| {
            person.faults.iter().map(move |&(at, fault)| (at, index, fault))
        })
        .collect();
    faults.sort_by_key(|&(at, ..)| std::cmp::Reverse(at));
    let mut world = World {
        now: Time::ZERO,
        random: Pcg32::new(scenario.seed, 1),
        room: Room::new(Name::lossy("sim"), &clients[0].entry, limits, scenario.seed).unwrap(),
        clients,
        connections: Vec::new(),
        faults,
        audit: Audit::default(),
        replay: None,
        stored_at: None,
        ended: None,
    };
    let last_fault = world.faults.first().map_or(Time::ZERO, |fault| fault.0);
    while world.ended.as_ref().is_none_or(|&(at, ..)| world.now < at.max(last_fault) + SETTLING) {
        world.step();
    }
    world.outcome()
}

impl World {
    fn step(&mut self) {
        let pipes = self.connections.iter().flat_map(|each| {
            let can_hear = |due: Time| self.clients[each.person].awake_from(due);
            [each.up.due(), each.down.due().map(can_hear)]
        });
        let others =
            [self.room.deadline(), self.stored_at, self.faults.last().map(|fault| fault.0)];
        let next =
            pipes.chain(others).chain(self.clients.iter().map(Client::deadline)).flatten().min();
        self.now = self.now.max(next.expect("the match is stuck: nothing is due"));
        assert!(self.now < HORIZON, "the match is stuck");

        while let Some((_, person, fault)) = self.faults.pop_if(|fault| fault.0 <= self.now) {
            self.inject(person, fault);
        }
        for conn in 0..self.connections.len() {
            while let Some(bytes) = self.connections[conn].up.take(self.now) {
                self.serve(conn, bytes);
            }
        }
        if self.stored_at.take_if(|at| *at <= self.now).is_some() {
            self.room.handle(self.now, Command::Recorded(Recorded::Yes(None)));
            self.carry_out();
        }
        if self.room.deadline().is_some_and(|due| due <= self.now) {
            self.room.advance(self.now);
            self.carry_out();
        }
        (0..self.clients.len()).for_each(|person| self.run_client(person));
    }

    fn inject(&mut self, person: usize, fault: Fault) {
        let (now, client) = (self.now, &mut self.clients[person]);
        let conn = client.conn;
        if client.suffer(now, fault) {
            self.audit.restarted(person);
        }
        let Some(connection) = conn.map(|conn| &mut self.connections[conn]) else { return };
        match fault {
            Fault::Outage(length) => {
                connection.up.hold_until(now + length);
                connection.down.hold_until(now + length);
            }
            Fault::Cut { noticed, .. } => {
                connection.up.clear();
                if noticed {
                    connection.up.put(now, &mut self.random, None);
                }
            }
            // What a killed process has written still arrives.
            Fault::Restart(_) | Fault::Vanish => connection.up.put(now, &mut self.random, None),
            Fault::Freeze(_) | Fault::Resign => {}
        }
    }

    /// What a connection's task does on the real server.
    fn serve(&mut self, index: usize, bytes: Option<Vec<u8>>) {
        let (now, conn, connection) =
            (self.now, ConnId(index as u64), &mut self.connections[index]);
        match bytes.map(|bytes| codec::decode(&bytes).unwrap()) {
            None => self.room.handle(now, Command::Gone(conn)),
            Some(ClientMessage::Hello(hello)) => {
                connection.hello = Some(hello);
                self.send(
                    index,
                    &ServerMessage::Welcome(Welcome {
                        id: None,
                        name: Text::lossy("sim"),
                        greeting: None,
                    }),
                );
            }
            Some(ClientMessage::FetchReplay { id, offset }) => {
                let (whole, from) = (self.replay.as_ref().unwrap(), offset as usize);
                let bytes = whole[from..whole.len().min(from + 500)].to_vec();
                self.send(
                    index,
                    &ServerMessage::ReplayChunk(ReplayChunk {
                        id,
                        offset,
                        total: whole.len() as u32,
                        bytes,
                    }),
                );
            }
            Some(ClientMessage::Ping { stamp, .. }) => {
                self.send(index, &ServerMessage::Pong { stamp })
            }
            Some(ClientMessage::Enter(entry)) => {
                let hello = connection.hello.clone().unwrap();
                let kind = MemberKind::Visitor;
                let arrival =
                    Arrival { conn, hello, player: None, kind, request: entry, round_trip: None };
                if let Err(why) = self.room.enter(now, arrival) {
                    self.shut_out(conn, &why);
                }
            }
            Some(message) => self.room.handle(now, Command::Request(conn, message)),
        }
        self.carry_out();
    }

    fn send(&mut self, conn: usize, message: &ServerMessage) {
        assert!(
            !matches!(message, ServerMessage::Refused(_)),
            "an honest client was refused: {message:?}"
        );
        self.connections[conn].down.put(self.now, &mut self.random, codec::encode(message));
    }

    fn shut_out(&self, conn: ConnId, why: &Refusal) {
        let person = self.connections[conn.0 as usize].person;
        let in_use = self.clients[person].conn == Some(conn.0 as usize);
        assert!(!in_use, "a connection in use was shut out: {why}");
    }

    fn carry_out(&mut self) {
        for output in self.room.take_outputs() {
            match output {
                Output::Send(conns, message) => {
                    self.audit.server_said(&message);
                    conns.iter().for_each(|conn| self.send(conn.0 as usize, &message));
                }
                Output::Close(conn, why) => self.shut_out(conn, &why),
                Output::Record(finished) => {
                    assert!(
                        self.replay
                            .replace(finished.into_record(0).replay.unwrap().into())
                            .is_none(),
                        "a second record"
                    );
                    self.stored_at =
                        Some(self.now + Duration::from_millis(self.random.below(300).into()));
                }
                Output::Ended(names, result) => {
                    assert!(
                        self.ended.replace((self.now, result, names)).is_none(),
                        "a second result"
                    );
                }
                _ => {}
            }
        }
        self.room.referee().into_iter().for_each(|referee| self.audit.agrees_with(referee));
    }

    fn run_client(&mut self, person: usize) {
        let (now, client) = (self.now, &mut self.clients[person]);
        if client.wants_connection(now) {
            client.connect(self.connections.len());
            let (up, down) = (Pipe::new(client.link), Pipe::new(client.link));
            self.connections.push(Connection { person, hello: None, up, down });
        }
        let mut heard = Vec::new();
        let own = self.connections.iter_mut().enumerate().filter(|(_, each)| each.person == person);
        for (conn, connection) in own.filter(|_| client.awake_from(now) == now) {
            heard.extend(
                std::iter::from_fn(|| connection.down.take(now))
                    .filter(|_| client.conn == Some(conn)),
            );
        }
        if heard.is_empty() && client.deadline().is_none_or(|due| due > now) {
            return;
        }
        let said = client.run(now, &heard, |game| self.audit.player_has(person, game));
        for bytes in said {
            let conn = client.conn.expect("a session speaks only while connected");
            self.connections[conn].up.put(now, &mut self.random, Some(bytes));
        }
    }

    fn outcome(self) -> Outcome {
        let (_, result, names) = self.ended.unwrap();
        let referee = self.room.referee().unwrap();
        let seats =
            [0, 1].map(
                |person| if names[0] == self.clients[person].name { Seat::One } else { Seat::Two },
            );
        if let Some(bytes) = &self.replay {
            let Ok(State::Duel(replayed)) = Replay::from_bytes(bytes).unwrap().final_state() else {
                panic!("the replay does not verify")
            };
            assert_eq!(
                (replayed.ticks(), replayed.duel().checksum()),
                (referee.series().ticks(), result.checksum)
            );
        }
        for client in &self.clients {
            assert!(
                client.report.is_some() || !client.is_owed_a_result(),
                "{} never heard the result",
                client.name
            );
            if let Some(report) = &client.report {
                assert!(
                    client.replay == self.replay || client.conn.is_none(),
                    "{} lacks the replay",
                    client.name
                );
                let expected =
                    MatchReport::new(names.clone(), referee.series(), result.verdict.into());
                assert_eq!(
                    *report,
                    MatchReport { waited: report.waited, ..expected },
                    "{} disagrees",
                    client.name
                );
            }
        }
        Outcome {
            result,
            charged: seats.map(|seat| ALLOWANCE - referee.allowance(seat)),
            seats,
            crossed: self.audit.crossed,
            pauses: self.audit.pauses,
            reports: self.clients.iter().map(|client| client.report.clone()).collect(),
            heard: self.clients.iter().map(|client| client.heard.clone()).collect(),
            said: self.clients.into_iter().map(|client| client.said).collect(),
        }
    }
}
