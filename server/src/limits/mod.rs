//! Limits on how often something may happen.

mod guesses;
mod handshakes;
mod rate;

pub use self::{
    guesses::{Guesses, Pass, Passes},
    handshakes::HandshakeLimiter,
    rate::{KeyedLimiter, RateLimiter},
};
