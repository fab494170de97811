//! A simulated process: a real session, a bot at its keys, and a clock of its own.

use std::{collections::HashMap, time::Duration};

use minoduel_session::{Event, Session};
use minoduel_shared::{
    Time,
    battle::Targeting,
    bot::MoveExecutor,
    codec,
    engine::{Action, Controls},
    lockstep::{Game, Report},
    protocol::{Hello, MatchId, Name, RoomRequest, ServerInfo, ServerKey, Token, Who},
};

use super::{Fault, Person};

/// What one person's processes saw.
#[derive(Debug, Default)]
pub struct ClientLog {
    /// Each room that they entered, in order, but for coming back to the same one.
    pub rooms: Vec<Name>,
    /// What their last process reported.
    pub reports: Vec<(MatchId, Report)>,
    pub replays: HashMap<MatchId, Vec<u8>>,
    /// The bytes of every message to them, and from them.
    pub heard: Vec<Vec<u8>>,
    pub said: Vec<Vec<u8>>,
}

struct Process {
    session: Session,
    executor: MoveExecutor,
    has_seen_a_match: bool,
    resigning: bool,
    aims_at: Time,
}

pub(super) struct Client {
    pub person: Person,
    pub socket: Option<usize>,
    pub log: ClientLog,
    hello: Hello,
    process: Option<Process>,
    /// When a process starts, if one is to.
    starts_at: Option<Time>,
    frozen_until: Time,
    /// Whether it has something to do that no timer will bring about.
    eager: bool,
}

impl Client {
    pub fn new(index: u8, person: &Person) -> Self {
        Self {
            person: person.clone(),
            socket: None,
            log: ClientLog::default(),
            hello: Hello::new(Who::Guest(person.name.clone()), Token([index; 16])),
            process: None,
            starts_at: Some(person.arrives),
            frozen_until: Time::ZERO,
            eager: false,
        }
    }

    /// The first moment from `time` at which the process runs.
    pub fn awake_from(&self, time: Time) -> Time {
        time.max(self.frozen_until)
    }

    fn own_time(&self, now: Time) -> Time {
        now.mul_f64(self.person.clock_rate)
    }

    pub fn deadline(&self) -> Option<Time> {
        let own = self.process.as_ref().and_then(|process| {
            process.session.deadline().into_iter().chain(process.executor.deadline()).min()
        });
        // The microsecond makes up for rounding, so that the client does find itself due.
        let own = own.map(|due| due.div_f64(self.person.clock_rate) + Duration::from_micros(1));
        let due =
            [own, self.starts_at, self.eager.then_some(Time::ZERO)].into_iter().flatten().min();
        due.map(|due| self.awake_from(due))
    }

    /// Does the part of a fault that is the process's.
    pub fn suffer(&mut self, now: Time, fault: Fault) {
        let Some(process) = &mut self.process else { return };
        match fault {
            Fault::Outage(_) => {}
            Fault::Cut { .. } => self.disconnected(now),
            Fault::Freeze(length) => self.frozen_until = now + length,
            Fault::Resign => (process.resigning, self.eager) = (true, true),
            Fault::Restart(after) => {
                (self.process, self.starts_at) = (None, Some(now + after));
                self.log.reports.clear();
            }
            Fault::Vanish => self.process = None,
        }
    }

    pub fn wants_socket(&self) -> bool {
        self.process.as_ref().is_some_and(|process| process.session.wants_socket())
    }

    pub fn connected(&mut self, now: Time, socket: usize, (key, info): (ServerKey, ServerInfo)) {
        let now = self.own_time(now);
        self.process.as_mut().unwrap().session.connected(now, key, info);
        (self.socket, self.eager) = (Some(socket), true);
    }

    pub fn disconnected(&mut self, now: Time) {
        let now = self.own_time(now);
        self.process.as_mut().unwrap().session.disconnected(now, "cut".to_owned());
        self.socket = None;
    }

