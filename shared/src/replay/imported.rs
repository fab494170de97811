//! Plays format 3, by doing to a well what its track says.

use super::{
    State,
    v3::{Event, Round, Track},
};
use crate::{
    engine::{
        Facing, Falling, Garbage, Lock, Loss, Piece, Position, Queue, Spin, Totals, WIDTH, Well,
    },
    versus::{Flight, Seat},
};

const BAG: usize = Piece::ALL.len();

/// A place in a track.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    /// The next event, and the tick of the one before it.
    at: usize,
    tick: u32,
    pieces_taken: usize,
    in_flight: u8,
}

/// Deals each well its first pieces. Gives `None` if a track has too few.
pub(super) fn start_round(state: &mut State, round: &Round) -> Option<[Cursor; 2]> {
    let mut cursors = [Cursor::default(); 2];
    for ((well, track), cursor) in state.wells_mut().iter_mut().zip(&round.tracks).zip(&mut cursors)
    {
        let first = cursor.take_piece(track, well)?;
        well.spawn(first);
    }
    Some(cursors)
}

/// Plays one tick. `on_lock` sees a seat's well and the lines on their way to it. Gives `None` if an
/// event is impossible.
pub(super) fn step(
    state: &mut State,
    round: &Round,
    cursors: &mut [Cursor; 2],
    mut on_lock: impl FnMut(usize, &Well, u32),
) -> Option<()> {
    for (seat, (well, track)) in state.wells_mut().iter_mut().zip(&round.tracks).enumerate() {
        let cursor = &mut cursors[seat];
        while let Some((wait, event)) = track.events.get(cursor.at)
            && *wait <= well.tick - cursor.tick
        {
            (cursor.at, cursor.tick) = (cursor.at + 1, well.tick);
            cursor.apply(event, track, well)?;
            if let Event::Lock(..) = event {
                on_lock(seat, well, cursor.in_flight.into());
            }
        }
        well.tick += 1;
    }
    if let State::Duel(series) = state {
        let flight = |to: Seat| Flight { due: 0, lines: cursors[to].in_flight.into(), to };
        let flights = &mut series.duel.exchange.flights;
        flights.clear();
        flights.extend_from_slice(&Seat::BOTH.map(flight));
    }
    Some(())
}

/// Who has won is as the file says, whatever the boards look like.
pub(super) fn end_round(state: &mut State, round: &Round, solo_score: u32) {
    let winner = round.winner.map(Seat::from);
    for (well, seat) in state.wells_mut().iter_mut().zip(Seat::BOTH) {
        well.loss = if winner == Some(seat) { None } else { well.loss.or(Some(Loss::TopOut)) };
    }
    match (state, winner) {
        (State::Duel(series), Some(seat)) => series.score[seat] += 1,
        (State::Solo(solo), _) => solo.end_with(solo_score),
        _ => {}
    }
}

impl Cursor {
    /// Also sets the previews, and what is left in their bag.
    fn take_piece(&mut self, track: &Track, well: &mut Well) -> Option<Piece> {
        let piece = |at: usize| Piece::from_letter((*track.pieces.as_bytes().get(at)?).into());
        self.pieces_taken += 1;
        for (slot, at) in well.queue.upcoming.iter_mut().zip(self.pieces_taken..) {
            *slot = piece(at)?;
        }
        let unseen = self.pieces_taken + Queue::AHEAD;
        well.queue.bag = (unseen..unseen.next_multiple_of(BAG))
            .try_fold(0, |bag, at| Some(bag | 1 << piece(at)? as u8))?;
        piece(self.pieces_taken - 1)
    }

    fn apply(&mut self, event: &Event, track: &Track, well: &mut Well) -> Option<()> {
        let piece = well.falling.position.piece;
        match *event {
            Event::Move(turns, x, y) => {
                let facing = *Facing::ALL.get(usize::from(turns))?;
                let to = Position { piece, facing, x: x.try_into().ok()?, y: y.try_into().ok()? };
                well.board().fits(to).then_some(())?;
                (well.falling, well.loss) = (Falling::new(to), None);
            }
            Event::Hold => {
                let next = well.held.replace(piece).or_else(|| self.take_piece(track, well))?;
                well.hold_used = true;
                well.spawn(next);
            }
            Event::Meter(waiting, in_flight) => {
                well.pending.attacks.clear();
                let attack = Garbage { lines: waiting.into(), hole: 0 };
                well.pending.attacks.extend((waiting > 0).then_some(attack));
                self.in_flight = in_flight;
            }
            Event::Lock(spin, sent, ref holes) => {
                let spin = *[Spin::None, Spin::Mini, Spin::Full].get(usize::from(spin))?;
                lock(well, spin, sent, holes)?;
                let next = self.take_piece(track, well)?;
                well.hold_used = false;
                well.spawn(next);
            }
        }
        Some(())
    }
}

fn lock(well: &mut Well, spin: Spin, sent: u32, holes: &[u8]) -> Option<()> {
    let position = well.falling()?;
    let (rows, garbage_cleared) = well.stack.place(position);
    let (lines, received) = (rows.count_ones(), holes.len().try_into().ok()?);
    let clear = well.streak.lock(&well.rules, lines, spin, well.stack.board.is_empty());
    for &hole in holes {
        (usize::from(hole) < WIDTH).then(|| well.stack.raise(hole))?;
    }
    well.totals.add(&Totals { sent, received, garbage_cleared, ..Totals::of_lock(clear, spin) });
    well.note(Lock { tick: well.tick, position, spin, clear, rows, sent, received });
    Some(())
}
