//! What happened when, from one pass through a replay.

use minoduel_shared::{
    engine::{TICKS_PER_SECOND, Totals},
    replay::{Playback, Replay, State},
    versus::Seat,
};

use crate::view::{Stat, stats};

/// A long game is sampled less often than once a second, to keep to this many samples.
const MAX_SAMPLES: u32 = 600;

#[derive(Clone, Debug, Default)]
pub struct PlayerTimeline {
    pub name: String,
    totals: Totals,
    /// For each sample, the highest stack and the lines sent.
    pub heights: Vec<u32>,
    pub attacks: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Timeline {
    pub ticks: u32,
    pub players: Vec<PlayerTimeline>,
    /// The positions just after a piece has locked on any board, and those where a round starts.
    pub(super) locks: Vec<u32>,
    pub rounds: Vec<u32>,
}

impl Timeline {
    pub fn of(replay: &Replay) -> Self {
        let players = replay
            .players()
            .into_iter()
            .map(|name| PlayerTimeline { name: name.to_owned(), ..PlayerTimeline::default() });
        let mut timeline = Self {
            ticks: replay.ticks(),
            players: players.collect(),
            locks: Vec::new(),
            rounds: Vec::new(),
        };
        let (mut playback, every) =
            (Playback::new(replay.clone()), (replay.ticks() / MAX_SAMPLES).max(TICKS_PER_SECOND));
        for position in 1..=replay.ticks() {
            playback.seek(position);
            timeline.rounds.extend((playback.wells()[0].tick() == 1).then_some(position));
            for ((player, well), seat) in
                timeline.players.iter_mut().zip(playback.wells()).zip(Seat::BOTH)
            {
                let totals = match playback.state() {
                    State::Duel(series) => series.totals(seat),
                    State::Solo(_) => *well.totals(),
                };
                let sample = ((position - 1) / every) as usize;
                player.heights.resize(sample + 1, 0);
                player.attacks.resize(sample + 1, 0);
                player.heights[sample] = player.heights[sample].max(well.board().height());
                player.attacks[sample] += totals.sent - player.totals.sent;
                timeline.locks.extend((totals.pieces > player.totals.pieces).then_some(position));
                player.totals = totals;
            }
        }
        timeline
    }

    /// The top of the attack charts, which all share one scale.
    pub fn max_attack(&self) -> u32 {
        self.players
            .iter()
            .flat_map(|player| &player.attacks)
            .max()
            .map_or(1, |&max| max.clamp(1, 99))
    }

    /// A player's stats over the whole game.
    pub fn stats(&self, player: &PlayerTimeline) -> [Stat; 7] {
        let totals = &player.totals;
        let [pps, apm, vs] = stats::rates(totals, self.ticks);
        let (combo, chain) =
            (Stat::new("combo", totals.best_combo), Stat::new("B2B", totals.best_back_to_back));
        [
            pps,
            apm,
            stats::attack_per_piece(totals),
            vs,
            combo,
            chain,
            Stat::new("spins", totals.spins),
        ]
    }
}
