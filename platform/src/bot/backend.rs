//! What chooses a bot's moves, in real time.

use std::time::{Duration, Instant};

use minoduel_shared::bot::{BotInput, Level, Plan, Searcher};

pub trait BotBackend: Send {
    /// Blocks for about `time` at most. After an error it is not asked again.
    fn think(&mut self, input: &BotInput, time: Duration) -> anyhow::Result<Plan>;

    /// Fails if it could not choose a move. Called from time to time while none is wanted.
    fn check(&mut self) -> anyhow::Result<()> {
        Ok(())
    }

    /// No move will be wanted for a while.
    fn rest(&mut self) {}
}

/// The built-in bot. Its search counts positions, and this finds how many fit in the time.
pub struct BuiltinBot {
    searcher: Searcher,
    nodes_per_second: f64,
}

impl BuiltinBot {
    /// Less than any machine manages, so the first answer is not late.
    const FIRST_GUESS: f64 = 200_000.0;
    /// The share of the time that it aims to use, since some positions are slower than others.
    const AIM: f64 = 0.9;
    /// A search of fewer positions than this is mostly set-up, and tells nothing of the speed.
    const MIN_TIMED_NODES: u32 = 500;

    pub fn new(level: Level, seed: u64) -> Self {
        Self { searcher: Searcher::new(level, seed), nodes_per_second: Self::FIRST_GUESS }
    }
}

impl BotBackend for BuiltinBot {
    fn think(&mut self, input: &BotInput, time: Duration) -> anyhow::Result<Plan> {
        let affordable = (self.nodes_per_second * time.as_secs_f64() * Self::AIM) as u32;
        let began = Instant::now();
        let answer = self.searcher.answer(input, affordable.max(2 * Self::MIN_TIMED_NODES));
        if answer.nodes >= Self::MIN_TIMED_NODES {
            let speed = f64::from(answer.nodes) / began.elapsed().as_secs_f64().max(1e-6);
            self.nodes_per_second += (speed - self.nodes_per_second) / 4.0;
        }
        Ok(answer.plan)
    }
}
