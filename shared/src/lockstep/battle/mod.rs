//! The server's end of a battle. Each seat is in lock-step with the referee alone, so nobody waits for
//! anyone else's link.
//!
//! An attack is due `travel` ticks after its target's confirmed tick. So whatever a client has not
//! heard of is due beyond its window, and its own well is final, as in a duel.

mod referee;
mod restore;

pub use referee::{BATTLE_ALLOWANCE, BattleReferee};
pub use restore::BattleProgress;

#[cfg(test)]
mod tests;
