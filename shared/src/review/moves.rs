//! Reads each move out of a replay, with what its player could see when the piece appeared.

use std::{collections::VecDeque, ops::ControlFlow};

use crate::{
    bot::{BotInput, Placement, Plan},
    engine::{Queue, TICKS_PER_SECOND, Well},
    replay::{Playback, Replay},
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
}

/// One seat in one round.
struct Track {
    player: usize,
    /// The piece in play: where it appeared in the replay, the locks before it, and what was to see.
    position: u32,
    locks: u32,
    input: Option<BotInput>,
    /// Moves whose sequels are not complete yet.
    waiting: VecDeque<Move>,
}

impl Track {
    fn start_piece(&mut self, position: u32, well: &Well, in_flight: u32) {
        (self.position, self.locks) = (position, well.totals().pieces);
        self.input = well.falling().and_then(|_| BotInput::new(&well.at_spawn(), in_flight));
    }

    /// Of several locks in one tick, nothing but the last can be seen, so they are passed over.
    fn finished_move(&mut self, well: &Well) -> Option<Move> {
        let lock = well.last_lock().filter(|_| well.totals().pieces == self.locks + 1)?;
        let input = self.input.take()?;
        let placement = Placement { position: lock.position.canonical(), spin: lock.spin };
        let plan = Plan { hold: input.pieces[0] != lock.position.piece, placement };
        Some(Move { position: self.position, piece: self.locks + 1, input, plan })
    }

    /// Hands over all but the last `kept` of the moves that wait.
    fn flush(
        &mut self,
        kept: usize,
        take: &mut impl FnMut(usize, &Move, &[Placement]) -> ControlFlow<()>,
    ) -> Option<()> {
        while self.waiting.len() > kept {
            let first = self.waiting.pop_front()?;
            let sequel: Vec<_> = self.waiting.iter().map(|it| it.plan.placement).collect();
            take(self.player, &first, &sequel).continue_value()?;
        }
        Some(())
    }
}

/// Gives `take` each move, with its player's number and where their next pieces went. Returns each
/// player's trouble through the game, unless `take` breaks.
pub(super) fn read(
    replay: &Replay,
    mut take: impl FnMut(usize, &Move, &[Placement]) -> ControlFlow<()>,
) -> Option<Vec<Vec<u8>>> {
    let (names, mut playback) = (replay.players(), Playback::new(replay.clone()));
    let every = (replay.ticks() / MAX_SAMPLES).max(TICKS_PER_SECOND);
    let mut troubles = vec![vec![OUT; (replay.ticks() / every) as usize + 1]; names.len()];
    let (mut round, mut tracks) = (0, Vec::<Option<Track>>::new());
    for position in 0..=replay.ticks() {
        playback.seek(position);
        let state = playback.state();
        let is_new_round = std::mem::replace(&mut round, state.round()) != round;
        if is_new_round {
            tracks.iter_mut().flatten().try_for_each(|track| track.flush(0, &mut take))?;
            let track = |player| Track {
                player,
                position,
                locks: 0,
                input: None,
                waiting: VecDeque::new(),
            };
            tracks = state.players_by_seat(&names).into_iter().map(|it| it.map(track)).collect();
        }
        for (seat, (well, track)) in playback.wells().iter().zip(&mut tracks).enumerate() {
            let Some(track) = track else { continue };
            if is_new_round || well.totals().pieces != track.locks {
                let finished = track.finished_move(well);
                let kept = if finished.is_some() { Queue::AHEAD } else { 0 };
                track.waiting.extend(finished);
                track.flush(kept, &mut take)?;
                track.start_piece(position, well, state.in_flight(seat));
            }
            if position.is_multiple_of(every) && state.is_in(seat) {
                troubles[track.player][(position / every) as usize] =
                    trouble(well, state.in_flight(seat));
            }
        }
    }
    tracks.iter_mut().flatten().try_for_each(|track| track.flush(0, &mut take))?;
    Some(troubles)
}

/// The garbage that is coming, the rows up to the highest hole, and half of the clean rows above.
fn trouble(well: &Well, in_flight: u32) -> u8 {
    let holes = well.board().holes().iter().fold(0, |all, column| all | column);
    let (height, dirty) = (well.board().height(), u64::BITS - holes.leading_zeros());
    let rows = well.pending().saturating_add(in_flight).saturating_add((height + dirty) / 2);
    rows.min(u32::from(OUT) - 1) as u8
}
