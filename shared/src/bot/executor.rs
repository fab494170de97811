//! Plays plans on a well in real time, at a steady pace. The thinking is done elsewhere.

use std::{collections::VecDeque, time::Duration};

use super::{BotInput, Plan, batch::CLEARANCE};
use crate::{
    Time,
    engine::{Action, Controls, Position, ROW, TICK, Well},
};

/// About a quick person's time between two keys, so that moves can be followed by eye.
const KEY_GAP: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, Debug)]
enum State {
    Idle,
    /// Waits for the plan for the piece after this many locks.
    Thinking(u32),
    Moving(u32, Plan),
}

#[derive(Clone, Debug)]
pub struct MoveExecutor {
    piece_time: Duration,
    state: State,
    /// When the falling piece should lock.
    drop_at: Option<Time>,
    next_key_at: Time,
    /// The keys still to press. They hold good until gravity moves the piece from `route_from`.
    route: VecDeque<Action>,
    route_from: Option<Position>,
}

impl MoveExecutor {
    pub fn new(piece_time: Duration) -> Self {
        Self {
            piece_time,
            state: State::Idle,
            drop_at: None,
            next_key_at: Time::ZERO,
            route: VecDeque::new(),
            route_from: None,
        }
    }

    /// Forgets the plan and the pace, for as long as the well takes no keys.
    pub fn rest(&mut self) {
        *self = Self::new(self.piece_time);
    }

    /// Makes the moves that are due. If it needs a plan, returns the input for one.
    pub fn poll(
        &mut self,
        now: Time,
        well: &mut impl Controls,
        in_flight: u32,
    ) -> Option<BotInput> {
        let drop_at = *self.drop_at.get_or_insert(now + self.piece_time);
        let locks = |well: &Well| well.totals().pieces;
        if let State::Moving(piece, plan) = self.state
            && (piece != locks(well.well()) || now >= self.next_key_at)
        {
            self.state = State::Idle;
            if piece == locks(well.well()) && self.press(now, drop_at, well, plan) {
                self.state = State::Moving(piece, Plan { hold: false, ..plan });
            } else if piece != locks(well.well()) {
                self.next_key_at = now;
                // A late piece does not hurry the ones after it by more than a tick.
                self.drop_at = Some(drop_at.max(now.saturating_sub(TICK)) + self.piece_time);
            } else {
                // There was no route, or the keys were not taken. Until the next tick, the same
                // input would give the same plan.
                self.next_key_at = now + TICK;
            }
        }
        let State::Idle = self.state else { return None };
        // With no preview, nobody can plan on what a first hold brings.
        if well.well().held().is_none() && well.well().previews().is_empty() {
            well.act(Action::Hold);
        }
        let input = BotInput::new(well.well(), in_flight)?;
        self.state = State::Thinking(locks(well.well()));
        Some(input)
    }

    /// Takes the plan for the latest input.
    pub fn follow(&mut self, now: Time, plan: Plan) {
        if let State::Thinking(piece) = self.state {
            self.state = State::Moving(piece, plan);
            self.route.clear();
            self.next_key_at = self.next_key_at.max(now);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        matches!(self.state, State::Moving(..)).then_some(self.next_key_at)
    }

    /// Presses the next keys toward `plan`. Returns whether there are more to come.
    fn press(&mut self, now: Time, drop_at: Time, well: &mut impl Controls, plan: Plan) -> bool {
        if plan.hold {
            well.act(Action::Hold);
        }
        if self.route.is_empty() || well.well().falling() != self.route_from {
            let Some(actions) = (Plan { hold: false, ..plan }).actions(well.well()) else {
                return false;
            };
            self.route = actions.into();
        }
        let hurry = may_meet_the_stack(well.well(), drop_at.saturating_sub(now));
        while let Some(&action) = self.route.front() {
            let keys_after = self.route.len() as u32 - 1;
            self.next_key_at = drop_at.saturating_sub(KEY_GAP * keys_after);
            if self.next_key_at > now && (action == Action::HardDrop || !hurry) {
                self.route_from = well.well().falling();
                return true;
            }
            self.route.pop_front();
            well.act(action);
        }
        false
    }
}

/// Whether gravity could take the piece so low `within` this time that a route closes.
fn may_meet_the_stack(well: &Well, within: Duration) -> bool {
    let ticks = within.as_nanos() / TICK.as_nanos() + 1;
    let rows = (u128::from(well.gravity()) * ticks).div_ceil(ROW.into());
    let room = well.falling().map_or(0, |at| at.y - CLEARANCE - well.board().height() as i8);
    rows > room.max(0) as u128
}
