//! Who plays, over what links, and what goes wrong.

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::{Pcg32, Preset, Rules},
    fields::HasFields,
    lockstep::smooth_round_trip,
    protocol::{JoinRequest, Name, Role, RoomSetup},
};

fn millis(value: u32) -> Duration {
    Duration::from_millis(value.into())
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LinkProfile {
    pub round_trip: Duration,
    /// The most by which each way varies.
    pub jitter: Duration,
    /// Everything arrives at multiples of this, as with Wi-Fi that saves power.
    pub burst: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Nothing gets through for this long, and nothing is lost.
    Outage(Duration),
    /// The connection ends, with what was on it. Unless the server `noticed`, it is half open.
    Cut {
        noticed: bool,
        back_after: Duration,
    },
    /// The process is killed, and started again after this long.
    Restart(Duration),
    /// The process is stopped for this long.
    Freeze(Duration),
    /// The process is killed for good.
    Vanish,
    Resign,
}

/// Something that befalls everyone at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerFault {
    /// The process is stopped for this long, as by SIGSTOP.
    Freeze(Duration),
    /// The process is killed, and started again after this long.
    Crash(Duration),
    /// The process ends its matches as on a signal, and is started again after this long.
    Stop(Duration),
    /// Another program holds the database's lock for this long.
    LockStore(Duration),
    /// The database cannot grow for this long.
    FillStore(Duration),
    /// Every link is cut for this long, and the server is not told.
    Blackout(Duration),
}

impl ServerFault {
    pub fn length(self) -> Duration {
        let (Self::Freeze(length)
        | Self::Crash(length)
        | Self::Stop(length)
        | Self::LockStore(length)
        | Self::FillStore(length)
        | Self::Blackout(length)) = self;
        length
    }

    fn is_of_the_store(self) -> bool {
        matches!(self, Self::LockStore(_) | Self::FillStore(_))
    }
}

#[derive(Clone, Debug)]
pub struct Person {
    pub name: Name,
    pub request: JoinRequest,
    /// Whether they say ready again after a match.
    pub plays_again: bool,
    /// How many seats have to be taken before they first say ready.
    pub waits_for: usize,
    /// Whether the audit is told of another board than their client has, which it must catch.
    pub mispredicts: bool,
    pub arrives: Time,
    pub link: LinkProfile,
    /// How fast their clock runs. Far below 1 it is a client that is slow on purpose.
    pub clock_rate: f64,
    pub piece_time: Duration,
    /// From this tick of each round they drop pieces without looking, so that rounds end.
    pub gives_up_at: u32,
    pub faults: Vec<(Time, Fault)>,
}

impl Person {
    /// Someone who asks for any room, over a perfect link, and plays one match of one round. Every
    /// clear attacks, so that there is plenty of garbage to get wrong.
    pub fn new(name: &str, role: Role, arrives: Time, random: &mut Pcg32) -> Self {
        let mut rules = Rules::default();
        rules.set("attack_plain", "1 2 3 5").unwrap();
        let setup = RoomSetup {
            options: vec![("first_to".into(), "1".into())],
            rules: Some(rules.changes()),
        };
        Self {
            name: Name::lossy(name),
            request: JoinRequest { setup, ..JoinRequest::new(None, role) },
            plays_again: false,
            waits_for: 0,
            mispredicts: false,
            arrives,
            link: LinkProfile::default(),
            clock_rate: 1.0,
            piece_time: millis(120 + random.below(200)),
            gives_up_at: 600 + random.below(900),
            faults: Vec::new(),
        }
    }

