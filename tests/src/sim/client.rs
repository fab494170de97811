//! A simulated process: a real session, a bot at its keys, and a clock of its own.

use std::time::Duration;

use minoduel_shared::{
    Time,
    bot::MoveExecutor,
    codec,
    engine::{Action, Controls},
    fields::HasFields,
    lockstep::{ClientMatch, MatchReport, Session},
    protocol::{ClientMessage, Hello, JoinRequest, Name, Role, RoomSetup, ServerMessage, Token},
};

use super::{Fault, LinkProfile, Person, Scenario};

pub(super) struct Client {
    pub name: Name,
    pub entry: JoinRequest,
    pub link: LinkProfile,
    pub conn: Option<usize>,
    pub report: Option<MatchReport>,
    pub replay: Option<Vec<u8>>,
    pub heard: Vec<Vec<u8>>,
    pub said: Vec<Vec<u8>>,
    hello: Hello,
    person: Person,
    session: Session,
    executor: MoveExecutor,
    /// When it next connects, if it is not connected and ever will be.
    connect_at: Option<Time>,
    frozen_until: Time,
    has_seen_a_match: bool,
    /// Whether it has something to say that no timer will bring about.
    eager: bool,
    resigning: bool,
}

impl Client {
    pub fn new(index: u8, person: &Person, scenario: &Scenario) -> Self {
        let name = Name::lossy(["ann", "bo", "tv"][usize::from(index)]);
        let options = vec![("first_to".to_owned(), scenario.first_to.to_string())];
        let setup = RoomSetup { options, rules: Some(scenario.rules.changes()) };
        let role = if index < 2 { Role::Play } else { Role::Watch };
        let entry = JoinRequest { setup, ..JoinRequest::new(Some(Name::lossy("sim")), role) };
        let hello = Hello { name: name.clone(), token: Token([index; 16]), bot: false };
        Self {
            session: Session::new(hello.clone(), Some(entry.clone())),
            name,
            entry,
            link: person.link,
            conn: None,
            report: None,
            replay: None,
            heard: Vec::new(),
            said: Vec::new(),
            hello,
            person: person.clone(),
            executor: MoveExecutor::new(person.piece_time),
            connect_at: Some(person.arrives),
            frozen_until: Time::ZERO,
            has_seen_a_match: false,
            eager: false,
            resigning: false,
        }
    }

    /// The first moment from `time` at which the process runs.
    pub fn awake_from(&self, time: Time) -> Time {
        time.max(self.frozen_until)
    }

    pub fn deadline(&self) -> Option<Time> {
        let own = self.session.deadline().into_iter().chain(self.executor.deadline()).min();
        // The microsecond makes up for rounding, so that the client does find itself due.
        let own = own.map(|due| due.div_f64(self.person.clock_rate) + Duration::from_micros(1));
        let due =
            [own, self.connect_at, self.eager.then_some(Time::ZERO)].into_iter().flatten().min();
        due.map(|due| self.awake_from(due))
    }

    /// Returns whether the process died of it.
    pub fn suffer(&mut self, now: Time, fault: Fault) -> bool {
        let (back_after, dies) = match fault {
            _ if self.conn.is_none() && self.connect_at.is_none() => return false,
            Fault::Outage(_) => return false,
            Fault::Freeze(length) => {
                self.frozen_until = now + length;
                return false;
            }
            Fault::Resign => {
                (self.resigning, self.eager) = (true, true);
                return false;
            }
            Fault::Cut { back_after, .. } => (Some(back_after), false),
            Fault::Restart(after) => (Some(after), true),
            Fault::Vanish => (None, true),
        };
        (self.conn, self.connect_at) = (None, back_after.map(|after| now + after));
        self.session.disconnected();
        if dies {
            self.session = Session::new(self.hello.clone(), Some(self.entry.clone()));
            (self.report, self.has_seen_a_match) = (None, false);
            self.executor.rest();
        }
        dies
    }

    pub fn wants_connection(&self, now: Time) -> bool {
        self.connect_at.is_some_and(|at| self.awake_from(at) <= now)
    }

    pub fn connect(&mut self, conn: usize) {
        (self.conn, self.connect_at) = (Some(conn), None);
        self.session.connected();
    }

    /// Hears, plays and returns what it says. `inspect` sees the game whenever ticks may have closed.
    pub fn run(
        &mut self,
        now: Time,
        heard: &[Vec<u8>],
        mut inspect: impl FnMut(&ClientMatch),
    ) -> Vec<Vec<u8>> {
        let now = now.mul_f64(self.person.clock_rate);
        for bytes in heard {
            let message = ServerMessage::decode(bytes).unwrap().unwrap();
            self.session.handle(now, &message).unwrap();
            self.session.game().into_iter().for_each(&mut inspect);
            self.has_seen_a_match |= self.session.game().is_some();
            if matches!(message, ServerMessage::Room(_)) && !self.has_seen_a_match {
                self.say_ready();
            }
        }
        self.play(now);
        let said: Vec<_> = self.session.take_messages(now).iter().map(codec::encode).collect();
        self.session.game().into_iter().for_each(inspect);
        if let Some(report) = self.session.take_report() {
            assert!(self.report.replace(report).is_none(), "{} reported twice", self.name);
        }
        self.replay =
            self.session.take_replay().and_then(|(_, bytes)| bytes).or(self.replay.take());
        self.heard.extend_from_slice(heard);
        self.said.extend_from_slice(&said);
        said
    }

    fn say_ready(&mut self) {
        let unready =
            self.session.room().filter(|room| room.my_seat().is_some_and(|(_, seat)| !seat.ready));
        if let Some(room) = unready {
            self.session.request(ClientMessage::Ready(Some(room.state.revision)));
        }
    }

    fn play(&mut self, now: Time) {
        self.eager = false;
        self.session.poll(now);
        if let Some(game) = self.session.game().filter(|_| std::mem::take(&mut self.resigning)) {
            self.session.request(ClientMessage::Resign(game.confirmed.id()));
        }
        let Some(player) = self.session.player_mut().filter(|player| player.takes_keys()) else {
            return self.executor.rest();
        };
        if player.well().tick() >= self.person.gives_up_at {
            player.act(Action::HardDrop);
            return self.executor.rest();
        }
        if let Some(plan) = self.executor.poll(now, player, 0).map(|question| question.search(1)) {
            self.executor.follow(now, plan);
        }
    }

    /// A spectator who came after the end has no result coming, and nor have the dead.
    pub fn is_owed_a_result(&self) -> bool {
        self.conn.is_some() && (self.has_seen_a_match || self.entry.role == Role::Play)
    }
}
