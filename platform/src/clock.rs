//! Real time, for the code that drives the state machines.

use std::sync::LazyLock;

use minoduel_shared::Time;
use tokio::time::Instant;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn now() -> Time {
    START.elapsed()
}

pub fn instant(time: Time) -> Instant {
    *START + time
}

/// Sleeps until `deadline`, or for ever.
pub async fn until(deadline: Option<Time>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(instant(deadline)).await,
        None => std::future::pending().await,
    }
}

/// The date and time, in seconds since 1970.
pub fn unix_seconds() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
