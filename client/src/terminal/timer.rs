//! Waiting for a tick, to the millisecond on every system.

use std::time::Duration;

use minoduel_platform::clock;
use minoduel_shared::Time;

/// The runtime's timers can be this late on Windows, whose clock ticks 64 times a second.
const WINDOWS_TICK: Duration = Duration::from_millis(16);

/// Sleeps until `deadline`, or for ever.
pub async fn until(deadline: Option<Time>) {
    match deadline {
        Some(deadline) if cfg!(windows) => until_on_a_thread(deadline).await,
        _ => clock::until(deadline).await,
    }
}

/// A thread's sleep has a timer of high resolution, so the last stretch is slept on one.
async fn until_on_a_thread(deadline: Time) {
    if deadline > clock::now() + WINDOWS_TICK {
        clock::until(Some(deadline - WINDOWS_TICK)).await;
    }
    let sleep = move || std::thread::sleep(deadline.saturating_sub(clock::now()));
    // If the thread fails, the caller finds that nothing is due yet, and waits again.
    let _ = tokio::task::spawn_blocking(sleep).await;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn it_never_wakes_early() {
        for millis in [0, 3, 40] {
            let deadline = clock::now() + Duration::from_millis(millis);
            until_on_a_thread(deadline).await;
            assert!(clock::now() >= deadline);
        }
    }
}
