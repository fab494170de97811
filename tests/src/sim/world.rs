//! Time, and the sockets between the server and its clients.

use std::time::Duration;

use minoduel_server::outbox::Item;
use minoduel_shared::{
    Time,
    engine::Pcg32,
    lockstep::MatchReport,
    replay::{Replay, State},
};

use super::{AuditedMatch, ClientLog, Fault, Scenario, client::Client, pipe::Pipe, server::Server};

/// No scenario comes near this. One that does is stuck.
const HORIZON: Duration = Duration::from_secs(900);

struct Socket {
    person: usize,
    /// `None` is the news that the client has closed it.
    up: Pipe<Option<Vec<u8>>>,
    down: Pipe<Vec<u8>>,
}

pub struct World {
    now: Time,
    random: Pcg32,
    server: Server,
    clients: Vec<Client>,
    /// For each client, when its network next lets a socket open.
    offline_until: Vec<Time>,
    sockets: Vec<Socket>,
    /// Latest first.
    faults: Vec<(Time, usize, Fault)>,
    lobby_check_due: Time,
}

impl World {
    pub fn new(scenario: &Scenario) -> Self {
        let people = || scenario.people.iter().enumerate();
        let mut faults: Vec<_> = people()
            .flat_map(|(index, person)| {
                person.faults.iter().map(move |&(at, fault)| (at, index, fault))
            })
            .collect();
        faults.sort_by_key(|&(at, ..)| std::cmp::Reverse(at));
        Self {
            now: Time::ZERO,
            random: Pcg32::new(scenario.seed, 1),
            server: Server::new(scenario.seed),
            clients: people().map(|(index, person)| Client::new(index as u8, person)).collect(),
            offline_until: vec![Time::ZERO; scenario.people.len()],
            sockets: Vec::new(),
            faults,
            lobby_check_due: Time::ZERO,
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// In the order in which they began.
    pub fn matches(&self) -> &[AuditedMatch] {
        &self.server.audit.matches
    }

    pub fn open_rooms(&self) -> usize {
        self.server.open_rooms()
    }

    pub fn log(&self, person: usize) -> &ClientLog {
        &self.clients[person].log
    }

    pub fn into_logs(self) -> Vec<ClientLog> {
        self.clients.into_iter().map(|client| client.log).collect()
    }

    pub fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            self.step(self.deadline().expect("it is stuck: nothing is due"));
        }
    }

    pub fn run_to(&mut self, end: Time) {
        while self.now < end {
            self.step(self.deadline().map_or(end, |due| due.min(end)));
        }
    }

    fn deadline(&self) -> Option<Time> {
        let pipes = self.sockets.iter().flat_map(|socket| {
            let can_hear = |due: Time| self.clients[socket.person].awake_from(due);
            [socket.up.due(), socket.down.due().map(can_hear)]
        });
        let others = [self.server.deadline(), self.faults.last().map(|fault| fault.0)];
        pipes.chain(others).chain(self.clients.iter().map(Client::deadline)).flatten().min()
    }

    fn step(&mut self, due: Time) {
        self.now = self.now.max(due);
        assert!(self.now < HORIZON, "it is stuck");
        while let Some((_, person, fault)) = self.faults.pop_if(|fault| fault.0 <= self.now) {
            self.inject(person, fault);
        }
        self.run_server();
        (0..self.clients.len()).for_each(|person| self.run_client(person));
    }

    fn inject(&mut self, person: usize, fault: Fault) {
        let (now, client) = (self.now, &mut self.clients[person]);
        let socket = client.socket.map(|socket| &mut self.sockets[socket]);
        client.suffer(now, fault);
        match (fault, socket) {
            (Fault::Outage(length), Some(socket)) => {
                socket.up.hold_until(now + length);
                socket.down.hold_until(now + length);
            }
            (Fault::Cut { noticed, .. }, Some(socket)) => {
                socket.up.clear();
                if noticed {
                    socket.up.put(now, &mut self.random, None);
                }
            }
            (Fault::Restart(_) | Fault::Vanish, _) => {
                self.server.audit.restarted(person);
                self.close_socket(person);
            }
            _ => {}
        }
        if let Fault::Outage(length) | Fault::Cut { back_after: length, .. } = fault {
            self.offline_until[person] = now + length;
        }
    }

