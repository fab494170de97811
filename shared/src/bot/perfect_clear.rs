//! Finds a way to empty a low board, by trying every placement in turn.

use std::{collections::HashSet, ops::ControlFlow};

use serde::{Deserialize, Serialize};

use super::{BotInput, Moves, Plan, batch::Start, moves::Found};
use crate::engine::{Board, Piece, Position, Rules, Spins, WIDTH};

/// No piece of a solution reaches above this many rows.
const MAX_ROWS: u32 = 4;

/// The search gives up after so many boards, which take a few seconds.
const MAX_BOARDS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoPerfectClear {
    TooHigh,
    /// It would enter before the board is empty.
    GarbageWaits,
    Impossible,
    GaveUp,
}

#[derive(Clone, Copy)]
struct State {
    board: Board,
    /// The rows that are still to be cleared.
    rows: u32,
    held: Option<Piece>,
    /// How many pieces have left the queue.
    taken: usize,
}

struct Finder<'a> {
    pieces: &'a [Piece],
    has_hold: bool,
    /// Blind to spins, so that it gives each place once.
    moves: Moves,
    tried: HashSet<u64>,
    found: Found,
    progress: &'a mut dyn FnMut(u8) -> ControlFlow<()>,
    has_given_up: bool,
}

impl BotInput {
    /// The plans for a perfect clear within four rows, in as few rows as it can be. `pieces` are the
    /// falling one and those that come after it. The first plan is none of those in `except`.
    ///
    /// It tells `progress` each percent of the boards that it may try, and gives up if that breaks.
    pub fn perfect_clear(
        &self,
        pieces: &[Piece],
        except: &[Plan],
        mut progress: impl FnMut(u8) -> ControlFlow<()>,
    ) -> Result<Vec<Plan>, NoPerfectClear> {
        let board = *self.board();
        if board.height() > MAX_ROWS {
            return Err(NoPerfectClear::TooHigh);
        }
        if self.pending > 0 {
            return Err(NoPerfectClear::GarbageWaits);
        }
        let mut first = self.plans();
        first.retain(|plan| {
            except.iter().all(|it| it.placement.position != plan.placement.position)
        });
        let mut finder = Finder {
            pieces,
            has_hold: self.rules.hold,
            moves: Moves::new(&Rules { spins: Spins::None, ..self.rules }),
            tried: HashSet::new(),
            found: Found::default(),
            progress: &mut progress,
            has_given_up: false,
        };
        for rows in board.height().max(1)..=MAX_ROWS {
            let start = State { board, rows, held: self.held, taken: 0 };
            if start.empty_cells().is_multiple_of(4)
                && let Some(plans) = finder.solve(start, first.clone())
            {
                return Ok(self.with_spins(plans.into_iter().rev()));
            }
        }
        Err(if finder.has_given_up { NoPerfectClear::GaveUp } else { NoPerfectClear::Impossible })
    }

    /// Some places can be reached only by a spin, and a plan has to say so.
    fn with_spins(&self, plans: impl Iterator<Item = Plan>) -> Vec<Plan> {
        let (moves, mut board) = (Moves::new(&self.rules), *self.board());
        let with_spin = |(index, plan): (usize, Plan)| {
            let position = plan.placement.position;
            let all = moves.placements(&board, Position::spawn(position.piece).into());
            board.place(position);
            let real = all.into_iter().find(|it| it.position == position && index > 0);
            Plan { placement: real.unwrap_or(plan.placement), ..plan }
        };
        plans.enumerate().map(with_spin).collect()
    }
}

