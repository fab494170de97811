//! Three to a hundred wells joined by garbage: last one standing, or last team.
//!
//! Seats are numbered from 0. Each well has its own tick count, so a round is a function of its
//! rules, its seed and the order in which its seats are stepped.

mod flights;
mod frame;
mod knockout;
mod ranking;
mod round;
mod series;
mod targeting;
mod team;

pub use frame::{BattleFrame, Moves, SeatEvent};
pub use knockout::{Cause, Out};
pub use ranking::Ranking;
pub use round::{Battle, BattleOutcome, BattleStep};
pub use series::{BattleSeries, BattleSettings, BattleVerdict, Standing};
pub use targeting::Targeting;
pub use team::{Entrant, Side, Team, Teams};

pub(crate) use {
    flights::{Flight, Flights},
    knockout::Senders,
    round::BattleSeat,
};

/// No room has more seats.
pub const MAX_SEATS: usize = 100;

#[cfg(test)]
pub(crate) mod tests;
