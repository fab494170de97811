//! One person's side of minoduel, for every front end alike. It decides, and a front end draws.
//!
//! It takes keys, messages, commands and the time. It gives messages to send, things to save, cues,
//! a deadline, and views as plain values. It has no I/O, clock or threads, and promises nothing to
//! other programs.

#![doc(hidden)]

pub mod analysis;
pub mod bot_level;
pub mod form;
pub mod headless;
pub mod input;
pub mod online;
pub mod practice;
pub mod replay;
pub mod solo;
pub mod tournament;
pub mod view;
pub mod warm_up;
pub mod wording;

mod context;
mod finesse;
mod ticker;

pub use context::Context;
