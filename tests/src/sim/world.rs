//! Time, and the sockets between the server and its clients.

use std::time::Duration;

use minoduel_server::outbox::Item;
use minoduel_shared::{
    Time, codec,
    engine::Pcg32,
    lockstep::Report,
    protocol::ServerMessage,
    replay::{Replay, State},
};

use super::{
    AuditedBattle, AuditedMatch, ClientLog, Fault, Scenario, ServerFault, audit::Audit,
    audited_server::AuditedServer, client::Client, pipe::Pipe, store::Disk,
};

/// No scenario comes near this. One that does is stuck.
const HORIZON: Duration = Duration::from_secs(2000);

struct Socket {
    person: usize,
    /// `None` is the news that the other end has closed it.
    up: Pipe<Option<Vec<u8>>>,
    down: Pipe<Option<Vec<u8>>>,
    /// Whether the server's end is open.
    is_served: bool,
}

pub struct World {
    now: Time,
    random: Pcg32,
    /// Unless it is down.
    server: Option<AuditedServer>,
    /// When a server that is down starts, or one that is frozen goes on.
    server_runs_at: Time,
    /// They can keep someone away for longer than a room keeps their seat.
    has_server_faults: bool,
    disk: Disk,
    audit: Audit,
    clients: Vec<Client>,
    /// For each client, when its network next lets a socket open.
    offline_until: Vec<Time>,
    sockets: Vec<Socket>,
    /// By person.
    sockets_of: Vec<Vec<usize>>,
    resolution: Duration,
    /// Latest first.
    faults: Vec<(Time, usize, Fault)>,
    /// Latest first.
    server_faults: Vec<(Time, ServerFault)>,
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
            server: None,
            server_runs_at: Time::ZERO,
            has_server_faults: !scenario.server_faults.is_empty(),
            disk: Disk::new(),
            audit: Audit::default(),
            clients: people().map(|(index, person)| Client::new(index as u8, person)).collect(),
            offline_until: vec![Time::ZERO; scenario.people.len()],
            sockets: Vec::new(),
            sockets_of: vec![Vec::new(); scenario.people.len()],
            resolution: scenario.resolution,
            faults,
            server_faults: scenario.server_faults.iter().rev().copied().collect(),
            lobby_check_due: Time::ZERO,
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// In the order in which they began.
    pub fn matches(&self) -> &[AuditedMatch] {
        &self.audit.matches
    }

    pub fn battles(&self) -> &[AuditedBattle] {
        &self.audit.battles
    }

    pub fn open_rooms(&self) -> usize {
        self.server.as_ref().map_or(0, AuditedServer::open_rooms)
    }

    pub fn stored_replays(&self) -> Vec<Replay> {
        self.disk.matches().values().map(|bytes| Replay::from_bytes(bytes).unwrap()).collect()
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
        let server_runs = |due: Time| due.max(self.server_runs_at);
        let pipes = self.sockets.iter().flat_map(|socket| {
            let can_hear = |due: Time| self.clients[socket.person].awake_from(due);
            [socket.up.due().map(server_runs), socket.down.due().map(can_hear)]
        });
        let others = [
            Some(server_runs(self.server.as_ref().map_or(Time::ZERO, AuditedServer::deadline))),
            self.disk.deadline(),
            self.faults.last().map(|fault| fault.0),
            self.server_faults.last().map(|fault| fault.0),
        ];
        pipes.chain(others).chain(self.clients.iter().map(Client::deadline)).flatten().min()
    }

