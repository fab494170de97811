//! A duel worked out beforehand, so that playing it a thousand times over costs little.

use minoduel_shared::{
    codec,
    engine::{Handicap, Input, Rules},
    lockstep::{BATCH_TICKS, round_seed},
    protocol::{ClientMessage, Inputs, RoundId},
    versus::{Duel, Seat},
};

/// Two pieces a second.
const PIECE_TICKS: u32 = 30;
const ROUND: RoundId = RoundId(1);

pub struct Script {
    /// The room's seed.
    pub seed: u64,
    /// Each seat's message for each batch.
    pub batches: Vec<[Vec<u8>; 2]>,
}

impl Script {
    /// The first duel in which both bots last for `ticks`.
    pub fn lasting(ticks: u32) -> Self {
        (0..100).find_map(|seed| Self::play(seed, ticks)).expect("no duel lasts that long")
    }

    fn play(seed: u64, ticks: u32) -> Option<Self> {
        let mut duel =
            Duel::new(Rules::default(), round_seed(seed, ROUND), [Handicap::default(); 2]);
        let (mut to_press, mut played) = ([Vec::new(), Vec::new()], Vec::new());
        for tick in 0..ticks {
            let inputs = Seat::BOTH.map(|seat| {
                let (phase, mut input) =
                    ((tick + 11 * seat as u32) % PIECE_TICKS, Input::default());
                if phase == 0 {
                    to_press[seat] = minoduel_tests::best_move(duel.well(seat), [3000, 4000][seat]);
                }
                // A key every third tick, as a person's come.
                if phase % 3 == 0 && !to_press[seat].is_empty() {
                    input.push(to_press[seat].remove(0));
                }
                input
            });
            duel.step(&inputs);
            played.push(inputs);
        }
        let batch = |(first_tick, ticks): (u32, &[[Input; 2]])| {
            Seat::BOTH.map(|seat| {
                let ticks = ticks.iter().map(|inputs| (&inputs[seat]).into()).collect();
                codec::encode(&ClientMessage::Inputs(Inputs { round: ROUND, first_tick, ticks }))
            })
        };
        let batches = (0..)
            .step_by(BATCH_TICKS as usize)
            .zip(played.chunks(BATCH_TICKS as usize))
            .map(batch)
            .collect();
        duel.outcome().is_none().then_some(Self { seed, batches })
    }
}
