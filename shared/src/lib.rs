//! The pure logic of minoduel: no I/O, no clock, no threads.
//!
//! [`engine`] plays one well, [`versus`] joins two, and [`replay`] reads recorded games.
//! What is documented here keeps working in
//! later releases; the hidden modules serve minoduel's own programs and promise nothing.

#![warn(missing_docs)]

pub mod engine;
pub mod replay;
pub mod versus;

mod same_variants;

#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod battle;
#[doc(hidden)]
pub mod bot;
#[doc(hidden)]
pub mod codec;
#[doc(hidden)]
pub mod fields;
#[doc(hidden)]
pub mod lockstep;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod review;
#[doc(hidden)]
pub mod sandbox;
#[doc(hidden)]
pub mod solo;
#[doc(hidden)]
pub mod timing;

/// A moment, as the time since whatever start the caller chose. It never goes back.
#[doc(hidden)]
pub type Time = std::time::Duration;