    fn step(&mut self, due: Time) {
        self.now = Duration::from_nanos_u128(
            self.now.max(due).as_nanos().next_multiple_of(self.resolution.as_nanos()),
        );
        assert!(self.now < HORIZON, "it is stuck");
        while let Some((_, person, fault)) = self.faults.pop_if(|fault| fault.0 <= self.now) {
            self.inject(person, fault);
        }
        while let Some((_, fault)) = self.server_faults.pop_if(|fault| fault.0 <= self.now) {
            self.inject_for_all(fault);
        }
        self.disk.advance(self.now);
        if self.now >= self.server_runs_at {
            self.run_server();
        }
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
                socket.down.clear();
                socket.up.clear();
                if noticed {
                    socket.up.put(now, &mut self.random, None);
                }
            }
            (Fault::Restart(_) | Fault::Vanish, _) => {
                self.audit.restarted(person);
                self.close_socket(person);
            }
            _ => {}
        }
        if let Fault::Outage(length) | Fault::Cut { back_after: length, .. } = fault {
            self.offline_until[person] = self.offline_until[person].max(now + length);
        }
    }

    fn inject_for_all(&mut self, fault: ServerFault) {
        let (now, until) = (self.now, self.now + fault.length());
        match fault {
            ServerFault::LockStore(_) => self.disk.lock_until(until),
            ServerFault::FillStore(_) => self.disk.fill_until(until),
            ServerFault::Freeze(_) => self.server_runs_at = until,
            ServerFault::Blackout(back_after) => (0..self.clients.len())
                .for_each(|person| self.inject(person, Fault::Cut { noticed: false, back_after })),
            ServerFault::Crash(_) | ServerFault::Stop(_) => {
                if let Some(server) =
                    self.server.as_mut().filter(|_| matches!(fault, ServerFault::Stop(_)))
                {
                    server.begin_stop(now, &self.disk, &mut self.audit);
                    self.take_server_output();
                    self.server.take().unwrap().finish(now);
                }
                (self.server, self.server_runs_at) = (None, until);
                self.audit.server_gone(self.clients.len());
                for socket in self.sockets.iter_mut().filter(|socket| socket.is_served) {
                    socket.down.put(now, &mut self.random, None);
                    socket.is_served = false;
                }
            }
        }
    }

    /// What the client has written still arrives.
    fn close_socket(&mut self, person: usize) {
        if let Some(socket) = self.clients[person].socket.take() {
            self.sockets[socket].up.put(self.now, &mut self.random, None);
        }
    }

    fn run_server(&mut self) {
        let (now, audit) = (self.now, &mut self.audit);
        let server = self.server.get_or_insert_with(|| {
            let server = AuditedServer::start(now, self.random.next_u64(), &self.disk, audit);
            audit.server_back();
            server
        });
        for (index, socket) in self.sockets.iter_mut().enumerate() {
            while let Some(arrived) = socket.up.take(now) {
                match arrived.filter(|_| socket.is_served) {
                    Some(bytes) => server.receive(now, index, &bytes, &self.disk, audit),
                    None => {
                        server.close(now, index, audit);
                        socket.is_served = false;
                    }
                }
            }
        }
        server.advance(now, &self.disk, audit);
        if self.lobby_check_due <= now {
            self.lobby_check_due = now + Duration::from_millis(100);
            server.check_lobby(now);
        }
        self.take_server_output();
    }

    fn take_server_output(&mut self) {
        let (now, Some(server)) = (self.now, &mut self.server) else { return };
        for (index, socket) in self.sockets.iter_mut().enumerate().filter(|(_, it)| it.is_served) {
            while let Some(item) = server.take_output(index) {
                if let Item::Message(bytes) = item {
                    socket.down.put(now, &mut self.random, Some(bytes.into()));
                    continue;
                }
                let is_in_use = self.clients[socket.person].socket == Some(index);
                assert!(!is_in_use, "a socket in use got {item:?}");
                server.close(now, index, &mut self.audit);
                socket.is_served = false;
            }
        }
    }

    fn run_client(&mut self, person: usize) {
        let (now, client) = (self.now, &mut self.clients[person]);
        if client.awake_from(now) > now {
            return;
        }
        let mut heard = Vec::new();
        for &index in &self.sockets_of[person] {
            let arrived = std::iter::from_fn(|| self.sockets[index].down.take(now));
            heard.extend(arrived.filter(|_| client.socket == Some(index)));
        }
        let is_closed = heard.contains(&None);
        let is_snapshot =
            |bytes: &Vec<u8>| matches!(codec::decode(bytes), Ok(ServerMessage::Snapshot(_)));
        let has_snapshot = client.socket.is_some_and(|socket| self.sockets[socket].is_served)
            && heard.iter().flatten().any(is_snapshot);
        if heard.is_empty() && client.deadline().is_none_or(|due| due > now) {
            return;
        }
        let mispredicts = client.person.mispredicts;
        for bytes in client.run(now, heard.into_iter().flatten().collect(), |game| {
            self.audit.player_has(person, game, mispredicts)
        }) {
            let socket = client.socket.expect("a session speaks only while connected");
            self.sockets[socket].up.put(now, &mut self.random, Some(bytes));
        }
        if has_snapshot {
            self.audit.got_snapshot(person);
        }
        match (client.wants_socket(), client.socket) {
            (false, _) => self.close_socket(person),
            (true, Some(_)) if is_closed => client.disconnected(now),
            (true, None) if now < self.offline_until[person] || self.server.is_none() => {
                client.disconnected(now)
            }
            (true, None) => {
                client.connected(
                    now,
                    self.sockets.len(),
                    self.server.as_ref().unwrap().introduction(),
                );
                self.sockets_of[person].push(self.sockets.len());
                let link = client.person.link;
                let (up, down) = (Pipe::new(link), Pipe::new(link));
                self.sockets.push(Socket { person, up, down, is_served: true });
            }
            (true, Some(_)) => {}
        }
    }

    /// Every match has a result that its replay bears out, and everyone who is still there has
    /// heard it and agrees. Call it once all has been quiet for a while.
    pub fn check_results(&self) {
        let mut stored = self.disk.matches();
        for played in self.matches().iter().filter(|played| !played.is_lost) {
            let result = played.result.expect("a match has no result");
            let replay = stored.remove(&played.id);
            assert_eq!(replay.is_some(), played.series.ticks() > 0, "it is not stored once");
            if let Some(bytes) = &replay {
                let replay = Replay::from_bytes(bytes).unwrap();
                let Ok(State::Duel(replayed)) = replay.final_state() else {
                    panic!("the replay does not verify")
                };
                assert_eq!(
                    (replayed.ticks(), replayed.duel().checksum(), replay.verdict()),
                    (played.series.ticks(), result.checksum, Some(result.verdict.into()))
                );
            }
            let expected = Report::of_duel(&played.names, &played.series, result.verdict.into());
            for client in &self.clients {
                let name = &client.person.name;
                let Some((_, report)) = client.log.reports.iter().find(|(id, _)| *id == played.id)
                else {
                    let is_owed = client.known_match() == Some(played.id)
                        || (client.is_running()
                            && !self.has_server_faults
                            && played.names.contains(name)
                            && client.log.reports.is_empty());
                    assert!(!is_owed, "{name} never heard the result");
                    continue;
                };
                if report.result.ticks == 0
                    && played.undone.is_some()
                    && client.known_match() != Some(played.id)
                {
                    continue;
                }
                assert_eq!(
                    *report,
                    Report { waited: report.waited, ..expected.clone() },
                    "{name} disagrees"
                );
                assert!(
                    client.log.replays.get(&played.id) == replay.as_ref() || !client.is_running(),
                    "{name} lacks the replay"
                );
            }
        }
        for played in self.battles().iter().filter(|played| !played.is_lost) {
            self.check_battle(played, stored.remove(&played.id));
        }
        assert!(stored.is_empty(), "a match is stored that was not played");
    }

    fn check_battle(&self, played: &AuditedBattle, stored: Option<Vec<u8>>) {
        let verdict =
            played.series.read_verdict(played.result.expect("a battle has no result").verdict);
        let expected = Report::of_battle(&played.series, verdict.unwrap());
        assert_eq!(stored.is_some(), expected.result.ticks > 0, "it is not stored once");
        if let Some(replay) = stored.as_ref().map(|bytes| Replay::from_bytes(bytes).unwrap()) {
            let Ok(State::Battle(replayed)) = replay.final_state() else {
                panic!("the replay does not verify")
            };
            assert_eq!(
                Report::of_battle(&replayed, replay.battle_verdict(&replayed).unwrap()),
                expected
            );
        }
        for client in self.clients.iter().filter(|client| client.known_match() == Some(played.id)) {
            let (name, log) = (&client.person.name, &client.log);
            let Some((_, report)) = log.reports.iter().find(|(id, _)| *id == played.id) else {
                panic!("{name} never heard the result")
            };
            assert_eq!(
                *report,
                Report { waited: report.waited, ..expected.clone() },
                "{name} disagrees"
            );
            assert!(log.replays.get(&played.id) == stored.as_ref(), "{name} lacks the replay");
        }
    }
}
