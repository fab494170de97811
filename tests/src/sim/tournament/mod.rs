//! A whole tournament under disasters, from one seed.
//!
//! For a while anything may happen, to the server and among the people. Then the faults stop, and the
//! tournament has to finish. It is audited after every restart, whenever the database takes writes
//! again, and at the end. The audit sees only what a user could: answers, the export and the database.

mod audit;
mod bracket;
mod disaster;
mod event;
mod history;
mod log;
mod night;
mod person;
mod plan;
mod promises;
mod ratings;

use minoduel_shared::protocol::Name;

use self::night::Night;
pub use self::{log::Log, plan::Plan};

fn tournament_name() -> Name {
    Name::lossy("cup")
}

/// It panics as soon as a check fails.
pub fn run(plan: &Plan) -> Log {
    let mut night = Night::new(plan);
    night.storm();
    night.finish();
    night.disturb_the_result();
    night.into_log()
}
