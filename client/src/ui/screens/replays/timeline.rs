//! What happened when, from one pass through a replay.

use minoduel_shared::{
    engine::{TICKS_PER_SECOND, Totals},
    replay::{Playback, Replay, State},
    versus::Seat,
};

/// A long game is sampled less often than once a second, to keep to this many samples.
const MAX_SAMPLES: u32 = 600;

#[derive(Clone, Debug, Default)]
pub struct PlayerTimeline {
    pub name: String,
    pub totals: Totals,
    /// For each sample, the highest stack and the lines sent.
    pub heights: Vec<u32>,
    pub attacks: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Timeline {
    pub ticks: u32,
    pub strands: Vec<PlayerTimeline>,
    /// The positions just after a piece has locked in either well, and those where a round starts.
    pub locks: Vec<u32>,
    pub rounds: Vec<u32>,
}

impl Timeline {
    pub fn of(replay: &Replay) -> Self {
        let strands = replay
            .players()
            .into_iter()
            .map(|name| PlayerTimeline { name: name.to_owned(), ..PlayerTimeline::default() });
        let mut timeline = Self {
            ticks: replay.ticks(),
            strands: strands.collect(),
            locks: Vec::new(),
            rounds: Vec::new(),
        };
        let (mut playback, every) =
            (Playback::new(replay.clone()), (replay.ticks() / MAX_SAMPLES).max(TICKS_PER_SECOND));
        for position in 1..=replay.ticks() {
            playback.seek(position);
            timeline.rounds.extend((playback.wells()[0].tick() == 1).then_some(position));
            for ((strand, well), seat) in
                timeline.strands.iter_mut().zip(playback.wells()).zip(Seat::BOTH)
            {
                let totals = match playback.state() {
                    State::Duel(series) => series.totals(seat),
                    State::Solo(_) => *well.totals(),
                };
                let sample = ((position - 1) / every) as usize;
                strand.heights.resize(sample + 1, 0);
                strand.attacks.resize(sample + 1, 0);
                strand.heights[sample] = strand.heights[sample].max(well.board().height());
                strand.attacks[sample] += totals.sent - strand.totals.sent;
                timeline.locks.extend((totals.pieces > strand.totals.pieces).then_some(position));
                strand.totals = totals;
            }
        }
        timeline
    }
}
