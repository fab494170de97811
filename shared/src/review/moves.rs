//! Reads each move out of a replay, with what its player could see when the piece appeared.

use std::{collections::VecDeque, ops::ControlFlow};

use crate::{
    bot::{BotInput, Placement, Plan},
    engine::{Queue, TICKS_PER_SECOND, Well},
    replay::{Playback, Replay, Spawn},
};

/// In place of the trouble of someone who is not in the round.
pub const OUT: u8 = u8::MAX;

/// Trouble is noted once a second, or less often to keep to this many times.
const MAX_SAMPLES: u32 = 300;

pub(super) struct Move {
    pub position: u32,
    pub piece: u32,
    pub input: BotInput,
    pub plan: Plan,
    /// Whether the player lost by it.
    pub is_last: bool,
}

/// What there is to say of a whole game, beside its moves.
pub(super) struct Reading {
    /// Each player's, at even steps.
    pub troubles: Vec<Vec<u8>>,
    /// False if the replay goes wrong before its end, so that moves are missing.
    pub is_whole: bool,
}

/// One player's moves.
struct Track {
    player: usize,
    /// The piece in play: where in the replay it appeared, and what was to see.
    in_play: Option<(u32, BotInput)>,
    /// Moves whose sequels are not complete yet.
    waiting: VecDeque<Move>,
}

impl Track {
    /// Returns whether that ends a move, as it does unless the piece is a round's first.
    fn start_piece(&mut self, position: u32, Spawn { well, in_flight, .. }: &Spawn) -> bool {
        let next = BotInput::new(well, *in_flight).map(|input| (position, input));
        let before = std::mem::replace(&mut self.in_play, next);
        let Some(((position, input), lock)) = before.zip(well.last_lock()) else { return false };
        let placement = Placement { position: lock.position.canonical(), spin: lock.spin };
        let plan = Plan { hold: input.pieces[0] != lock.position.piece, placement };
        let (piece, is_last) = (well.totals().pieces, well.loss().is_some());
        self.waiting.push_back(Move { position, piece, input, plan, is_last });
        true
    }

    /// Hands over all but the last `kept` of the moves that wait.
    fn flush(
        &mut self,
        kept: usize,
        take: &mut impl FnMut(usize, Move, Vec<Placement>) -> ControlFlow<()>,
    ) -> Option<()> {
        while self.waiting.len() > kept {
            let first = self.waiting.pop_front()?;
            let sequel: Vec<_> = self.waiting.iter().map(|it| it.plan.placement).collect();
            take(self.player, first, sequel).continue_value()?;
        }
        Some(())
    }
}

/// Gives `take` each move, with its player's number and where their next pieces went. Returns `None`
/// if `take` breaks.
pub(super) fn read(
    replay: &Replay,
    mut take: impl FnMut(usize, Move, Vec<Placement>) -> ControlFlow<()>,
) -> Option<Reading> {
    let (players, mut playback) = (replay.players().len(), Playback::new(replay.clone()));
    let every = (replay.ticks() / MAX_SAMPLES).max(TICKS_PER_SECOND);
    let mut troubles = vec![vec![OUT; (replay.ticks() / every) as usize + 1]; players];
    let track = |player| Track { player, in_play: None, waiting: VecDeque::new() };
    let mut tracks: Vec<_> = (0..players).map(track).collect();
    for position in 0..=replay.ticks() {
        let spawns = playback.spawns_at(position);
        if playback.position() < position {
            break;
        }
        for spawn in spawns {
            let track = &mut tracks[spawn.player];
            let kept = if track.start_piece(position, &spawn) { Queue::AHEAD } else { 0 };
            track.flush(kept, &mut take)?;
        }
        if position.is_multiple_of(every) {
            note_troubles(&playback, (position / every) as usize, &mut troubles);
        }
    }
    tracks.iter_mut().try_for_each(|track| track.flush(0, &mut take))?;
    Some(Reading { troubles, is_whole: playback.position() == replay.ticks() })
}

fn note_troubles(playback: &Playback, sample: usize, troubles: &mut [Vec<u8>]) {
    let state = playback.state();
    for (seat, (well, player)) in
        playback.wells().iter().zip(playback.players_by_seat()).enumerate()
    {
        if let Some(player) = *player
            && state.is_in(seat)
        {
            troubles[player][sample] = trouble(well, state.in_flight(seat));
        }
    }
}

/// The garbage that is coming, the rows up to the highest hole, and half of the clean rows above.
fn trouble(well: &Well, in_flight: u32) -> u8 {
    let holes = well.board().holes().iter().fold(0, |all, column| all | column);
    let (height, dirty) = (well.board().height(), u64::BITS - holes.leading_zeros());
    let rows = well.pending().saturating_add(in_flight).saturating_add((height + dirty) / 2);
    rows.min(u32::from(OUT) - 1) as u8
}
