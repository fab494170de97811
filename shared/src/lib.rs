//! The pure logic of minoduel: no I/O, no clock, no threads.
//!
//! These modules are for any program, and what they document keeps working in later releases:
//!
//! | Module | What it is |
//! |---|---|
//! | [`engine`] | One player's game, tick by tick, under any rules |
//! | [`versus`] | Two of those joined by garbage: a round, and a match |
//! | [`replay`] | Recorded games: reading, checking and playing them |
//!
//! The others are what minoduel's own client and server share. They may change in any release:
//!
//! | Module | What it is |
//! |---|---|
//! | [`battle`], [`solo`], [`sandbox`] | Games for 3 to 100, games for one, and a board for practice |
//! | [`lockstep`], [`timing`] | Both ends of a match over a network, and its countdowns |
//! | [`protocol`], [`codec`], [`picture`] | The messages, their bytes, and the small picture of a board that one carries |
//! | [`bot`], [`review`], [`arena`] | The built-in opponent, its verdict on a game, and rounds between two bots |
//! | [`tetrio`] | Reading TETR.IO's replays |
//! | [`fields`], [`text`] | Settings that are read from text, and text that is safe to show |

#[warn(missing_docs)]
pub mod engine;
#[warn(missing_docs)]
pub mod replay;
#[warn(missing_docs)]
pub mod versus;

pub mod arena;
pub mod battle;
pub mod bot;
pub mod codec;
pub mod fields;
pub mod local_match;
pub mod lockstep;
pub mod picture;
pub mod protocol;
pub mod review;
pub mod sandbox;
pub mod solo;
pub mod sorting;
pub mod tetrio;
pub mod text;
pub mod timing;

mod same_variants;

/// A moment, as the time since whatever start the caller chose. It never goes back.
pub type Time = std::time::Duration;
