//! Plays plans on a well in real time, at a steady pace. The thinking is done elsewhere.

use std::time::Duration;

use super::{Plan, Question, route};
use crate::{
    Time,
    engine::{Action, Controls, TICK, Well},
};

/// About a quick person's time between two keys, so that moves can be followed by eye.
const KEY_GAP: Duration = Duration::from_millis(60);
/// From this gravity, in millionths of a row a tick, a route can close between two keys.
const HURRY_GRAVITY: u32 = 100_000;

#[derive(Clone, Copy, Debug)]
enum State {
    Idle,
    /// Waits for the plan for the piece after this many locks.
    Thinking(u32),
    Moving(u32, Plan),
}

#[derive(Clone, Debug)]
pub struct Pilot {
    piece_time: Duration,
    state: State,
    /// When the falling piece should lock.
    drop_at: Option<Time>,
    next_key_at: Time,
}

impl Pilot {
    pub fn new(piece_time: Duration) -> Self {
        Self { piece_time, state: State::Idle, drop_at: None, next_key_at: Time::ZERO }
    }

    /// Forgets the plan and the pace, for as long as the well takes no keys.
    pub fn rest(&mut self) {
        *self = Self::new(self.piece_time);
    }

    /// Makes the moves that are due. Returns a question if it needs a plan.
    pub fn poll(
        &mut self,
        now: Time,
        well: &mut impl Controls,
        in_flight: u32,
    ) -> Option<Question> {
        let drop_at = *self.drop_at.get_or_insert(now + self.piece_time);
        let locks = |well: &Well| well.totals().pieces;
        if let State::Moving(piece, plan) = self.state
            && (piece != locks(well.well()) || now >= self.next_key_at)
        {
            self.state = State::Idle;
            if piece == locks(well.well()) && self.press(now, drop_at, well, plan) {
                self.state = State::Moving(piece, Plan { hold: false, ..plan });
            } else if piece != locks(well.well()) {
                // A late piece does not hurry the ones after it by more than a tick.
                self.drop_at = Some(drop_at.max(now.saturating_sub(TICK)) + self.piece_time);
            }
        }
        let State::Idle = self.state else { return None };
        let question = Question::new(well.well(), in_flight)?;
        self.state = State::Thinking(locks(well.well()));
        Some(question)
    }

    /// Takes the answer to the latest question.
    pub fn follow(&mut self, now: Time, plan: Plan) {
        if let State::Thinking(piece) = self.state {
            self.state = State::Moving(piece, plan);
            self.next_key_at = now;
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        matches!(self.state, State::Moving(..)).then_some(self.next_key_at)
    }

    /// Presses the next keys toward `plan`. Returns whether there are more to come. The route is
    /// found afresh each time, since gravity has moved the piece.
    fn press(&mut self, now: Time, drop_at: Time, well: &mut impl Controls, plan: Plan) -> bool {
        if plan.hold {
            well.act(Action::Hold);
        }
        let Some(actions) = route(well.well(), plan.placement) else { return false };
        let hurry = well.well().gravity() >= HURRY_GRAVITY;
        for (index, &action) in actions.iter().enumerate() {
            let keys_after = (actions.len() - index - 1) as u32;
            self.next_key_at = drop_at.saturating_sub(KEY_GAP * keys_after);
            if self.next_key_at > now && (action == Action::HardDrop || !hurry) {
                return true;
            }
            well.act(action);
        }
        false
    }
}
