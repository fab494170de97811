//! A whole server and its clients in simulated time, over links that misbehave. Every message goes
//! through the codec. It panics as soon as an invariant fails.

mod audit;
mod client;
mod pipe;
mod scenario;
mod server;
mod world;

use std::time::Duration;

use minoduel_shared::{lockstep::MatchReport, protocol::MatchResult, versus::Seat};

pub use self::{
    audit::AuditedMatch,
    client::ClientLog,
    scenario::{Fault, LinkProfile, Person, Scenario},
    world::World,
};

const LAG_ALLOWANCE: Duration = Duration::from_secs(60);
/// Time after the result for every fault to end and every client to hear of it.
const SETTLING: Duration = Duration::from_secs(20);

/// How a scenario's one match went.
#[derive(Debug)]
pub struct Outcome {
    pub result: MatchResult,
    /// For each of the two players, in the scenario's order: their seat, and the lag charged to it.
    pub seats: [Seat; 2],
    pub charged: [Duration; 2],
    /// Lines that were cancelled between the boards.
    pub crossed: u32,
    pub pauses: u32,
    pub logs: Vec<ClientLog>,
}

impl Outcome {
    /// What this person's last process reported.
    pub fn report(&self, person: usize) -> &MatchReport {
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
        logs: world.into_logs(),
    }
}
