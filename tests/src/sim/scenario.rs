//! Who plays, over what links, and what goes wrong.

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::{Pcg32, Rules},
    lockstep::smooth_round_trip,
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

#[derive(Clone, Debug)]
pub struct Person {
    pub arrives: Time,
    pub link: LinkProfile,
    /// How fast their clock runs. Far below 1 it is a client that is slow on purpose.
    pub clock_rate: f64,
    pub piece_time: Duration,
    /// From this tick of each round they drop pieces without looking, so that rounds end.
    pub gives_up_at: u32,
    pub faults: Vec<(Time, Fault)>,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    pub rules: Rules,
    pub first_to: u32,
    /// Two players, then a spectator.
    pub people: [Person; 3],
}

impl Scenario {
    /// One round over sound links, with a spectator who comes in the middle of it. Every clear
    /// attacks, so that there is plenty of garbage to get wrong.
    pub fn calm(seed: u64, link: LinkProfile) -> Self {
        let (mut rules, mut random) = (Rules::default(), Pcg32::new(seed, 2));
        rules.set("attack_plain", "1 2 3 5").unwrap();
        let people = [0, 0, 6000].map(|arrives| Person {
            arrives: millis(arrives + random.below(500)),
            link,
            clock_rate: 1.0,
            piece_time: millis(120 + random.below(200)),
            gives_up_at: 600 + random.below(900),
            faults: Vec::new(),
        });
        Self { seed, rules, first_to: 1, people }
    }

    /// Anything at all, from one seed.
    pub fn stormy(seed: u64) -> Self {
        let mut scenario = Self::calm(seed, LinkProfile::default());
        let mut random = Pcg32::new(seed, 3);
        let mut below = |bound| random.below(bound);
        scenario.rules.set("travel", ["12", "20", "30", "30", "60"][below(5) as usize]).unwrap();
        scenario.first_to = 1 + below(2);
        let smooth = smooth_round_trip(&scenario.rules).as_millis() as u32;
        for (index, person) in scenario.people.iter_mut().enumerate() {
            let jitter = below(smooth / 8);
            let burst = below(2) * below(smooth / 8);
            let round_trip = match below(4) {
                0 => smooth + below(500),
                _ => below(smooth - 2 * (jitter + burst)),
            };
            person.link = LinkProfile {
                round_trip: millis(round_trip),
                jitter: millis(jitter),
                burst: millis(burst),
            };
            person.clock_rate = match below(12) {
                0 => 0.5 + f64::from(below(40)) / 100.0,
                _ => 0.99 + f64::from(below(200)) / 10_000.0,
            };
            let mut at = millis(1000) + person.arrives;
            for _ in 0..below(2) * (1 + below(4)) {
                let length = millis([200, 900, 2600, 5000][below(4) as usize])
                    .mul_f64(f64::from(below(100)) / 100.0);
                let fault = match below(24) {
                    0..6 => Fault::Outage(length),
                    6..13 => Fault::Cut { noticed: below(2) == 0, back_after: length },
                    // A process takes longer to start than its last words take to arrive.
                    13..18 => Fault::Restart(length + millis(round_trip + 2 * (jitter + burst))),
                    22 if index == 0 && at > millis(9000) => Fault::Vanish,
                    23 if index < 2 => Fault::Resign,
                    _ => Fault::Freeze(length),
                };
                at += millis(below(7000));
                person.faults.push((at, fault));
                at += length + millis(2 * round_trip);
            }
        }
        scenario
    }

    /// Whether nothing is wrong with this player's link or clock.
    pub fn is_healthy(&self, player: usize) -> bool {
        let Person { link, clock_rate, ref faults, .. } = self.people[player];
        let slowest = link.round_trip + 2 * (link.jitter + link.burst);
        let harmless = faults.iter().all(|(_, fault)| *fault == Fault::Resign);
        harmless && clock_rate >= 0.99 && slowest <= smooth_round_trip(&self.rules)
    }
}