    /// Hears, plays and returns what it says. `inspect` sees the game whenever ticks may have ended.
    pub fn run(
        &mut self,
        now: Time,
        heard: Vec<Vec<u8>>,
        mut inspect: impl FnMut(&Game),
    ) -> Vec<Vec<u8>> {
        let starts = self.starts_at.take_if(|at| *at <= now).is_some();
        let (now, person) = (self.own_time(now), &self.person);
        self.eager = false;
        if starts {
            self.process = Some(Process {
                session: Session::with_hello(now, self.hello.clone(), Some(person.request.clone()))
                    .outlasting_restarts(),
                executor: MoveExecutor::new(person.piece_time),
                has_seen_a_match: false,
                resigning: false,
                aims_at: Time::ZERO,
            });
        }
        let Some(process) = &mut self.process else { return Vec::new() };
        for bytes in &heard {
            process.session.receive(now, bytes);
            if let Some(game) = process.session.game() {
                inspect(game);
                process.has_seen_a_match = true;
            }
            process.follow_events(person, &mut self.log);
        }
        process.follow_events(person, &mut self.log);
        process.play(now, person);
        let said: Vec<_> = process.session.take_messages(now).iter().map(codec::encode).collect();
        if let Some(game) = process.session.game() {
            inspect(game);
        }
        self.log.heard.extend(heard);
        self.log.said.extend_from_slice(&said);
        said
    }

    /// The match that the process knows of, if there is a process.
    pub fn known_match(&self) -> Option<MatchId> {
        Some(self.process.as_ref()?.session.game()?.id())
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }
}

impl Process {
    fn follow_events(&mut self, person: &Person, log: &mut ClientLog) {
        while let Some(event) = self.session.poll_event() {
            self.follow(event, person, log);
        }
    }

    fn follow(&mut self, event: Event, person: &Person, log: &mut ClientLog) {
        match event {
            Event::Entered { room, .. } if log.rooms.last() != Some(&room) => log.rooms.push(room),
            Event::RoomChanged if self.wants_to_play(person) => self.say_ready(),
            Event::MatchEnded { id, report, .. } => {
                // A match with no ticks is never stored, so a crash can undo its being called off.
                log.reports.retain(|(earlier, report)| *earlier != id || report.result.ticks > 0);
                assert!(
                    log.reports.iter().all(|(earlier, _)| *earlier != id),
                    "{} reported twice",
                    person.name
                );
                log.reports.push((id, *report));
            }
            Event::Replay { id, bytes } => log.replays.extend(bytes.map(|bytes| (id, bytes))),
            Event::Answer { answer: Err(_), .. }
            | Event::EntryRefused { .. }
            | Event::Removed(_)
            | Event::Failed { .. } => {
                panic!("{} is honest, and got {event:?}", person.name);
            }
            _ => {}
        }
    }

    fn wants_to_play(&self, person: &Person) -> bool {
        let has_company =
            self.session.room().is_some_and(|it| it.seated().count() >= person.waits_for);
        match self.session.game() {
            Some(game) if game.battle().is_some() => !game.is_over(),
            _ => person.plays_again || (!self.has_seen_a_match && has_company),
        }
    }

    /// In a battle, takes another targeting every two seconds or so.
    fn aim(&mut self, now: Time, person: &Person) {
        if let Some(game) = self.session.game_mut()
            && let Some(targeting) = game.battle().map(|it| it.targeting())
            && now >= self.aims_at
        {
            self.aims_at = now + 10 * person.piece_time;
            let seat = Targeting::Seat(now.as_micros() as usize % 9);
            game.set_targeting(if targeting == Targeting::Knockout {
                seat
            } else {
                targeting.next()
            });
        }
    }

    fn say_ready(&mut self) {
        let between_matches = self.session.room().filter(|room| !room.state.playing);
        if let Some(room) =
            between_matches.filter(|room| room.my_seat().is_some_and(|seat| !seat.ready))
        {
            self.session.request(RoomRequest::Ready(Some(room.state.revision)));
        }
    }

    fn play(&mut self, now: Time, person: &Person) {
        self.session.end_due_ticks(now);
        if let Some(game) = self.session.game().filter(|_| std::mem::take(&mut self.resigning)) {
            self.session.request(game.resignation());
        }
        self.aim(now, person);
        let Some(player) = self.session.player_mut().filter(|player| player.takes_keys()) else {
            return self.executor.rest();
        };

        if player.well().tick() >= person.gives_up_at {
            player.act(Action::HardDrop);
            return self.executor.rest();
        }
        if let Some(input) = self.executor.poll(now, player, 0) {
            self.executor.follow(now, input.search(1));
        }
    }
}
