//! One person's side of minoduel, for every front end alike. It decides, and a front end draws.
//!
//! [`app::App`] takes events and the time, and gives views and effects. The other modules are its
//! parts. There is no I/O, clock or thread here, and nothing is promised to other programs.

#![doc(hidden)]

pub mod analysis;
pub mod app;
pub mod bot_level;
pub mod form;
pub mod headless;
pub mod input;
pub mod local_duel;
pub mod online;
pub mod practice;
pub mod progress;
pub mod replay;
pub mod roster;
pub mod route;
pub mod settings;
pub mod solo;
pub mod tournament;
pub mod view;
pub mod warm_up;
pub mod wording;

mod context;
mod device;
mod finesse;
mod ticker;

pub use context::Context;
pub use device::{Device, DeviceKind, Hosting};
