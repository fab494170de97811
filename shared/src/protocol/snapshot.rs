//! Between a match and its snapshot. Nothing becomes engine state without being checked.

use strum::VariantArray;

use super::{ProtocolError, RoomOptions, SeriesState, WellState, wire};
use crate::{
    engine::{
        Cell, Falling, Garbage, HEIGHT, Handicap, Pcg32, Pending, Position, Queue, Rules, Stack,
        Streak, Totals, WIDTH, Well,
    },
    fields::HasFields,
    versus::{Duel, Exchange, Flight, MatchSettings, Seat, Series},
};

pub(super) fn require(holds: bool, what: &'static str) -> Result<(), ProtocolError> {
    holds.then_some(()).ok_or(ProtocolError::Snapshot(what))
}

const GARBAGE: u8 = 8;

impl From<&Series> for SeriesState {
    fn from(series: &Series) -> Self {
        let flights = series.duel.exchange.flights.iter();
        Self {
            rules: series.settings.rules.changes(),
            handicaps: series.settings.handicaps.map(|handicap| handicap.changes()),
            first_to: series.settings.first_to,
            score: series.score,
            draws_in_a_row: series.draws_in_a_row,
            earlier_rounds: series.earlier_rounds,
            earlier_ticks: series.earlier_ticks,
            earlier_totals: series.earlier_totals.map(Totals::to_array),
            tick: series.duel.tick(),
            wells: series.duel.wells.each_ref().map(WellState::of),
            flights: flights.map(|flight| (flight.due, flight.lines, flight.to.into())).collect(),
        }
    }
}

impl TryFrom<&SeriesState> for Series {
    type Error = ProtocolError;

    fn try_from(state: &SeriesState) -> Result<Self, ProtocolError> {
        let rules = Rules::from_fields(&state.rules)?;
        let [one, two] = state.handicaps.each_ref().map(Handicap::from_fields);
        let settings = MatchSettings { rules, handicaps: [one?, two?], first_to: state.first_to };
        require((1..=RoomOptions::MAX_FIRST_TO).contains(&settings.first_to), "first_to")?;
        require(state.tick <= Duel::MAX_TICKS, "tick")?;

        let mut exchange = Exchange::default();
        require(state.flights.len() <= Exchange::max_flights(rules.travel()), "in_flight")?;
        for &(due, lines, to) in &state.flights {
            let on_time = (state.tick..state.tick + rules.travel()).contains(&due);
            require(on_time && lines > 0, "in_flight")?;
            exchange.flights.push(Flight { due, lines, to: to.into() });
        }
        let [one, two] = Seat::BOTH
            .map(|seat| state.wells[seat].restore(rules, settings.handicaps[seat], state.tick));
        Ok(Self {
            settings,
            duel: Duel { wells: [one?, two?], exchange },
            score: state.score,
            draws_in_a_row: state.draws_in_a_row,
            earlier_rounds: state.earlier_rounds,
            earlier_ticks: state.earlier_ticks,
            earlier_totals: state.earlier_totals.map(Totals::from_array),
        })
    }
}

impl WellState {
    pub(crate) fn of(well: &Well) -> Self {
        let code = |x, y| match well.cell(x, y) {
            None => 0,
            Some(Cell::Piece(piece)) => wire::Piece::from(piece) as u8 + 1,
            Some(Cell::Garbage) => GARBAGE,
        };
        let rows = (0..well.board().height() as usize).map(|y| std::array::from_fn(|x| code(x, y)));
        let (falling, at) = (&well.falling, well.falling.position);
        Self {
            rows: rows.collect(),
            position: (at.piece.into(), at.facing.into(), at.x as u8, at.y as u8),
            spin: falling.spin.into(),
            fall: falling.fall,
            lowest: falling.lowest as u8,
            rested: falling.rested,
            lock_ticks: falling.lock_ticks,
            resets: falling.resets,
            held: well.held.map(Into::into),
            hold_used: well.hold_used,
            upcoming: well.queue.upcoming.map(Into::into),
            bag: well.queue.bag,
            piece_generator: well.queue.random.state,
            pending: well.pending.attacks.iter().map(|each| (each.lines, each.hole)).collect(),
            hole_generator: well.pending.holes.state,
            combo: well.streak.combo,
            back_to_back: well.streak.back_to_back,
            attack_carry: well.attack_carry,
            loss: well.loss.map(Into::into),
            totals: well.totals.to_array(),
        }
    }

    pub(crate) fn restore(
        &self,
        rules: Rules,
        handicap: Handicap,
        tick: u32,
    ) -> Result<Well, ProtocolError> {
        let mut well = Well::with_handicap(rules, 0, handicap);
        well.tick = tick;
        well.stack = self.stack()?;
        well.falling = self.falling(&rules, &well.stack)?;
        (well.held, well.hold_used) = (self.held.map(Into::into), self.hold_used);
        require(self.bag <= Queue::FULL_BAG, "bag")?;
        let random = Pcg32::resume(self.piece_generator, Queue::STREAM);
        well.queue = Queue { upcoming: self.upcoming.map(Into::into), bag: self.bag, random };
        well.pending.holes = Pcg32::resume(self.hole_generator, Pending::STREAM);
        for &(lines, hole) in &self.pending {
            let fits = well.pending.attacks.try_push(Garbage { lines, hole }).is_ok();
            require(fits && lines > 0 && usize::from(hole) < WIDTH, "pending")?;
        }
        well.streak = Streak { combo: self.combo, back_to_back: self.back_to_back };
        require(self.attack_carry < 100, "attack_carry")?;
        well.attack_carry = self.attack_carry;
        well.loss = self.loss.map(Into::into);
        well.totals = Totals::from_array(self.totals);
        Ok(well)
    }

    fn stack(&self) -> Result<Stack, ProtocolError> {
        require(self.rows.len() <= HEIGHT, "board")?;
        let mut stack = Stack::default();
        for (y, row) in self.rows.iter().enumerate() {
            require(row.contains(&0) && row.iter().all(|&code| code <= GARBAGE), "row")?;
            for (x, &code) in row.iter().enumerate().filter(|&(_, &code)| code > 0) {
                let piece = wire::Piece::VARIANTS.get(usize::from(code) - 1);
                stack.set(x, y, piece.map_or(Cell::Garbage, |&piece| Cell::Piece(piece.into())));
            }
        }
        Ok(stack)
    }

    fn falling(&self, rules: &Rules, stack: &Stack) -> Result<Falling, ProtocolError> {
        let Self { position: (piece, facing, x, y), spin, fall, rested, .. } = *self;
        let Self { lock_ticks, resets, .. } = *self;
        let position =
            Position { piece: piece.into(), facing: facing.into(), x: x as i8, y: y as i8 };
        require(self.loss.is_some() || stack.board.fits(position), "falling")?;
        let timers = fall < 1_000_000 && lock_ticks <= rules.lock_delay;
        require(timers && resets <= rules.lock_resets, "timer")?;
        Ok(Falling {
            position,
            spin: spin.into(),
            fall,
            lowest: self.lowest as i8,
            rested,
            lock_ticks,
            resets,
        })
    }
}