    /// Gives them any link, any clock and up to four faults. `smooth` is the longest round trip
    /// that the rules hide.
    fn roughen(&mut self, smooth: Duration, may_vanish: bool, random: &mut Pcg32) {
        let (mut below, smooth) = (|bound| random.below(bound), smooth.as_millis() as u32);
        let jitter = below(smooth / 8);
        let burst = below(2) * below(smooth / 8);
        let round_trip = match below(4) {
            0 => smooth + below(500),
            _ => below(smooth - 2 * (jitter + burst)),
        };
        self.link = LinkProfile {
            round_trip: millis(round_trip),
            jitter: millis(jitter),
            burst: millis(burst),
        };
        self.clock_rate = match below(12) {
            0 => 0.5 + f64::from(below(40)) / 100.0,
            _ => 0.99 + f64::from(below(200)) / 10_000.0,
        };
        let mut at = millis(1000) + self.arrives;
        for _ in 0..below(2) * (1 + below(4)) {
            let length = millis([200, 900, 2600, 5000][below(4) as usize])
                .mul_f64(f64::from(below(100)) / 100.0);
            let fault = match below(24) {
                0..6 => Fault::Outage(length),
                6..13 => Fault::Cut { noticed: below(2) == 0, back_after: length },
                // A process takes longer to start than its last words take to arrive.
                13..18 => Fault::Restart(length + millis(round_trip + 2 * (jitter + burst))),
                22 if may_vanish && at > millis(9000) => Fault::Vanish,
                23 if self.request.role == Role::Play => Fault::Resign,
                _ => Fault::Freeze(length),
            };
            at += millis(below(7000));
            self.faults.push((at, fault));
            at += length + millis(2 * round_trip);
        }
    }
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    pub people: Vec<Person>,
    pub server_faults: Vec<(Time, ServerFault)>,
    /// Things happen only at multiples of this, so that a crowd takes fewer steps.
    pub resolution: Duration,
    /// The longest round trip that the rooms' rules hide.
    smooth_round_trip: Duration,
}

impl Scenario {
    pub fn new(seed: u64, people: Vec<Person>) -> Self {
        Self {
            seed,
            people,
            server_faults: Vec::new(),
            resolution: Duration::from_nanos(1),
            smooth_round_trip: smooth_round_trip(&Rules::default()),
        }
    }

    /// Two players who meet over sound links, and a spectator who comes in the middle of the round.
    pub fn calm(seed: u64, link: LinkProfile) -> Self {
        let mut random = Pcg32::new(seed, 2);
        let people = [("ann", Role::Play, 0), ("bo", Role::Play, 0), ("tv", Role::Watch, 6000)];
        let people = people.map(|(name, role, arrives)| {
            let arrives = millis(arrives + random.below(500));
            Person { link, ..Person::new(name, role, arrives, &mut random) }
        });
        Self::new(seed, people.into())
    }

    /// One match in which anything at all happens, from one seed.
    pub fn stormy(seed: u64) -> Self {
        let mut random = Pcg32::new(seed, 3);
        let mut scenario = Self::calm(seed, LinkProfile::default()).first_to(1 + random.below(2));
        scenario.choose_rules(&mut random);
        let room = (random.below(2) == 0).then(|| Name::lossy("den"));
        for (index, person) in scenario.people.iter_mut().enumerate() {
            person.request.room = room.clone();
            person.roughen(scenario.smooth_round_trip, index == 0, &mut random);
        }
        scenario
    }

    /// Every third seed plays `league2`, and each has any garbage delay.
    fn choose_rules(&mut self, random: &mut Pcg32) {
        let preset = if self.seed % 3 == 2 { Preset::League2 } else { Preset::Standard };
        let travel = ["12", "20", "30", "30", "60"][random.below(5) as usize];
        let mut rules = Rules::default();
        rules.set("travel", travel).unwrap();
        self.smooth_round_trip = smooth_round_trip(&rules);
        for person in &mut self.people {
            let rules = person.request.setup.rules.get_or_insert_default();
            rules.extend(Rules::from(preset).changes());
            rules.push(("travel".into(), travel.into()));
        }
    }

    /// One round for so many, over sound links.
    pub fn battle(seed: u64, seats: u32, link: LinkProfile) -> Self {
        let mut random = Pcg32::new(seed, 6);
        let people = (0..seats).map(|index| {
            let arrives = millis(random.below(500));
            let person = Person::new(&format!("p{index}"), Role::Play, arrives, &mut random);
            Person {
                link,
                waits_for: seats as usize,
                gives_up_at: 400 + random.below(600),
                ..person
            }
        });
        let mut scenario = Self { resolution: millis(1), ..Self::new(seed, people.collect()) };
        scenario
            .people
            .iter_mut()
            .for_each(|person| person.request.room = Some(Name::lossy("den")));
        scenario.with_option("seats", seats)
    }

