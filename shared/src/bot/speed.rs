//! How much a bot can think in real time. Its search counts positions, and never reads a clock.

use std::time::Duration;

/// The piece is falling meanwhile.
const MAX_THINK_TIME: Duration = Duration::from_millis(50);

/// How long a bot thinks that takes `piece_time` over each piece.
pub fn think_time(piece_time: Duration) -> Duration {
    MAX_THINK_TIME.min(piece_time / 2)
}

/// How fast this machine has searched of late.
#[derive(Clone, Copy, Debug)]
pub struct SearchSpeed {
    nodes_per_second: f64,
}

impl Default for SearchSpeed {
    /// Less than any machine manages, so the first answer is not late.
    fn default() -> Self {
        Self { nodes_per_second: 200_000.0 }
    }
}

impl SearchSpeed {
    /// The share of the time that it aims to use, since some positions are slower than others.
    const AIM: f64 = 0.9;
    /// A search of fewer positions than this is mostly set-up, and tells nothing of the speed.
    const MIN_TIMED_NODES: u32 = 500;

    /// How many positions fit in this time.
    pub fn nodes_in(self, time: Duration) -> u32 {
        let nodes = (self.nodes_per_second * time.as_secs_f64() * Self::AIM) as u32;
        nodes.max(2 * Self::MIN_TIMED_NODES)
    }

    /// A search of so many positions has taken this long.
    pub fn note(&mut self, nodes: u32, time: Duration) {
        if nodes >= Self::MIN_TIMED_NODES && !time.is_zero() {
            let speed = f64::from(nodes) / time.as_secs_f64();
            self.nodes_per_second += (speed - self.nodes_per_second) / 4.0;
        }
    }
}
