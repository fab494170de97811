//! A well for practice, whose board, hold and queue can be set.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{
    engine::{
        Action, Attacks, Cell, Controls, HEIGHT, Handicap, Piece, Queue, Rules, Stack, WIDTH, Well,
    },
    fields::{Fields, HasFields},
    protocol::WellState,
};

/// A perfect clear takes ten pieces at most, and one more can go to the hold.
const PIECES_FORESEEN: usize = 11;

pub type Row = [Option<Cell>; WIDTH];

/// A position to start from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// From the bottom up.
    pub rows: Vec<Row>,
    pub hold: Option<Piece>,
    /// From the piece in play on. After these, pieces come by the rules.
    pub queue: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub struct Sandbox {
    well: Well,
    /// The pieces that have been set and are not among the well's upcoming ones yet.
    script: VecDeque<Piece>,
}

/// A sandbox as it is sent to another thread, to be thought about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situation {
    rules: Fields,
    well: WellState,
    /// The falling piece and those after it, also past the previews.
    pub pieces: Vec<Piece>,
}

impl Situation {
    /// Of a well in a match, where nobody knows the pieces past the previews.
    pub fn of(well: &Well) -> Self {
        Self { rules: well.rules.changes(), well: WellState::of(well), pieces: Vec::new() }
    }

    pub fn well(&self) -> Option<Well> {
        self.well.restore(Rules::from_fields(&self.rules).ok()?, Handicap::default(), 0).ok()
    }
}

impl From<Well> for Sandbox {
    /// Goes on from a moment of a game, with the pieces that came there, at an easy gravity.
    fn from(mut well: Well) -> Self {
        well.last_clear_or_spin = None;
        let gravity = well.rules.gravity.min(Rules::default().gravity);
        let (rules, mut sandbox) =
            (Rules { gravity, ..well.rules }, Self { well, script: VecDeque::new() });
        sandbox.set_rules(rules);
        sandbox
    }
}

impl Sandbox {
    pub fn new(rules: Rules, seed: u64, setup: &Setup) -> Self {
        let mut sandbox = Self { well: Well::new(rules, seed), script: VecDeque::new() };
        sandbox.set_rules(rules);
        sandbox.set_queue(setup.hold, &setup.queue, seed);
        sandbox.set_rows(&setup.rows);
        sandbox
    }

    /// Nothing grows with time here. Under rules with no hold, a held piece is only out of sight.
    pub fn set_rules(&mut self, rules: Rules) {
        self.well.rules = Rules { gravity_rise: 0, attack_rise: 0, ..rules };
        self.well = self.well.at_spawn();
    }

    /// Full rows are cleared at once. The piece starts again from the top.
    pub fn set_rows(&mut self, rows: &[Row]) {
        self.well.stack = Stack::default();
        for (y, row) in rows.iter().filter(|row| row.contains(&None)).take(HEIGHT).enumerate() {
            let cells = row.iter().enumerate().filter_map(|(x, cell)| Some((x, (*cell)?)));
            cells.for_each(|(x, cell)| self.well.stack.set(x, y, cell));
        }
        self.well = self.well.at_spawn();
    }

    /// A fresh bag follows the `queue`.
    pub fn set_queue(&mut self, hold: Option<Piece>, queue: &[Piece], seed: u64) {
        let well = &mut self.well;
        well.queue = Queue::new(seed, well.rules.pieces);
        let first = queue.first().copied().unwrap_or_else(|| well.queue.take(well.rules.pieces));
        self.script = queue.iter().skip(1).copied().chain(well.queue.upcoming).collect();
        well.queue
            .upcoming
            .iter_mut()
            .zip(self.script.drain(..Queue::AHEAD))
            .for_each(|(slot, piece)| *slot = piece);
        (well.held, well.hold_used) = (hold, false);
        well.spawn(first);
    }

    /// As [`Well::streak`] gives it.
    pub fn set_streak(&mut self, (back_to_back, clears): (bool, u32)) {
        let streak = &mut self.well.streak;
        (streak.back_to_back, streak.combo) = (back_to_back.then_some(0), clears.checked_sub(1));
    }

    pub fn receive(&mut self, lines: u32) {
        self.well.receive(lines);
    }

    /// Without gravity, a piece neither falls nor locks by itself.
    pub fn end_tick(&mut self, has_gravity: bool) {
        if has_gravity {
            self.following_the_script(|well| drop(well.end_tick()));
        } else {
            self.well.tick = self.well.tick.saturating_add(1);
            self.well.outgoing = Attacks::default();
        }
    }

    /// If `play` draws a piece from the bag, the script's next takes its place.
    fn following_the_script<T>(&mut self, play: impl FnOnce(&mut Well) -> T) -> T {
        let before = self.well.queue.clone();
        let outcome = play(&mut self.well);
        if self.well.queue != before
            && let Some(next) = self.script.pop_front()
        {
            let mut upcoming = self.well.queue.upcoming;
            upcoming[Queue::AHEAD - 1] = next;
            self.well.queue = Queue { upcoming, ..before };
        }
        outcome
    }

    /// The falling piece and all that follow it.
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        let (mut queue, kind) = (self.well.queue.clone(), self.well.rules.pieces);
        let drawn = std::iter::repeat_with(move || queue.take(kind)).skip(Queue::AHEAD);
        let set = self.well.queue.upcoming.into_iter().chain(self.script.iter().copied());
        [self.well.falling.position.piece].into_iter().chain(set).chain(drawn)
    }

    /// Its queue has the pieces that are in view, or that have been set.
    pub fn setup(&self) -> Setup {
        let well = &self.well;
        let row = |y| std::array::from_fn(|x| well.cell(x, y));
        Setup {
            rows: (0..well.board().height() as usize).map(row).collect(),
            hold: well.held,
            queue: self.pieces().take(1 + well.previews().len().max(self.script.len())).collect(),
        }
    }

    pub fn situation(&self) -> Situation {
        let pieces = self.pieces().take(PIECES_FORESEEN).collect();
        Situation { pieces, ..Situation::of(&self.well) }
    }
}

impl Controls for Sandbox {
    fn well(&self) -> &Well {
        &self.well
    }

    fn act(&mut self, action: Action) -> bool {
        self.following_the_script(|well| well.act(action).is_some())
    }
}
