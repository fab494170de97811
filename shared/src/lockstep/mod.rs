//! Both ends of a networked match, as state machines that take messages and the time, and give
//! messages and a deadline.
//!
//! The wells touch only through garbage, which is `travel` ticks in flight. A player may therefore
//! open tick `t` once tick `t - travel` is confirmed, and what they see is already final.

mod allowance;
mod battle;
mod confirmed;
mod game;
mod input_queue;
mod pacer;
mod player;
mod playout;
mod referee;
mod report;

use std::time::Duration;

pub use allowance::{MAX_OUTAGE, OUTAGE_GRACE};
pub use battle::{BATTLE_ALLOWANCE, BattleProgress, BattleReferee};
pub use game::{ClientBattle, ClientDuel, Desync, Format, Game, Phase};
pub use input_queue::BeyondWindow;
pub use player::{BATCH_TICKS, Player};
pub use referee::{DamagedProgress, Progress, Referee, round_seed};
pub use report::Report;

/// A stall this long is no longer a hiccup: the server declares a pause, and a client that has
/// waited this long takes no more keys.
pub const PAUSE_AFTER: Duration = Duration::from_secs(2);

/// The longest round trip at which nobody waits. The margin covers batching and jitter.
pub fn smooth_round_trip(rules: &crate::engine::Rules) -> Duration {
    crate::engine::TICK * (rules.travel() - 8)
}

#[cfg(test)]
mod tests;
