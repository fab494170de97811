//! Two wells joined by garbage.
//!
//! ```
//! use minoduel_shared::engine::{Action, Handicap, Input, Rules};
//! use minoduel_shared::versus::{Duel, Outcome, Seat};
//!
//! let mut duel = Duel::new(Rules::default(), 7, [Handicap::default(); 2]);
//! let mut reckless = Input::default();
//! reckless.push(Action::HardDrop);
//! while duel.outcome().is_none() {
//!     duel.step(&[reckless.clone(), Input::default()]);
//! }
//! assert_eq!(duel.outcome(), Some(Outcome::Won(Seat::Two)));
//! ```

mod duel;
mod exchange;
mod open_tick;
mod seat;
mod series;

pub use duel::{Duel, Outcome};
pub use exchange::Step;
pub use seat::Seat;
pub use series::{Reason, Verdict};

#[doc(hidden)]
pub use {
    open_tick::OpenTick,
    series::{MatchSettings, Series},
};

pub(crate) use {
    exchange::{Exchange, Flight},
    series::MAX_DRAWS,
};