    /// What the client has written still arrives.
    fn close_socket(&mut self, person: usize) {
        if let Some(socket) = self.clients[person].socket.take() {
            self.sockets[socket].up.put(self.now, &mut self.random, None);
        }
    }

    fn run_server(&mut self) {
        let now = self.now;
        for (index, socket) in self.sockets.iter_mut().enumerate() {
            while let Some(arrived) = socket.up.take(now) {
                match arrived {
                    Some(bytes) => self.server.receive(now, index, &bytes),
                    None => self.server.close(now, index),
                }
            }
        }
        self.server.advance(now);
        for (index, socket) in self.sockets.iter_mut().enumerate() {
            while let Some(item) = self.server.take_output(index) {
                if let Item::Message(bytes) = item {
                    socket.down.put(now, &mut self.random, bytes.into());
                    continue;
                }
                let is_in_use = self.clients[socket.person].socket == Some(index);
                assert!(!is_in_use, "a socket in use got {item:?}");
                socket.up.clear();
                self.server.close(now, index);
            }
        }
        if self.lobby_check_due <= now {
            self.lobby_check_due = now + Duration::from_millis(100);
            self.server.check_lobby();
        }
    }

    fn run_client(&mut self, person: usize) {
        let (now, client) = (self.now, &mut self.clients[person]);
        if client.awake_from(now) > now {
            return;
        }
        let mut heard = Vec::new();
        for (index, socket) in
            self.sockets.iter_mut().enumerate().filter(|(_, it)| it.person == person)
        {
            let arrived = std::iter::from_fn(|| socket.down.take(now));
            heard.extend(arrived.filter(|_| client.socket == Some(index)));
        }
        if heard.is_empty() && client.deadline().is_none_or(|due| due > now) {
            return;
        }
        for bytes in client.run(now, heard, |game| self.server.audit.player_has(person, game)) {
            let socket = client.socket.expect("a session speaks only while connected");
            self.sockets[socket].up.put(now, &mut self.random, Some(bytes));
        }
        match (client.wants_socket(), client.socket) {
            (false, _) => self.close_socket(person),
            (true, None) if now < self.offline_until[person] => client.disconnected(now),
            (true, None) => {
                client.connected(now, self.sockets.len());
                let link = client.person.link;
                self.sockets.push(Socket { person, up: Pipe::new(link), down: Pipe::new(link) });
                self.server.accept();
            }
            (true, Some(_)) => {}
        }
    }

    /// Every match has a result that its replay bears out, and everyone who is still there has
    /// heard it and agrees. Call it once all has been quiet for a while.
    pub fn check_results(&self) {
        for played in self.matches() {
            let (result, replay) = (
                played.result.expect("a match has no result"),
                self.server.replays.get(&played.id),
            );
            assert_eq!(replay.is_some(), played.series.ticks() > 0);
            if let Some(bytes) = replay {
                let Ok(State::Duel(replayed)) = Replay::from_bytes(bytes).unwrap().final_state()
                else {
                    panic!("the replay does not verify")
                };
                assert_eq!(
                    (replayed.ticks(), replayed.duel().checksum()),
                    (played.series.ticks(), result.checksum)
                );
            }
            let expected =
                MatchReport::new(played.names.clone(), &played.series, result.verdict.into());
            for client in &self.clients {
                let name = &client.person.name;
                let Some((_, report)) = client.log.reports.iter().find(|(id, _)| *id == played.id)
                else {
                    let is_owed = client.known_match() == Some(played.id)
                        || (client.is_running()
                            && played.names.contains(name)
                            && client.log.reports.is_empty());
                    assert!(!is_owed, "{name} never heard the result");
                    continue;
                };
                assert_eq!(
                    *report,
                    MatchReport { waited: report.waited, ..expected.clone() },
                    "{name} disagrees"
                );
                assert!(
                    client.log.replays.get(&played.id) == replay || !client.is_running(),
                    "{name} lacks the replay"
                );
            }
        }
    }
}