impl Finder<'_> {
    /// Returns whether it is still to be tried.
    fn note(&mut self, state: &State) -> bool {
        let is_new = !self.has_given_up && self.tried.insert(state.key());
        if is_new && self.tried.len().is_multiple_of(MAX_BOARDS / 100) {
            let percent = (self.tried.len() / (MAX_BOARDS / 100)) as u8;
            self.has_given_up = percent == 100 || (self.progress)(percent).is_break();
        }
        is_new
    }

    /// The plans that empty the board, last first, of which the first is one of `plans`.
    fn solve(&mut self, state: State, plans: Vec<Plan>) -> Option<Vec<Plan>> {
        let mut children = Vec::new();
        for plan in plans {
            match state.after(plan, self.pieces) {
                Some(child) if child.board.is_empty() => return Some(vec![plan]),
                Some(child) if child.may_be_filled(self.pieces) => children.push((plan, child)),
                _ => {}
            }
        }
        children.sort_by_cached_key(|(_, child)| child.roughness());
        children.into_iter().find_map(|(plan, child)| {
            let plans = self.note(&child).then(|| self.plans(&child))?;
            let mut rest = self.solve(child, plans)?;
            rest.push(plan);
            Some(rest)
        })
    }

    fn plans(&mut self, state: &State) -> Vec<Plan> {
        let [in_hand, next] = [0, 1].map(|ahead| self.pieces.get(state.taken + ahead).copied());
        let swapped =
            if self.has_hold && state.held != in_hand { state.held.or(next) } else { None };
        let mut plans = Vec::with_capacity(64);
        for (hold, piece) in [(false, in_hand), (true, swapped)] {
            let Some(piece) = piece else { continue };
            let start = Start::new(&state.board, Position::spawn(piece).into());
            self.moves.find(&[start], &mut self.found);
            plans.extend(self.found.of(0).iter().map(|&placement| Plan { hold, placement }));
        }
        plans
    }
}

impl State {
    /// Unless the piece reaches above the rows.
    fn after(mut self, plan: Plan, pieces: &[Piece]) -> Option<Self> {
        let position = plan.placement.position;
        if position.cells().iter().any(|&(_, y)| y as u32 >= self.rows) {
            return None;
        }
        self.rows -= self.board.place(position).count_ones();
        let in_hand = pieces.get(self.taken).copied();
        self.taken += 1 + usize::from(plan.hold && self.held.is_none());
        self.held = if plan.hold { in_hand } else { self.held };
        Some(self)
    }

    fn gaps(&self) -> [u64; WIDTH] {
        self.board.columns.map(|column| !column & ((1 << self.rows) - 1))
    }

    fn empty_cells(&self) -> u32 {
        self.gaps().iter().map(|gap| gap.count_ones()).sum()
    }

    /// Tests that no clearing of rows can get round, since they go by columns alone.
    fn may_be_filled(&self, pieces: &[Piece]) -> bool {
        let (gaps, mut cells, mut part, mut lean, mut shafts) = (self.gaps(), 0, 0, 0i32, 0);
        for (x, &gap) in gaps.iter().enumerate() {
            let here = gap.count_ones();
            (cells, part) = (cells + here, part + here);
            lean += if x % 2 == 0 { here as i32 } else { -(here as i32) };
            // No piece crosses to the next column, so whole pieces must fill this part.
            if gaps.get(x + 1).is_none_or(|next| next & gap == 0) {
                if part % 4 != 0 {
                    return false;
                }
                shafts += u32::from(here == 4 && part == 4);
                part = 0;
            }
        }
        let needed = cells as usize / 4;
        let coming = pieces.get(self.taken..).unwrap_or_default();
        let at_hand = self.held.iter().chain(coming).take(needed + 1);
        let (mut count, mut total) = ([0; 7], 0);
        at_hand.for_each(|&piece| {
            (count[piece as usize], total) = (count[piece as usize] + 1, total + 1)
        });
        let [i, j, l, _, t, ..] = count;
        // Between even and odd columns a J or an L always differs by two cells, a T can, and an
        // upright I differs by four. One piece to spare can be left in the hold.
        let lean = lean.unsigned_abs() / 2;
        let is_odd = (j + l + lean) % 2 == 1;
        let can_even_out = !is_odd || t > 0 || total > needed && j + l > 0;
        total >= needed && shafts <= i && lean <= j + l + t + 2 * i && can_even_out
    }

    /// Smooth boards are tried first, as most solutions go through them.
    fn roughness(&self) -> u32 {
        let gaps = self.gaps();
        let edges = gaps.windows(2).map(|pair| (pair[0] ^ pair[1]).count_ones()).sum::<u32>();
        let walls = gaps[0].count_ones() + gaps[WIDTH - 1].count_ones();
        edges + walls + 2 * self.board.hole_count() + 2 * self.rows
    }

    fn key(&self) -> u64 {
        let held = self.held.map_or(0, |piece| piece as u64 + 1);
        let rest = (self.taken as u64) << 6 | held << 3 | u64::from(self.rows);
        self.board.columns.iter().fold(rest, |key, column| key << MAX_ROWS | column)
    }
}
