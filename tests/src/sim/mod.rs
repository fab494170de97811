//! A whole server and its clients in simulated time, over links that misbehave. Every message goes
//! through the codec. It panics as soon as an invariant fails.

mod audit;
mod audited_server;
mod battle_audit;
mod client;
pub mod cup;
mod executor;
mod hall;
mod pipe;
mod scenario;
mod server;
mod socket;
mod store;
pub mod tournament;
mod visitor;
mod world;

use std::{
    fmt::Debug,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use minoduel_shared::{lockstep::Report, protocol::MatchEnd, versus::Seat};

pub use self::{
    audit::AuditedMatch,
    battle_audit::AuditedBattle,
    client::ClientLog,
    hall::Hall,
    scenario::{Fault, LinkProfile, Person, Scenario, ServerFault},
    socket::Socket,
    visitor::{Device, Visitor},
    world::World,
};

/// That of every locked room, so that the audit can get in.
pub const PASSWORD: &str = "sesame";
const LAG_ALLOWANCE: Duration = Duration::from_secs(60);
/// Time after the result for every fault to end and every client to hear of it.
const SETTLING: Duration = Duration::from_secs(20);
/// Each core stops at this many seeds that fail.
const MAX_FAILURES: usize = 5;

/// How a scenario's one match went.
#[derive(Debug)]
pub struct Outcome {
    pub result: MatchEnd,
    /// For each of the two players, in the scenario's order: their seat, and the lag charged to it.
    pub seats: [Seat; 2],
    pub charged: [Duration; 2],
    /// Lines that were cancelled between the boards.
    pub crossed: u32,
    pub pauses: u32,
    /// The most ticks that a crash took from a player, if there was one.
    pub undone: Option<u32>,
    pub logs: Vec<ClientLog>,
}

impl Outcome {
    /// What this person's last process reported.
    pub fn report(&self, person: usize) -> &Report {
        &self.logs[person].reports[0].1
    }
}

/// Runs a scenario in which the first two people play one match.
pub fn run(scenario: &Scenario) -> Outcome {
    let mut world = World::new(scenario);
    world.run_until(|world| world.matches().iter().any(|played| played.result.is_some()));
    world.run_to(world.now().max(scenario.last_fault()) + SETTLING);
    world.check_results();

    let [played] = world.matches() else { panic!("there was more than one match") };
    let seats = [0, 1].map(|person| {
        if played.names[0] == scenario.people[person].name { Seat::One } else { Seat::Two }
    });
    Outcome {
        result: played.result.unwrap(),
        seats,
        charged: seats.map(|seat| played.charged[seat]),
        crossed: played.crossed,
        pauses: played.pauses,
        undone: played.undone,
        logs: world.into_logs(),
    }
}

/// Runs a scenario until a battle has ended, and all that follows from it.
pub fn run_battles(scenario: &Scenario) -> World {
    let mut world = World::new(scenario);
    world.run_until(|world| {
        // People who wait for a full room never start if a disaster comes first and one stays away.
        let has_no_hope = !scenario.server_faults.is_empty()
            && world.battles().is_empty()
            && world.now() > scenario.last_fault() + SETTLING;
        has_no_hope || world.battles().iter().any(|it| it.result.is_some() || it.is_lost)
    });
    // Those who missed the first may have begun another.
    loop {
        let was_over = world.battles().iter().all(|it| it.result.is_some() || it.is_lost);
        let count = world.battles().len();
        world.run_to(world.now().max(scenario.last_fault()) + SETTLING);
        if was_over
            && world.battles().len() == count
            && world.battles().iter().all(|it| it.result.is_some() || it.is_lost)
        {
            break;
        }
    }
    world.check_results();
    world
}

/// Gives `check` the scenario of each of the first `count` seeds, on all cores. Outside CI it takes a twentieth of them.
/// `MINODUEL_SIM_SEEDS=FIRST..END` chooses other seeds.
pub fn for_each_seed<S: Debug, T: Send>(
    count: u64,
    scenario: fn(u64) -> S,
    check: fn(&S) -> T,
) -> Vec<T> {
    let count = if crate::is_ci() { count } else { count / 20 };
    let seeds = std::env::var("MINODUEL_SIM_SEEDS").unwrap_or(format!("0..{count}"));
    let (first, end) = seeds.split_once("..").expect("seeds are given as FIRST..END");
    let (first, end): (u64, u64) = (first.parse().unwrap(), end.parse().unwrap());
    let lanes = std::thread::available_parallelism().unwrap().get();
    let run_lane = |lane| {
        let (mut passed, mut failed) = (Vec::new(), Vec::new());
        for seed in (first..end).skip(lane).step_by(lanes) {
            let scenario = scenario(seed);
            match catch_unwind(AssertUnwindSafe(|| check(&scenario))) {
                Ok(outcome) => passed.push(outcome),
                Err(_) => {
                    eprintln!(
                        "{scenario:?}\nrun it again with MINODUEL_SIM_SEEDS={seed}..{}\n",
                        seed + 1
                    );
                    failed.push(seed);
                }
            }
            if failed.len() == MAX_FAILURES {
                break;
            }
        }
        (passed, failed)
    };
    let (passed, failed): (Vec<_>, Vec<_>) = std::thread::scope(|scope| {
        let running: Vec<_> = (0..lanes).map(|lane| scope.spawn(move || run_lane(lane))).collect();
        running.into_iter().map(|lane| lane.join().unwrap()).unzip()
    });
    let failed = failed.concat();
    assert!(failed.is_empty(), "these seeds have failed: {failed:?}");
    passed.into_iter().flatten().collect()
}
