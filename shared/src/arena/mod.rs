//! Rounds between two bots, on the real duel and in the game's own time. That time stands still
//! while a bot thinks.

mod score;

use std::time::Duration;

pub use score::Score;

use crate::{
    bot::{BotInput, MoveExecutor, Plan},
    engine::{Handicap, Input, Rules, TICK},
    versus::{Duel, OpenTick, Outcome, Seat},
};

#[derive(Clone, Copy, Debug)]
pub struct Arena {
    pub rules: Rules,
    /// The first pair's seed.
    pub seed: u64,
    pub piece_times: [Duration; 2],
}

impl Arena {
    /// Rounds come in pairs that share a seed.
    pub fn seed_of(&self, round: u32) -> u64 {
        self.seed.wrapping_add((round / 2).into())
    }

    /// Plays one round, counted from 0, to its end.
    ///
    /// Seats are alike, so swapping them would only mirror a round. What a pair swaps is the lead:
    /// one bot starts half a piece after the other.
    pub fn play<E>(
        &self,
        round: u32,
        think: impl FnMut(Seat, &BotInput) -> Result<Plan, E>,
    ) -> Result<(Outcome, Duel), E> {
        self.play_watched(round, think, |_| Ok(()))
    }

    /// The same, and shows each tick's inputs to `watch`.
    pub fn play_watched<E>(
        &self,
        round: u32,
        mut think: impl FnMut(Seat, &BotInput) -> Result<Plan, E>,
        mut watch: impl FnMut(&[Input; 2]) -> Result<(), E>,
    ) -> Result<(Outcome, Duel), E> {
        let mut duel = Duel::new(self.rules, self.seed_of(round), [Handicap::default(); 2]);
        let mut executors = self.piece_times.map(MoveExecutor::new);
        let leader = Seat::BOTH[round as usize % 2];
        let lead = self.piece_times[0].min(self.piece_times[1]) / 2;
        loop {
            if let Some(outcome) = duel.outcome() {
                return Ok((outcome, duel));
            }
            let (now, mut inputs) = (TICK * duel.tick(), <[Input; 2]>::default());
            for seat in Seat::BOTH.into_iter().filter(|&seat| seat == leader || now >= lead) {
                let executor = &mut executors[seat];
                let mut tick = OpenTick::new(&duel, seat);
                let in_flight = tick.in_flight();
                while let Some(input) = executor.poll(now, &mut tick, in_flight) {
                    executor.follow(now, think(seat, &input)?);
                }
                inputs[seat] = tick.input;
            }
            duel.step(&inputs);
            watch(&inputs)?;
        }
    }
}