    /// A battle in which anything at all happens, with a spectator and perhaps a player who comes late.
    pub fn stormy_battle(seed: u64) -> Self {
        let mut random = Pcg32::new(seed, 7);
        let seats = match random.below(200) {
            0 => 100,
            1 => 41 + random.below(59),
            2..10 => 13 + random.below(28),
            _ => 3 + random.below(10),
        };
        let mut scenario = Self::battle(seed, seats, LinkProfile::default());
        let teams = [0, 0, 0, 2, 2, 3, 4][random.below(7) as usize].min(seats);
        if teams > 0 {
            scenario = scenario.with_option("teams", teams);
        }
        if (teams == 2 || seats < 5) && random.below(2) == 0 {
            scenario = scenario.with_option("first_to", 2);
        }
        let first = scenario.people[0].clone();
        let request = JoinRequest::new(first.request.room.clone(), Role::Watch);
        scenario.people.push(Person {
            name: Name::lossy("tv"),
            request,
            arrives: millis(6000),
            ..first
        });
        if seats < 13 && random.below(3) == 0 {
            scenario.people.iter_mut().for_each(|person| person.waits_for -= 1);
            scenario.people[1].arrives = millis(random.below(20_000));
        }
        scenario.choose_rules(&mut random);
        // A frame waits for the next step of time, as it does for a real timer.
        scenario.smooth_round_trip -= 4 * scenario.resolution;
        for (index, person) in scenario.people.iter_mut().enumerate() {
            person.roughen(
                scenario.smooth_round_trip,
                index % 3 == 0 && index < seats as usize - 2,
                &mut random,
            );
        }
        scenario
    }

    pub fn disastrous_battle(seed: u64) -> Self {
        Self::stormy_battle(seed).with_disasters()
    }

    fn with_option(mut self, name: &str, value: u32) -> Self {
        for person in &mut self.people {
            person.request.setup.options.push((name.into(), value.to_string()));
        }
        self
    }

    pub fn disastrous(seed: u64) -> Self {
        Self::stormy(seed).with_disasters()
    }

    /// The server, its store and the network fail too, mostly for longer than the
    /// lag allowance.
    fn with_disasters(self) -> Self {
        let (mut random, mut scenario) = (Pcg32::new(self.seed, 5), self);
        let mut at = millis(5000);
        for _ in 0..1 + random.below(3) {
            at += millis(random.below(9000));
            let length = millis([1500, 9000, 100_000, 100_000][random.below(4) as usize]);
            let length = length.mul_f64(f64::from(10 + random.below(90)) / 100.0);
            let fault = match random.below(16) {
                0..3 => ServerFault::Freeze(length),
                3..8 => ServerFault::Crash(length),
                8 => ServerFault::Stop(length),
                9..11 => ServerFault::LockStore(length),
                11..13 => ServerFault::FillStore(length),
                _ => ServerFault::Blackout(length),
            };
            scenario.server_faults.push((at, fault));
            // The next may come while the store is still failing.
            at += if fault.is_of_the_store() { Duration::ZERO } else { length };
        }
        scenario
    }

    /// A dozen people who come and go over rough links, play short matches one after another in
    /// rooms with and without names, and have all gone by `end`.
    pub fn evening(seed: u64, end: Time) -> Self {
        let (mut scenario, mut random) = (Self::new(seed, Vec::new()), Pcg32::new(seed, 4));
        for index in 0..12 {
            let role = if index < 10 { Role::Play } else { Role::Watch };
            let arrives = end / 3000 * random.below(1000);
            let mut person = Person::new(&format!("guest{index}"), role, arrives, &mut random);
            person.request.room = [None, None, None, Some("den"), Some("attic")]
                [random.below(5) as usize]
                .map(Name::lossy);
            (person.plays_again, person.gives_up_at) = (true, 60 + random.below(200));
            person.roughen(scenario.smooth_round_trip, false, &mut random);
            let leaves = end - end / 2000 * random.below(1000);
            person.faults.retain(|&(at, _)| at + millis(7000) < leaves);
            person.faults.push((leaves, Fault::Vanish));
            scenario.people.push(person);
        }
        scenario
    }

    pub fn first_to(self, rounds: u32) -> Self {
        self.with_option("first_to", rounds)
    }

    pub fn last_fault(&self) -> Time {
        self.people
            .iter()
            .flat_map(|person| &person.faults)
            .map(|&(at, _)| at)
            .chain(self.server_faults.iter().map(|&(at, fault)| at + fault.length()))
            .max()
            .unwrap_or_default()
    }

    /// Whether this player's link and clock keep up with a match, faults apart.
    pub fn is_quick(&self, player: usize) -> bool {
        let Person { link, clock_rate, .. } = self.people[player];
        clock_rate >= 0.99
            && link.round_trip + 2 * (link.jitter + link.burst) <= self.smooth_round_trip
    }

    /// Whether nothing is wrong with this player's link or clock.
    pub fn is_healthy(&self, player: usize) -> bool {
        self.is_quick(player)
            && self.people[player].faults.iter().all(|(_, fault)| *fault == Fault::Resign)
    }
}
