//! What chooses a bot's moves, in real time.

use std::time::{Duration, Instant};

use minoduel_shared::bot::{BotInput, Level, Plan, SearchSpeed, Searcher};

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

pub struct BuiltinBot {
    searcher: Searcher,
    speed: SearchSpeed,
}

impl BuiltinBot {
    pub fn new(level: Level, seed: u64) -> Self {
        Self { searcher: Searcher::new(level, seed), speed: SearchSpeed::default() }
    }
}

impl BotBackend for BuiltinBot {
    fn think(&mut self, input: &BotInput, time: Duration) -> anyhow::Result<Plan> {
        let began = Instant::now();
        let answer = self.searcher.answer(input, self.speed.nodes_in(time));
        self.speed.note(answer.nodes, began.elapsed());
        Ok(answer.plan)
    }
}
